"""`dama convert`: PDN as people write it in, canonical PDN out."""

import argparse
import sys

from dama.cli.inputs import read_games
from dama.notation.pdn import PdnError, write_pdn

HELP = "Rewrite a file of games as canonical PDN 3.0, in UTF-8, on standard output."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a PDN file, or - for standard input")
    parser.epilog = (
        "A game that cannot be read is named on standard error, with the move and the cause. "
        "The other games are still written, and the exit status is 1."
    )


def run(args: argparse.Namespace) -> int:
    written = failed = 0
    for found in read_games(args.file, "convert"):
        if isinstance(found, PdnError):
            print(f"dama convert: {found}", file=sys.stderr)
            failed += 1
        else:
            sys.stdout.buffer.write(b"\n" * bool(written) + write_pdn(found).encode())
            written += 1
    return 1 if failed else 0
