import json
from random import Random

import pytest

from dama.app.puzzles.progress import (
    DAILY_GRADES,
    RETURNS_AFTER,
    SECONDS_PER_DAY,
    STEPS_PER_GRADE,
    PuzzleProgress,
    daily_puzzle,
)
from tests.app.driver import open_app
from tests.app.samples import PUZZLES

ALL = list(PUZZLES.values())


def practise(record, turns, solves, puzzles=ALL):
    rng, seen = Random(1), []
    for _ in range(turns):
        seen.append(puzzle := record.choose(puzzles, rng))
        (record.note_solved if solves(puzzle) else record.note_missed)(puzzle)
    return seen


def test_a_player_who_solves_everything_climbs_through_the_grades_without_a_repeat():
    seen = practise(PuzzleProgress(), 24, lambda _: True)
    assert [puzzle.grade for puzzle in seen[::STEPS_PER_GRADE]] == [1, 2, 3, 4, 5, 5]
    assert len(set(seen)) == len(seen)


def test_the_level_settles_at_what_the_player_can_do():
    record = PuzzleProgress(step=4 * STEPS_PER_GRADE)
    practise(record, 60, lambda puzzle: puzzle.grade <= 2 or puzzle.id in record.missed)
    assert record.grade in (2, 3)


def test_a_missed_puzzle_returns_after_a_few_others_until_it_is_solved():
    record = PuzzleProgress()
    [missed] = practise(record, 1, lambda _: False)
    seen = practise(record, 2 * RETURNS_AFTER + 2, lambda puzzle: puzzle != missed)
    assert [n for n, puzzle in enumerate(seen) if puzzle == missed] == [4, 9]
    assert practise(record, 20, lambda _: True).count(missed) == 1


def test_solving_the_same_or_an_easier_puzzle_does_not_raise_the_level():
    record = PuzzleProgress(step=STEPS_PER_GRADE)
    easy, fitting = (next(p for p in ALL if p.grade == grade) for grade in (1, 2))
    for puzzle in (easy, fitting, fitting):
        record.note_solved(puzzle)
    assert record.step == STEPS_PER_GRADE + 1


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
    "damage", [{"step": 99}, {"step": "1"}, {"solved": [1]}, {"missed": []}, {"missed": {"a": ""}}]
)
def test_a_damaged_record_is_set_aside(damage):
    sound = {"version": 1, "step": 3, "attempts": 1, "solved": [], "missed": {}}
    documents = open_app(storage={"puzzles": json.dumps(sound | damage)}).bridge.context.documents
    assert PuzzleProgress.load(documents) == PuzzleProgress()
    assert documents.names("damaged:") == ["damaged:puzzles"]
