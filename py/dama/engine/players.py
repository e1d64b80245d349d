"""How each level chooses its move.

Levels 1 to 9 are limited by depth or nodes, never by time, and start each move with an empty
memory, so they play alike on any device. They err as people do: they play a move that looks good,
having looked less far than they should. A level's sight varies by one ply at most, so none finds a
deep combination on one move and hangs a man on the next.
"""

from collections.abc import Iterable
from dataclasses import replace
from random import Random

from dama.engine.book import book_move
from dama.engine.engine import Engine
from dama.engine.legal import legal_moves
from dama.engine.report import Limits, Line
from dama.errors import GameOverError
from dama.level import Level, level_number
from dama.rules.game import Game
from dama.rules.move import Move
from dama.rules.steps import Steps, finish

#: The ladder has one number for each level. After a change, `./build.sh lab levels` measures it.
#: The lower levels look so many plies ahead: 1.25 is two plies on a quarter of the moves, and one
#: on the rest. At 1 a level sees the captures that follow its move, and at 0 not even those.
DEPTHS = {1: 0.55, 2: 0.8, 3: 0.94, 4: 1.2, 5: 1.8}
#: The upper levels open from the book, and then search about so many nodes.
NODES = {6: 350, 7: 850, 8: 2400, 9: 9000}
HARD_SECONDS = 1.5

#: A lower level misjudges each move by about NOISE / (1 + its depth) hundredths of a man.
NOISE = 60
#: It chooses among so many of the best moves.
SHORTLIST = 5
#: Ahead, and against so few pieces, it always sees the captures, or it would not finish the game.
LAST_PIECES = 3
#: Far more than the lower levels need, except on a board crowded with kings.
MOST_NODES = 30_000
#: An upper level's nodes vary by this factor either way, so that its games do not repeat.
NODES_SPREAD = 1.25
#: A search may pass its limit by this much.
OVERRUN_SECONDS = 0.1


def best_move(game: Game, level: Level | int, rng: Random | None = None) -> Move:
    """The move that the app would play at that level. A seeded `rng` makes levels 1 to 9 repeat."""
    return finish(choose_move(Engine(), game, level, rng or Random()))


def choose_move(
    engine: Engine, game: Game, level: Level | int, rng: Random, seconds: float | None = None
) -> Steps[Move]:
    """Yield about every 10 ms, and return the move. A forced move comes at once.

    `seconds` is the most time that it may take, for a game with a clock.
    """
    number = level_number(level)
    legal = yield from legal_moves(game.position)
    if not legal:
        raise GameOverError("there is no move to make", "error.move.over")
    if len(legal) == 1:
        return legal[0]
    limits = Limits(None if seconds is None else max(seconds - OVERRUN_SECONDS, seconds / 2))
    if number not in DEPTHS and (move := book_move(game.position, rng)):
        return move
    if number in DEPTHS or number in NODES:
        return (yield from weakened_move(engine, game, number, limits, rng))
    if limits.seconds is None or limits.seconds > HARD_SECONDS:
        limits = Limits(seconds=HARD_SECONDS)
    return (yield from best_lines(engine, game, limits, impatient=True))[0].moves[0]


def weakened_move(
    engine: Engine, game: Game, level: int, limits: Limits, rng: Random
) -> Steps[Move]:
    """What a level from 1 to 9 finds by itself, within the seconds of `limits`."""
    if level in DEPTHS:
        return (yield from _short_sighted_move(engine, game, DEPTHS[level], limits, rng))
    engine.forget()
    limits = replace(limits, nodes=round(NODES[level] * NODES_SPREAD ** rng.uniform(-1, 1)))
    return (yield from best_lines(engine, game, limits))[0].moves[0]


def _short_sighted_move(
    engine: Engine, game: Game, mean_depth: float, limits: Limits, rng: Random
) -> Steps[Move]:
    turn, count = game.position.turn, game.position.count
    is_finishing = count(turn.opponent) <= min(count(turn) - 1, LAST_PIECES)
    if depth := max(int(mean_depth + rng.random()), int(is_finishing)):
        engine.forget()
        limits = replace(limits, depth=depth, nodes=MOST_NODES)
        lines = yield from best_lines(engine, game, limits, SHORTLIST)
        # A forced result is played without noise.
        if lines[0].plies_to_end:
            return lines[0].moves[0]
        scores = {line.moves[0]: line.score for line in lines}
    else:
        scores = yield from engine.static_scores(game)
    return max(scores, key=lambda move: rng.gauss(scores[move], NOISE / (1 + mean_depth)))


def best_lines(
    engine: Engine,
    game: Game,
    limits: Limits,
    wanted: int = 1,
    among: Iterable[Move] | None = None,
    impatient: bool = False,
) -> Steps[tuple[Line, ...]]:
    """The answer of `Engine.think`, in slices."""
    lines: tuple[Line, ...] = ()
    for report in engine.think(game, limits, wanted, among, impatient=impatient):
        if report:
            lines = report.lines
        yield
    return lines
