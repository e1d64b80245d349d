"""Conversations between two seats, held in memory, in a form that can be played to another seat.

A step is `{"seat", "at", "event", "said", "game"}`: what happened to one seat so many seconds in,
what it then sent, and how its game stood.
"""

import json
from collections import deque
from collections.abc import Callable
from typing import Any, cast

from dama import Rules
from dama.app.core.context import Recorder
from dama.online import wire
from dama.online.invite import Invite
from dama.online.match import Role
from dama.online.seat import Seat, new_record
from dama.online.transport import Transport

Json = dict[str, Any]
#: Takes the time and an event. Gives the effects, how the game stands, and the last record saved.
Driver = Callable[[float, list[Any]], tuple[list[tuple[str, Json]], Json, Json]]

WALL = 1_800_000_000
_KEYS = {"host": "HostsKey01234567", "guest": "GuestsKey0123456"}


def drive(record: Json, began: float) -> Driver:
    """A seat made from a record. This is all that depends on how `Seat` is called."""
    effects: list[tuple[str, Json]] = []
    saved, opened = [record], dict[str, Any]()

    def effect(name: str, fields: Json) -> None:
        effects.append((name, fields))
        opened.update(fields)  # the latest socket's name, and the latest channel's number

    seat = Seat(record, began, WALL + began, cast(Transport, Recorder(effect)), saved.append)
    session = seat.session
    actions: dict[str, Callable[..., None]] = {
        "open": lambda: seat.set_in_view(True),
        "tick": lambda: None,
        "socket": lambda text: seat.signaling.receive(opened["socket"], text),
        "signal": lambda text, offer: seat.channel.pass_signal(opened["number"], text, offer),
        "connected": lambda: seat.channel.opened(opened["number"], False),
        "channel": lambda text: seat.hear_channel(opened["number"], text),
        "move": lambda route: session.play(session.match.game.position.parse_move(route)),
        "offer": session.offer_draw,
        "accept": session.accept_draw,
        "decline": session.decline_draw,
        "resign": session.resign,
        "rematch": session.ask_rematch,
    }

    def step(now: float, event: list[Any]) -> tuple[list[tuple[str, Json]], Json, Json]:
        effects.clear()
        with seat.at(now, WALL + now):
            actions[event[0]](*event[1:])
        assert seat.fault is None
        outcome = session.outcome
        game = {
            "round": session.match.number + 1,
            "moves": " ".join(map(str, session.match.game.moves)),
            "outcome": outcome and f"{outcome.result} {outcome.reason}",
        }
        return effects[:], game, saved[-1]

    return step


def sent(effects: list[tuple[str, Json]]) -> list[list[str]]:
    """The texts that leave the device, each after the path that it takes."""
    return [
        [name.rpartition("_")[2], fields.get("text") or fields["hello"]]
        for name, fields in effects
        if name in ("open_socket", "send_on_socket", "send_on_channel")
    ]


class _Conversation:
    """Two seats, with a relay and a data channel between them that lose nothing."""

    def __init__(self, invite: Invite | None) -> None:
        self.steps: list[Json] = []
        self.now = 0.0
        self.away: set[str] = set()
        self._drivers: dict[str, Driver] = {}
        self._due: deque[tuple[str, list[Any]]] = deque()
        self._records = {
            seat: new_record(key, Role(seat), invite, None if invite else _address(_other(seat)))
            for seat, key in _KEYS.items()
        }
        self.open("host")
        self.open("guest")

    def open(self, seat: str) -> None:
        """Load the page, or reload it."""
        self._drivers[seat] = drive(self._records[seat], self.now)
        self.do(seat, "open", record=json.loads(json.dumps(self._records[seat])))

    def do(self, seat: str, *event: object, **more: object) -> None:
        self._step(seat, list(event), more)
        while self._due:
            self._step(*self._due.popleft(), {})

    def wait(self, seconds: int) -> None:
        for _ in range(seconds // 5):
            self.now = round(self.now + 5, 2)
            for seat in _KEYS:
                self.do(seat, "tick")

    def _step(self, seat: str, event: list[Any], more: Json) -> None:
        if seat in self.away or seat not in self._drivers:
            return
        effects, game, self._records[seat] = self._drivers[seat](self.now, event)
        said = sent(effects)
        step = {"seat": seat, "at": self.now, "event": event, **more, "said": said, "game": game}
        self.steps.append(step)
        self.now = round(self.now + 0.01, 2)
        for path, text in said:
            if path == "channel":
                self._due.append((_other(seat), ["channel", text]))
            else:
                self._serve(seat, json.loads(text))
        for name, _ in effects:
            if (seat, name) in (("host", "open_channel"), ("guest", "signal_channel")):
                self._due.append((seat, ["signal", f"from the {seat}'s page", seat == "host"]))
            elif name == "signal_channel":
                self._due.extend((each, ["connected"]) for each in _KEYS)

    def _serve(self, seat: str, message: Json) -> None:
        answers: dict[str | None, Json] = {
            None: {"type": "welcome"},
            "send": {"type": "mail", "by": _address(seat), "data": message.get("data")},
            "ping": {"type": "pong", "stamp": message.get("stamp")},
            "ice": {"type": "ice", "servers": []},
            "knock": {"type": "room", "state": "open"},
        }
        if answer := answers.get(kind := message.get("type")):
            hearer = _other(seat) if kind == "send" else seat
            self._due.append((hearer, ["socket", wire.write(answer)]))


def _other(seat: str) -> str:
    return "guest" if seat == "host" else "host"


def _address(seat: str) -> str:
    return wire.address_of(_KEYS[seat])


def friends() -> list[Json]:
    """An invite, a data channel, a capture, offers, a reload, a resignation and a rematch."""
    talk = _Conversation(Invite.from_key(_KEYS["host"], Rules.TOURNAMENT))
    talk.do("host", "move", "b3-b4")
    talk.do("guest", "move", "b6-b5")
    talk.do("guest", "offer")
    talk.do("host", "decline")
    talk.do("host", "move", "b4xb6xb8")
    talk.open("guest")
    talk.wait(5)
    talk.do("guest", "move", "a7-b7")
    talk.do("guest", "resign")
    talk.do("host", "rematch")
    talk.do("guest", "rematch")
    talk.do("guest", "move", "e3-e4")
    talk.open("host")
    talk.do("guest", "offer")
    talk.do("host", "accept")
    return talk.steps


def strangers() -> list[Json]:
    """A loss on time that the loser reports, and a win claimed from a player who has gone."""
    talk = _Conversation(None)
    talk.do("host", "move", "e3-e4")
    talk.wait(60)
    talk.do("guest", "rematch")
    talk.do("host", "rematch")
    talk.do("guest", "move", "d3-d4")
    talk.away.add("host")
    talk.wait(100)
    talk.away.clear()
    talk.open("host")
    return talk.steps
