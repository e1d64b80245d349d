"""The service as an ASGI application: `/signal`, `/health`, and a site for every other path."""

import logging
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from dama.online.wire import VERSION, CloseReason
from dama.signaling.client import Client, say_goodbye
from dama.signaling.exchange import Exchange, MemoryExchange
from dama.signaling.gate import Gate, network_of, origin_allowed
from dama.signaling.settings import Settings

logger = logging.getLogger("dama.signaling")


class Service:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._exchange = _exchange_for(settings)
        self._gate = Gate(settings.limits)
        self._turned_away: Counter[str] = Counter()

    @asynccontextmanager
    async def lifespan(self, _: Starlette) -> AsyncIterator[None]:
        if not await self._exchange.healthy():
            logger.warning("Redis cannot be reached; online play will start when it can")
        yield
        await self._exchange.close()

    async def health(self, _: Request) -> JSONResponse:
        healthy = await self._exchange.healthy()
        report = {
            "healthy": healthy,
            "protocol": VERSION,
            "connections": self._gate.connections,
            "turned_away": self._turned_away,
        }
        return JSONResponse(report, 200 if healthy else 503, {"Cache-Control": "no-store"})

    async def signal(self, socket: WebSocket) -> None:
        origin, host = socket.headers.get("origin"), socket.headers.get("host", "")
        if not origin_allowed(origin, host, self._settings.origins):
            self._count("origin")
            await socket.close()
            return
        await socket.accept()
        if reason := await self._admit(socket):
            self._count(reason)
            await say_goodbye(socket, reason)

    async def _admit(self, socket: WebSocket) -> CloseReason | None:
        network = network_of(socket.client.host if socket.client else "")
        if not self._gate.enter(network, time.monotonic()):
            return CloseReason.BUSY
        try:
            return await Client(socket, self._exchange, self._settings).serve()
        finally:
            self._gate.leave(network)

    def _count(self, reason: str) -> None:
        """Logs the 1st, 2nd, 4th, 8th… of each kind, so that nobody can fill the disk."""
        self._turned_away[reason] += 1
        count = self._turned_away[reason]
        if count.bit_count() == 1:
            logger.info("closed a connection: %s (%d so far)", reason, count)


def create_app(settings: Settings, site: ASGIApp | None = None) -> Starlette:
    service = Service(settings)
    routes: list[BaseRoute] = [
        WebSocketRoute("/signal", service.signal),
        WebSocketRoute("/{elsewhere:path}", WebSocket.close),
        Route("/health", service.health),
    ]
    if site is not None:
        routes.append(Mount("/", site))
    return Starlette(routes=routes, lifespan=service.lifespan)


def _exchange_for(settings: Settings) -> Exchange:
    if settings.redis_url is None:
        return MemoryExchange(settings.limits)
    from dama.signaling.redis_exchange import RedisExchange  # The Redis client is an extra.

    return RedisExchange(settings.limits, settings.redis_url)
