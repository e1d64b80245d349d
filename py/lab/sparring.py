"""The yardstick, `sparring.c`: a plain native engine that counts material and advancement."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from dama import Game, Move, Position
from dama.arena.contestants import Contestant
from dama.arena.process import ChildProcess

HERE = Path(__file__).parent
#: Limits that it never meets.
ANY_DEPTH, ANY_MS = 60, 600_000


class SparringResult(NamedTuple):
    after: Position
    score: int
    depth: int
    nodes: int


class Sparring:
    def __init__(self, process: ChildProcess) -> None:
        self._process = process

    def forget(self) -> None:
        self._ask("new")

    def think(self, game: Game, depth: int = ANY_DEPTH, ms: int = ANY_MS) -> SparringResult:
        request = f"go {game.position.fen()} {game.quiet_plies} {depth} {ms}"
        fen, *figures = self._ask(request).split()
        return SparringResult(Position.from_fen(fen), *map(int, figures))

    def _ask(self, line: str) -> str:
        return next(self._process.ask(line, 2 * ANY_MS / 1000))


class SparringContestant(Contestant):
    def __init__(self, sparring: Sparring, depth: int = ANY_DEPTH, ms: int = ANY_MS) -> None:
        self.name = "Sparring" if depth == ANY_DEPTH else f"Depth {depth}"
        self._sparring, self._depth, self._ms = sparring, depth, ms

    def new_game(self) -> None:
        self._sparring.forget()

    def move(self, game: Game) -> Move:
        position, after = game.position, self._sparring.think(game, self._depth, self._ms).after
        return next(move for move in position.legal_moves() if position.after(move) == after)


@contextmanager
def sparring_engine() -> Iterator[Sparring]:
    with tempfile.TemporaryDirectory() as folder:
        built = f"{folder}/sparring"
        try:
            subprocess.run(
                ["cc", "-O2", "-march=native", "-o", built, HERE / "sparring.c"], check=True
            )
        except FileNotFoundError:
            raise SystemExit("the sparring engine needs a C compiler, as cc") from None
        with closing(ChildProcess([built])) as process:
            yield Sparring(process)
