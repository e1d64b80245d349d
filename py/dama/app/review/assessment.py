"""The coach's one question to the engine: how good is the best of these moves?

Each search has an empty memory and a budget of nodes. Its answer thus depends on the game alone:
not on the device, on earlier questions, or on whether the work was interrupted.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from dama.app.review.chances import winning_chances
from dama.engine import Engine, Limits
from dama.engine.players import best_lines
from dama.rules.game import Game
from dama.rules.move import Move
from dama.rules.steps import Steps


@dataclass(frozen=True, slots=True)
class Assessment:
    """What the side to move can expect, and the line that shows it."""

    chances: float
    line: tuple[Move, ...] = ()
    proven: bool = False  # the search saw the game's end


def assess(engine: Engine, game: Game, moves: Sequence[Move], nodes: int) -> Steps[Assessment]:
    """Search the game's last position, among these moves. Yields often, so that it can be cut."""
    engine.forget()
    [best] = yield from best_lines(engine, game, Limits(nodes=nodes), among=moves)
    chances = winning_chances(best.score)
    return Assessment(chances, best.moves, proven=best.plies_to_end is not None)
