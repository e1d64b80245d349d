"""Why a move was a mistake, in words that the engine's line bears out.

A reason states only what happens in the part of the line that is shown with it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dama.app.board.material import MaterialChange
from dama.app.core.text import Text
from dama.app.review.assessment import Assessment
from dama.rules.game import Game
from dama.rules.move import Move
from dama.rules.outcome import judge
from dama.rules.pieces import Color
from dama.rules.position import Position
from dama.rules.steps import Pace, Steps

#: A line is followed for this many moves that force nothing. Past them it is too much of a guess.
FREE_MOVES = 8
#: How much is shown of a line that wins nothing.
GLIMPSE = 4

Line = tuple[Move, ...]


class Phrases(NamedTuple):
    """The message for each kind of gain."""

    pieces: str
    exchange: str
    king: str
    crown: str


ALLOWED = Phrases(
    "review.why.gives", "review.why.gives_for", "review.why.loses_king", "review.why.lets_crown"
)
MISSED = Phrases(
    "review.why.missed_pieces",
    "review.why.missed_exchange",
    "review.why.missed_king",
    "review.why.missed_crown",
)


@dataclass(frozen=True, slots=True)
class Explanation:
    reasons: tuple[Text, ...]
    line: Line  # the move itself, and then its refutation
    better: Line


def explain(game: Game, played: Assessment, best: Assessment) -> Steps[Explanation]:
    """Compare two lines from the game's last position: the mistake's, and the best move's."""
    position, side = game.position, game.position.turn
    refutation = yield from point_of(position, played.line, side.opponent)
    better = yield from point_of(position, best.line, side)
    reasons = _words_for(MaterialChange.along(position, refutation, side.opponent), ALLOWED)
    reasons = reasons or _words_for(MaterialChange.along(position, better, side), MISSED)
    if played.proven and played.chances < 0.5:
        if not reasons:
            refutation = yield from _settled(position, played.line)
        reasons.append(Text("review.why.forced_loss"))
    elif best.proven and best.chances > 0.5:
        reasons.append(Text("review.why.missed_win"))
    elif not reasons and _ends_drawn(game, played.line):
        refutation = played.line
        reasons.append(Text("review.why.draw"))
    return Explanation(tuple(reasons) or (Text("review.why.position"),), refutation, better)


def point_of(position: Position, line: Sequence[Move], side: Color) -> Steps[Line]:
    """The line up to the first lull with `side` ahead for good, or else its first few moves."""
    line = yield from _settled(position, line)
    lulls = _lulls(line)
    ahead = [n for n in lulls if MaterialChange.along(position, line[:n], side).profit > 0]
    if lulls[-1] in ahead:
        return line[: ahead[0]]
    return line[: next((n for n in lulls if n >= GLIMPSE), lulls[-1])]


def _settled(position: Position, line: Sequence[Move]) -> Steps[Line]:
    """The line, with any captures that are pending at its end played out."""
    moves = list(line)
    *_, position = position, *position.along(line)
    pace = Pace()
    while (choices := position.choices()).must_capture:
        in_return = {}
        for move in (yield from choices.prepare()).moves:
            replies = yield from position.after(move).new_choices().prepare()
            in_return[move] = replies.must_take
            if pace.is_due(replies.cost):
                yield
        moves.append(min(in_return, key=in_return.__getitem__))
        position = position.after(moves[-1])
    return tuple(moves)


def _lulls(line: Line) -> list[int]:
    """The lengths at which a settled line can be cut without stopping in the middle of a
    combination: neither of the next two moves is a capture."""
    lulls = [n for n in range(1, len(line)) if not any(move.taken for move in line[n : n + 2])]
    return [*lulls, len(line)][:FREE_MOVES]


def _words_for(gain: MaterialChange, phrases: Phrases) -> list[Text]:
    """What the side that profits from a line gets; nothing if it does not profit."""
    if gain.profit <= 0:
        return []
    reasons = []
    if gain.won > gain.lost > 0:
        reasons.append(Text(phrases.exchange, count=gain.won, price=gain.lost))
    elif gain.won > gain.lost:
        reasons.append(Text(phrases.pieces, count=gain.won))
    if gain.their_kings < min(gain.own_kings, 0):
        reasons.append(Text(phrases.king))
    if gain.own_kings > max(gain.their_kings, 0):
        reasons.append(Text(phrases.crown))
    return reasons


def _ends_drawn(game: Game, line: Line) -> bool:
    since_capture = list(game.positions[-1 - game.quiet_plies :])
    for move, position in zip(line, game.position.along(line), strict=True):
        since_capture = [position] if move.taken else [*since_capture, position]
    outcome = judge(since_capture, game.rules)
    return outcome is not None and outcome.winner is None
