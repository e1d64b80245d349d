"""A game: a starting position, the moves since, and how it ended."""

from __future__ import annotations

from collections.abc import Iterable

from dama.errors import DamaError, GameOverError
from dama.rules.move import Move
from dama.rules.outcome import Outcome, Rules, judge
from dama.rules.position import Position


class Game:
    """`positions[n]` is the position before `moves[n]`; the last one is the position now."""

    def __init__(
        self, start: Position | None = None, rules: Rules = Rules.STANDARD, *, quiet_plies: int = 0
    ) -> None:
        """`quiet_plies` have gone by without a capture before the game's first position."""
        self.rules = Rules(rules)
        #: An ending that the board does not show, such as a resignation.
        self.declared: Outcome | None = None
        self._positions = [start or Position.initial()]
        self._moves: list[Move] = []
        self._quiet_plies = [quiet_plies]
        #: The board's own verdict under each set of rules, since a screen asks for it many times.
        self._verdicts: dict[Rules, Outcome | None] = {}

    @classmethod
    def replay(
        cls,
        start: Position | None,
        moves: Iterable[Move | str],
        rules: Rules = Rules.STANDARD,
        *,
        quiet_plies: int = 0,
    ) -> Game:
        """The game that a record describes, even one that plays on past a draw."""
        game = cls(start, rules, quiet_plies=quiet_plies)
        for move in moves:
            game._append(game.position.legal(move))
        return game

    @property
    def start(self) -> Position:
        return self._positions[0]

    @property
    def position(self) -> Position:
        return self._positions[-1]

    @property
    def positions(self) -> tuple[Position, ...]:
        return tuple(self._positions)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(self._moves)

    @property
    def quiet_plies(self) -> int:
        """Plies since the last capture."""
        return self._quiet_plies[-1]

    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        if self.rules not in self._verdicts:
            since_capture = self._positions[-1 - self.quiet_plies :]
            earlier = self.quiet_plies + 1 - len(since_capture)
            self._verdicts[self.rules] = judge(since_capture, self.rules, earlier)
        return self.declared or self._verdicts[self.rules]

    def play(self, move: Move | str) -> Move:
        """Make a move and return it; an error says why it is refused, and nothing changes."""
        self._check_running()
        return self._append(self.position.legal(move))

    def undo(self) -> Move:
        """Take back the last move, and any declared ending, and return that move."""
        if not self._moves:
            raise DamaError("there is no move to take back")
        self.declared = None
        self._verdicts = {}
        self._positions.pop()
        self._quiet_plies.pop()
        return self._moves.pop()

    def end(self, outcome: Outcome) -> None:
        """Declare the game over, as by resignation or agreement."""
        self._check_running()
        self.declared = outcome

    def until(self, plies: int) -> Game:
        """A separate game that holds the first `plies` moves of this one, with nothing declared."""
        game = Game(self.start, self.rules)
        game._moves = self._moves[:plies]
        game._positions = self._positions[: len(game._moves) + 1]
        game._quiet_plies = self._quiet_plies[: len(game._moves) + 1]
        return game

    def _append(self, move: Move) -> Move:
        self._verdicts = {}
        self._positions.append(self.position.after(move))
        self._quiet_plies.append(0 if move.taken else self.quiet_plies + 1)
        self._moves.append(move)
        return move

    def _check_running(self) -> None:
        if outcome := self.outcome():
            why = outcome.reason.replace("_", " ")
            raise GameOverError(f"the game is over ({outcome.result}, {why})", "error.move.over")
