"""The broker of a service that runs as several instances, kept in Redis or Valkey.

Each address and topic is a pub/sub channel, to which the instances that need it subscribe. Pub/sub
loses whatever is published while a subscriber is away, so when the subscription breaks, every
subscriber on this instance is closed and its player connects again.
"""

import asyncio
import secrets
from collections import defaultdict, deque
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from dama.online.wire import CloseReason
from dama.signaling.broker import Broker, BrokerError, Listener, Seeker, Subscriber
from dama.signaling.logs import logger
from dama.signaling.settings import Limits

TIMEOUT = 5
MAIL = "dama:1:mail:"
TOPIC = "dama:1:topic:"
WATCHERS = "dama:1:watchers:"
ROOM = "dama:1:room:"
ROOMS = "dama:1:rooms"
ROOM_NETWORKS = "dama:1:room-networks"
NETWORK_ROOMS = "dama:1:rooms:"
WAITER = "dama:1:waiter"
PAIRED = "dama:1:paired:"
PAIRINGS = "dama:1:pairings:"
TAKEN_BY = "taken by "
"""Starts the notice that another instance now holds an address. Players' mail starts with "{"."""

# The scripts use Redis's clock, so the instances' own clocks need not agree.
POST_SIGN = """
local rooms, networks = unpack(KEYS)
local signs, rooms_of, room, sign, network, lifetime, most, most_per_network = unpack(ARGV)
local function drop_oldest(set)
    local oldest = redis.call('ZPOPMIN', set)[1]
    local its_network = redis.call('HGET', networks, oldest)
    if its_network then redis.call('ZREM', rooms_of .. its_network, oldest) end
    redis.call('ZREM', rooms, oldest)
    redis.call('HDEL', networks, oldest)
    redis.call('DEL', signs .. oldest)
end
local time = redis.call('TIME')
local now = time[1] + time[2] / 1e6
redis.call('HSETNX', networks, room, network)
local own = rooms_of .. redis.call('HGET', networks, room)
redis.call('SET', signs .. room, sign, 'PX', lifetime)
redis.call('ZADD', rooms, now, room)
redis.call('ZADD', own, now, room)
for _, key in ipairs({rooms, networks, own}) do redis.call('PEXPIRE', key, lifetime) end
if redis.call('ZCARD', own) > tonumber(most_per_network) then drop_oldest(own) end
for _ = 1, math.min(redis.call('ZCOUNT', rooms, 0, now - lifetime / 1000), 100) do
    drop_oldest(rooms)
end
if redis.call('ZCARD', rooms) > tonumber(most) then drop_oldest(rooms) end
"""
SEEK = """
local place = KEYS[1]
local paired, pairings, address, device, network = unpack(ARGV, 1, 5)
local lifetime, period, per_device, per_network = unpack(ARGV, 6, 9)
local function spent(name, most)
    return tonumber(redis.call('GET', pairings .. name) or 0) >= tonumber(most)
end
local function count(name)
    if redis.call('INCR', pairings .. name) == 1 then
        redis.call('PEXPIRE', pairings .. name, period)
    end
end
if redis.call('GET', paired .. address) then return false end
if spent(device, per_device) or spent(network, per_network) then return false end
local waiter, its_device, its_network =
    unpack(redis.call('HMGET', place, 'address', 'device', 'network'))
if not waiter or waiter == address then
    redis.call('HSET', place, 'address', address, 'device', device, 'network', network)
    redis.call('PEXPIRE', place, lifetime)
    return false
end
if its_device == device then return false end
count(device)
count(its_device)
if its_network ~= network then
    count(network)
    count(its_network)
end
redis.call('DEL', place)
redis.call('SET', paired .. waiter, 1, 'EX', 60)
redis.call('SET', paired .. address, 1, 'EX', 60)
return waiter
"""
# Places lapse, since an instance that dies cannot give them up. With no watcher, this only counts.
WATCH = """
local watchers = KEYS[1]
local lifetime, most, watcher = unpack(ARGV)
local now = tonumber(redis.call('TIME')[1])
redis.call('ZREMRANGEBYSCORE', watchers, 0, now - lifetime / 1000)
local count = redis.call('ZCARD', watchers)
if not watcher then return count end
if count >= tonumber(most) and not redis.call('ZSCORE', watchers, watcher) then return 0 end
redis.call('ZADD', watchers, now, watcher)
return redis.call('PEXPIRE', watchers, lifetime)
"""
END_SEARCH = """
local place, paired = unpack(KEYS)
redis.call('DEL', paired)
if redis.call('HGET', place, 'address') == ARGV[1] then redis.call('DEL', place) end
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
        self._watch = self._redis.register_script(WATCH)
        self._forget_seeker = self._redis.register_script(END_SEARCH)
        self._notice = TAKEN_BY + secrets.token_hex(8)
        self._subscription: PubSub | None = None
        self._listener: asyncio.Task[None] | None = None
        self._subscribing = asyncio.Lock()
        self._confirmations: defaultdict[str, deque[asyncio.Event]] = defaultdict(deque)

    async def attach(self, address: str, subscriber: Subscriber) -> None:
        await super().attach(address, subscriber)
        await self._subscribe(MAIL + address)
        await self.publish(address, self._notice)

    async def detach(self, address: str, subscriber: Subscriber) -> None:
        with suppress(BrokerError):
            await super().detach(address, subscriber)
        if address:
            await self._unsubscribe(MAIL, address, self._subscribers)

    async def publish(self, address: str, text: str) -> None:
        with _reaching_redis():
            await self._redis.publish(MAIL + address, text)

    async def listen(self, topic: str, listener: Listener) -> None:
        await super().listen(topic, listener)
        await self._subscribe(TOPIC + topic)

    async def stop_listening(self, topic: str, listener: Listener) -> None:
        await super().stop_listening(topic, listener)
        await self._unsubscribe(TOPIC, topic, self._listeners)

    async def broadcast(self, topic: str, text: str) -> None:
        with _reaching_redis():
            await self._redis.publish(TOPIC + topic, text)

    async def add_watcher(self, topic: str, watcher: str) -> bool:
        return bool(await self._run_watch(topic, watcher))

    async def remove_watcher(self, topic: str, watcher: str) -> None:
        with _reaching_redis():
            await self._redis.zrem(WATCHERS + topic, watcher)

    async def count_watchers(self, topic: str) -> int:
        return await self._run_watch(topic)

    async def post_sign(self, room: str, sign: str, network: str) -> None:
        limits = self._limits
        bounds = _milliseconds(limits.room_seconds), limits.rooms, limits.rooms_per_ip
        with _reaching_redis():
            await self._post_sign(
                [ROOMS, ROOM_NETWORKS], [ROOM, NETWORK_ROOMS, room, sign, network, *bounds]
            )

    async def read_sign(self, room: str) -> str | None:
        with _reaching_redis():
            sign = await self._redis.get(ROOM + room)
        return None if sign is None else str(sign)

    async def seek(self, seeker: Seeker) -> str | None:
        limits = self._limits
        times = map(_milliseconds, (limits.queue_seconds, limits.pairing_seconds))
        shares = limits.pairings_per_device, limits.pairings_per_ip
        with _reaching_redis():
            waiter = await self._seek([WAITER], [PAIRED, PAIRINGS, *seeker, *times, *shares])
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

    async def _end_search(self, address: str) -> None:
        with _reaching_redis():
            await self._forget_seeker([WAITER, PAIRED + address], [address])

    async def _run_watch(self, topic: str, *watcher: str) -> int:
        bounds = _milliseconds(self._limits.idle_seconds), self._limits.watchers
        with _reaching_redis():
            return int(await self._watch([WATCHERS + topic], [*bounds, *watcher]))

    async def _subscribe(self, channel: str) -> None:
        confirmed = asyncio.Event()
        with _reaching_redis():
            async with asyncio.timeout(TIMEOUT):
                async with self._subscribing:
                    subscription = self._subscription or await self._start_listening()
                    self._confirmations[channel].append(confirmed)
                    await subscription.subscribe(channel)
                await confirmed.wait()

    async def _unsubscribe(self, prefix: str, name: str, in_use: Container[str]) -> None:
        with suppress(BrokerError), _reaching_redis():
            async with self._subscribing:
                if self._subscription and name not in in_use:
                    await self._subscription.unsubscribe(prefix + name)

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
                    await asyncio.sleep(0)  # Lets a burst be sent on before it fills a backlog.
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
        if kind == "subscribe" and (waiting := self._confirmations.get(channel)):
            waiting.popleft().set()
            if not waiting:
                del self._confirmations[channel]
        elif kind == "message" and channel.startswith(TOPIC):
            self._tell_listeners(channel.removeprefix(TOPIC), text)
        elif kind == "message" and (subscriber := self._subscribers.get(address)):
            if not text.startswith(TAKEN_BY):
                subscriber.deliver(text)
            elif text != self._notice:
                subscriber.close(CloseReason.REPLACED)


def _milliseconds(seconds: float) -> int:
    return round(seconds * 1000)


@contextmanager
def _reaching_redis() -> Iterator[None]:
    """Names only the kind of failure, since Redis's own words can quote keys and addresses."""
    try:
        yield
    except (RedisError, OSError) as error:
        raise BrokerError(f"Redis cannot be reached ({type(error).__name__})") from error
