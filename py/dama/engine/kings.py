"""Where kings can go, from tables of what a king sees along its rank and its file.

A line has 128 arrangements of other pieces, so the tables are small. They fill in as they are
used, and start-up pays for nothing.
"""

from collections.abc import Callable, Iterator
from functools import cache

from dama.rules.squares import DOWN, LEFT, RAYS, RIGHT, UP, mask_of, slide

AXES = (LEFT, RIGHT), (UP, DOWN)
#: The victim's bit, the direction, and the empty squares behind the victim.
Jump = tuple[int, int, tuple[int, ...]]
#: The squares that a chain has jumped from, last first: a square and the trail before it.
Trail = tuple[int, "Trail"] | None
#: Chains of equal length, by the pieces, the last jump's direction and its landings.
Stages = dict[tuple[int, int, tuple[int, ...]], Trail]


def _jump_table(square: int, axis: int) -> tuple[int, Callable[[int], tuple[Jump, ...]]]:
    @cache
    def jumps(occupied: int) -> tuple[Jump, ...]:
        found = []
        for direction in AXES[axis]:
            victim = next((met for met in RAYS[direction][square] if occupied >> met & 1), None)
            if victim is not None and (landings := slide(victim, direction, occupied, 7)):
                found.append((1 << victim, direction, landings))
        return tuple(found)

    return mask_of(other for way in AXES[axis] for other in RAYS[way][square]), jumps


#: LINES[axis][square] is the line's mask, and a function from the pieces on it to the jumps that a
#: king could make if they were all enemies.
LINES = [[_jump_table(square, axis) for square in range(64)] for axis in range(2)]
_ALONG = {way: LINES[axis] for axis in range(2) for way in AXES[axis]}
_ACROSS = {way: LINES[1 - axis] for axis in range(2) for way in AXES[axis]}


def longest_chains(origin: int, others: int, enemies: int) -> tuple[int, Stages, int]:
    """How many pieces a king can take, the ends of those chains, and the work that it took.

    The walk goes a jump at a time over all chains at once, which merges the thousands of routes
    that can differ only in their order. `others` is every piece but the king.
    """
    following: Stages = {}
    for line in LINES:
        mask, jumps = line[origin]
        for victim, direction, landings in jumps(others & mask):
            if victim & enemies:
                following[others ^ victim, direction, landings] = origin, None
    stages: Stages = {}
    taken = work = 0
    while following:
        stages, following = following, {}
        taken += 1
        work += len(stages)
        for (remaining, heading, squares), trail in stages.items():
            across = _ACROSS[heading]
            for square in squares:
                mask, jumps = across[square]
                for victim, direction, landings in jumps(remaining & mask):
                    if victim & enemies:
                        following[remaining ^ victim, direction, landings] = square, trail
            # Going straight on meets the same piece from any landing, so the last speaks for all.
            mask, jumps = _ALONG[heading][square]
            for victim, direction, landings in jumps(remaining & mask):
                if direction == heading and victim & enemies:
                    following[remaining ^ victim, direction, landings] = square, trail
    return taken, stages, work


def squares_along(trail: Trail) -> Iterator[int]:
    if trail:
        yield from squares_along(trail[1])
        yield trail[0]
