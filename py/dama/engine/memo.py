"""A cache for the search's inner loop."""

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")


class Memo(dict[int, Value]):
    """A function's results, read by subscript, which spares the call that `functools.cache` needs.
    It starts afresh when it holds `size` of them."""

    def __init__(self, function: Callable[[int], Value], size: int = 2048) -> None:
        self._function, self._size = function, size

    def __missing__(self, argument: int) -> Value:
        if len(self) >= self._size:
            self.clear()
        value = self[argument] = self._function(argument)
        return value
