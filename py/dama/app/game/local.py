"""The screen of a game on this device: against the computer, or between two people."""

from dataclasses import replace

from dama.app.archive import entry as archive
from dama.app.archive.matches import PREFIX, Match
from dama.app.board import panel
from dama.app.board.aid import dangers
from dama.app.board.controller import BoardController
from dama.app.core.context import Context, Job
from dama.app.core.screen import Screen
from dama.app.core.text import Json, Text
from dama.level import Level
from dama.notation.link import encode_game
from dama.rules.move import Move
from dama.rules.outcome import Outcome, Reason
from dama.rules.pieces import Color
from dama.rules.squares import NAMES

HINT_SECONDS = 0.8
LEVEL_NAMES = {
    Level.EASY: Text("level.easy"),
    Level.MEDIUM: Text("level.medium"),
    Level.HARD: Text("level.hard"),
}


class LocalScreen(Screen):
    def __init__(self, context: Context, match: Match) -> None:
        super().__init__(context)
        self.match = match
        #: The move that a hint points to, and whether its route is shown or only its piece.
        self._hint: Move | None = None
        self._hint_is_whole = False
        #: A piece that the player has picked up while the computer thinks.
        self._early: int | None = None
        self._unarchived = False
        match.on_screen = True
        self.table = BoardController(context, match.game.position)
        context.rename(f"match={match.id}")
        self._show_game()

    def on_tap(self, square: int | None) -> None:
        if self.match.computer_to_move:
            self._pick_up_early(square)
        elif self._player_may_move and (move := self.table.tap(square)):
            self._play(move)

    def on_undo(self) -> None:
        if plies := self.match.plies_to_undo:
            for _ in range(plies):
                self.match.game.undo()
            self.context.announce(Text("play.undone"))
            self._keep()
            self._show_game()

    def on_resign(self) -> None:
        game = self.match.game
        if not game.outcome():
            loser = self._viewer or game.position.turn
            game.end(Outcome(loser.opponent, Reason.RESIGNATION))
            self._keep()
            self._show_game()

    def on_new_game(self) -> None:
        self.on_archive()
        self.match.next_round()
        self._show_game()

    def on_hint(self) -> None:
        if not (self.match.level and self._player_may_move):
            return
        if self._hint:
            self._hint_is_whole = True
            self.table.tap(None)
        elif not self.context.job:
            self.context.work(self._find_hint())

    def on_stored(self, name: str) -> None:
        """Another tab has this match open too: leave it to that tab, and go on with a copy."""
        if name == PREFIX + self.match.id:
            self.match.id = self.context.new_id()
            self.context.rename(f"match={self.match.id}")
            self._save()

    def on_archive(self) -> None:
        match = self.match
        if self._unarchived:
            self._unarchived = False
            game_id = f"{match.id}-{match.round}"
            archive.keep(self.context, game_id, match.game, match.level or "device", self._viewer)

    def close(self) -> None:
        self.on_archive()
        self.match.on_screen = False
        self._save()

    def view(self) -> Json:
        match, game = self.match, self.match.game
        outcome = game.outcome()
        bottom, top = self._names()
        return {
            "screen": "play",
            "round": match.round,
            "rules": game.rules,
            "board": self._board_view(),
            "bottom": panel.player_view(game, match.side, bottom, match.wins[0]),
            "top": panel.player_view(game, match.side.opponent, top, match.wins[1]),
            "moves": panel.moves_view(game, self.context.settings),
            "status": None if outcome else self._status(),
            "refused": bool(self.table.entry.refusal),
            "drawCount": panel.draw_count(game),
            "result": outcome and panel.result_view(outcome, self._viewer),
            "review": self._review_address() if outcome and game.moves else None,
            "canUndo": bool(match.plies_to_undo),
            "hasHints": bool(match.level),
            "canHint": self._player_may_move and not self._hint_is_whole,
            "underWay": bool(game.moves) and not outcome,
        }

    @property
    def _viewer(self) -> Color | None:
        return self.match.side if self.match.level else None

    @property
    def _player_may_move(self) -> bool:
        return not self.match.computer_to_move and not self.match.game.outcome()

    def _play(self, move: Move) -> None:
        self.match.game.play(move)
        self.table.play(move)
        self._keep()
        self._begin_turn()
        if self.match.game.outcome():
            self.context.effect("storage.persist")

    def _show_game(self) -> None:
        game = self.match.game
        self.table.show(game.position, game.moves[-1] if game.moves else None)
        self._begin_turn()

    def _begin_turn(self) -> None:
        self._hint, self._hint_is_whole, self._early = None, False, None
        self._save()
        self.context.stop_work()
        if self.match.level and self.match.computer_to_move:
            self.context.work(self._reply(self.match.level))

    def _reply(self, level: Level) -> Job:
        from dama.engine import choose_move

        move = yield from choose_move(self.context.engine, self.match.game, level, self.context.rng)
        early = self._early
        self._play(move)
        if early in self.table.entry.movable():
            self.table.tap(early)

    def _pick_up_early(self, square: int | None) -> None:
        own = self.match.game.position.army(self.match.side)
        if square is None or square == self._early:
            self._early = None
        elif own >> square & 1:
            self._early = square

    def _find_hint(self) -> Job:
        from dama.engine import Limits

        best = None
        for report in self.context.engine.think(self.match.game, Limits(seconds=HINT_SECONDS)):
            best = report.lines[0].moves[0] if report else best
            yield None
        self._hint = best

    def _save(self) -> None:
        self.match.saved_at = self.context.wall
        self.match.save(self.context.store)

    def _keep(self) -> None:
        """Have the game archived, once the move that changed it is on the screen."""
        self._unarchived = True
        self.context.wake("archive", 0)

    def _review_address(self) -> str:
        return f"review={encode_game(self.match.game)}&side={self.match.side}"

    def _names(self) -> tuple[Text, Text]:
        if self.match.level:
            return Text("play.you"), Text("play.computer", level=LEVEL_NAMES[self.match.level])
        return Text("play.first_player"), Text("play.second_player")

    def _status(self) -> Text:
        if self.match.computer_to_move:
            return Text("play.thinking")
        if prompt := self.table.prompt():
            return prompt
        if self._hint and self._hint_is_whole:
            return Text("play.hint_route", move=self.context.settings.write(self._hint))
        if self._hint:
            return Text("play.hint_piece", square=NAMES[self._hint.start])
        if self.context.job:
            return Text("play.finding_hint")
        return panel.turn_text(self.match.game, self._viewer)

    def _board_view(self) -> Json:
        hint = self._hint
        board = self.table.view(
            playable=self._player_may_move,
            bottom=self.match.side,
            arrows=[(hint, "hint")] if hint and self._hint_is_whole else [],
            marks={hint.start: "hint"} if hint else {},
        )
        if self._early is not None:
            as_if_to_move = replace(self.table.position, turn=self.match.side)
            board["selected"] = self._early
            board["targets"] = as_if_to_move.choices().next_squares((self._early,))
        if self.context.settings.beginners_aid:
            board["dangers"] = dangers(self.table.entry)
        return board
