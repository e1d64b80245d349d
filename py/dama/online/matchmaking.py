"""Waiting in the service's queue for a stranger.

The queue forgets anyone who stops asking, so a search asks again at every beat. Each search has a
new key, and so an address that no earlier opponent has seen.
"""

from dama.online import wire
from dama.online.clock import BEAT, Clock
from dama.online.connection import SignalingConnection
from dama.online.match import Role
from dama.online.seat import new_record
from dama.online.transport import Transport
from dama.online.wire import Message


class Matchmaking:
    def __init__(
        self, key: str, device: str, now: float, wall: float, transport: Transport
    ) -> None:
        self.found: Message | None = None
        """The record of our seat, once we have been paired."""
        self._key = key
        self._device = device
        self._clock = Clock(now, wall)
        self._beat_at = now
        self.signaling = SignalingConnection(key, self._clock, transport, self._hear_service)

    def advance(self, now: float, wall: float) -> None:
        if self._clock.advance(now, wall) is not None:
            self.signaling.renew()
        self.signaling.tick()
        if now >= self._beat_at:
            self._ask()

    def _ask(self) -> None:
        self._beat_at = self._clock.now + BEAT
        self.signaling.send(type="seek", device=self._device)
        self.signaling.beat()

    def _hear_service(self, message: Message) -> None:
        match message.get("type"):
            case "welcome":
                self._ask()
            case "paired":
                side = Role.HOST if wire.field(message, "first", bool) else Role.GUEST
                self.found = new_record(self._key, side, None, wire.token(message, "peer"))
