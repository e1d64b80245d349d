"""The moves that the engine may choose from."""

from dama.rules.move import Move
from dama.rules.position import Position
from dama.rules.steps import Steps


def legal_moves(position: Position) -> Steps[tuple[Move, ...]]:
    """One move for each distinct result; none once either side has no piece."""
    if not position.army(position.turn.opponent):
        return ()
    return (yield from position.choices().prepare()).moves
