"""Against a player who only waits, an impatient search opens the position."""

from itertools import cycle, islice

import pytest

from dama import Game, Position
from dama.engine import Engine, Limits
from dama.engine.impatience import CONTENT_BELOW, impatience, is_step_forward
from dama.engine.tuning import TUNING

#: Two walls of men, each with one man that can go to and fro behind it.
WALLS = "W:Wb2,a3,b3,c3,f3,g3,h3,a4,b4,g4,h4:Ba5,b5,g5,h5,a6,b6,c6,f6,g6,h6,b7"
SHUFFLE = "b2-a2", "b7-a7", "a2-b2", "a7-b7"


def after_waiting(plies):
    return Game.replay(Position.from_fen(WALLS), islice(cycle(SHUFFLE), plies))


def lines(game, impatient, wanted=1):
    *_, report = filter(None, Engine().think(game, Limits(depth=3), wanted, impatient=impatient))
    return report.lines


def test_the_bonus_grows_with_the_wait_and_only_so_far():
    bonuses = [impatience(plies, 0) for plies in range(100)]
    assert bonuses == sorted(bonuses)
    assert (bonuses[10], bonuses[-1]) == (0, TUNING.impatience)


def test_the_side_that_stands_worse_is_content_to_wait():
    assert impatience(80, CONTENT_BELOW - 1) == 0


def test_soon_after_a_capture_it_changes_nothing():
    assert lines(after_waiting(8), True, 5) == lines(after_waiting(8), False, 5)


@pytest.mark.parametrize("plies", [56, 57])
def test_after_a_long_wait_steps_forward_rank_higher_and_keep_their_true_scores(plies):
    game = after_waiting(plies)
    patient, impatient = (lines(game, each, wanted=99) for each in (False, True))

    def ranks_of_steps_forward(lines):
        firsts = (line.moves[0] for line in lines)
        return sum(rank for rank, move in enumerate(firsts) if is_step_forward(game.position, move))

    assert ranks_of_steps_forward(impatient) < ranks_of_steps_forward(patient)
    best = patient[0].score
    assert best - TUNING.impatience <= impatient[0].score <= best
