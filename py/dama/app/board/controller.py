"""A position on the screen: the move being entered, the last move, and what to animate and say."""

from collections.abc import Iterable, Mapping

from dama.app.board.move_input import MoveInput
from dama.app.board.panel import SIDE_NAMES
from dama.app.board.view import BoardView, Motion, Tone, pieces_after, still_board, symbols
from dama.app.core.context import Context
from dama.app.core.tasks import sliced
from dama.app.core.text import Text
from dama.rules.game import Game
from dama.rules.move import Move
from dama.rules.pieces import Color
from dama.rules.position import Position
from dama.rules.squares import NAMES


class BoardController:
    """The screen passes taps to `tap`, and answers a finished move with `play` or `show`."""

    def __init__(self, context: Context, position: Position) -> None:
        self._context = context
        self._motions = 0
        #: The positions whose moves were last asked for, and last listed.
        self._listing: Position | None = None
        self._listed: Position | None = None
        self.show(position)

    @property
    def position(self) -> Position:
        return self.input.position

    def show(self, position: Position, last: Move | None = None) -> None:
        """Put a position on the board at once, with the move that led to it marked."""
        self.input = MoveInput(position)
        self._last = last
        self._jumps_shown: Move | None = None
        self._motion: Motion | None = None

    def show_game(self, game: Game) -> None:
        self.show(game.position, *game.moves[-1:])

    def tap(self, square: int | None) -> Move | None:
        """Take a tap, or None to back out. A move is returned once it is complete, not yet made."""
        move = self.input.tap(square)
        if move:
            self.input = MoveInput(self.position)
        elif (so_far := self.input.so_far()) != self._jumps_shown:
            if so_far:
                self._animate(so_far, crowned=False)
            else:
                self._motion = None
            self._jumps_shown = so_far
        return move

    def play(self, move: Move) -> None:
        """Make a legal move, animating whatever part of it has not been shown yet."""
        before, after = self.position, self.position.after(move)
        self._animate(move, _crowns(move, before))
        self._context.announce(describe(move, before))
        self.input, self._last, self._jumps_shown = MoveInput(after), move, None

    def prompt(self) -> Text | None:
        """What the player needs to be told about the move that they are making."""
        return self.input.refusal or (Text("board.choose_way") if self.input.at_fork else None)

    def view(
        self,
        *,
        playable: bool = True,
        bottom: Color = Color.WHITE,
        arrows: Iterable[tuple[Move, Tone]] = (),
        marks: Mapping[int, Tone] | None = None,
    ) -> BoardView:
        view = still_board(pieces_after(self.position, self._jumps_shown), bottom, marks or {})
        view["arrows"] = [{"route": move.route, "kind": kind} for move, kind in arrows]
        view["motion"] = self._motion
        if trail := self._jumps_shown or self._last:
            view["trail"] = {"route": trail.route, "taken": trail.taken}
        if playable and (self.input.route or self._has_listed_moves()):
            view["movable"], view["targets"] = self.input.movable(), self.input.targets()
            view["selected"] = self.input.route[-1] if self.input.route else None
            view["atFork"] = self.input.at_fork
            if self.position.choices().must_take and not self.input.at_fork:
                view["compelled"] = view["movable"]
        return view

    def _has_listed_moves(self) -> bool:
        """At once, except among many kings: then the pieces light up with a later view."""
        if self._listing != self.position:
            self._listing = self.position
            self._context.tasks.start(self._list_moves(self.position), name=(self, "listing"))
        return self._listed == self.position

    async def _list_moves(self, position: Position) -> None:
        await sliced(position.choices().prepare())
        self._listed = position

    def _animate(self, move: Move, crowned: bool) -> None:
        shown = self._jumps_shown
        if shown and move.route[: len(shown.route)] != shown.route:
            shown = None
        done = len(shown.taken) if shown else 0
        self._motions += 1
        self._motion = {
            "serial": self._motions,
            "before": symbols(pieces_after(self.position, shown)),
            "route": move.route[done:],
            "taken": move.taken[done:],
            "crowned": crowned,
        }


def _crowns(move: Move, before: Position) -> bool:
    return not before.kings >> move.start & 1 and bool(before.after(move).kings >> move.end & 1)


def describe(move: Move, before: Position) -> Text:
    """A move as a screen reader should say it."""
    side, start, end = SIDE_NAMES[before.turn], NAMES[move.start], NAMES[move.end]
    if move.taken:
        taken = ", ".join(NAMES[square] for square in move.taken)
        count = len(move.taken)
        text = Text("spoken.capture", side=side, start=start, end=end, count=count, taken=taken)
    else:
        text = Text("spoken.move", side=side, start=start, end=end)
    return Text("spoken.crowned", move=text) if _crowns(move, before) else text
