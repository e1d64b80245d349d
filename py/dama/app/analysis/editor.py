"""The position editor. Anything can be set up; what could not be played is explained."""

from dama.app.analysis.links import play_links, position_link
from dama.app.board import panel
from dama.app.board.controller import EMPTY, BoardController
from dama.app.core.context import Context
from dama.app.core.screen import Screen
from dama.app.core.text import Json, Text
from dama.errors import FenError
from dama.rules.fen import read_fen, write_fen
from dama.rules.game import Game
from dama.rules.outcome import Rules
from dama.rules.pieces import Color, Piece
from dama.rules.position import Position
from dama.rules.squares import NAMES, NUMBERS

_PIECES = {(p := Piece(color, king)).symbol: p for color in Color for king in (False, True)}


class EditorScreen(Screen):
    def __init__(self, context: Context, fen: str, rules: Rules) -> None:
        super().__init__(context)
        self._pieces, self._turn = read_fen(fen)
        self._rules = rules
        self._tool = "w"
        self._bottom = Color.WHITE
        #: Why the FEN that was last typed could not be read.
        self._typo: Text | None = None

    def view(self) -> Json:
        problem, culprit, links = self._judge()
        return {
            "screen": "editor",
            "board": self._board(culprit),
            "tool": self._tool,
            "turn": self._turn,
            "rules": self._rules,
            "fen": self._fen(),
            "problem": self._typo or problem,
            "links": links,
        }

    def on_tool(self, tool: str) -> None:
        """A piece's symbol, or anything else for the eraser."""
        self._tool = tool if tool in _PIECES else EMPTY

    def on_tap(self, square: int | None) -> None:
        """Put the chosen piece on a square, or take it off if it is already there."""
        if square is None:
            return
        piece = _PIECES.get(self._tool)
        if self._pieces.pop(square, None) != piece and piece:
            self._pieces[square] = piece
            self.context.announce(Text("editor.placed", square=NAMES[square]))
        else:
            self.context.announce(Text("editor.emptied", square=NAMES[square]))
        self._changed()

    def on_turn(self, turn: str) -> None:
        self._turn = Color(turn)
        self._changed()

    def on_rules(self, rules: str) -> None:
        self._rules = Rules(rules)
        self._changed()

    def on_fen(self, text: str) -> None:
        try:
            self._pieces, self._turn = read_fen(text)
        except FenError as error:
            self._typo = Text.of(error)
        else:
            self._changed()

    def on_clear(self) -> None:
        self._pieces = {}
        self._changed()

    def on_reset(self) -> None:
        self.on_fen(Position.initial().fen())

    def on_flip(self) -> None:
        self._bottom = self._bottom.opponent

    def on_rename(self) -> None:
        self.context.rename(position_link("editor", self._fen(), self._rules))

    def _changed(self) -> None:
        self._typo = None
        self.context.wake("rename", 0.3)  # Safari limits how often an address may change

    def _fen(self) -> str:
        return write_fen(dict(sorted(self._pieces.items())), self._turn)

    def _judge(self) -> tuple[Text | None, int | None, Json | None]:
        """What is wrong with the position, on which square, and where it can be taken."""
        try:
            position = Position.from_pieces(self._pieces, self._turn)
        except FenError as error:
            return Text.of(error), NUMBERS.get(str(error.details.get("square"))), None
        outcome, fen = Game(position, self._rules).outcome(), position.fen()
        links = {
            "analyse": position_link("fen", fen, self._rules),
            "play": None if outcome else play_links(fen, self._rules),
        }
        over = Text("editor.over", reason=panel.reason_text(outcome)) if outcome else None
        return over, None, links

    def _board(self, culprit: int | None) -> Json:
        symbols = (self._pieces[s].symbol if s in self._pieces else EMPTY for s in range(64))
        marks = {} if culprit is None else {culprit: "bad"}
        blank = BoardController(self.context, Position.initial())
        view = blank.view(playable=False, bottom=self._bottom, marks=marks)
        return view | {"pieces": "".join(symbols)}
