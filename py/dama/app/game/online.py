"""The addresses of online play.

- `#friend` makes an invite, and takes `&rules=`. `#friend=CODE` is its host's seat.
- `#join=CODE` is the invite link, and the guest's seat.
- `#random` waits for a stranger. `#random=ID` is a seat opposite one.
- `#turns` starts a game played by sending links. `#turns=GAME&id=ID` is such a link.
"""

from dama import Rules
from dama.app.core.context import Context
from dama.app.core.screen import Route, Screen
from dama.app.game import shelf
from dama.app.game.links import open_turns
from dama.app.game.live import LiveScreen
from dama.app.game.notice import OwnInviteScreen
from dama.app.game.search import SearchScreen
from dama.errors import LinkError
from dama.online import wire
from dama.online.invite import Invite
from dama.online.match import Role
from dama.online.seat import new_record


def open_screen(context: Context, route: Route) -> Screen:
    match route.name, route.value:
        case "turns", _:
            return open_turns(context, route, _rules(context, route))
        case "random", "":
            return SearchScreen(context)
        case "random", address:
            return LiveScreen(context, f"random={address}")
        case "friend", "":
            key = wire.new_key(context.rng)
            invite = Invite.from_key(key, _rules(context, route))
            return LiveScreen(context, f"friend={invite.code}", new_record(key, Role.HOST, invite))
        case _:
            return _follow_invite(context, route)


def _follow_invite(context: Context, route: Route) -> Screen:
    """Either address works for either player, since people also send what the address bar shows."""
    invite = Invite.from_code(route.value)
    as_host, as_guest = f"friend={invite.code}", f"join={invite.code}"
    hosted = shelf.load_seat(context, as_host)
    if hosted and route.name == "friend":
        return LiveScreen(context, as_host)
    if hosted and not shelf.load_seat(context, as_guest) and "guest" not in route.params:
        if hosted["peer"]:
            return LiveScreen(context, as_host)
        return OwnInviteScreen(context, as_host, f"{as_guest}&guest")
    return LiveScreen(context, as_guest, new_record(wire.new_key(context.rng), Role.GUEST, invite))


def _rules(context: Context, route: Route) -> Rules:
    try:
        return Rules(route.params.get("rules", context.settings.rules))
    except ValueError as error:
        raise LinkError("there are no such rules", "error.link.damaged") from error
