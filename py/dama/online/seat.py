"""One player's end of a match: a session, and the two paths that carry its frames.

Every input happens inside `with seat.at(now, wall):`. On the way in, the seat catches up with the
time. On the way out it makes its rulings, saves, and only then sends, so the peer never hears of
anything that a reload would forget.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from dama import Rules
from dama.online import wire
from dama.online.channel import Channel
from dama.online.clock import BEAT, Clock
from dama.online.connection import ConnectionState, SignalingConnection
from dama.online.frame import GREETING, Frame, VersionError
from dama.online.invite import Invite
from dama.online.match import Match, Role
from dama.online.session import Session
from dama.online.transport import Transport
from dama.online.wire import Message, ProtocolError, Room

ANSWERS_PER_BEAT = 12
"""So that a flooding peer cannot push us over the service's rate limit."""
RENEWAL = 600
"""Seconds after which we post our sign, and fetch TURN credentials, afresh."""
VISIT = 12
"""Seconds for which a page's notice that it is loading holds."""


def new_record(key: str, side: Role, invite: Invite | None, peer: str | None = None) -> Message:
    """What a seat is first made from. Strangers have no invite, and play the standard rules."""
    match = Match(invite.rules if invite else Rules.STANDARD)
    return {
        "key": key,
        "invite": invite and invite.code,
        "peer": invite.room if invite and side is Role.GUEST else peer,
        "met": False,
        "life": 0,
        "session": Session(side, match, Clock(0, 0)).to_record(),
    }


