"""What an operator can set, with defaults that suit a public service on one small machine."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Limits:
    connections: int = 20_000
    connections_per_ip: int = 1_000
    """High, because a mobile carrier puts many phones behind one address."""
    arrivals_per_second: float = 50
    """New connections from one IP address, after a burst of `connections_per_ip`."""
    messages_per_second: float = 20
    message_burst: int = 100
    backlog: int = 256
    """Messages that may wait for a client that is not reading."""
    hello_seconds: float = 10
    idle_seconds: float = 120
    """Longer than the one minute to which browsers slow the timers of a hidden tab."""
    rooms: int = 100_000
    room_seconds: float = 24 * 3600
    queue_seconds: float = 8
    """A seeker who has not asked again for this long is taken to have left."""
    backlog_bytes: int = 256 * 1024
    """The size that the messages of a backlog may reach together."""
    rooms_per_ip: int = 1_000
    """Beyond these, an address's new room takes the place of its own oldest."""
    pairings_per_device: int = 3
    """Strangers whom one device may meet in `pairing_seconds`."""
    pairings_per_ip: int = 8
    """Strangers from other addresses whom one address may meet in `pairing_seconds`."""
    pairing_seconds: float = 60
    watchers: int = 100
    """Of one topic."""


@dataclass(frozen=True)
class ServiceSettings:
    origins: tuple[str, ...] = ()
    """Sites, besides the service's own, whose pages may connect. "*" allows all."""
    redis_url: str | None = field(default=None, repr=False)
    stun_urls: tuple[str, ...] = ()
    turn_urls: tuple[str, ...] = ()
    turn_secret: str = field(default="", repr=False)
    turn_seconds: int = 3600
    limits: Limits = Limits()
