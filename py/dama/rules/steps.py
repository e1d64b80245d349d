"""Long work as a generator, which yields every few milliseconds and returns its result."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Steps = Generator[None, None, T]


def finish(steps: Steps[T]) -> T:
    """The result, for a caller that can wait."""
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: T = end.value
        return result
