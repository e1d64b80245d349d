"""`dama serve`: the app and its signaling service on one port."""

import argparse
import os
import socket
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from dama.cli.service_options import add_service_options, port_number, read_settings
from dama.errors import DamaError

if TYPE_CHECKING:
    from dama.signaling import ServiceSettings

HELP = "Serve the app, with the signaling service that online play needs."
PACKAGED_SITE = Path(__file__).parent.parent / "site"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=port_number, default=8000, help="default: 8000; 0 takes any free port")
    add("--host", default="127.0.0.1", help="default: 127.0.0.1; 0.0.0.0 lets other devices in")
    site = parser.add_mutually_exclusive_group().add_argument
    site(
        "--site", type=Path, default=PACKAGED_SITE, metavar="DIR", help="default: the packaged one"
    )
    site("--no-site", action="store_true", help="run the signaling service alone")

    service = parser.add_argument_group("signaling service")
    add = service.add_argument
    add(
        "--redis",
        metavar="URL",
        default=os.environ.get("DAMA_REDIS_URL") or None,
        help="share rooms and the queue through Redis or Valkey (default: $DAMA_REDIS_URL)",
    )
    add(
        "--proxy",
        metavar="IP",
        action="append",
        default=[],
        help="believe X-Forwarded-For from this address (default: loopback); may be repeated",
    )
    add_service_options(service)


def run(args: argparse.Namespace) -> int:
    import logging

    import uvicorn

    from dama.hosting import site_app
    from dama.online.wire import MAX_MESSAGE
    from dama.signaling import create_app

    app = create_app(_settings(args), None if args.no_site else site_app(args.site))
    config = uvicorn.Config(
        app,
        ws="websockets-sansio",
        ws_max_size=MAX_MESSAGE,
        ws_per_message_deflate=False,  # A compressor would cost more memory than all the rest.
        ws_ping_interval=None,  # Players send their own pings.
        forwarded_allow_ips=args.proxy or ["127.0.0.1", "::1"],
        access_log=False,
        log_config=None,
        log_level="warning",
        timeout_graceful_shutdown=3,
    )
    with listen(args.host, args.port) as listener:
        logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
        logging.getLogger("dama").setLevel(logging.INFO)
        _allow_many_files()
        print(_greeting(args.host, listener.getsockname()[1]), flush=True)
        uvicorn.Server(config).run([listener])
    return 0


def _settings(args: argparse.Namespace) -> "ServiceSettings":
    if args.redis:
        _check_redis(args.redis)
    return replace(read_settings(args), redis_url=args.redis)


def _check_redis(url: str) -> None:
    try:
        from redis.connection import ConnectionPool

        ConnectionPool.from_url(url)
    except ImportError as error:
        raise DamaError("--redis needs the Redis client: pip install 'redis>=8'") from error
    except ValueError as error:  # Its own words might quote a password.
        raise DamaError("the URL of --redis must be like redis://HOST:PORT/0") from error


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise DamaError(f"cannot listen on {host}, port {port}: {cause}") from error
    # Accepted sockets inherit this. Without it, a small message can wait 40 ms for company.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _greeting(host: str, port: int) -> str:
    if host in ("0.0.0.0", "::"):
        elsewhere = f"other devices use this machine's address and port {port}"
        return f"Dama is at http://localhost:{port}/ ({elsewhere})"
    return f"Dama is at http://{f'[{host}]' if ':' in host else host}:{port}/"


def _allow_many_files() -> None:
    """Each player takes a file descriptor, and the usual soft limit is only 1,024."""
    if sys.platform != "win32":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
