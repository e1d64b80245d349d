"""Delivers each side's entries once and in order, over paths that promise neither.

Every frame carries all of its sender's unacknowledged entries, so any one frame that arrives brings
the receiver up to date, and reconnecting needs no step of its own. An acknowledgement holds a
checksum of all that it acknowledges, so two logs that have come apart are noticed, never merged.
"""

from binascii import crc32
from dataclasses import dataclass, field
from functools import reduce

from dama.online.frame import Frame
from dama.online.wire import ProtocolError


class OutOfStepError(ProtocolError):
    """The peer remembers another history, as when a device failed to save its game."""


@dataclass
class Log:
    pending: list[str] = field(default_factory=list)
    """Our entries that the peer has not acknowledged."""
    delivered: int = 0
    delivered_check: int = 0
    received: int = 0
    received_check: int = 0

    @property
    def written(self) -> int:
        return self.delivered + len(self.pending)

    def mirror(self) -> "Log":
        """The peer's log, had it taken all that we have written and written no more itself."""
        check = reduce(_chain, self.pending, self.delivered_check)
        return Log([], self.received, self.received_check, self.written, check)

    def is_ahead_of(self, other: "Log") -> bool:
        return self.written > other.written or self.received > other.received

    def is_behind(self, frame: Frame) -> bool:
        """Whether an earlier frame has already told us more than this one."""
        return frame.ack < self.delivered or frame.first + len(frame.entries) < self.received

    def news(self, frame: Frame) -> tuple[str, ...]:
        """The entries of `frame` that have not been taken yet."""
        acknowledged = frame.ack - self.delivered
        if (
            frame.first > self.received
            or acknowledged > len(self.pending)
            or frame.check != reduce(_chain, self.pending[:acknowledged], self.delivered_check)
        ):
            raise OutOfStepError("the two logs differ")
        return frame.entries[self.received - frame.first :]

    def take(self, entry: str) -> None:
        self.received += 1
        self.received_check = _chain(self.received_check, entry)

    def acknowledge(self, frame: Frame) -> None:
        del self.pending[: frame.ack - self.delivered]
        self.delivered, self.delivered_check = frame.ack, frame.check


def _chain(check: int, entry: str) -> int:
    return crc32(f"{entry}\n".encode(), check)
