"""The evaluation: a small neural network whose whole hidden layer is one integer.

A *view* is the layer as one side sees the board. It has a 16-bit lane for each unit, and is a sum
over the pieces, so a move updates every unit with one addition. Each lane is offset by its top
bit, which therefore says whether the unit is positive. Even units count for the viewer and odd
ones against; their output weights are folded into the first layer.

The rules are the same left and right, so the upper half of the units are the lower half's mirror
images. Only the lower half is stored.

Each phase of the game has its own weights. The position at the root picks them for the whole
search, so six networks cost no more time than one.

The lab checks that no lane overflows in any position of up to 16 pieces a side.
"""

import zlib
from bisect import bisect_left
from collections.abc import Iterable

from dama.engine.board import FLIP
from dama.engine.files import read_data
from dama.rules.position import Position

UNITS = 512
#: One input for each kind of piece on each square. The biases follow as one more row.
FEATURES = 256
#: The sum of the units is in quarters of a hundredth of a man.
STEPS_PER_HUNDREDTH = 4
#: The most pieces on the board in each phase of the game.
PHASES = 8, 12, 16, 20, 25, 32


def phase_of(position: Position) -> int:
    return bisect_left(PHASES, (position.white | position.black).bit_count())


def mirrored(feature: int) -> int:
    return feature ^ 7 if feature < FEATURES else feature


def in_every_lane(value: int, lanes: int) -> int:
    return int.from_bytes(value.to_bytes(2, "little") * lanes, "little")


SIGNS = in_every_lane(0x8000, UNITS)


def total(view: int) -> int:
    """The network's output."""
    positive = view & SIGNS
    rectified = view & (positive - (positive >> 15))
    # 2**16 is -1 modulo 2**16 + 1, so the remainder is the lanes' alternating sum.
    output = rectified % 65537
    return output - 65537 if output > 32768 else output


class NeuralNetwork:
    def __init__(self, phase: int) -> None:
        self.phase = phase
        # The file holds each weight plus 0x8080: all the low bytes, then all the high ones.
        halves = zlib.decompress(read_data(f"network-{phase}"))
        weights = bytearray(len(halves))
        weights[::2], weights[1::2] = halves[: len(halves) // 2], halves[len(halves) // 2 :]
        offset = in_every_lane(0x8080, UNITS)
        stored = [weights[start : start + UNITS] for start in range(0, len(weights), UNITS)]
        self._rows = [
            int.from_bytes(row + stored[mirrored(feature)], "little") - offset
            for feature, row in enumerate(stored)
        ]
        self._empty = self._rows[FEATURES] + SIGNS

    def piece(self, viewer: int, kind: int, square: int) -> int:
        """What a piece adds to one side's view."""
        return self._rows[64 * (kind ^ 2 * viewer) + (square ^ FLIP[viewer])]

    def view(self, viewer: int, pieces: Iterable[tuple[int, int]]) -> int:
        return sum((self.piece(viewer, kind, square) for kind, square in pieces), self._empty)
