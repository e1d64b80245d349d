"""How each level chooses its move.

Easy and Medium are limited by depth and nodes, never by time, and start each move with an empty
memory, so they play alike on any device. They err as people do: they play a move that looks good,
having looked less far than they should.
"""

from collections.abc import Generator
from random import Random
from typing import NamedTuple

from dama.engine.book import book_move
from dama.engine.engine import Engine
from dama.engine.legal import legal_moves
from dama.engine.report import Limits, Line
from dama.errors import GameOverError
from dama.level import Level, level_number
from dama.rules.game import Game
from dama.rules.move import Move

HARD_SECONDS = 1.5
#: Far more than Easy and Medium need, except on a board crowded with kings.
MOST_NODES = 30_000


class LevelProfile(NamedTuple):
    depth: int
    #: How often it looks only `mistake_depth` ahead. At 0 it does not see what it leaves hanging.
    mistake_rate: float
    mistake_depth: int
    #: It chooses among this many moves, misjudging each by about `noise` hundredths of a man.
    shortlist: int
    noise: float


PROFILES = {
    1: LevelProfile(depth=1, mistake_rate=0.5, mistake_depth=0, shortlist=8, noise=40),
    5: LevelProfile(depth=3, mistake_rate=0.15, mistake_depth=1, shortlist=4, noise=12),
}


def choose_move(
    engine: Engine, game: Game, level: Level | int, rng: Random
) -> Generator[None, None, Move]:
    """Yield about every 10 ms, and return the move. A forced move comes at once."""
    legal = yield from legal_moves(game.position)
    if not legal:
        raise GameOverError("there is no move to make", "error.move.over")
    if len(legal) == 1:
        return legal[0]
    if profile := PROFILES.get(level_number(level)):
        return (yield from _choose_by_profile(engine, game, profile, rng))
    if move := book_move(game.position, rng):
        return move
    lines = yield from _best_lines(engine, game, Limits(seconds=HARD_SECONDS), 1)
    return lines[0].moves[0]


def _choose_by_profile(
    engine: Engine, game: Game, profile: LevelProfile, rng: Random
) -> Generator[None, None, Move]:
    depth = profile.mistake_depth if rng.random() < profile.mistake_rate else profile.depth
    if depth:
        engine.forget()
        limits = Limits(depth=depth, nodes=MOST_NODES)
        lines = yield from _best_lines(engine, game, limits, profile.shortlist)
        # A forced result is played without noise.
        if lines[0].plies_to_end:
            return lines[0].moves[0]
        scores = {line.moves[0]: line.score for line in lines}
    else:
        scores = yield from engine.static_scores(game)
    return max(scores, key=lambda move: rng.gauss(scores[move], profile.noise))


def _best_lines(
    engine: Engine, game: Game, limits: Limits, wanted: int
) -> Generator[None, None, tuple[Line, ...]]:
    lines: tuple[Line, ...] = ()
    for report in engine.think(game, limits, wanted):
        if report:
            lines = report.lines
        yield
    return lines
