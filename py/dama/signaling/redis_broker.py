"""The broker of a service that runs as several instances, kept in Redis or Valkey.

Each address is a pub/sub channel, to which the instance that holds its socket subscribes. Pub/sub
loses whatever is published while a subscriber is away, so when the subscription breaks, every
subscriber on this instance is closed and its player connects again.
"""

import asyncio
import logging
import secrets
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from dama.online.wire import CloseReason
from dama.signaling.broker import Broker, BrokerError, Subscriber
from dama.signaling.settings import Limits

logger = logging.getLogger("dama.signaling")

TIMEOUT = 5
MAIL = "dama:1:mail:"
ROOM = "dama:1:room:"
ROOMS = "dama:1:rooms"
QUEUE = "dama:1:queue"
SEEKER = "dama:1:seeker:"
TAKEN_BY = "taken by "
"""Starts the notice that another instance now holds an address. Players' mail starts with "{"."""

# The scripts use Redis's clock, so the instances' own clocks need not agree.
POST_SIGN = """
local rooms, prefix, room, sign, lifetime, most = KEYS[1], unpack(ARGV)
local time = redis.call('TIME')
redis.call('SET', prefix .. room, sign, 'PX', lifetime)
redis.call('ZADD', rooms, time[1] + time[2] / 1e6, room)
redis.call('ZREMRANGEBYSCORE', rooms, 0, time[1] - lifetime / 1000)
redis.call('PEXPIRE', rooms, lifetime)
if redis.call('ZCARD', rooms) > tonumber(most) then
    redis.call('DEL', prefix .. redis.call('ZPOPMIN', rooms)[1])
end
"""
SEEK = """
local queue, prefix, address, device, lifetime = KEYS[1], unpack(ARGV)
if redis.call('GET', prefix .. address) == 'paired' then return false end
for _, waiter in ipairs(redis.call('ZRANGE', queue, 0, -1)) do
    local waiters_device = redis.call('GET', prefix .. waiter)
    if not waiters_device then
        redis.call('ZREM', queue, waiter)
    elseif waiter ~= address and waiters_device ~= device then
        redis.call('ZREM', queue, waiter, address)
        redis.call('SET', prefix .. waiter, 'paired', 'EX', 60)
        redis.call('SET', prefix .. address, 'paired', 'EX', 60)
        return waiter
    end
end
local time = redis.call('TIME')
redis.call('ZADD', queue, 'NX', time[1] + time[2] / 1e6, address)
redis.call('SET', prefix .. address, device, 'PX', lifetime)
return false
"""


class RedisBroker(Broker):
    def __init__(self, limits: Limits, url: str) -> None:
        super().__init__(limits)
        # No retries: the client would subscribe again by itself, and hide the gap.
        pool = BlockingConnectionPool.from_url(
            url,
            decode_responses=True,
            retry=Retry(NoBackoff(), 0),
            timeout=TIMEOUT,
            socket_timeout=TIMEOUT,
            socket_connect_timeout=TIMEOUT,
        )
        self._redis = Redis.from_pool(pool)
        self._post_sign = self._redis.register_script(POST_SIGN)
        self._seek = self._redis.register_script(SEEK)
        self._notice = TAKEN_BY + secrets.token_hex(8)
        self._subscription: PubSub | None = None
        self._listener: asyncio.Task[None] | None = None
        self._subscribing = asyncio.Lock()
        self._confirmations: defaultdict[str, deque[asyncio.Event]] = defaultdict(deque)

    async def attach(self, address: str, subscriber: Subscriber) -> None:
        await super().attach(address, subscriber)
        confirmed = asyncio.Event()
        with _reaching_redis():
            async with asyncio.timeout(TIMEOUT):
                async with self._subscribing:
                    subscription = self._subscription or await self._start_listening()
                    self._confirmations[address].append(confirmed)
                    await subscription.subscribe(MAIL + address)
                await confirmed.wait()
        await self.publish(address, self._notice)

    async def publish(self, address: str, text: str) -> None:
        with _reaching_redis():
            await self._redis.publish(MAIL + address, text)

    async def post_sign(self, room: str, sign: str) -> None:
        lifetime = round(self._limits.room_seconds * 1000)
        with _reaching_redis():
            await self._post_sign([ROOMS], [ROOM, room, sign, lifetime, self._limits.rooms])

    async def read_sign(self, room: str) -> str | None:
        with _reaching_redis():
            sign = await self._redis.get(ROOM + room)
        return None if sign is None else str(sign)

    async def seek(self, address: str, device: str) -> str | None:
        lifetime = round(self._limits.queue_seconds * 1000)
        with _reaching_redis():
            waiter = await self._seek([QUEUE], [SEEKER, address, device, lifetime])
        return str(waiter) if waiter else None

    async def healthy(self) -> bool:
        with suppress(BrokerError), _reaching_redis():
            return bool(await self._redis.ping())
        return False

    async def close(self) -> None:
        if self._listener:
            self._listener.cancel()
            await asyncio.wait([self._listener])
        await self._redis.aclose()

    async def _forget(self, address: str) -> None:
        with suppress(BrokerError), _reaching_redis():
            async with self._subscribing:
                if self._subscription and address not in self._subscribers:
                    await self._subscription.unsubscribe(MAIL + address)
            await self._redis.delete(SEEKER + address)

    async def _start_listening(self) -> PubSub:
        subscription = self._redis.pubsub()
        await subscription.ping()  # Connects, which must be done before anyone listens.
        self._subscription = subscription
        self._listener = asyncio.create_task(self._listen(subscription))
        return subscription

    async def _listen(self, subscription: PubSub) -> None:
        try:
            with _reaching_redis():
                while True:
                    message = await subscription.get_message(timeout=TIMEOUT)
                    if message is None:
                        # A connection that died without a word would look like silence for ever.
                        await subscription.ping()
                        message = await subscription.get_message(timeout=TIMEOUT)
                    if message is None:
                        raise TimeoutError
                    if message["channel"]:
                        self._dispatch(message["type"], message["channel"], message["data"])
        except BrokerError as error:
            logger.warning("%s; closing %d connections", error, len(self._subscribers))
        finally:
            self._subscription = None
            self._confirmations.clear()
            for subscriber in self._subscribers.values():
                subscriber.close(CloseReason.UNAVAILABLE)
            await subscription.aclose()

    def _dispatch(self, kind: str, channel: str, text: str) -> None:
        address = channel.removeprefix(MAIL)
        if kind == "subscribe" and (waiting := self._confirmations.get(address)):
            waiting.popleft().set()
            if not waiting:
                del self._confirmations[address]
        elif kind == "message" and (subscriber := self._subscribers.get(address)):
            if not text.startswith(TAKEN_BY):
                subscriber.deliver(text)
            elif text != self._notice:
                subscriber.close(CloseReason.REPLACED)


@contextmanager
def _reaching_redis() -> Iterator[None]:
    """Names only the kind of failure, since Redis's own words can quote keys and addresses."""
    try:
        yield
    except (RedisError, OSError) as error:
        raise BrokerError(f"Redis cannot be reached ({type(error).__name__})") from error
