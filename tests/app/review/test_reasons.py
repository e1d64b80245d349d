from dataclasses import replace

import pytest
from hypothesis import given

from dama import Color, Game, Position, Rules
from dama.app.board.material import MaterialChange
from dama.app.core.text import Text
from dama.app.review.assessment import Assessment
from dama.app.review.reasons import explain, point_of
from dama.rules.steps import finish
from tests.app.samples import BLUNDERED, POISONED_CROWN, game
from tests.strategies import games


def why(name, **args):
    return Text(f"review.why.{name}", **args)


def explained(fen, played, best, *, lost=False, won=False):
    lines = game(fen, played).moves, game(fen, best).moves
    options = Assessment(0.1, lines[0], lost), Assessment(0.9, lines[1], won)
    return finish(explain(game(fen), *options))


@pytest.mark.parametrize(
    ("fen", "played", "best", "reasons"),
    [
        ("W:Wa2,d4:Bd6,h7", "d4-d5", "a2-a3", [why("gives", count=1)]),
        ("W:Wa2,b2,Kh5:Bd6,g7", "h5-d5", "a2-a3", [why("gives", count=1), why("loses_king")]),
        ("W:Wa2:Bd2,h7", "a2-a3 d2-d1", "a2-b2", [why("lets_crown")]),
        ("W:Wa2,d7:Bh7", "a2-a3 h7-h6", "d7-d8 h7-h6", [why("missed_crown")]),
        ("W:Wa2,d4:Bh7,g7", "a2-a3 h7-h6", "d4-d5 h7-h6", [why("position")]),
        (
            POISONED_CROWN[0],
            "g2-g3",
            POISONED_CROWN[1],
            [why("missed_exchange", count=5, price=4), why("missed_crown")],
        ),
    ],
)
def test_the_reason_is_what_happens_in_the_line(fen, played, best, reasons):
    assert list(explained(fen, played, best).reasons) == reasons


def test_captures_pending_at_the_end_of_a_line_are_played_out_and_counted():
    whole = game(None, BLUNDERED)
    explanation = explained(whole.positions[4].fen(), "d4-d5", "a3-a4")
    assert explanation.line[:3] == whole.moves[4:7]
    assert explanation.reasons == (why("gives_for", count=3, price=1),)


def test_a_king_that_is_crowned_only_to_be_taken_is_not_counted_as_one():
    solution = game(*POISONED_CROWN)
    assert MaterialChange.along(solution.start, solution.moves, Color.BLACK) == (4, 5, 0, 1)


def test_a_line_is_not_cut_among_its_sacrifices_nor_shown_past_its_point():
    fen, combination = POISONED_CROWN
    longer = game(fen, f"{combination} a6-a5 a2-a3")
    assert finish(point_of(longer.start, longer.moves, Color.WHITE)) == longer.moves[:7]


def test_proven_results_and_draws_are_named():
    assert explained("W:Wd4:Bd6", "d4-d5", "d4-c4", lost=True).reasons[-1] == why("forced_loss")
    assert explained("W:Wa2:Bh7", "a2-b2", "a2-a3", won=True).reasons == (why("missed_win"),)
    shuffle = "a1-a2 h8-h7 a2-a1 h7-h8 " * 2
    start = Game(Position.from_fen("W:WKa1,Kb1:BKh8"), Rules.TOURNAMENT)
    repeated = Assessment(0.5, game(start.position.fen(), shuffle).moves)
    assert finish(explain(start, repeated, replace(repeated, chances=0.9))).reasons == (
        why("draw"),
    )


@given(games())
def test_any_line_is_explained_by_a_part_of_itself_that_ends_with_no_capture_pending(played):
    if played.moves:
        prospect = Assessment(0.4, played.moves)
        explanation = finish(explain(played.until(0), prospect, prospect))
        shared = min(len(explanation.line), len(played.moves))
        assert explanation.reasons
        assert explanation.line[:shared] == played.moves[:shared]
        if explanation.reasons != (why("draw"),):
            *_, end = played.start.along(explanation.line)
            assert not end.choices().must_take
