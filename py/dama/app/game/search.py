"""`#random` waits for a stranger, and `#random=ID` is a seat opposite one.

Only a page that is in view stands in the queue.
"""

from collections.abc import Sequence
from functools import partial
from math import ceil

from dama.app.archive.matches import Matches
from dama.app.archive.seats import load_seat, read_seat, seat_match
from dama.app.core.context import Context
from dama.app.core.controls import Control
from dama.app.core.documents import NUMBER, Json, checked
from dama.app.core.routes import HOME, Route
from dama.app.core.screen import GO_HOME, Notice, NoticeScreen, NoticeView, Screen
from dama.app.core.text import Text
from dama.app.game.live import LiveSession
from dama.app.game.notices import COMPUTER, NEW_INVITE, unavailable, until_connected
from dama.app.game.screen import GameScreen
from dama.errors import LinkError
from dama.online import wire
from dama.online.matchmaking import Matchmaking
from dama.online.transport import NetworkListener
from dama.rules.outcome import Rules

FIRST_WAIT = 20
LONGER_WAIT = 60


async def open_screen(context: Context, route: Route) -> Screen:
    if not context.has_service:
        return NoticeScreen(context, unavailable(Text("online.no_service"), context.settings.rules))
    if not route.value:
        return SearchScreen(context)
    route = Route.to("random", route.value)
    if record := load_seat(context, route):
        return GameScreen(context, LiveSession(context, route, record))
    raise LinkError("that game is not on this device", "error.link.no_match")


class SearchScreen(Screen, NetworkListener):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._search: Matchmaking | None = None
        self._begin(FIRST_WAIT)

    def on_visibility(self, visible: bool) -> None:
        if not visible:
            self.close()
        elif not self._search and not self._in_vain:
            self._begin(FIRST_WAIT)

    def on_socket_text(self, socket: str, text: str) -> None:
        if self._search:
            self._search.advance(self.context.now, self.context.wall)
            self._search.signaling.receive(socket, text)
            self._tick()

    def on_socket_closed(self, socket: str) -> None:
        if self._search:
            self._search.signaling.lose(socket)

    def close(self) -> None:
        if self._search:
            self._search.signaling.close()
        self._search = None

    def view(self) -> NoticeView:
        return self._notice().view

    def controls(self) -> Sequence[Control]:
        return self._notice().controls

    def _notice(self) -> Notice:
        if self._in_vain:
            wait = Control(Text("online.keep_waiting"), partial(self._begin, LONGER_WAIT))
            title, text = Text("online.nobody_title"), Text("online.nobody")
            return Notice(title, text, COMPUTER, wait, NEW_INVITE, GO_HOME)
        title, cancel = Text("online.searching"), Control(Text("common.cancel"), HOME)
        if self._search and not (signaling := self._search.signaling).is_open:
            offline = Notice(title, Text("online.offline"), cancel, waiting=True)
            return until_connected(self.context, signaling, Rules.STANDARD) or offline
        progress = 1 - max(ceil(self._give_up_at - self.context.now), 0) / self._limit
        return Notice(title, Text("online.search_terms"), cancel, waiting=True, progress=progress)

    def _begin(self, limit: float) -> None:
        context = self.context
        self.close()
        self._limit, self._give_up_at, self._in_vain = limit, context.now + limit, False
        if context.visible:
            key, device = wire.new_key(context.rng), _device_name(context)
            self._search = Matchmaking(key, device, context.now, context.wall, context.page)
            self._tick()

    def _tick(self) -> None:
        context, search = self.context, self._search
        if not search:
            return
        search.advance(context.now, context.wall)
        if record := search.found:
            route = Route.to("random", search.signaling.address)
            Matches(context).save(seat_match(route, record, read_seat(record)))
            self.close()
            context.go(route, replace=True)
        elif not search.signaling.is_open:
            self._give_up_at = context.now + self._limit
        elif context.now >= self._give_up_at:
            self._in_vain = True
            self.close()
        context.tasks.after((self._give_up_at - context.now) % 1 or 1, self._tick)


def _device_name(context: Context) -> str:
    """Tells the queue that two tabs are one player. It lapses after an hour without a search."""

    def read(stored: Json) -> str | None:
        checked(stored, {"name": str, "used_at": NUMBER})
        fresh = abs(context.wall - stored["used_at"]) < 3600
        return stored["name"] if fresh and wire.is_token(stored["name"]) else None

    name = context.documents.load("seeker", 1, read) or wire.new_key(context.rng)
    context.documents.save("seeker", 1, {"name": name, "used_at": context.wall})
    return name
