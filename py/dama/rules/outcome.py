"""How a game ends, under the standard and the tournament rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from dama.rules.pieces import Color
from dama.rules.position import Position

QUIET_PLIES_TO_DRAW = 100


class Rules(StrEnum):
    """The tournament rules add two draws: one piece each, and threefold repetition."""

    STANDARD = "standard"
    TOURNAMENT = "tournament"


class Reason(StrEnum):
    # Read from the board.
    NO_PIECES = "no_pieces"
    NO_MOVES = "no_moves"
    LONE_KINGS = "lone_kings"
    NO_CAPTURES = "no_captures"
    ONE_EACH = "one_each"
    REPETITION = "repetition"
    # Declared by the players, or by their clocks.
    RESIGNATION = "resignation"
    AGREEMENT = "agreement"
    TIME = "time"
    ABANDONED = "abandoned"
    CUT_OFF = "cut_off"  # no result: it cannot be known whose connection failed


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: Color | None
    reason: Reason

    @property
    def result(self) -> str:
        """As PDN writes it: 1-0, 0-1, 1/2-1/2, or * when there is no result."""
        if self.winner:
            return "1-0" if self.winner is Color.WHITE else "0-1"
        return "*" if self.reason is Reason.CUT_OFF else "1/2-1/2"


def judge(since_capture: Sequence[Position], rules: Rules, earlier: int = 0) -> Outcome | None:
    """The verdict on the last of these positions, which go back to the latest capture, or else to
    a set-up that came `earlier` plies after one."""
    position = since_capture[-1]
    choices = position.choices()
    if not choices.can_move:
        reason = Reason.NO_MOVES if position.army(position.turn) else Reason.NO_PIECES
        return Outcome(position.turn.opponent, reason)
    if not position.army(position.turn.opponent):  # only a set-up position can look like this
        return Outcome(position.turn, Reason.NO_PIECES)

    tournament = rules is Rules.TOURNAMENT
    one_each = position.count(Color.WHITE) == position.count(Color.BLACK) == 1
    lone_kings = one_each and position.kings.bit_count() == 2
    draws = {
        Reason.ONE_EACH: tournament and one_each,
        Reason.LONE_KINGS: lone_kings and not choices.must_capture,
        Reason.REPETITION: tournament and since_capture.count(position) >= 3,
        Reason.NO_CAPTURES: earlier + len(since_capture) > QUIET_PLIES_TO_DRAW,
    }
    return next((Outcome(None, reason) for reason, holds in draws.items() if holds), None)
