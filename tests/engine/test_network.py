"""The packed arithmetic, held to a plain sum of rectified units."""

import zlib

import pytest
from hypothesis import given

from dama import Position
from dama.engine.board import pieces_of
from dama.engine.files import read_data
from dama.engine.network import FEATURES, PHASES, UNITS, NeuralNetwork, total
from tests.strategies import positions


class Plain:
    """One phase's network, with a list of numbers for each input."""

    def __init__(self, phase):
        self.packed = NeuralNetwork(phase)
        stored = zlib.decompress(read_data(f"network-{phase}"))
        half = len(stored) // 2
        flat = [
            low + 256 * high - 0x8080
            for low, high in zip(stored[:half], stored[half:], strict=True)
        ]
        rows = [flat[start : start + UNITS // 2] for start in range(0, half, UNITS // 2)]
        images = [rows[at - at % 8 + 7 - at % 8] for at in range(FEATURES)] + rows[FEATURES:]
        self.rows = [row + image for row, image in zip(rows, images, strict=True)]

    def output(self, viewer, pieces):
        rows = [self.rows[FEATURES]]
        for kind, square in pieces:
            is_enemy, is_king = kind // 2 != viewer, kind % 2
            rank, file = divmod(square, 8)
            seen_at = 8 * (7 - rank if viewer else rank) + file
            rows.append(self.rows[128 * is_enemy + 64 * is_king + seen_at])
        units = [max(sum(column), 0) for column in zip(*rows, strict=True)]
        return sum(units[::2]) - sum(units[1::2])

    def check(self, pieces):
        for viewer in range(2):
            assert total(self.packed.view(viewer, pieces)) == self.output(viewer, pieces)


@pytest.fixture(scope="module", params=range(len(PHASES)))
def plain(request):
    return Plain(request.param)


@given(positions())
def test_random_positions(plain, position):
    plain.check(pieces_of(position))


@pytest.mark.parametrize(
    "fen",
    ["W:WKa1-h2:Ba7", "W:Wa2:BKa7-h8", "W:WKa7-h8:BKa1-h2", "W:Wa6-h7:Ba2-h3", "W:Wa6-h7:Bh8"],
)
def test_extreme_armies(plain, fen):
    plain.check(pieces_of(Position.from_fen(fen)))


@pytest.mark.parametrize("sign", [1, -1])
def test_the_position_that_drives_each_unit_furthest(plain, sign):
    for unit in range(UNITS // 2):
        pieces, room = {}, [16, 16]
        for feature in sorted(range(FEATURES), key=lambda f: -sign * plain.rows[f][unit]):
            kind, square = divmod(feature, 64)
            if sign * plain.rows[feature][unit] > 0 and square not in pieces and room[kind // 2]:
                pieces[square] = kind
                room[kind // 2] -= 1
        plain.check([(kind, square) for square, kind in pieces.items()])


@given(positions())
def test_left_and_right_are_alike(plain, position):
    pieces = pieces_of(position)
    image = [(kind, square ^ 7) for kind, square in pieces]
    assert total(plain.packed.view(0, pieces)) == total(plain.packed.view(0, image))


def test_a_man_more_is_worth_about_a_hundred():
    level, ahead = Position.initial(), Position.from_fen("W:Wa2-h3:Ba6-h6,a7-c7,e7-h7")
    scores = [
        total(NeuralNetwork(len(PHASES) - 1).view(0, pieces_of(position))) / 4
        for position in (level, ahead)
    ]
    assert abs(scores[0]) < 30
    assert 60 < scores[1] < 200
