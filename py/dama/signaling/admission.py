"""Who may connect, and how fast anyone may go."""

from collections import Counter
from ipaddress import IPv6Address, IPv6Network, ip_address

from dama.online import wire
from dama.signaling.settings import Limits


class TokenBucket:
    """`burst` actions at once, then `rate` a second."""

    def __init__(self, rate: float, burst: float, now: float) -> None:
        self._rate = rate
        self._burst = burst
        self._tokens = burst
        self._counted_at = now

    def spend(self, now: float) -> bool:
        self._tokens = min(self._burst, self._tokens + (now - self._counted_at) * self._rate)
        self._counted_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True


class ConnectionLimiter:
    """Counts connections, in all and for each network."""

    def __init__(self, limits: Limits) -> None:
        self.connections = 0
        self._limits = limits
        self._inside: Counter[str] = Counter()
        self._arrivals: dict[str, TokenBucket] = {}

    def enter(self, network: str, now: float) -> bool:
        limits = self._limits
        arrivals = self._arrivals.pop(network, None) or TokenBucket(
            limits.arrivals_per_second, limits.connections_per_ip, now
        )
        self._arrivals[network] = arrivals
        if len(self._arrivals) > limits.connections:
            del self._arrivals[next(iter(self._arrivals))]
        if (
            self.connections >= limits.connections
            or self._inside[network] >= limits.connections_per_ip
            or not arrivals.spend(now)
        ):
            return False
        self.connections += 1
        self._inside[network] += 1
        return True

    def leave(self, network: str) -> None:
        self.connections -= 1
        self._inside[network] -= 1
        if not self._inside[network]:
            del self._inside[network]


def network_of(host: str) -> str:
    """What limits are counted by: an IPv4 address, or the /64 that one IPv6 customer holds."""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host


def network_tag(network: str) -> str:
    """Stands for a network in storage. At 18 bits it is too short to give the address away."""
    return wire.digest(network, 3)


def origin_allowed(origin: str | None, host: str, allowed: tuple[str, ...]) -> bool:
    """Keeps other sites' pages out. Only browsers send an origin, so only they are held to it."""
    if origin is None or "*" in allowed:
        return True
    origin = origin.lower()
    return origin in allowed or origin.partition("://")[2] == host.lower()
