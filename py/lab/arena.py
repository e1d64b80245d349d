"""What every match needs: players in and out of this process, a refereed game, and a score."""

import math
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

from dama import Color, Game, Move, Position
from dama.engine import Engine, Limits

MoveChooser = Callable[[Game], Move]
HERE = Path(__file__).parent


class Program:
    """A child process that answers lines."""

    def __init__(self, child: subprocess.Popen[str]) -> None:
        self._child = child

    def tell(self, line: str) -> None:
        print(line, file=self._child.stdin, flush=True)

    def ask(self, line: str, answer_starts: str = "") -> str:
        self.tell(line)
        for answer in self._child.stdout or ():
            if answer.startswith(answer_starts):
                return answer.strip()
        raise SystemExit(f"{self._child.args!r} ended before it answered {line!r}")


@contextmanager
def running(command: Sequence[str]) -> Iterator[Program]:
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:
        yield Program(child)


class SparringResult(NamedTuple):
    after: Position
    score: int
    depth: int
    nodes: int


class Sparring:
    """The yardstick, `sparring.c`: a plain native engine that counts material and advancement."""

    def __init__(self, program: Program) -> None:
        self._program = program

    def forget(self) -> None:
        self._program.ask("new")

    def think(self, game: Game, depth: int = 60, ms: int = 600_000) -> SparringResult:
        request = f"go {game.position.fen()} {game.quiet_plies} {depth} {ms}"
        fen, *figures = self._program.ask(request).split()
        return SparringResult(Position.from_fen(fen), *map(int, figures))

    def player(self, depth: int = 60, ms: int = 600_000) -> MoveChooser:
        def choose(game: Game) -> Move:
            position, after = game.position, self.think(game, depth, ms).after
            return next(move for move in position.legal_moves() if position.after(move) == after)

        return choose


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
        with running([built]) as program:
            yield Sparring(program)


def searching_player(nodes: int) -> MoveChooser:
    """Hard without its book, and limited by nodes so that the machine's speed does not matter."""
    engine = Engine()

    def choose(game: Game) -> Move:
        legal = game.position.legal_moves()
        return (
            legal[0]
            if len(legal) == 1
            else engine.analyse(game, Limits(nodes=nodes)).lines[0].moves[0]
        )

    return choose


def random_opening(rng: Random, plies: int) -> Position:
    position = Position.initial()
    for _ in range(plies):
        position = position.after(rng.choice(position.legal_moves()))
    return position


def play_out(game: Game, ours: MoveChooser, theirs: MoveChooser, our_color: Color) -> float:
    """Finish the game, and give our points."""
    while not (outcome := game.outcome()):
        game.play((ours if game.position.turn is our_color else theirs)(game))
    return 0.5 if outcome.winner is None else float(outcome.winner is our_color)


def summary(points: list[float]) -> str:
    """Wins, draws, losses and score. The margin is two standard errors, over pairs of games."""
    pairs = [50 * (one + other) for one, other in zip(points[::2], points[1::2], strict=True)]
    margin = 2 * statistics.stdev(pairs) / math.sqrt(len(pairs)) if len(pairs) > 1 else 50
    tally = f"+{points.count(1)} ={points.count(0.5)} -{points.count(0)}"
    return f"{tally}: {statistics.mean(pairs):.1f}% ± {margin:.1f}"
