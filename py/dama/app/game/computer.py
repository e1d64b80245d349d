"""A match against the computer."""

from functools import partial

from dama.app.archive.cards import OPPONENT_NAMES
from dama.app.archive.matches import LEVEL_OF, SavedMatch
from dama.app.core.context import Context
from dama.app.core.controls import Control
from dama.app.core.tasks import pause, sleep, sliced
from dama.app.core.text import Text
from dama.app.game.device import STATE, DeviceSession
from dama.app.game.session import Hint
from dama.rules.squares import NAMES

HINT_SECONDS = 0.8
#: When the player has moved in another tab, that tab has this long to give the computer's reply.
OTHER_TAB_SECONDS = 4


class ComputerSession(DeviceSession):
    def __init__(self, context: Context, match: SavedMatch) -> None:
        super().__init__(context, match)
        context.tasks.start(context.fetch_engine_data())
        self._begin_turn()

    @property
    def may_move(self) -> bool:
        return super().may_move and not self.may_prepare

    @property
    def may_prepare(self) -> bool:
        return self.game.position.turn is not self.match.side and not self.game.outcome()

    def names(self) -> tuple[Text, Text]:
        return Text("play.you"), Text("play.computer", level=OPPONENT_NAMES[self.match.opponent])

    def status(self) -> Text | None:
        if self.may_prepare:
            return Text("play.thinking")
        if self.hint and self.hint.is_whole:
            return Text("play.hint_route", move=self.context.settings.write(self.hint.move))
        if self.hint:
            return Text("play.hint_piece", square=NAMES[self.hint.move.start])
        return Text("play.finding_hint") if self.context.tasks.is_working else super().status()

    def on_stored(self) -> None:
        if self._follow(STATE):
            self._begin_turn(OTHER_TAB_SECONDS)

    @property
    def _plies_to_undo(self) -> int:
        """Back to the player's own last move."""
        return 2 if self.game.position.turn is self.match.side else 1

    def _controls_in_play(self) -> list[Control]:
        can_hint = self.may_move and not (self.hint and self.hint.is_whole)
        resign = partial(self._resign, self.match.side)
        return [
            Control(Text("play.hint"), self._ask_hint, "hint", enabled=can_hint, repeats=True),
            Control.confirmed(Text("game.resign"), Text("game.resign_question"), resign, "flag"),
        ]

    def _changed(self) -> None:
        self._begin_turn()
        super()._changed()

    def _begin_turn(self, delay: float = 0) -> None:
        self.hint = None
        self.context.tasks.stop_work()
        if self.may_prepare:
            self.context.tasks.work(self._reply, delay)

    async def _reply(self, delay: float) -> None:
        from dama.engine import choose_move  # not needed to start a game

        await sleep(delay)
        engine, level = await self.context.engine(), LEVEL_OF[self.match.opponent]
        move = await sliced(choose_move(engine, self.game, level, self.context.rng))
        await sliced(self.game.position.after(move).choices().prepare())  # the next view needs it
        self.play(move)

    def _ask_hint(self) -> None:
        if self.hint:
            self.hint = Hint(self.hint.move, is_whole=True)
        elif not self.context.tasks.is_working:
            self.context.tasks.work(self._find_hint)

    async def _find_hint(self) -> None:
        from dama.engine import Limits

        engine = await self.context.engine()
        for report in engine.think(self.game, Limits(seconds=HINT_SECONDS)):
            if report:
                best = report.lines[0].moves[0]
            await pause()
        self.hint = Hint(best, is_whole=False)
