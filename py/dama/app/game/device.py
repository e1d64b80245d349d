"""A match between two people who share this device."""

from functools import partial

from dama.app.archive.matches import ID_LENGTH, SavedMatch
from dama.app.board import panel
from dama.app.core.context import Context
from dama.app.core.controls import Control
from dama.app.core.text import Text
from dama.app.game.session import GameSession
from dama.rules.game import Game
from dama.rules.move import Move
from dama.rules.outcome import Outcome, Reason, Rules
from dama.rules.pieces import Color

#: The rules that Settings named when this round began. A change there reaches the next round.
STATE = {"setting": Rules}


class DeviceSession(GameSession):
    allows_help = True

    def __init__(self, context: Context, match: SavedMatch) -> None:
        super().__init__(context, match)
        self.matches.on_screen = match.name

    @property
    def may_move(self) -> bool:
        return not self.game.outcome()

    def play(self, move: Move) -> None:
        self.game.play(move)
        self._changed()

    def names(self) -> tuple[Text, Text]:
        return Text("play.first_player"), Text("play.second_player")

    def status(self) -> Text | None:
        return None if self.game.outcome() else panel.turn_text(self.game, self.match.viewer)

    def controls(self) -> list[Control]:
        can_undo = self._plies_to_undo <= len(self.game.moves) and not self.game.declared
        undo = Control(Text("play.undo"), self._undo, "undo", enabled=can_undo, repeats=True)
        label, over = Text("play.new"), self.game.outcome()
        new_game = Control(label, self._next_round, "plus", primary=bool(over))
        if self.game.moves and not over:
            new_game = Control.confirmed(label, Text("play.new_question"), self._next_round, "plus")
        return [undo, *(self._review() if over else self._controls_in_play()), new_game]

    def on_stored(self) -> None:
        self._follow(STATE)

    def close(self) -> None:
        self.matches.on_screen = None

    @property
    def _plies_to_undo(self) -> int:
        return 1

    def _controls_in_play(self) -> list[Control]:
        sides = {Color.WHITE: "game.white_resigns", Color.BLACK: "game.black_resigns"}
        answers = [Control(Text(key), partial(self._resign, side)) for side, key in sides.items()]
        return [Control(Text("game.resign"), (Text("game.who_resigns"), answers), "flag")]

    def _changed(self) -> None:
        self._keep()

    def _undo(self) -> None:
        if self.game.outcome():
            self._branch()
            self.context.notify(Text("play.result_stands"))
        for _ in range(self._plies_to_undo):
            self.game.undo()
        self.context.announce(Text("play.undone"))
        self._changed()

    def _resign(self, loser: Color) -> None:
        self.game.end(Outcome(loser.opponent, Reason.RESIGNATION))
        self._changed()

    def _next_round(self) -> None:
        match, setting = self.match, self.context.settings.rules
        rules = self.game.rules if setting == match.state["setting"] else setting
        match.next_round(Game(self.game.start, rules), self.context.new_id(ID_LENGTH))
        match.state = {"setting": setting.value}
        self._take(match)
        self._changed()
