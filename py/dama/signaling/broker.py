"""All that the service shares between clients: mail, broadcasts, signs on rooms, and the queue.

Players rely on one promise for their rulings on time: while a subscriber stays open, it receives
everything published to its address, in order. A broker that cannot keep that promise closes the
subscriber; it never drops a message quietly.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple, Protocol

from dama.online.wire import CloseReason
from dama.signaling.settings import Limits


class BrokerError(Exception):
    """The shared store cannot be reached."""


class Seeker(NamedTuple):
    address: str
    device: str
    network: str


class Subscriber(Protocol):
    def deliver(self, text: str) -> None: ...

    def close(self, reason: CloseReason) -> None: ...


Listener = Callable[[str], None]


class Broker(ABC):
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._subscribers: dict[str, Subscriber] = {}
        self._listeners: dict[str, set[Listener]] = {}

    async def attach(self, address: str, subscriber: Subscriber) -> None:
        """Start delivering to `subscriber`. An address has one subscriber: the newest."""
        if older := self._subscribers.get(address):
            older.close(CloseReason.REPLACED)
        self._subscribers[address] = subscriber
        await self._end_search(address)

    async def detach(self, address: str, subscriber: Subscriber) -> None:
        if self._subscribers.get(address) is subscriber:
            del self._subscribers[address]
            await self._end_search(address)

    @abstractmethod
    async def publish(self, address: str, text: str) -> None:
        """Deliver `text` if anyone is at `address`. Nothing is kept for later."""

    async def listen(self, topic: str, listener: Listener) -> None:
        self._listeners.setdefault(topic, set()).add(listener)

    async def stop_listening(self, topic: str, listener: Listener) -> None:
        listeners = self._listeners.get(topic, set())
        listeners.discard(listener)
        if not listeners:
            self._listeners.pop(topic, None)

    @abstractmethod
    async def broadcast(self, topic: str, text: str) -> None:
        """Give `text` to all who listen to the topic. Nothing is kept for later."""

    @abstractmethod
    async def add_watcher(self, topic: str, watcher: str) -> bool:
        """Take a place or renew it, if there is room. One that is not renewed may lapse."""

    @abstractmethod
    async def remove_watcher(self, topic: str, watcher: str) -> None: ...

    @abstractmethod
    async def count_watchers(self, topic: str) -> int: ...

    @abstractmethod
    async def post_sign(self, room: str, sign: str, network: str) -> None:
        """A network that has its share of rooms gives up its own oldest, and not another's."""

    @abstractmethod
    async def read_sign(self, room: str) -> str | None: ...

    @abstractmethod
    async def seek(self, seeker: Seeker) -> str | None:
        """Give the address of the one who is waiting, or else wait if the place is free.

        - Any two devices make a pair, so the queue has one place. A second tab of the waiter's
          device stays out, and takes the place when it next asks and finds it free.
        - A socket is paired once, so a request that crosses its own pairing does nothing.
        - A device or a network that has had its share of pairings stays out until the count
          starts again. Pairings within one network, as in a classroom, count only for the devices.
        """

    @abstractmethod
    async def healthy(self) -> bool: ...

    @abstractmethod
    async def close(self) -> None: ...

    def _tell_listeners(self, topic: str, text: str) -> None:
        for listener in self._listeners.get(topic, ()):
            listener(text)

    @abstractmethod
    async def _end_search(self, address: str) -> None:
        """Forget that the address's last socket was waiting or paired."""
