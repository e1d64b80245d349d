"""Building a move from taps, a square at a time.

The route so far is always the beginning of a legal move, so no illegal move can be entered.
"""

from dama.app.core.text import Text
from dama.rules.move import Move
from dama.rules.position import Position


class MoveInput:
    def __init__(self, position: Position, *, by_hand: bool = False) -> None:
        """`by_hand` asks for a tap on every jump, even where there is only one way on."""
        self.position = position
        self._by_hand = by_hand
        self.route: tuple[int, ...] = ()
        #: Why the latest tap did nothing, if there is something to say.
        self.refusal: Text | None = None
        self._choices = position.choices()

    @property
    def at_fork(self) -> bool:
        return len(self.route) > 1

    def movable(self) -> list[int]:
        """The pieces that can be picked up now."""
        return [self.route[-1]] if self.at_fork else self._choices.next_squares(())

    def targets(self) -> list[int]:
        return self._choices.next_squares(self.route) if self.route else []

    def so_far(self) -> Move | None:
        """The jumps that have been made of an unfinished chain."""
        return self._choices.trace(self.route) if self.at_fork else None

    def tap(self, square: int | None) -> Move | None:
        """Take a tap, or None to back out; return the move once it is complete."""
        self.refusal = None
        if square is None:
            self.route = ()
        elif square in self.targets():
            return self._advance(square)
        elif self.at_fork:
            self._tap_at_fork(square)
        elif square in self.movable():
            self.route = () if self.route == (square,) else (square,)
        elif move := self._only_move_ending_on(square):
            return move
        else:
            self.refusal = self._why_not(square)
            self.route = self.route if self.refusal and not self._is_own(square) else ()
        return None

    def _advance(self, square: int) -> Move | None:
        """Land on the square, then go on for as long as there is one way forward."""
        self.route += (square,)
        while len(ahead := self.targets()) == 1 and not self._by_hand:
            self.route += (ahead[0],)
        return None if ahead else self.position.follow(self.route)

    def _tap_at_fork(self, square: int) -> None:
        if square == self.route[-1]:
            return
        if square == self.route[0]:
            self.route = ()
        else:
            self.refusal = self._too_few(self._choices.most_along((*self.route, square)))

    def _only_move_ending_on(self, square: int) -> Move | None:
        moves = self._choices.moves_from(self.route[0]) if self.route else ()
        fits = [move for move in moves if move.end == square]
        return fits[0] if len(fits) == 1 else None

    def _why_not(self, square: int) -> Text | None:
        choices = self._choices
        if self._is_own(square):
            if not choices.must_take:
                return Text("board.blocked")
            return self._too_few(choices.could_take(square)) or Text("board.must_capture")
        if not self.route:
            return None
        if choices.must_take:
            takes = choices.most_along((*self.route, square))
            return self._too_few(takes) or Text("board.must_capture")
        return None if self.position.piece_at(square) else self._how_it_moves(square)

    def _how_it_moves(self, square: int) -> Text | None:
        """A reminder for a tap next to the piece, where other draughts games would allow a move."""
        (rank, file), (to_rank, to_file) = divmod(self.route[0], 8), divmod(square, 8)
        if max(abs(to_rank - rank), abs(to_file - file)) > 1:
            return None
        diagonal = rank != to_rank and file != to_file
        return Text("board.no_diagonals") if diagonal else Text("board.no_going_back")

    def _too_few(self, takes: int) -> Text | None:
        return Text("board.too_few", takes=takes, must=self._choices.must_take) if takes else None

    def _is_own(self, square: int) -> bool:
        return bool(self.position.army(self.position.turn) >> square & 1)
