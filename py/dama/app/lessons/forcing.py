"""Exact answers about short forced wins, under the standard rules.

This is a plain search of every move, so it suits a few pieces and two or three moves. The lessons
use it in place of the engine because it proves what it says, and loads nothing.
"""

from dama.rules.move import Move
from dama.rules.outcome import Rules, judge
from dama.rules.position import Position


def winning_move(position: Position, moves: int) -> Move | None:
    """A move that wins against any defence, within this many moves of the side to move."""
    if moves < 1 or judge([position], Rules.STANDARD):
        return None
    return next((m for m in position.legal_moves() if wins(position, m, moves)), None)


def wins(position: Position, move: Move, moves: int) -> bool:
    """Whether this move, as the first of so many, wins against any defence."""
    after = position.after(move)
    if outcome := judge([after], Rules.STANDARD):
        return outcome.winner is position.turn
    return moves > 1 and escape(after, moves - 1) is None


def escape(position: Position, moves: int) -> Move | None:
    """A defence after which the opponent cannot force a win within this many moves."""
    replies = position.legal_moves()
    return next((r for r in replies if not winning_move(position.after(r), moves)), None)
