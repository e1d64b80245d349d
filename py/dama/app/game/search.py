"""The wait for a random opponent. Only a page that is in view stands in the queue."""

from math import ceil

from dama.app.core.context import Context
from dama.app.core.screen import Screen
from dama.app.core.text import Json, Text
from dama.app.game import shelf
from dama.app.game.notice import (
    COMPUTER,
    HOME,
    NEW_INVITE,
    button,
    link,
    notice,
    without_service,
)
from dama.online import wire
from dama.online.matchmaking import Matchmaking

FIRST_WAIT = 20
LONGER_WAIT = 60


class SearchScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._search: Matchmaking | None = None
        self._begin(FIRST_WAIT)

    def on_keep_waiting(self) -> None:
        self._begin(LONGER_WAIT)

    def on_visibility(self, visible: bool) -> None:
        if not visible:
            self.close()
        elif not self._search and not self._in_vain:
            self._begin(FIRST_WAIT)

    def on_socket_text(self, socket: str, text: str) -> None:
        if self._search:
            self._search.advance(self.context.now, self.context.wall)
            self._search.signaling.receive(socket, text)
            self.on_second()

    def on_socket_closed(self, socket: str) -> None:
        if self._search:
            self._search.signaling.lose(socket)

    def on_second(self) -> None:
        context, search = self.context, self._search
        if not search:
            return
        search.advance(context.now, context.wall)
        if search.found:
            fragment = f"random={search.signaling.address}"
            shelf.save(context, shelf.SEAT + fragment, fragment, False, seat=search.found)
            self.close()
            context.go(fragment, replace=True)
        elif not search.signaling.is_open:
            self._give_up_at = context.now + self._patience
        elif context.now >= self._give_up_at:
            self._in_vain = True
            self.close()
        context.wake("second", (self._give_up_at - context.now) % 1 or 1)

    def close(self) -> None:
        if self._search:
            self._search.signaling.close()
        self._search = None

    def view(self) -> Json:
        if self._in_vain:
            wait = button(Text("online.keep_waiting"), "keep_waiting")
            title, text = Text("online.nobody_title"), Text("online.nobody")
            return notice(title, text, COMPUTER, wait, NEW_INVITE, HOME)
        line = self._search and self._search.signaling
        if line and (excuse := without_service(line)):
            return excuse
        cancel = link(Text("common.cancel"), "")
        if line and not line.is_open:
            return notice(Text("online.searching"), Text("online.offline"), cancel, waiting=True)
        left = max(ceil(self._give_up_at - self.context.now), 0)
        page = notice(Text("online.searching"), Text("online.search_terms"), cancel, waiting=True)
        return {**page, "progress": 1 - left / self._patience}

    def _begin(self, patience: float) -> None:
        context = self.context
        self.close()
        self._patience, self._give_up_at, self._in_vain = patience, context.now + patience, False
        key, device = wire.new_key(context.rng), shelf.device_name(context)
        self._search = Matchmaking(key, device, context.now, context.wall, context.effect)
        self.on_second()
