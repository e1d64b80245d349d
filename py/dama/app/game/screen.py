"""The screen of every game: against the computer, on one device, live, or by links."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil
from typing import Literal, TypedDict

from dama.app.board import panel
from dama.app.board.aid import BeginnersAid
from dama.app.board.controller import BoardController
from dama.app.board.view import BoardView
from dama.app.core.context import Context
from dama.app.core.controls import Control, ControlView
from dama.app.core.screen import NoticeView, Screen
from dama.app.core.text import Text
from dama.app.game.session import ConnectionView, GameSession, InviteView
from dama.rules.outcome import QUIET_PLIES_TO_DRAW
from dama.rules.pieces import Color

#: The count towards a draw is shown from this many plies without a capture.
DRAW_IS_NEAR = 60


class ClockView(TypedDict):
    seconds: int
    running: bool
    low: bool


class PlayerView(TypedDict):
    name: Text
    color: Color
    pieces: int
    score: int | None
    toMove: bool
    clock: ClockView | None


class GameView(TypedDict):
    screen: Literal["game"]
    title: Text
    board: BoardView
    top: PlayerView
    bottom: PlayerView
    moves: panel.MovesView
    status: Text | None
    refused: bool
    note: Text | None
    result: panel.ResultView | None
    drawAnswers: list[ControlView]
    link: str | None
    connection: ConnectionView | None
    controls: list[ControlView]


class GameScreen(Screen):
    def __init__(self, context: Context, session: GameSession) -> None:
        super().__init__(context)
        self._session, game = session, session.game
        seen = game.until(len(game.moves[:-1])) if session.arrives_with_a_move else game
        self._board = BoardController(context, seen.position)
        self._board.show_game(seen)
        self._aid = BeginnersAid(context.tasks)
        self._game_id, self._moves, self._hint = session.match.game_id, seen.moves, session.hint
        #: A piece that the player has picked up while the opponent thinks.
        self._prepared: int | None = None
        context.rename(session.match.route)

    def on_tap(self, square: int | None) -> None:
        session = self._session
        session.catch_up()
        if session.may_move:
            if move := self._board.tap(square):
                session.play(move)
        elif square is None or square == self._prepared:
            self._prepared = None
        elif session.may_prepare and session.game.position.army(session.match.side) >> square & 1:
            self._prepared = square

    def on_press(self, name: str) -> None:
        self._session.catch_up()
        self._board.tap(None)
        self._prepared = None
        super().on_press(name)

    def on_visibility(self, visible: bool) -> None:
        self._session.on_visibility(visible)

    def on_stored(self, name: str) -> None:
        if name == self._session.match.name:
            self._session.on_stored()

    def close(self) -> None:
        self._session.close()

    def controls(self) -> Sequence[Control]:
        if interlude := self._session.interlude():
            return interlude.controls
        return self._session.answers_to_draw() + self._session.controls()

    def update(self) -> None:
        """Bring the board up with the game."""
        session, board, game = self._session, self._board, self._session.game
        if session.match.game_id != self._game_id:
            self.context.new_scene()
            board.show_game(game)
        elif game.moves and game.moves[:-1] == self._moves:
            board.play(game.moves[-1])
        elif game.moves != self._moves or (board.input.route and not session.may_move):
            board.show_game(game)
        if session.may_move and self._prepared in board.input.movable():
            board.tap(self._prepared)
        if session.hint != self._hint:
            board.input.refusal = None
        self._game_id, self._moves, self._hint = session.match.game_id, game.moves, session.hint
        self._prepared = self._prepared if session.may_prepare else None

    def view(self) -> GameView | InviteView | NoticeView:
        session, game, side = self._session, self._session.game, self._session.match.side
        if interlude := session.interlude():
            return interlude.view
        outcome, link = session.outcome, session.link()
        prompt = self._board.prompt() if session.may_move else None
        names, score = session.names(), session.score() or (None, None)
        return {
            "screen": "game",
            "title": session.title(),
            "board": self._board_view(),
            "bottom": self._player(side, names[0], score[0]),
            "top": self._player(side.opponent, names[1], score[1]),
            "moves": panel.moves_view(game, self.context.settings),
            "status": prompt or session.status(),
            "refused": bool(prompt and self._board.input.refusal),
            "note": session.note() or self._draw_count(),
            "result": panel.result_view(outcome, session.match.viewer) if outcome else None,
            "drawAnswers": [answer.view() for answer in session.answers_to_draw()],
            "link": str(link) if link else None,
            "connection": session.connection(),
            "controls": [control.view() for control in session.controls()],
        }

    def _player(self, color: Color, name: Text, score: int | None) -> PlayerView:
        game = self._session.game
        return {
            "name": name,
            "color": color,
            "pieces": game.position.count(color),
            "score": score,
            "toMove": game.position.turn is color and not (game.outcome() or self._session.outcome),
            "clock": self._clock(color),
        }

    def _clock(self, color: Color) -> ClockView | None:
        session = self._session
        if not (control := session.time_control):
            return None
        left = session.seconds_left(color)
        seconds = control.seconds_per_move if left is None else ceil(left)
        running = left is not None and session.match.clock_runs
        return {"seconds": seconds, "running": running, "low": running and seconds <= control.low}

    def _draw_count(self) -> Text | None:
        """In moves, as the list numbers them: one of White's and one of Black's."""
        plies = self._session.game.quiet_plies
        count = Text("game.quiet_count", quiet=plies // 2, limit=QUIET_PLIES_TO_DRAW // 2)
        return count if plies >= DRAW_IS_NEAR else None

    def _board_view(self) -> BoardView:
        session, hint, side = self._session, self._session.hint, self._session.match.side
        view = self._board.view(
            playable=session.may_move,
            bottom=side,
            arrows=[(hint.move, "hint")] if hint and hint.is_whole else [],
            marks={hint.move.start: "hint"} if hint else {},
        )
        if self._prepared is not None:
            as_if_to_move = replace(self._board.position, turn=side)
            view["selected"] = self._prepared
            view["targets"] = as_if_to_move.choices().next_squares((self._prepared,))
        if session.allows_help and self.context.settings.beginners_aid:
            view["dangers"] = self._aid.dangers(self._board.input)
        return view
