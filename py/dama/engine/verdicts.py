"""When the computer offers or accepts a draw, and when it offers to resign.

Every level gets the same verdict, from the same short search, on either side's turn. Most
positions need no search: a glance shows that they are neither dead nor lost.
"""

from enum import StrEnum

from dama.engine.endings import MOST_PIECES
from dama.engine.engine import Engine
from dama.engine.players import best_lines
from dama.engine.report import Limits
from dama.rules.game import Game
from dama.rules.pieces import Color
from dama.rules.position import Position
from dama.rules.squares import RANKS
from dama.rules.steps import Steps

LIMITS = Limits(nodes=3000)
#: Scores in hundredths of a man: within the first a position is level, beyond the second one side
#: is clearly ahead, and beyond the third it has won.
LEVEL_SCORE, CLEAR_SCORE, WON_SCORE = 50, 150, 500
#: A level position is dead after so many plies without progress for each piece, or so many in all.
IDLE_PLIES_PER_PIECE, MOST_IDLE_PLIES = 3, 40
MEN_PER_KING = 3
#: Outside the ending tables, the computer resigns only when it is this many men behind.
HOPELESS_DEFICIT = 3


class DrawRefusal(StrEnum):
    """Why the computer declines a draw."""

    STANDS_BETTER = "stands_better"
    PLAY_LEFT = "play_left"


def is_dead(engine: Engine, game: Game) -> Steps[bool]:
    """Whether the game is a draw by the ending tables, or level and going nowhere."""
    if not _is_played_out(game):
        return False
    return abs((yield from _score(engine, game, game.position.turn))) <= LEVEL_SCORE


def draw_refusal(engine: Engine, game: Game, side: Color) -> Steps[DrawRefusal | None]:
    """Why `side` declines a draw. None accepts: the game is dead, or `side` is clearly worse."""
    score = yield from _score(engine, game, side)
    if score > LEVEL_SCORE:
        return DrawRefusal.STANDS_BETTER
    if score < -CLEAR_SCORE or _is_played_out(game):
        return None
    return DrawRefusal.PLAY_LEFT


def is_lost(engine: Engine, game: Game, side: Color) -> Steps[bool]:
    """Whether `side` is surely lost, and the board shows it: a combination that the opponent has
    yet to find is no reason to resign."""
    position = game.position
    deficit = _material(position, side.opponent) - _material(position, side)
    if deficit < (1 if _pieces(position) <= MOST_PIECES else HOPELESS_DEFICIT):
        return False
    return (yield from _score(engine, game, side)) <= -WON_SCORE


def _score(engine: Engine, game: Game, side: Color) -> Steps[int]:
    if lines := (yield from best_lines(engine, game, LIMITS)):
        return lines[0].score if side is game.position.turn else -lines[0].score
    outcome = game.outcome()
    return WON_SCORE if outcome and outcome.winner is side else -WON_SCORE


def _is_played_out(game: Game) -> bool:
    """Whether the tables know the result, or there has long been no capture and no advance."""
    pieces = _pieces(game.position)
    if pieces <= MOST_PIECES:
        return True
    plies = min(IDLE_PLIES_PER_PIECE * pieces, MOST_IDLE_PLIES)
    if game.quiet_plies < plies:
        return False
    return _men_by_rank(game.positions[-1 - plies]) == _men_by_rank(game.position)


def _men_by_rank(position: Position) -> list[int]:
    """Men never go back, so this changes with every advance, and with no step sideways."""
    armies = position.white & ~position.kings, position.black & ~position.kings
    return [(men & rank).bit_count() for men in armies for rank in RANKS]


def _pieces(position: Position) -> int:
    return (position.white | position.black).bit_count()


def _material(position: Position, side: Color) -> int:
    kings = (position.army(side) & position.kings).bit_count()
    return position.count(side) + (MEN_PER_KING - 1) * kings
