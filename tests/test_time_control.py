from random import Random

import pytest

from dama.errors import DamaError
from dama.time_control import INCREMENTS, MINUTES, SECONDS_A_MOVE, TimeControl


def controls():
    rng = Random(1)
    for _ in range(100):
        yield TimeControl(rng.choice(SECONDS_A_MOVE), per_move=True)
        yield TimeControl(60 * rng.choice(MINUTES), rng.choice(INCREMENTS))


def test_a_control_is_read_back_from_its_text():
    assert all(TimeControl.parse(str(control)) == control for control in controls())


def test_a_budget_leaves_time_over_and_the_warning_comes_before_the_end():
    for control in controls():
        assert 0 < control.low < control.seconds
        assert all(0 < control.budget(left) < left for left in (0.2, 3, control.seconds))


@pytest.mark.parametrize(
    ("text", "after_move", "tag"), [("60s", 60, "1/60"), ("3+2", 9, "180+2"), ("5+0", 7, "300+0")]
)
def test_each_kind(text, after_move, tag):
    control = TimeControl.parse(text)
    assert (control.after_move(7), control.tag) == (after_move, tag)


@pytest.mark.parametrize(
    "text", ["", "4s", "3601s", "0+5", "181+0", "3+181", "3", "-3+2", "٣+٢", "3+2\n", "9" * 9999]
)
def test_anything_else_is_refused(text):
    with pytest.raises(DamaError, match="a clock is"):
        TimeControl.parse(text)
