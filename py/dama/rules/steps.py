"""Long work as a generator, which yields every few milliseconds and returns its result."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Steps = Generator[None, None, T]
#: The work of one step, counted in jumps tried. Other work is reckoned in the same unit.
WORK_PER_STEP = 600


class Pace:
    """Adds up small pieces of work, and says when they amount to a step."""

    def __init__(self) -> None:
        self._work = 0

    def is_due(self, work: int) -> bool:
        self._work += work
        if self._work < WORK_PER_STEP:
            return False
        self._work = 0
        return True


def finish(steps: Steps[T]) -> T:
    """The result, for a caller that can wait."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: T = end.value
        return result
