"""A client's part in a broadcast: it casts to a topic, or watches one.

A topic is the hash of a key, and only a holder of that key can cast to it. Nothing travels the
other way but the news that the audience has changed, once for each cast, so watchers cannot flood
a player.
"""

import secrets
from contextlib import suppress

from dama.online import wire
from dama.signaling.broker import Broker, BrokerError, Listener

_CHANGED = wire.write({"type": "audience_changed"})


def _changes_of(topic: str) -> str:
    return f"changes of {topic}"


class Caster:
    def __init__(self, broker: Broker, deliver: Listener) -> None:
        self._broker, self._deliver = broker, deliver
        self._topic: str | None = None
        self._awaits_change = False

    async def cast(self, topic: str, text: str) -> int:
        """Gives the number of watchers."""
        if topic != self._topic:
            await self.stop()
            self._topic = topic
            await self._broker.listen(_changes_of(topic), self._hear_change)
        self._awaits_change = True
        await self._broker.broadcast(topic, text)
        return await self._broker.count_watchers(topic)

    async def stop(self) -> None:
        if self._topic:
            await self._broker.stop_listening(_changes_of(self._topic), self._hear_change)

    def _hear_change(self, text: str) -> None:
        if self._awaits_change:
            self._awaits_change = False
            self._deliver(text)


class Watch:
    def __init__(self, broker: Broker, deliver: Listener) -> None:
        self._broker, self._deliver = broker, deliver
        self._topic: str | None = None
        self._name = secrets.token_hex(8)

    async def begin(self, topic: str) -> bool:
        """Watch this topic in place of any other, or go on watching it, if there is room."""
        is_new = topic != self._topic
        if is_new:
            await self.stop()
        if not await self._broker.add_watcher(topic, self._name):
            await self.stop()
            return False
        if is_new:
            self._topic = topic
            await self._broker.listen(topic, self._deliver)
            await self._broker.broadcast(_changes_of(topic), _CHANGED)
        return True

    async def stop(self) -> None:
        topic, self._topic = self._topic, None
        if topic:
            await self._broker.stop_listening(topic, self._deliver)
            with suppress(BrokerError):
                await self._broker.remove_watcher(topic, self._name)
                await self._broker.broadcast(_changes_of(topic), _CHANGED)
