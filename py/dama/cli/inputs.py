"""What the commands share: reading a file or standard input, and checking numbers."""

import argparse
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from dama.notation.pdn import PdnError, Record, scan_pdn
from dama.notation.pdn.limits import MAX_BYTES


def read_input(name: str) -> bytes:
    """A file, or standard input for `-`. One byte past the limit is enough to refuse it."""
    if name == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(MAX_BYTES + 1)


def read_games(name: str, command: str) -> Iterator[Record | PdnError]:
    """The games of a file. A doubt about its encoding goes to standard error."""
    return scan_pdn(
        read_input(name), warn=lambda doubt: print(f"dama {command}: {doubt}", file=sys.stderr)
    )


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    """An argument type."""

    def parse(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and lowest <= int(text) <= highest):
            raise argparse.ArgumentTypeError(f"expected a whole number from {lowest} to {highest}")
        return int(text)

    return parse


def positive_seconds(text: str) -> float:
    """An argument type."""
    if not re.fullmatch(r"[0-9]*\.?[0-9]+", text) or not 0 < float(text) <= 86_400:
        raise argparse.ArgumentTypeError("expected a number above 0, up to 86400")
    return float(text)
