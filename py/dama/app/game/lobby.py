"""What a seat shows until the two players have met: the invite, or the wait for its host."""

from collections.abc import Callable
from functools import partial

from dama.app.archive.cards import is_under_way
from dama.app.archive.matches import SEAT, Matches
from dama.app.core.context import Context
from dama.app.core.controls import Control
from dama.app.core.routes import HOME, Route
from dama.app.core.screen import GO_HOME, Notice
from dama.app.core.text import Text
from dama.app.game.notices import NEW_INVITE, until_connected
from dama.app.game.session import Interlude, InviteView
from dama.online.invite import Invite
from dama.online.match import Role
from dama.online.seat import Seat
from dama.online.wire import Room
from dama.rules.outcome import Rules

_DAY = 24 * 3600
_DOORS = {
    Room.FULL: (Text("online.full_title"), Text("online.full")),
    Room.CLOSED: (Text("online.dead_title"), Text("online.withdrawn")),
    Room.UNKNOWN: (Text("online.dead_title"), Text("online.unknown")),
}


class Lobby:
    def __init__(self, context: Context, route: Route, withdraw: Callable[[Route], None]) -> None:
        self._context, self._withdraw = context, withdraw
        self._earlier = _earlier(context, route)

    def interlude(self, seat: Seat) -> Interlude:
        if not seat.invite:
            cancel = Control(Text("common.cancel"), HOME)
            notice = Notice(Text("online.found"), Text("online.one_moment"), cancel, waiting=True)
        elif excuse := until_connected(self._context, seat.signaling, seat.invite.rules):
            notice = excuse
        elif seat.session.side is Role.HOST:
            return self._invite(seat, seat.invite)
        elif seat.room in _DOORS:
            notice = Notice(*_DOORS[seat.room], NEW_INVITE, GO_HOME)
        else:
            text = Text("online.host_away") if seat.signaling.is_open else Text("online.offline")
            notice = Notice(Text("online.waiting_for_friend"), text, GO_HOME, waiting=True)
        return Interlude(notice.view, notice.controls)

    def _invite(self, seat: Seat, invite: Invite) -> Interlude:
        def leave_for(route: Route) -> Callable[[], None]:
            return partial(self._withdraw, route)

        [other_rules] = set(Rules) - {invite.rules}
        switch = Control(
            Text("online.tournament"), leave_for(Route.to("friend", rules=other_rules))
        )
        by_links = leave_for(Route.to("turns", rules=invite.rules))
        choices = [
            *([Control(Text("online.earlier"), self._earlier, "undo")] if self._earlier else []),
            Control(Text("online.play_by_turns"), by_links, "link"),
            Control(Text("online.withdraw"), leave_for(HOME), "close"),
        ]
        waiting = Text("online.visitor") if seat.has_visitor else Text("online.waiting_for_friend")
        view: InviteView = {
            "screen": "invite",
            "link": str(Route.to("join", invite.code)),
            "rules": invite.rules,
            "status": waiting if seat.signaling.is_open else Text("online.offline"),
            "hasVisitor": seat.has_visitor,
            "switchRules": switch.view(),
            "choices": [choice.view() for choice in choices],
        }
        return Interlude(view, [switch, *choices])


def _earlier(context: Context, route: Route) -> Route | None:
    """Another invite or live game of the past day that is still open."""
    for name, summary in Matches(context).summaries().items():
        is_open = summary["state"].get("met") is False or is_under_way(summary, context.wall)
        is_other = name.startswith(SEAT) and name != SEAT + str(route)
        if is_other and is_open and context.wall - summary["saved_at"] < _DAY:
            return Route.parse(summary["address"])
    return None
