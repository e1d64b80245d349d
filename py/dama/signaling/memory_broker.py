"""The broker of a service that runs as one process."""

import time
from collections import OrderedDict
from typing import NamedTuple

from dama.signaling.broker import Broker, Seeker
from dama.signaling.settings import Limits


class _PostedRoom(NamedTuple):
    sign: str
    network: str
    expiry: float


class MemoryBroker(Broker):
    def __init__(self, limits: Limits) -> None:
        super().__init__(limits)
        # Every dictionary here is in order of expiry.
        self._rooms: OrderedDict[str, _PostedRoom] = OrderedDict()
        self._rooms_by_network: dict[str, dict[str, None]] = {}
        self._pairings: OrderedDict[str, tuple[int, float]] = OrderedDict()
        """For each device and network, a count and the time at which it starts again."""
        self._waiter: Seeker | None = None
        self._waiter_expiry = 0.0
        self._paired: set[str] = set()
        self._watchers: dict[str, set[str]] = {}

    async def publish(self, address: str, text: str) -> None:
        if subscriber := self._subscribers.get(address):
            subscriber.deliver(text)

    async def broadcast(self, topic: str, text: str) -> None:
        self._tell_listeners(topic, text)

    async def add_watcher(self, topic: str, watcher: str) -> bool:
        if await self.count_watchers(topic) < self._limits.watchers:
            self._watchers.setdefault(topic, set()).add(watcher)
        return watcher in self._watchers.get(topic, ())

    async def remove_watcher(self, topic: str, watcher: str) -> None:
        watchers = self._watchers.get(topic, set())
        watchers.discard(watcher)
        if not watchers:
            self._watchers.pop(topic, None)

    async def count_watchers(self, topic: str) -> int:
        return len(self._watchers.get(topic, ()))

    async def post_sign(self, room: str, sign: str, network: str) -> None:
        now, limits = time.monotonic(), self._limits
        if room in self._rooms:
            network = self._drop_room(room).network
        self._rooms[room] = _PostedRoom(sign, network, now + limits.room_seconds)
        own = self._rooms_by_network.setdefault(network, {})
        own[room] = None
        if len(own) > limits.rooms_per_ip:
            self._drop_room(next(iter(own)))
        while self._rooms:
            oldest, posted = next(iter(self._rooms.items()))
            if posted.expiry > now and len(self._rooms) <= limits.rooms:
                break
            self._drop_room(oldest)

    async def read_sign(self, room: str) -> str | None:
        posted = self._rooms.get(room)
        return posted.sign if posted and posted.expiry > time.monotonic() else None

    async def seek(self, seeker: Seeker) -> str | None:
        now, waiter = time.monotonic(), self._waiter
        if seeker.address in self._paired or self._has_had_its_share(seeker, now):
            return None
        if waiter is None or waiter.address == seeker.address or self._waiter_expiry <= now:
            self._waiter, self._waiter_expiry = seeker, now + self._limits.queue_seconds
            return None
        if waiter.device == seeker.device:
            return None
        networks = [] if seeker.network == waiter.network else [seeker.network, waiter.network]
        for name in (seeker.device, waiter.device, *networks):
            count, expiry = self._pairings.get(name, (0, now + self._limits.pairing_seconds))
            self._pairings[name] = count + 1, expiry
        self._waiter = None
        self._paired |= {seeker.address, waiter.address}
        return waiter.address

    async def healthy(self) -> bool:
        return True

    async def close(self) -> None:
        """Memory needs no closing."""

    async def _end_search(self, address: str) -> None:
        self._paired.discard(address)
        if self._waiter and self._waiter.address == address:
            self._waiter = None

    def _drop_room(self, room: str) -> _PostedRoom:
        posted = self._rooms.pop(room)
        del self._rooms_by_network[posted.network][room]
        if not self._rooms_by_network[posted.network]:
            del self._rooms_by_network[posted.network]
        return posted

    def _has_had_its_share(self, seeker: Seeker, now: float) -> bool:
        while self._pairings and next(iter(self._pairings.values()))[1] <= now:
            self._pairings.popitem(last=False)
        by_device, _ = self._pairings.get(seeker.device, (0, now))
        by_network, _ = self._pairings.get(seeker.network, (0, now))
        limits = self._limits
        return by_device >= limits.pairings_per_device or by_network >= limits.pairings_per_ip
