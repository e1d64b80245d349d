"""The signaling service's options, which `dama serve` and the function's commands share."""

import argparse
import os
import re
from typing import TYPE_CHECKING

from dama.errors import DamaError

if TYPE_CHECKING:
    from dama.signaling import ServiceSettings

# RFC 7064 and RFC 7065. One URL that a browser cannot parse makes it refuse every connection.
_HOST = r"(?:[A-Za-z0-9_][A-Za-z0-9_.-]*|\[[0-9A-Fa-f:.]+\])(?::(?P<port>[0-9]{1,5}))?"
_STUN = re.compile(rf"stuns?:{_HOST}")
_TURN = re.compile(rf"turns?:{_HOST}(?:\?transport=(?:udp|tcp))?")


def add_service_options(group: "argparse._ArgumentGroup") -> None:
    add = group.add_argument
    for flag, meaning in (
        ("--origin", "let pages of this other site connect, or of any with '*'"),
        ("--stun", "a STUN server, as stun:HOST:PORT"),
        ("--turn", "a TURN server, as turn:HOST:PORT; set $DAMA_TURN_SECRET to its secret"),
    ):
        add(flag, metavar="URL", action="append", default=[], help=f"{meaning}; may be repeated")
    for flag, default, meaning in (
        ("--turn-seconds", 3600, "how long TURN credentials last"),
        ("--max-connections", 20_000, "the most sockets at once"),
        ("--max-per-ip", 1_000, "the most sockets from one address"),
    ):
        add(flag, type=_positive, default=default, metavar="N", help=f"{meaning} ({default})")


def read_settings(args: argparse.Namespace) -> "ServiceSettings":
    from dama.signaling import Limits, ServiceSettings

    origins = tuple(origin.lower().rstrip("/") for origin in args.origin)
    for origin in origins:
        if origin != "*" and (
            not origin.startswith(("http://", "https://")) or origin.count("/") > 2
        ):
            raise DamaError(f"an origin is like https://example.org, with no path: {origin}")
    _check_urls("--stun", args.stun, _STUN, "stun:HOST:PORT")
    _check_urls("--turn", args.turn, _TURN, "turn:HOST:PORT or turns:HOST:PORT?transport=tcp")
    secret = os.environ.get("DAMA_TURN_SECRET", "")
    if args.turn and not secret:
        raise DamaError("--turn needs the TURN server's shared secret in DAMA_TURN_SECRET")
    return ServiceSettings(
        origins=origins,
        stun_urls=tuple(args.stun),
        turn_urls=tuple(args.turn),
        turn_secret=secret,
        turn_seconds=args.turn_seconds,
        limits=Limits(connections=args.max_connections, connections_per_ip=args.max_per_ip),
    )


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def _check_urls(flag: str, urls: list[str], pattern: re.Pattern[str], example: str) -> None:
    """The URL is not quoted, since a wrong one may hold a password."""
    for url in urls:
        parts = pattern.fullmatch(url)
        if not parts or not 0 < int(parts["port"] or 1) <= 65535:
            raise DamaError(f"the URL of {flag} must be like {example}, with no // and no path")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"expected a whole number above zero, not {text!r}")
    return int(text)
