"""What the `dama` command and build.sh take and print."""

import json
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]

SUBCOMMANDS = ("serve", "hub", "convert", "analyse", "perft")
_GAME = '[White "Ayşe"] [Event "Kış"]\n1) A3-A4 b6–b5 {iyi} 2) b3b4? (2. a2-a3) b5×b4×b2 0-2\n'
_BAD_GAME = "\n1. e3-e5 *\n"
_POSITION = "W:Wa2,b3,Kc4:Bd6,e7,Kh8"
#: The arguments, the standard input, and how much of the output is held.
RUNS = [
    ("perft 3", "", "text"),
    ("perft 2 --divide --fen W:Wa2,Kc4:Bd6,Ke8", "", "text"),
    ("convert -", _GAME, "text"),
    ("convert -", _GAME + _BAD_GAME, "text"),
    ("analyse W:Wa2:B", "", "text"),
    ("analyse W:Wa2:B --json", "", "json"),
    (f"analyse {_POSITION} --depth 2", "", "layout"),
    (f"analyse {_POSITION} --seconds 0.01 --lines 2 --rules tournament --json", "", "json"),
    ("analyse - --depth 2", _GAME, "layout"),
    ("analyse - --depth 2 --json", _GAME, "json"),
    ("hub", "hub\ninit\nping\n", "hub"),
    ("hub", f"init\npos pos=W{'e' * 8}b{'e' * 7}w{'e' * 47}\nlevel depth=2\ngo think\n", "hub"),
    ("analyse W:Wz9:B", "", "text"),
    ("convert no-such-file.pdn", "", "text"),
    ("perft", "", "text"),
    ("serve --port many", "", "text"),
]
#: In JSON, the values that depend on the engine's opinion.
_OPINIONS = ("score", "plies_to_end", "depth", "nodes", "lines")
_ROUTE = r"[a-h][1-8](?:[-x][a-h][1-8])+"


def run(arguments: str, given: str, held: str) -> Json:
    done = _dama(*arguments.split(), given=given)
    shapes: dict[str, Callable[[str], object]]
    shapes = {"text": str.splitlines, "json": _json, "layout": _layout, "hub": _hub}
    return {
        "arguments": arguments,
        "input": given,
        "held": held,
        "status": done.returncode,
        "error_lines": len(done.stderr.splitlines()) if done.returncode else None,
        "output": shapes[held](done.stdout),
    }


def flags(subcommand: str) -> list[str]:
    usage = _dama(subcommand, "--help").stdout.partition("\n\n")[0]
    return sorted(set(re.findall(r"--[a-z-]+", usage)))


def build_commands(tree: Path) -> list[str]:
    """The words that build.sh offers, and the benchmarks as `bench NAME`."""
    usage = subprocess.check_output([tree / "build.sh", "--help"], text=True)
    benchmarks = re.findall(r"\w+", usage.partition("measure:")[2].partition("\n")[0])
    words = re.findall(r"^\./build\.sh (\w+)", usage, re.MULTILINE)
    return words + [f"bench {name}" for name in benchmarks if name != "or"]


def _dama(*arguments: str, given: str = "") -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-X", "utf8", "-m", "dama", *arguments]
    return subprocess.run(command, input=given, capture_output=True, encoding="utf-8")


def _json(output: str) -> list[object]:
    return [json.loads(line, object_hook=_without_opinions) for line in output.splitlines()]


def _without_opinions(found: Json) -> Json:
    """Of the engine's lines, only the first is kept, as the names of its fields."""
    shapes: Json = {name: "…" for name in _OPINIONS if name in found}
    if "lines" in found:
        shapes["lines"] = [dict.fromkeys(line, "…") for line in found["lines"][:1]]
    return found | shapes


def _layout(output: str) -> list[str]:
    """The text, with each score and whatever the engine advises after it as `SCORE…`."""
    output = re.sub(r"[0-9,]+ nodes", "N nodes", output)
    advice = rf"(?: +(?:[-+]?[0-9.#]+|{_ROUTE}))*$"
    return [re.sub(rf" +[-+]?(?:\d+\.\d\d|#\d+){advice}", " SCORE…", x) for x in output.split("\n")]


def _hub(output: str) -> dict[str, bool]:
    """The lines that are said, as fields of an object, since more may be added."""
    return {line: True for line in output.splitlines() if not line.startswith("info")}
