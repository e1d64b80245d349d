"""numba's decorator with our settings, and the processor's bit instructions."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])
_OPTIONS = {"cache": True, "fastmath": True, "error_model": "numpy"}


def jit(function: Function) -> Function:
    """Compile on first use, and keep the machine code beside the source."""
    return cast(Function, numba.njit(**_OPTIONS)(function))


def inner_jit(function: Function) -> Function:
    """The same for the search's inner loop: inlined, with no allocation or reference counts."""
    return cast(Function, numba.njit(**_OPTIONS, _nrt=False, forceinline=True)(function))


def recursive_jit(signature: Any) -> Callable[[Function], Function]:
    """Compile at once: numba can only cache a recursive function whose types it was told."""
    decorator = numba.njit(signature, **_OPTIONS, _nrt=False)
    return cast(Callable[[Function], Function], decorator)


def _instruction(emit: Callable[[Any, Any, Any], Any]) -> Callable[[int], int]:
    def define(_typing: Any, bits: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0], context.get_constant(numba.boolean, False))

        return numba.int64(numba.int64), generate

    return cast(Callable[[int], int], intrinsic(define))


#: Gives a value the type int64. A recursive call with a literal argument would break the cache.
word = cast(Callable[[Any], int], np.int64)
lowest_square = _instruction(lambda builder, bits, false: builder.cttz(bits, false))
leading_zeros = _instruction(lambda builder, bits, false: builder.ctlz(bits, false))
count = _instruction(lambda builder, bits, _: builder.ctpop(bits))
flip_ranks = _instruction(lambda builder, bits, _: builder.bswap(bits))
