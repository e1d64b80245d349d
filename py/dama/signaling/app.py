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
from dama.signaling.admission import ConnectionLimiter, network_of, origin_allowed
from dama.signaling.broker import Broker, MemoryBroker
from dama.signaling.client import ClientHandler, say_goodbye
from dama.signaling.settings import ServiceSettings

logger = logging.getLogger("dama.signaling")


class SignalingService:
    def __init__(self, settings: ServiceSettings) -> None:
        self._settings = settings
        self._broker = _broker_for(settings)
        self._limiter = ConnectionLimiter(settings.limits)
        self._turned_away: Counter[str] = Counter()

    @asynccontextmanager
    async def lifespan(self, _: Starlette) -> AsyncIterator[None]:
        if not await self._broker.healthy():
            logger.warning("Redis cannot be reached; online play will start when it can")
        yield
        await self._broker.close()

    async def health(self, _: Request) -> JSONResponse:
        healthy = await self._broker.healthy()
        report = {
            "healthy": healthy,
            "protocol": VERSION,
            "connections": self._limiter.connections,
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
        if not self._limiter.enter(network, time.monotonic()):
            return CloseReason.BUSY
        try:
            return await ClientHandler(socket, self._broker, self._settings).serve()
        finally:
            self._limiter.leave(network)

    def _count(self, reason: str) -> None:
        """Logs the 1st, 2nd, 4th, 8th… of each kind, so that nobody can fill the disk."""
        self._turned_away[reason] += 1
        count = self._turned_away[reason]
        if count.bit_count() == 1:
            logger.info("closed a connection: %s (%d so far)", reason, count)


def create_app(settings: ServiceSettings, site: ASGIApp | None = None) -> Starlette:
    service = SignalingService(settings)
    routes: list[BaseRoute] = [
        WebSocketRoute("/signal", service.signal),
        WebSocketRoute("/{elsewhere:path}", WebSocket.close),
        Route("/health", service.health),
    ]
    if site is not None:
        routes.append(Mount("/", site))
    return Starlette(routes=routes, lifespan=service.lifespan)


def _broker_for(settings: ServiceSettings) -> Broker:
    if settings.redis_url is None:
        return MemoryBroker(settings.limits)
    from dama.signaling.redis_broker import RedisBroker  # The Redis client is an extra.

    return RedisBroker(settings.limits, settings.redis_url)
