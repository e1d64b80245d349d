"""Playing for a win against an opponent who only waits.

A step forward cannot be taken back and an offer of a piece cannot be refused, so either brings a
clash nearer. The longer a game has gone without a capture, the more the root favours those moves.
"""

from dama.engine.search import DECIDED
from dama.engine.tuning import TUNING
from dama.rules.move import Move
from dama.rules.position import Position

#: With an evaluation under this, a draw is welcome.
CONTENT_BELOW = -30


def impatience(quiet_plies: int, evaluation: int) -> int:
    """What a move that opens the position may cost, in hundredths of a man."""
    if evaluation < CONTENT_BELOW:
        return 0
    share = (quiet_plies - TUNING.patient_plies) / TUNING.impatient_plies
    return int(TUNING.impatience * min(max(share, 0), 1))


def is_step_forward(position: Position, move: Move) -> bool:
    return abs(move.start - move.end) == 8 and not position.kings >> move.start & 1


def with_bonus(score: int, bonus: int) -> int:
    return score + bonus if abs(score) < DECIDED else score
