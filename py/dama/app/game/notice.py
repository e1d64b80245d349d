"""Pages that only say how things stand, and what can be done about it."""

from dama.app.core.context import Context
from dama.app.core.screen import Screen
from dama.app.core.text import Json, Text
from dama.online.connection import ConnectionState, SignalingConnection


def link(label: Text, fragment: str) -> Json:
    return {"label": label, "fragment": fragment}


def button(label: Text, event: str) -> Json:
    return {"label": label, "event": event}


def notice(title: Text, text: Text, *choices: Json, waiting: bool = False) -> Json:
    """The first choice is the one that we recommend."""
    return {
        "screen": "notice",
        "title": title,
        "text": text,
        "choices": choices,
        "waiting": waiting,
    }


COMPUTER = link(Text("online.play_computer"), "play=medium")
NEW_INVITE = link(Text("online.new_invite"), "friend")
HOME = link(Text("online.home"), "")


def please_update() -> Json:
    update = button(Text("online.reload"), "update")
    return notice(Text("online.update_title"), Text("online.update"), update, HOME)


def without_service(line: SignalingConnection, *instead: Json) -> Json | None:
    """What to show in place of a page that is no use until the service has been reached."""
    if line.state is ConnectionState.OUTDATED:
        return please_update()
    if line.ever_opened:
        return None
    if line.state is ConnectionState.CONNECTING:
        return notice(Text("online.connecting"), Text("online.one_moment"), HOME, waiting=True)
    cause = (
        Text("online.busy") if line.state is ConnectionState.BUSY else Text("online.unreachable")
    )
    return notice(Text("online.unreachable_title"), cause, *instead, COMPUTER, HOME)


class OwnInviteScreen(Screen):
    def __init__(self, context: Context, as_host: str, as_guest: str) -> None:
        super().__init__(context)
        self._choices = (
            link(Text("online.back_to_invite"), as_host),
            link(Text("online.take_other_seat"), as_guest),
        )

    def view(self) -> Json:
        return notice(Text("online.own_invite_title"), Text("online.own_invite"), *self._choices)
