"""Real seats on a make-believe network, in make-believe time.

A `Device` does what the page does for a seat: it carries out effects, keeps the saved record, and
rings the alarm. Sockets behave as TCP does: they delay, stall and break, but keep their order.
The data channel is as bad as a link can be: it drops, delays, duplicates and reorders.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from random import Random

from dama import Rules
from dama.online import wire
from dama.online.invite import Invite
from dama.online.match import Role
from dama.online.seat import Seat, new_record
from dama.online.session import Session
from dama.online.wire import Message

Action = Callable[[], object]


@dataclass
class Weather:
    """Delays are in seconds, each way. The rest are chances."""

    latency: float = 0.05
    jitter: float = 0
    loss: float = 0
    duplication: float = 0
    channel_opens: float = 1


@dataclass
class Socket:
    device: "Device"
    name: str
    address: str
    broken: bool = False
    free_at: dict[bool, float] = field(default_factory=lambda: {True: 0.0, False: 0.0})
    """For upstream (True) and downstream: when the latest message will arrive."""


class SimulatedNetwork:
    def __init__(self, rng: Random, weather: Weather) -> None:
        self.rng = rng
        self.weather = weather
        self.now = 0.0
        self.devices: list[Device] = []
        self.service_is_up = True
        self.after_each_event: Action = lambda: None
        self._sockets: dict[str, Socket] = {}
        self._agenda: list[tuple[float, int, Action]] = []
        self._order = count()

    def seat_players(self, rules: Rules, friends: bool) -> tuple["Device", "Device"]:
        host_key, guest_key = wire.new_key(self.rng), wire.new_key(self.rng)
        invite = Invite.from_key(host_key, rules) if friends else None
        known_guest = None if friends else wire.address_of(guest_key)
        host = Device(self, new_record(host_key, Role.HOST, invite, known_guest))
        guest = Device(self, new_record(guest_key, Role.GUEST, invite, wire.address_of(host_key)))
        return host, guest

    def after(self, seconds: float, action: Action) -> None:
        heappush(self._agenda, (self.now + seconds, next(self._order), action))

    def run(self, seconds: float, until: Callable[[], object] = lambda: False) -> None:
        end = self.now + seconds
        while self._agenda and self._agenda[0][0] <= end:
            self.now, _, action = heappop(self._agenda)
            action()
            self.after_each_event()
            if until():
                return
        self.now = end

    def delay(self) -> float:
        return self.weather.latency + self.weather.jitter * self.rng.random() ** 3

    # The service, which knows only "send", "ping" and "ice" here.

    def stop_service(self) -> None:
        self.service_is_up = False
        for socket in self._sockets.values():
            self._hang_up(socket)
        self._sockets.clear()

    def connect(self, socket: Socket) -> None:
        def arrive() -> None:
            if self.service_is_up:
                self._sockets[socket.address] = socket
                self._deliver(socket.address, type="welcome")
            else:
                self._hang_up(socket)

        self._carry(socket, True, arrive)

    def send(self, socket: Socket, text: str) -> None:
        def arrive() -> None:
            if self._sockets.get(socket.address) is not socket:
                return
            match json.loads(text):
                case {"type": "send", "to": to, "data": data}:
                    self._deliver(to, type="mail", by=socket.address, data=data)
                case {"type": "ping", "stamp": stamp}:
                    self._deliver(socket.address, type="pong", stamp=stamp)
                case {"type": "ice"}:
                    self._deliver(socket.address, type="ice", servers=[])

        self._carry(socket, True, arrive)

    def _deliver(self, address: str, **message: object) -> None:
        if socket := self._sockets.get(address):
            text = wire.write(message)
            self._tell(socket, lambda seat: seat.signaling.receive(socket.name, text))

    def _hang_up(self, socket: Socket) -> None:
        self._tell(socket, lambda seat: seat.signaling.lose(socket.name))

    def _tell(self, socket: Socket, event: Callable[[Seat], None]) -> None:
        self._carry(socket, False, lambda: socket.device.handle(event))

    def _carry(self, socket: Socket, upstream: bool, arrive: Action) -> None:
        socket.broken |= not socket.device.online
        at = max(self.now + self.delay(), socket.free_at[upstream] + 1e-6)
        socket.free_at[upstream] = at
        self.after(at - self.now, lambda: socket.broken or arrive())


class Device:
    def __init__(self, network: SimulatedNetwork, record: Message) -> None:
        self.network = network
        self.record = json.dumps(record)
        self.online = True
        self.can_save = True
        self.wall_offset = 1.8e9
        self.timer_lag = 0.0
        self.socket: Socket | None = None
        self.channel: int | None = None
        self._steady_offset = 0.0
        self._held: list[Callable[[Seat], None]] | None = None
        self._alarm_at: float | None = None
        self._life = 0
        self.is_open = False
        network.devices.append(self)
        self.open_page()

    @property
    def session(self) -> Session:
        return self.seat.session

    @property
    def awake(self) -> bool:
        return self.is_open and self._held is None

    def open_page(self) -> None:
        self._life += 1
        self._steady_offset = 1 - self.network.now
        self.is_open, self._held, self._alarm_at = True, None, None
        self.seat = Seat(json.loads(self.record), *self._time(), self, self._save)
        self.handle(lambda seat: seat.set_in_view(True))

    def close_page(self) -> None:
        self.is_open, self.channel = False, None
        if self.socket:
            self.socket.broken = True

    def sleep(self, seconds: float, clock_stops: bool) -> None:
        """Freeze the page. What arrives meanwhile waits for it."""
        if not self.awake:
            return
        self._held, life = [], self._life

        def wake() -> None:
            if life == self._life:
                held, self._held, self._alarm_at = self._held or [], None, None
                self._steady_offset -= seconds * clock_stops
                for event in [*held, lambda _: None]:
                    self.handle(event)

        self.network.after(seconds, wake)

    def handle(self, event: Callable[[Seat], None]) -> None:
        if self._held is not None:
            self._held.append(event)
        elif self.is_open:
            with self.acting():
                event(self.seat)

    @contextmanager
    def acting(self) -> Iterator[Session]:
        with self.seat.at(*self._time()):
            yield self.session
        wait = max(self.seat.deadline - self._time()[0], 0) + 0.001 + self.timer_lag
        at = self.network.now + wait
        if self._alarm_at is None or at < self._alarm_at - 0.01:
            self._alarm_at = at
            self.network.after(wait, lambda: self._ring(at))

    def _ring(self, at: float) -> None:
        if at == self._alarm_at:
            self._alarm_at = None
            self.handle(lambda _: None)

    def _time(self) -> tuple[float, float]:
        return self.network.now + self._steady_offset, self.network.now + self.wall_offset

    def _save(self, record: Message) -> None:
        if self.can_save:
            self.record = json.dumps(record)

    # The transport

    def open_socket(self, *, socket: str, hello: str) -> None:
        self.socket = Socket(self, socket, wire.address_of(json.loads(hello)["key"]))
        self.network.connect(self.socket)

    def send_on_socket(self, *, text: str) -> None:
        if self.socket:
            self.network.send(self.socket, text)

    def close_socket(self) -> None:
        if self.socket:
            self.socket.broken = True

    def signal_channel(self, *, signal: str) -> None:
        """Here a channel opens, or fails to, whatever the signals say."""

    def close_channel(self) -> None:
        self.channel = None

    def open_channel(self, *, number: int, calls: bool, servers: list[object]) -> None:
        network, self.channel = self.network, number
        if calls:
            self._soon(lambda seat: seat.channel.pass_signal(number, "an offer", True))
        elif network.rng.random() < network.weather.channel_opens:
            for device in network.devices:
                device._soon(lambda seat: seat.channel.opened(number, False))

    def send_on_channel(self, *, text: str) -> None:
        if (number := self.channel) is None:
            return
        rng, weather = self.network.rng, self.network.weather
        for device in self.network.devices:
            if device is not self and device.channel == number and self.online and device.online:
                copies = (rng.random() >= weather.loss) + (rng.random() < weather.duplication)
                for _ in range(copies):
                    device._soon(lambda seat: seat.hear_channel(number, text))

    def _soon(self, event: Callable[[Seat], None]) -> None:
        life = self._life

        def arrive() -> None:
            if life == self._life:
                self.handle(event)

        self.network.after(2 * self.network.delay(), arrive)
