"""What log entries mean: a series of games between two sides, with offers and a score.

Both players apply the same entries under the same rules, but entries that cross on the way are
applied in different orders. They still agree, because only the side on move may add to a game:
it starts it, moves in it, and ends it. To resign or to accept a draw is to ask for an ending, which
the side on move then writes. The one exception is `claim`, which overrules whatever its author
had not yet seen; the session sees to it that only one side can ever make it.
"""

from collections import Counter
from collections.abc import Callable
from enum import StrEnum

from dama import Color, DamaError, Game, Outcome, Reason, Rules
from dama.online.wire import ProtocolError


class Role(StrEnum):
    HOST = "host"
    GUEST = "guest"

    @property
    def other(self) -> "Role":
        return Role.GUEST if self is Role.HOST else Role.HOST


class Match:
    def __init__(self, rules: Rules, number: int = 0, wins: tuple[int, int] = (0, 0)) -> None:
        self.rules = rules
        self.previous: Game | None = None
        """The game before the present one, as it ended, if that was since this page loaded."""
        self._begin(number, wins)

    def _begin(self, number: int, wins: tuple[int, int]) -> None:
        self.number = number
        """Of the present game, from zero. The host has White in the even ones."""
        self.wins = wins
        """Games won by host and guest, before the present game."""
        self.journal: list[tuple[Role, str]] = []
        """The entries that made the present game."""
        self.game = Game(rules=self.rules)
        self.started = False
        self.outcome: Outcome | None = None
        self.ended_by: Role | None = None
        self.claimed = False
        self.agreed = False
        self.resigned: set[Role] = set()
        self.offering: set[Role] = set()
        self.rematching: set[Role] = set()
        self._moves: Counter[Role] = Counter()
        self._offered_after: dict[Role, int] = {}

    @property
    def running(self) -> bool:
        return self.started and self.outcome is None

    @property
    def on_move(self) -> Role:
        return Role.HOST if self.game.position.turn is self.color(Role.HOST) else Role.GUEST

    def color(self, side: Role) -> Color:
        return Color.WHITE if (side is Role.HOST) == (self.number % 2 == 0) else Color.BLACK

    def wins_after(self, outcome: Outcome | None) -> tuple[int, int]:
        host, guest = self.wins
        winner = outcome and outcome.winner
        return host + (winner is self.color(Role.HOST)), guest + (winner is self.color(Role.GUEST))

    def may_offer(self, side: Role) -> bool:
        """A side may have one offer of a draw standing, and make one for each of its moves."""
        return side not in self.offering and self._offered_after.get(side) != self._moves[side]

    def apply(self, side: Role, entry: str) -> None:
        """Take one entry, or raise ProtocolError and change nothing."""
        word, _, argument = entry.partition(" ")
        _require(word in _MEANINGS, "unknown entry")
        if self._came_too_late(side, word):
            return
        _MEANINGS[word](self, side, argument)
        self.journal.append((side, entry))
        if len(self.rematching) == 2:
            self.previous = self.game
            self._begin(self.number + 1, self.wins_after(self.outcome))

    def _came_too_late(self, side: Role, word: str) -> bool:
        """Whether an honest side could have written this before it heard that the game was over."""
        if self.outcome is None or side is self.ended_by:
            return False
        overruled = self.claimed and word in ("move", "end")
        return overruled or word in ("offer", "accept", "decline", "resign")

    def _start(self, side: Role, _: str) -> None:
        _require(not self.started and side is self.on_move, "White starts a game, once")
        self.started = True

    def _move(self, side: Role, route: str) -> None:
        _require(self.running and side is self.on_move, "a move out of turn")
        try:
            self.game.play(route)
        except DamaError as error:
            raise ProtocolError("an illegal move") from error
        self._moves[side] += 1
        if outcome := self.game.outcome():
            self.outcome, self.ended_by = outcome, side

    def _offer(self, side: Role, _: str) -> None:
        _require(self.running and self.may_offer(side), "one offer too many")
        self.offering.add(side)
        self._offered_after[side] = self._moves[side]

    def _decline(self, side: Role, _: str) -> None:
        _require(self.running and side.other in self.offering, "no draw was offered")
        self.offering.remove(side.other)

    def _accept(self, side: Role, _: str) -> None:
        _require(self.running and side.other in self.offering, "no draw was offered")
        self.offering.remove(side.other)
        self.agreed = True

    def _resign(self, side: Role, _: str) -> None:
        _require(self.running and side not in self.resigned, "nothing to resign")
        self.resigned.add(side)

    def _end(self, side: Role, why: str) -> None:
        _require(self.running and side is self.on_move, "only the side on move ends a game")
        if why == "time":
            self._declare(side, side.other, Reason.TIME)
        elif why == "resignation" and self.resigned:
            winner = side.other if side in self.resigned else side
            self._declare(side, winner, Reason.RESIGNATION)
        else:
            _require(why == "agreement" and self.agreed, "no such ending was asked for")
            self._declare(side, None, Reason.AGREEMENT)

    def _claim(self, side: Role, _: str) -> None:
        _require(self.started and self.ended_by is not side, "no game to claim")
        _require(side not in self.resigned, "a claim after resigning")
        plies = len(self.game.moves) - (side is self.on_move)
        _require(plies >= 0, "a claim on one's own time")
        self.game = self.game.until(plies)
        self.claimed = True
        self._declare(side, side, Reason.TIME)

    def _rematch(self, side: Role, _: str) -> None:
        _require(self.outcome is not None and side not in self.rematching, "no rematch is due")
        self.rematching.add(side)

    def _declare(self, author: Role, winner: Role | None, reason: Reason) -> None:
        self.outcome = Outcome(self.color(winner) if winner else None, reason)
        self.ended_by = author
        self.game.end(self.outcome)


_MEANINGS: dict[str, Callable[[Match, Role, str], None]] = {
    "start": Match._start,
    "move": Match._move,
    "offer": Match._offer,
    "decline": Match._decline,
    "accept": Match._accept,
    "resign": Match._resign,
    "end": Match._end,
    "claim": Match._claim,
    "rematch": Match._rematch,
}


def _require(condition: bool, complaint: str) -> None:
    if not condition:
        raise ProtocolError(complaint)
