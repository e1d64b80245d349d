"""Where online games are kept on the device: one document for each, named after its address."""

from dama.app.core.context import Context
from dama.app.core.text import Json
from dama.online import wire
from dama.online.seat import Seat
from dama.online.wire import Message, ProtocolError

VERSION = 1
SEAT = "seat:"
TURNS = "turns:"
KEPT = 24
"""Of each kind. Finished ones are forgotten first; their games stay in the archive."""


def save(context: Context, name: str, fragment: str, unfinished: bool, **contents: object) -> None:
    if name not in context.store.names(name):
        _make_room(context, name.partition(":")[0] + ":")
    label = {"fragment": fragment, "unfinished": unfinished, "saved_at": context.wall}
    context.store.save(name, VERSION, {**label, **contents})


def load_seat(context: Context, fragment: str) -> Message | None:
    return context.store.load(SEAT + fragment, VERSION, _read_seat)


def latest_unfinished(context: Context, besides: str) -> str | None:
    """The address of another invite or live game of the past day that is still open."""
    open_ones = [
        (saved_at, fragment)
        for unfinished, saved_at, fragment, _ in _labels(context, SEAT)
        if unfinished and fragment != besides and context.wall - saved_at < 24 * 3600
    ]
    return max(open_ones)[1] if open_ones else None


def device_name(context: Context) -> str:
    """Tells the queue that two tabs are one player. It lapses after an hour without a search."""

    def read(document: Json) -> str | None:
        fresh = abs(context.wall - document["used_at"]) < 3600
        return document["name"] if fresh and wire.is_token(document["name"]) else None

    name = context.store.load("seeker", VERSION, read) or wire.new_key(context.rng)
    context.store.save("seeker", VERSION, {"name": name, "used_at": context.wall})
    return name


def _read_seat(document: Json) -> Message:
    record: Message = document["seat"]
    try:
        Seat(record, 0, 0, Context().effect, lambda _: None)
    except ProtocolError as error:
        raise ValueError("the saved game breaks the rules") from error
    return record


def _labels(context: Context, prefix: str) -> list[tuple[bool, float, str, str]]:
    def read(document: Json) -> tuple[bool, float, str]:
        return bool(document["unfinished"]), float(document["saved_at"]), str(document["fragment"])

    names = context.store.names(prefix)
    return [(*label, name) for name in names if (label := context.store.load(name, VERSION, read))]


def _make_room(context: Context, prefix: str) -> None:
    for *_, name in sorted(_labels(context, prefix), reverse=True)[KEPT - 1 :]:
        context.store.remove(name)
