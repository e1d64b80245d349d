"""The board's geometry.

A square is a number from 0 (a1) through 7 (h1) to 63 (h8). A set of squares is a mask: an int
whose bit n stands for square n. A direction is the difference between two neighbouring squares.
"""

from collections.abc import Iterable, Iterator

FILES = "abcdefgh"
NAMES = tuple(f"{file}{rank}" for rank in range(1, 9) for file in FILES)
NUMBERS = {name: square for square, name in enumerate(NAMES)}
#: For `str.translate`: the digits of Arabic and Persian keyboards.
LATIN_DIGITS = {zero + digit: ord("0") + digit for zero in (0x660, 0x6F0) for digit in range(10)}

UP, DOWN, LEFT, RIGHT = DIRECTIONS = (8, -8, -1, 1)
RANKS = tuple(0xFF << 8 * rank for rank in range(8))


def _ray(square: int, direction: int) -> tuple[int, ...]:
    rank, file = divmod(square, 8)
    room = {UP: 7 - rank, DOWN: rank, LEFT: file, RIGHT: 7 - file}[direction]
    return tuple(square + direction * steps for steps in range(1, room + 1))


#: RAYS[direction][square] runs from the square's neighbour to the edge of the board.
RAYS = {way: tuple(_ray(square, way) for square in range(64)) for way in DIRECTIONS}


def parse_square(name: str) -> int:
    """The number of a square such as "e3"; ValueError if there is none."""
    if name not in NUMBERS:
        raise ValueError(f"{name!r} is not a square: they run from a1 to h8")
    return NUMBERS[name]


def squares_of(mask: int) -> Iterator[int]:
    """The squares of a mask, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def mask_of(squares: Iterable[int]) -> int:
    return sum(1 << square for square in set(squares))


def slide(square: int, direction: int, occupied: int, reach: int) -> tuple[int, ...]:
    """The empty squares in a row next to `square`, at most `reach` of them."""
    ray = RAYS[direction][square][:reach]
    for distance, other in enumerate(ray):
        if occupied >> other & 1:
            return ray[:distance]
    return ray
