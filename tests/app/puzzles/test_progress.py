import json
from random import Random
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dama.app.puzzles.daily import DAILY_GRADES, SECONDS_PER_DAY, Streak, daily_puzzle
from dama.app.puzzles.progress import RETURNS_AFTER, PuzzleProgress
from tests.app.driver import open_app
from tests.app.samples import PUZZLES

ALL = list(PUZZLES.values())


def practise(record, turns, solves, puzzles=ALL):
    rng, seen = Random(1), []
    for _ in range(turns):
        seen.append(puzzle := record.choose(puzzles, rng))
        record.note(puzzle, solved=solves(puzzle))
    return seen


def test_a_player_who_solves_everything_climbs_through_the_grades_without_a_repeat():
    seen = practise(PuzzleProgress(), 40, lambda _: True)
    assert (seen[0].grade, max(puzzle.grade for puzzle in seen)) == (1, 5)
    assert len(set(seen)) == len(seen)


@pytest.mark.parametrize("strength", [1100, 1500])
def test_the_rating_settles_at_the_players_strength(strength):
    record, rng = PuzzleProgress(), Random(strength)
    practise(record, 150, lambda p: rng.random() < 1 / (1 + 10 ** ((p.rating - strength) / 400)))
    assert mean(record.curve[30:]) == pytest.approx(strength, abs=120)


def test_a_missed_puzzle_returns_after_a_few_others_until_it_is_solved():
    record = PuzzleProgress()
    [missed] = practise(record, 1, lambda _: False)
    seen = practise(record, 2 * RETURNS_AFTER + 2, lambda puzzle: puzzle != missed)
    assert [n for n, puzzle in enumerate(seen) if puzzle == missed] == [4, 9]
    assert practise(record, 20, lambda _: True).count(missed) == 1


def test_only_the_first_try_at_a_puzzle_is_rated():
    record = PuzzleProgress()
    record.note(ALL[0], solved=False)
    after_the_miss = record.rating
    record.note(ALL[0], solved=True)
    assert record.rating == after_the_miss < PuzzleProgress().rating


def streak_of(days):
    streak = Streak()
    for day in days:
        streak = streak.with_day(day)
    return streak


def test_a_streak_lives_until_a_day_is_missed_and_outlives_a_wrong_clock():
    streak = streak_of([5, 6, 6, 7, 9, 10])
    assert [streak.length_on(day) for day in (10, 11, 12)] == [2, 2, 0]
    assert streak.best == 3
    assert streak_of([9000, 5, 6]).length_on(6) == 2


@given(*[st.tuples(st.integers(1, 9), st.integers(0, 5))] * 2)
def test_the_streaks_of_two_devices_join_as_if_they_had_been_one(first, second):
    runs = [range(start, start + days) for start, days in (first, second)]
    ours, theirs = map(streak_of, runs)
    assert ours.merged(theirs) == streak_of(sorted({*runs[0], *runs[1]}))


@pytest.mark.parametrize("step", [0, 7, 19])
def test_a_released_record_goes_on_at_its_grade(step):
    old = {"version": 1, "step": step, "attempts": 9, "solved": ["a"], "missed": {"b": 11}}
    record = PuzzleProgress.read(old)
    assert (record.solved, record.missed) == ({"a"}, {"b": 11})
    assert record.choose(ALL[:570], Random(1)).grade == step // 4 + 1


def test_there_is_still_a_puzzle_when_all_are_solved():
    assert set(practise(PuzzleProgress(), 5, lambda _: True, ALL[:2])) == set(ALL[:2])


def test_the_daily_puzzle_depends_on_the_day_alone_and_does_not_repeat():
    midnight = 20_000 * SECONDS_PER_DAY
    assert daily_puzzle(ALL, midnight) == daily_puzzle(ALL[::-1], midnight + SECONDS_PER_DAY - 1)
    year = {daily_puzzle(ALL, midnight + day * SECONDS_PER_DAY) for day in range(366)}
    assert len(year) == 366
    assert {puzzle.grade for puzzle in year} == set(DAILY_GRADES)


def test_a_record_survives_storage():
    documents, record = open_app().bridge.context.documents, PuzzleProgress()
    practise(record, 9, lambda puzzle: puzzle.grade == 1)
    record.save(documents)
    assert PuzzleProgress.load(documents) == record != PuzzleProgress()


@pytest.mark.parametrize(
    "damage",
    [
        {"step": 99},
        {"step": "1"},
        {"solved": [1]},
        {"missed": []},
        {"missed": {"a": ""}},
        {"version": 2},
    ],
)
def test_a_damaged_record_is_set_aside(damage):
    sound = {"version": 1, "step": 3, "attempts": 1, "solved": [], "missed": {}}
    documents = open_app(storage={"puzzles": json.dumps(sound | damage)}).bridge.context.documents
    assert PuzzleProgress.load(documents) == PuzzleProgress()
    assert documents.names("damaged:") == ["damaged:puzzles"]