class Seat:
    def __init__(
        self,
        record: Message,
        now: float,
        wall: float,
        transport: Transport,
        save: Callable[[Message], None],
    ) -> None:
        self.clock = Clock(now, wall, int(record["life"]) + 1)
        self.session = Session.from_record(record["session"], self.clock)
        self.invite = Invite.from_code(record["invite"]) if record["invite"] else None
        self.peer: str | None = record["peer"]
        self.met = bool(record["met"])
        """Whether the peer has ever been heard from."""
        self.room: Room | None = None
        """For a guest who has not met the host: what the service says of the invite."""
        self.fault: ProtocolError | None = None
        """Why the peer's latest frame was refused, if it was."""
        self._key = str(record["key"])
        self._save = save
        self._is_host = self.session.side is Role.HOST
        self.signaling = SignalingConnection(self._key, self.clock, transport, self._hear_service)
        self.channel = Channel(self._is_host, self.clock, transport, self._relay)
        self._saved: object = None
        self._written = self.session.log.written
        self._ask: int | None = None
        """Set when a frame is due, to the `ask` that it will carry."""
        self._by_both_paths = False
        self._answers = 0
        self._visited_at = float("-inf")
        self._beat_at = self._renew_at = now

    @property
    def path(self) -> Literal["direct", "turn", "relay"]:
        if not self.channel.works:
            return "relay"
        return "turn" if self.channel.through_turn else "direct"

    @property
    def has_visitor(self) -> bool:
        """Whether someone has opened the invite, and their page is still loading."""
        return not self.met and self.clock.now - self._visited_at < VISIT

    @property
    def is_outdated(self) -> bool:
        peer_is_newer = isinstance(self.fault, VersionError) and self.fault.theirs > wire.VERSION
        return peer_is_newer or self.signaling.state is ConnectionState.OUTDATED

    @property
    def deadline(self) -> float:
        """When the seat next wants to be told the time."""
        if self.has_left:
            return float("inf")
        left = self.session.seconds_left if self.session.may_move else BEAT
        return min(self._beat_at, self.signaling.deadline, self.clock.now + left + 0.001)

    @property
    def has_left(self) -> bool:
        return self.signaling.state in (ConnectionState.REPLACED, ConnectionState.CLOSED)

    @contextmanager
    def at(self, now: float, wall: float) -> Iterator[None]:
        unmeasured = self.clock.advance(now, wall)
        if unmeasured is not None:
            self.renew()
            self.save_again()
        self.signaling.tick()
        self.session.advance(unmeasured, self.signaling.witnessed_until)
        yield
        self.signaling.tick()
        self.session.advance(None, self.signaling.witnessed_until)
        if self.has_left:
            self.channel.close()
            return
        self.session.rule()
        self._keep()
        self._speak()

    def set_in_view(self, in_view: bool) -> None:
        if in_view != self.session.in_view:
            self.session.set_in_view(in_view)
            self.signaling.hurry()
            self._send_soon(GREETING, by_both_paths=True)

    def renew(self) -> None:
        self.signaling.renew()
        self._send_soon(GREETING, by_both_paths=True)

    def save_again(self) -> None:
        self._saved = None

    def hear_channel(self, number: int, text: str) -> None:
        if self.channel.heard(number):
            with suppress(ProtocolError):
                self._hear_frame(wire.read(text))

    def withdraw_invite(self) -> None:
        self.signaling.send(type="post", sign=Room.CLOSED)

    def close(self) -> None:
        self.channel.close()
        self.signaling.close()

    # Hearing

    def _hear_service(self, message: Message) -> None:
        match message.get("type"):
            case "welcome":
                self.save_again()
                self._renew_at = self._beat_at = self.clock.now
                self.channel.start_over()
                self._send_soon(GREETING, by_both_paths=True)
            case "mail":
                data = wire.read(wire.field(message, "data", str))
                self._hear_mail(wire.token(message, "by"), data)
            case "ice":
                self.channel.servers = wire.field(message, "servers", list)
            case "room" if not self.met and message.get("state") in list(Room):
                self.room = Room(message["state"])
                if self.room in (Room.FULL, Room.CLOSED):
                    self.close()

    def _hear_mail(self, sender: str, message: Message) -> None:
        if message.get("loading") is True:
            self._visited_at = self.clock.now
            return
        if self.peer is None and self._holds_ticket(sender, message):
            self.peer, self._renew_at = sender, self.clock.now
        if sender != self.peer:
            return
        if "signal" not in message:
            if frame := self._hear_frame(message):
                self.signaling.note_round_trip(self.clock.time_of(frame.echo))
        elif self.invite:
            self.channel.hear_signal(message)

    def _holds_ticket(self, sender: str, message: Message) -> bool:
        """A page that is not in view, such as one that a browser preloads, takes no seat."""
        ticket = self.invite and self.invite.ticket(sender)
        return message.get("ticket") == ticket and Frame.from_message(message).here

    def _hear_frame(self, message: Message) -> Frame | None:
        received = self.session.log.received
        try:
            frame = Frame.from_message(message)
            if not self.session.receive(frame):
                return frame
        except ProtocolError as error:
            self.fault = error
            return None
        self.met, self.room, self.fault = True, None, None
        if not frame.echo:  # The peer's page is new, so any channel that we have leads nowhere.
            self.channel.close()
            self.channel.start_over()
        if (frame.ask or self.session.log.received > received) and self._answers < ANSWERS_PER_BEAT:
            self._answers += 1
            self._send_soon(max(frame.ask - 1, 0), by_both_paths=frame.ask > 0)
        return frame

    # Speaking

    def _keep(self) -> None:
        revision = (self.peer, self.met, self.session.revision)
        if revision != self._saved:
            self._saved = revision
            record = {
                "key": self._key,
                "invite": self.invite and self.invite.code,
                "peer": self.peer,
                "met": self.met,
                "life": self.clock.life,
                "session": self.session.to_record(),
            }
            self._save(record)

    def _speak(self) -> None:
        session, now = self.session, self.clock.now
        if self.invite and self.signaling.is_open and now >= self._renew_at:
            self._renew_at = now + RENEWAL
            self.signaling.send(type="ice")
            if self._is_host:
                self.signaling.send(type="post", sign=self.peer or Room.OPEN)
        beating = now >= self._beat_at
        if beating:
            self._beat_at, self._answers = now + BEAT, 0
            self._send_soon(0 if session.in_touch else GREETING, by_both_paths=True)
        if session.log.written > self._written:
            self._written = session.log.written
            self._send_soon(0, by_both_paths=False)
        self._send_frame()
        if beating:
            self.signaling.beat()
            if self.invite and not self._is_host and not self.met:
                self.signaling.send(type="knock", room=self.peer)
        if self.invite:
            self.channel.tick(session.in_touch and self.signaling.is_open)

    def _send_soon(self, ask: int, by_both_paths: bool) -> None:
        self._ask = max(ask, self._ask or 0)
        self._by_both_paths |= by_both_paths

    def _send_frame(self) -> None:
        """News goes by the best path. Heartbeats go by both, and repeat what was not received."""
        if self._ask is not None and self.peer:
            message = self.session.frame(self._ask).to_message()
            if self.invite and not self.met:
                message["ticket"] = self.invite.ticket(self.signaling.address)
            self.channel.send(wire.write(message))
            if self._by_both_paths or not self.channel.works:
                self._relay(message)
        self._ask, self._by_both_paths = None, False

    def _relay(self, message: Message) -> None:
        self.signaling.send(type="send", to=self.peer, data=wire.write(message))
