"""Why a move was a mistake, in words that the engine's line bears out.

A reason states only what happens in the part of the line that is shown with it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dama.app.board.material import MaterialChange, is_sacrifice
from dama.app.core.text import Text
from dama.app.review.assessment import Assessment
from dama.rules.game import Game
from dama.rules.move import Move
from dama.rules.pieces import Color
from dama.rules.position import Position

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


def explain(game: Game, played: Assessment, best: Assessment) -> Explanation:
    """Compare two lines from the game's last position: the mistake's, and the best move's."""
    position, side = game.position, game.position.turn
    refutation = point_of(position, played.line, side.opponent)
    better = point_of(position, best.line, side)
    reasons = _words_for(MaterialChange.along(position, refutation, side.opponent), ALLOWED)
    reasons = reasons or _words_for(MaterialChange.along(position, better, side), MISSED)
    if played.proven and played.chances < 0.5:
        refutation = refutation if reasons else _settled(position, played.line)
        reasons.append(Text("review.why.forced_loss"))
    elif best.proven and best.chances > 0.5:
        reasons.append(Text("review.why.missed_win"))
    elif not reasons and _ends_drawn(game, played.line):
        refutation = played.line
        reasons.append(Text("review.why.draw"))
    return Explanation(tuple(reasons) or (Text("review.why.position"),), refutation, better)


def point_of(position: Position, line: Sequence[Move], side: Color) -> Line:
    """The line up to the first lull with `side` ahead for good, or else its first few moves."""
    line = _settled(position, line)
    lulls = _lulls(position, line)
    ahead = [n for n in lulls if MaterialChange.along(position, line[:n], side).profit > 0]
    if lulls[-1] in ahead:
        return line[: ahead[0]]
    return line[: next((n for n in lulls if n >= GLIMPSE), lulls[-1])]


def _settled(position: Position, line: Sequence[Move]) -> Line:
    """The line, with any captures that are pending at its end played out."""
    moves = list(line)
    *_, position = position, *position.along(line)
    while position.choices().must_take:
        moves.append(min(position.legal_moves(), key=lambda move: _reply_takes(position, move)))
        position = position.after(moves[-1])
    return tuple(moves)


def _reply_takes(position: Position, move: Move) -> int:
    return position.after(move).choices().must_take


def _lulls(position: Position, line: Line) -> list[int]:
    """The lengths at which the line can be cut without stopping in the middle of a combination."""
    lulls = [
        length
        for length, (there, move) in enumerate(zip(position.along(line), line[1:], strict=False), 1)
        if not move.taken and not is_sacrifice(there, move)
    ]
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
    outcome = Game.replay(game.start, game.moves + line, game.rules).outcome()
    return outcome is not None and outcome.winner is None
