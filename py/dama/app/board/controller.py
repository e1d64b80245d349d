"""A position on the screen: the move being entered, the last move, and what to animate and say."""

from collections.abc import Iterable, Mapping

from dama.app.board.move_input import MoveInput
from dama.app.core.context import Context
from dama.app.core.text import Json, Text
from dama.rules.move import Move
from dama.rules.pieces import Color
from dama.rules.position import Position
from dama.rules.squares import NAMES

EMPTY = "."
SIDE_NAMES = {Color.WHITE: Text("side.white"), Color.BLACK: Text("side.black")}


class BoardController:
    """The screen passes taps to `tap`, and answers a finished move with `play` or `show`."""

    def __init__(self, context: Context, position: Position, last: Move | None = None) -> None:
        self._context = context
        self._motions = 0
        self.show(position, last)

    @property
    def position(self) -> Position:
        return self.entry.position

    def show(self, position: Position, last: Move | None = None) -> None:
        """Put a position on the board at once, with the move that led to it marked."""
        self.entry = MoveInput(position)
        self._last = last
        self._jumps_shown: Move | None = None
        self._motion: Json | None = None

    def tap(self, square: int | None) -> Move | None:
        """Take a tap, or None to back out. A move is returned once it is complete, not yet made."""
        move = self.entry.tap(square)
        if move:
            self.entry = MoveInput(self.position)
        elif (so_far := self.entry.so_far()) != self._jumps_shown:
            if so_far:
                self._animate(so_far, crowned=False)
            else:
                self._motion = None
            self._jumps_shown = so_far
        return move

    def play(self, move: Move) -> None:
        """Make a legal move, animating whatever part of it has not been shown yet."""
        before, after = self.position, self.position.after(move)
        crowned = not before.kings >> move.start & 1 and bool(after.kings >> move.end & 1)
        self._animate(move, crowned)
        self._context.announce(describe(move, before.turn, crowned))
        self.entry, self._last, self._jumps_shown = MoveInput(after), move, None

    def prompt(self) -> Text | None:
        """What the player needs to be told about the move that they are making."""
        if self.entry.refusal:
            return self.entry.refusal
        return Text("board.choose_way") if self.entry.at_fork else None

    def view(
        self,
        *,
        playable: bool = True,
        bottom: Color = Color.WHITE,
        arrows: Iterable[tuple[Move, str]] = (),
        marks: Mapping[int, str] | None = None,
    ) -> Json:
        """The data of a <dama-board>. An arrow or a mark is "good", "bad" or "hint"."""
        entry = self.entry
        movable = entry.movable() if playable else []
        trail = self._jumps_shown or self._last
        return {
            "pieces": _symbols(self.position, self._jumps_shown),
            "flipped": bottom is Color.BLACK,
            "movable": movable,
            "compelled": movable if self.position.choices().must_take and not entry.at_fork else [],
            "selected": entry.route[-1] if playable and entry.route else None,
            "targets": entry.targets() if playable else [],
            "atFork": playable and entry.at_fork,
            "trail": trail and {"route": trail.route, "taken": trail.taken},
            "arrows": [{"route": move.route, "kind": kind} for move, kind in arrows],
            "marks": dict(marks or {}),
            "motion": self._motion,
        }

    def _animate(self, move: Move, crowned: bool) -> None:
        shown = self._jumps_shown
        if shown and move.route[: len(shown.route)] != shown.route:
            shown = None
        done = len(shown.taken) if shown else 0
        self._motions += 1
        self._motion = {
            "serial": self._motions,
            "before": _symbols(self.position, shown),
            "route": move.route[done:],
            "taken": move.taken[done:],
            "crowned": crowned,
        }


def describe(move: Move, mover: Color, crowned: bool) -> Text:
    """A move as a screen reader should say it."""
    side, start, end = SIDE_NAMES[mover], NAMES[move.start], NAMES[move.end]
    if move.taken:
        taken = ", ".join(NAMES[square] for square in move.taken)
        count = len(move.taken)
        text = Text("spoken.capture", side=side, start=start, end=end, count=count, taken=taken)
    else:
        text = Text("spoken.move", side=side, start=start, end=end)
    return Text("spoken.crowned", move=text) if crowned else text


def _symbols(position: Position, jumps: Move | None) -> str:
    """One character for each square from a1, with the jumps of an unfinished chain made."""
    board = [EMPTY] * 64
    for square, piece in position.pieces().items():
        board[square] = piece.symbol
    if jumps:
        mover = board[jumps.start]
        for square in (jumps.start, *jumps.taken):
            board[square] = EMPTY
        board[jumps.end] = mover
    return "".join(board)
