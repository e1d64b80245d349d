"""A game with no server and no clock: after each move, the player sends a link that holds it all.

The device remembers its side and the game so far, so it can tell a reply from an old link, and
from a link in which earlier moves have been changed.
"""

from dama import Color, Game, Outcome, Reason, Rules
from dama.app.archive import entry as archive
from dama.app.board import panel
from dama.app.board.controller import BoardController
from dama.app.core.context import Context
from dama.app.core.screen import Route, Screen
from dama.app.core.text import Json, Text
from dama.app.game import shelf
from dama.app.game.notice import link, notice
from dama.errors import LinkError
from dama.notation.link import decode_game, encode_game


def open_turns(context: Context, route: Route, rules: Rules) -> Screen:
    if not route.value:
        return TurnsScreen(context, context.new_id(), Game(rules=rules), Color.WHITE)
    game, game_id = decode_game(route.value), route.params.get("id", "")
    if not (game_id.isascii() and game_id.isalnum() and len(game_id) == 16):
        raise LinkError("the link is cut short", "error.link.damaged")
    offered = "draw" in route.params
    kept = context.store.load(shelf.TURNS + game_id, shelf.VERSION, _read)
    if kept is None or "anew" in route.params:
        return TurnsScreen(context, game_id, game, _addressee(game), offered)
    known, side, known_offer = kept
    if _grew_into(known, game):
        return TurnsScreen(context, game_id, game, side, offered)
    if not _grew_into(game, known):
        return ForkScreen(context, _fragment(game_id, known), _fragment(game_id, game) + "&anew")
    context.notify(Text("online.turns_old_link"))
    return TurnsScreen(context, game_id, known, side, known_offer)


class TurnsScreen(Screen):
    def __init__(
        self, context: Context, game_id: str, game: Game, side: Color, offered: bool = False
    ) -> None:
        super().__init__(context)
        self._id = game_id
        self._game = game
        self._side = side
        self._offered = offered
        """Whether a draw was offered with the last move."""
        self._just_moved = False
        self._to_send = not self._our_turn and not game.outcome()
        before = game.until(max(len(game.moves) - 1, 0))
        self.table = BoardController(context, before.position)
        if game.moves:
            self.table.play(game.moves[-1])
        self._keep()

    def on_tap(self, square: int | None) -> None:
        if self._our_turn and (move := self.table.tap(square)):
            self._game.play(move)
            self.table.play(move)
            self._offered, self._just_moved, self._to_send = False, True, True
            self._keep()

    def on_undo(self) -> None:
        if self._just_moved:
            game = self._game
            game.undo()
            self.table.show(game.position, game.moves[-1] if game.moves else None)
            self._offered = self._just_moved = self._to_send = False
            self._keep()

    def on_offer_draw(self) -> None:
        if self._to_send and not self._game.outcome():
            self._offered = True
            self._keep()

    def on_accept_draw(self) -> None:
        if self._offered:
            self._end(Outcome(None, Reason.AGREEMENT))

    def on_decline_draw(self) -> None:
        self._offered = False
        self._keep()

    def on_resign(self) -> None:
        self._end(Outcome(self._side.opponent, Reason.RESIGNATION))

    def view(self) -> Json:
        game, side, outcome = self._game, self._side, self._game.outcome()
        fragment = _fragment(self._id, game, self._offered)
        waiting = not self._our_turn and not outcome
        return {
            "screen": "turns",
            "rules": game.rules,
            "board": self.table.view(playable=self._our_turn, bottom=side),
            "bottom": panel.player_view(game, side, Text("play.you")),
            "top": panel.player_view(game, side.opponent, Text("online.friend")),
            "moves": panel.moves_view(game, self.context.settings),
            "status": self._status(),
            "refused": bool(self.table.entry.refusal),
            "drawCount": panel.draw_count(game),
            "result": outcome and panel.result_view(outcome, side),
            "review": outcome and game.moves and f"review={encode_game(game)}&side={side}",
            "link": fragment if self._to_send or outcome else None,
            "otherSide": f"{fragment}&anew" if waiting and not self._just_moved else None,
            "canUndo": self._just_moved,
            "canResign": self._our_turn and bool(game.moves),
            "canOffer": waiting and not self._offered,
            "drawOffered": self._our_turn and self._offered,
        }

    @property
    def _our_turn(self) -> bool:
        return self._game.position.turn is self._side and not self._game.outcome()

    def _status(self) -> Text | None:
        if self._game.outcome():
            return None
        if self._to_send:
            return Text("online.turns_send_draw") if self._offered else Text("online.turns_send")
        if prompt := self.table.prompt():
            return prompt
        return (
            panel.turn_text(self._game, self._side)
            if self._game.moves
            else Text("online.turns_first")
        )

    def _end(self, outcome: Outcome) -> None:
        if self._our_turn:
            self._game.end(outcome)
            self.table.tap(None)
            self._offered, self._to_send = False, True
            self._keep()

    def _keep(self) -> None:
        context, game = self.context, self._game
        fragment = _fragment(self._id, game, self._offered)
        contents = {"game": encode_game(game), "side": self._side, "offered": self._offered}
        unfinished = bool(game.moves) and not game.outcome()
        shelf.save(context, shelf.TURNS + self._id, fragment, unfinished, **contents)
        archive.keep(context, f"turns {self._id}", game, "friend", self._side)
        context.rename(fragment)


class ForkScreen(Screen):
    def __init__(self, context: Context, ours: str, theirs: str) -> None:
        super().__init__(context)
        self._choices = (
            link(Text("online.turns_keep_mine"), ours),
            link(Text("online.turns_take_theirs"), theirs),
        )

    def view(self) -> Json:
        return notice(Text("online.turns_fork_title"), Text("online.turns_fork"), *self._choices)


def _fragment(game_id: str, game: Game, offered: bool = False) -> str:
    return f"turns={encode_game(game)}&id={game_id}" + "&draw" * offered


def _read(document: Json) -> tuple[Game, Color, bool]:
    return decode_game(document["game"]), Color(document["side"]), bool(document["offered"])


def _addressee(game: Game) -> Color:
    """Whom a link was sent to. The side on move sends it only to resign or to accept a draw."""
    return game.position.turn.opponent if game.declared else game.position.turn


def _grew_into(earlier: Game, later: Game) -> bool:
    if earlier.declared:
        return encode_game(earlier) == encode_game(later)
    return encode_game(earlier) == encode_game(later.until(len(earlier.moves)))
