"""All that the service shares between clients: subscribers, the signs on rooms, and the queue.

Players rely on one promise for their rulings on time: while a subscriber stays open, it receives
everything published to its address, in order. A broker that cannot keep that promise closes
the subscriber; it never drops a message quietly.
"""

import time
from abc import ABC, abstractmethod
from typing import Protocol

from dama.online.wire import CloseReason
from dama.signaling.settings import Limits


class BrokerError(Exception):
    """The shared store cannot be reached."""


class Subscriber(Protocol):
    def deliver(self, text: str) -> None: ...

    def close(self, reason: CloseReason) -> None: ...


class Broker(ABC):
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._subscribers: dict[str, Subscriber] = {}

    async def attach(self, address: str, subscriber: Subscriber) -> None:
        """Start delivering to `subscriber`. An address has one subscriber: the newest."""
        if older := self._subscribers.get(address):
            older.close(CloseReason.REPLACED)
        self._subscribers[address] = subscriber

    async def detach(self, address: str, subscriber: Subscriber) -> None:
        if self._subscribers.get(address) is subscriber:
            del self._subscribers[address]
            await self._forget(address)

    @abstractmethod
    async def publish(self, address: str, text: str) -> None:
        """Deliver `text` if anyone is at `address`. Nothing is kept for later."""

    @abstractmethod
    async def post_sign(self, room: str, sign: str) -> None: ...

    @abstractmethod
    async def read_sign(self, room: str) -> str | None: ...

    @abstractmethod
    async def seek(self, address: str, device: str) -> str | None:
        """Take the longest waiter from another device, or else join the queue or stay in it.

        An address is paired once, so a request that crosses its own pairing does nothing.
        """

    @abstractmethod
    async def healthy(self) -> bool: ...

    @abstractmethod
    async def close(self) -> None: ...

    @abstractmethod
    async def _forget(self, address: str) -> None:
        """Tidy up after a client that has left."""


class MemoryBroker(Broker):
    """The broker of a service that runs as one process."""

    def __init__(self, limits: Limits) -> None:
        super().__init__(limits)
        # Each maps an address to a text and the time it expires, oldest first.
        self._signs: dict[str, tuple[str, float]] = {}
        self._queue: dict[str, tuple[str, float]] = {}
        self._paired: set[str] = set()

    async def publish(self, address: str, text: str) -> None:
        if subscriber := self._subscribers.get(address):
            subscriber.deliver(text)

    async def post_sign(self, room: str, sign: str) -> None:
        now = time.monotonic()
        self._signs.pop(room, None)
        while self._signs:
            oldest, (_, expiry) = next(iter(self._signs.items()))
            if expiry > now and len(self._signs) < self._limits.rooms:
                break
            del self._signs[oldest]
        self._signs[room] = (sign, now + self._limits.room_seconds)

    async def read_sign(self, room: str) -> str | None:
        sign, expiry = self._signs.get(room, (None, 0.0))
        return sign if expiry > time.monotonic() else None

    async def seek(self, address: str, device: str) -> str | None:
        if address in self._paired:
            return None
        now = time.monotonic()
        for waiter, (waiters_device, expiry) in self._queue.items():
            if waiter != address and waiters_device != device and expiry > now:
                del self._queue[waiter]
                self._queue.pop(address, None)
                self._paired |= {waiter, address}
                return waiter
        self._queue[address] = (device, now + self._limits.queue_seconds)
        return None

    async def healthy(self) -> bool:
        return True

    async def close(self) -> None:
        """Memory needs no closing."""

    async def _forget(self, address: str) -> None:
        self._queue.pop(address, None)
        self._paired.discard(address)
