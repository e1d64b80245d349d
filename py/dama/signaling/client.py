"""One player's socket, from `hello` to `bye`.

A client that breaks a limit or the protocol is told why and hung up on. It is never merely
ignored, because a player whose socket stays open assumes that nothing was lost.
"""

import asyncio
import json
import time
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from dama.online import wire
from dama.online.wire import CloseReason, Message, ProtocolError, Room
from dama.signaling.admission import TokenBucket, network_tag
from dama.signaling.audience import Caster, Watch
from dama.signaling.broker import Broker, BrokerError, Seeker
from dama.signaling.ice import ice_servers
from dama.signaling.settings import ServiceSettings

PARTING_SECONDS = 2


class ClientHandler:
    def __init__(
        self, socket: WebSocket, network: str, broker: Broker, settings: ServiceSettings
    ) -> None:
        self._socket = socket
        self._network = network_tag(network)
        self._broker = broker
        self._settings = settings
        self._limits = settings.limits
        self._address = ""
        self._heard_at = time.monotonic()
        self._outbox: asyncio.Queue[bytes] = asyncio.Queue(self._limits.backlog)
        self._outbox_bytes = 0
        self._caster, self._watching = Caster(broker, self.deliver), Watch(broker, self.deliver)
        self._closed: asyncio.Future[CloseReason | None] = (
            asyncio.get_running_loop().create_future()
        )

    async def serve(self) -> CloseReason | None:
        """Run until either side ends the connection. Gives the reason if it was this side."""
        tasks = [asyncio.create_task(job) for job in (self._read(), self._write(), self._watch())]
        for task in tasks:
            task.add_done_callback(self._finish)
        try:
            return await self._closed
        finally:
            for task in tasks:
                task.cancel()
            await self._broker.detach(self._address, self)
            await self._caster.stop()
            await self._watching.stop()

    def deliver(self, text: str) -> None:
        data = text.encode()
        self._outbox_bytes += len(data)
        if self._outbox.full() or self._outbox_bytes > self._limits.backlog_bytes:
            self.close(CloseReason.BUSY)
        elif not self._closed.done():
            self._outbox.put_nowait(data)

    def close(self, reason: CloseReason | None) -> None:
        if not self._closed.done():
            self._closed.set_result(reason)

    def _finish(self, task: asyncio.Task[CloseReason | None]) -> None:
        if task.cancelled():
            return
        match task.exception():
            case None:
                self.close(task.result())
            case ProtocolError():
                self.close(CloseReason.MALFORMED)
            case BrokerError():
                self.close(CloseReason.UNAVAILABLE)
            case WebSocketDisconnect():
                self.close(None)
            case BaseException() as bug if not self._closed.done():
                self._closed.set_exception(bug)

    async def _watch(self) -> CloseReason:
        await asyncio.sleep(self._limits.hello_seconds)
        while self._address:
            remaining = self._heard_at + self._limits.idle_seconds - time.monotonic()
            if remaining <= 0:
                break
            await asyncio.sleep(remaining)
        return CloseReason.IDLE

    async def _write(self) -> None:
        while True:
            data = await self._outbox.get()
            self._outbox_bytes -= len(data)
            await self._socket.send_text(data.decode())

    async def _read(self) -> CloseReason:
        hello = await self._receive()
        if hello.get("v") != wire.VERSION:
            return CloseReason.VERSION
        self._address = wire.address_of(wire.token(hello, "key"))
        await self._broker.attach(self._address, self)
        self._reply(type="welcome", can=[wire.BROADCAST])
        limits = self._limits
        bucket = TokenBucket(limits.messages_per_second, limits.message_burst, self._heard_at)
        while True:
            message = await self._receive()
            if not bucket.spend(self._heard_at):
                return CloseReason.RATE
            await self._handle(message)
            await asyncio.sleep(0)  # Lets a burst be sent on before it fills a backlog.

    async def _receive(self) -> Message:
        event = await self._socket.receive()
        if event["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        self._heard_at = time.monotonic()
        return wire.read(event.get("text") or "")

    async def _handle(self, message: Message) -> None:
        match message.get("type"):
            case "send":
                data = wire.field(message, "data", str)
                await self._mail(
                    wire.token(message, "to"), type="mail", by=self._address, data=data
                )
            case "ping":
                # The pong goes the way of a peer's mail, and so proves that way open.
                await self._mail(self._address, type="pong", stamp=wire.number(message, "stamp"))
            case "post":
                await self._post(message)
            case "knock":
                self._reply(type="room", state=await self._knock(wire.token(message, "room")))
            case "seek":
                await self._seek(wire.token(message, "device"))
            case "ice":
                self._reply(type="ice", servers=ice_servers(self._settings, time.time()))
            case "cast":
                topic = wire.address_of(wire.token(message, "key"))
                text = _write(type="broadcast", data=wire.field(message, "data", str))
                self._reply(type="audience", count=await self._caster.cast(topic, text))
            case "watch":
                admitted = await self._watching.begin(wire.token(message, "topic"))
                self._reply(type="watching", admitted=admitted, limit=self._limits.watchers)
            case _:
                raise ProtocolError("unknown type of message")

    async def _post(self, message: Message) -> None:
        """A room bears its host's address. Its sign is "open", "closed" or the guest's address."""
        sign = wire.field(message, "sign", str)
        if sign not in (Room.OPEN, Room.CLOSED) and not wire.is_token(sign):
            raise ProtocolError("unknown sign")
        await self._broker.post_sign(self._address, sign, self._network)

    async def _knock(self, room: str) -> Room:
        sign = await self._broker.read_sign(room)
        if sign is None:
            return Room.UNKNOWN
        if sign == Room.CLOSED:
            return Room.CLOSED
        return Room.OPEN if sign in (Room.OPEN, self._address) else Room.FULL

    async def _seek(self, device: str) -> None:
        if waiter := await self._broker.seek(Seeker(self._address, device, self._network)):
            await self._mail(waiter, type="paired", peer=self._address, first=True)
            await self._mail(self._address, type="paired", peer=waiter, first=False)

    def _reply(self, **message: object) -> None:
        self.deliver(wire.write(message))

    async def _mail(self, address: str, **message: object) -> None:
        await self._broker.publish(address, _write(**message))


def _write(**message: object) -> str:
    # The limit is in characters, so none is escaped but a lone surrogate, which UTF-8 lacks.
    text = json.dumps(message, separators=(",", ":"), ensure_ascii=False)
    text = text.encode(errors="backslashreplace").decode()
    if len(text) > wire.MAX_MESSAGE:
        raise ProtocolError("too long to deliver")
    return text


def goodbye(reason: CloseReason) -> str:
    return wire.write({"type": "bye", "reason": reason})


async def say_goodbye(socket: WebSocket, reason: CloseReason) -> None:
    with suppress(WebSocketDisconnect, TimeoutError):
        async with asyncio.timeout(PARTING_SECONDS):
            await socket.send_text(goodbye(reason))
            await socket.close()
