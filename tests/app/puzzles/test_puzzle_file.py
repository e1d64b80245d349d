"""The shipped puzzles, against the rules and against the shipped engine."""

from collections import Counter
from random import Random

import pytest

from dama import Game
from dama.app.board.material import MaterialChange, is_sacrifice
from dama.app.puzzles.puzzle import GRADES, Theme, write_puzzles
from dama.engine import Engine, Limits
from lab.coach.describe import DuplicateFilter, describe
from tests.app.driver import PUZZLE_FILE
from tests.app.samples import PUZZLES


@pytest.fixture(scope="module")
def solutions():
    return [puzzle.solution() for puzzle in PUZZLES.values()]


def test_there_are_at_least_500_with_plenty_of_every_grade_and_theme():
    tags = Counter(tag for puzzle in PUZZLES.values() for tag in (puzzle.grade, *puzzle.themes))
    assert len(PUZZLES) >= 500
    assert min(tags[tag] for tag in {*GRADES, *Theme} - {Theme.QUIET_MOVE}) >= 20


def test_ids_routes_grades_and_themes_are_what_the_solutions_give(solutions):
    assert write_puzzles(map(describe, solutions)) == PUZZLE_FILE


def test_each_opens_with_a_freely_chosen_sacrifice_and_ends_with_the_solver_ahead(solutions):
    for solution in solutions:
        start, moves = solution.start, solution.moves
        assert len(start.legal_moves()) >= 5
        assert is_sacrifice(start, moves[0])
        assert len(moves) % 2 == 1
        assert all(reply.taken for reply in moves[1::2])
        assert MaterialChange.along(start, moves, start.turn).profit > 0


def test_none_is_a_copy_a_mirror_image_or_the_tail_of_another(solutions):
    seen = DuplicateFilter()
    for solution in solutions:
        assert seen.is_new(solution)
        seen.add(solution)


@pytest.mark.parametrize("puzzle", Random(1).sample(sorted(PUZZLES), 12))
def test_the_engine_that_ships_agrees_that_the_solution_beats_every_other_move(puzzle):
    solution, engine, limits = PUZZLES[puzzle].solution(), Engine(), Limits(nodes=8000)
    others = [move for move in solution.start.legal_moves() if move != solution.moves[0]]
    rest = engine.analyse(Game(solution.start), limits, among=others).lines[0].score
    end = engine.analyse(solution, limits).lines
    assert not end or -end[0].score > max(rest, 0) + 25
