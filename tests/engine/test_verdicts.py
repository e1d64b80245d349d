"""When the computer offers, accepts or declines a draw, and when it resigns."""

import pytest
from hypothesis import given, settings

from dama import Color, Game, Position, Rules
from dama.engine import Engine
from dama.engine.verdicts import DrawRefusal, draw_refusal, is_dead, is_lost
from dama.rules.steps import finish
from tests.strategies import games

ENGINE = Engine()
WHITE, BLACK = Color


def set_up(fen, moves="", rules=Rules.STANDARD):
    return Game.replay(Position.from_fen(fen), moves.split(), rules)


def refusals(game):
    return [finish(draw_refusal(ENGINE, game, side)) for side in Color]


def losers(game):
    return [side for side in Color if finish(is_lost(ENGINE, game, side))]


def test_at_the_start_there_is_play_left_and_it_takes_no_search_to_see_it():
    assert refusals(Game()) == [DrawRefusal.PLAY_LEFT] * 2
    assert not finish(is_dead(None, Game()))
    assert not finish(is_lost(None, Game(), WHITE))


@pytest.mark.parametrize("turn", "WB")
def test_a_man_against_two_kings_is_lost_whoever_is_to_move(turn):
    game = set_up(f"{turn}:WKa1,Kb1:Be7")
    assert (losers(game), finish(is_dead(ENGINE, game))) == ([BLACK], False)
    assert refusals(game) == [DrawRefusal.STANDS_BETTER, None]


@pytest.mark.parametrize("fen", ["B:WKh4:Ba2", "W:WKa1:Be7"])
def test_a_king_that_cannot_stop_a_man_has_a_draw(fen):
    game = set_up(fen)
    assert (losers(game), finish(is_dead(ENGINE, game)), refusals(game)) == ([], True, [None] * 2)


def test_the_verdict_follows_the_rules():
    standard, tournament = (set_up("W:WKa1,Kb2:BKe5", rules=rules) for rules in Rules)
    assert (losers(standard), finish(is_dead(ENGINE, standard))) == ([BLACK], False)
    assert (losers(tournament), finish(is_dead(ENGINE, tournament))) == ([], True)


def test_level_kings_are_dead_once_they_have_shuffled_for_a_while():
    fen, shuffle = "W:WKa1,Kb1:BKg8,Kh8", "a1-a2 h8-h7 a2-a1 h7-h8 "
    fresh, stale = set_up(fen, shuffle), set_up(fen, shuffle * 3)
    assert (finish(is_dead(ENGINE, fresh)), refusals(fresh)) == (False, [DrawRefusal.PLAY_LEFT] * 2)
    assert (finish(is_dead(ENGINE, stale)), refusals(stale)) == (True, [None] * 2)


def test_a_step_forward_is_progress_and_one_sideways_is_not():
    fen, shuffle = "W:Wa2,b2,c2:Bf7,g7,h7", "c2-d2 f7-e7 d2-c2 e7-f7 " * 4
    assert finish(is_dead(ENGINE, set_up(fen, shuffle + "c2-d2 f7-e7")))
    assert not finish(is_dead(ENGINE, set_up(fen, shuffle + "a2-a3 h7-h6")))


def test_a_rout_is_resigned_and_one_man_down_is_not():
    assert losers(set_up("B:WKa1,Kb1,a2,b2,c2,d2,e2:Bg7,h7")) == [BLACK]
    assert losers(set_up("B:Wa2,b2,c2,d2,e2:Be7,f7,g7,h7")) == []


def test_being_behind_is_no_reason_to_resign_with_a_winning_capture_to_make():
    assert BLACK not in losers(set_up("B:Wa5,a3,b2,d2:Ba6"))


@settings(max_examples=15)
@given(games(max_plies=30))
def test_any_game_has_at_most_one_verdict_and_a_loser_takes_a_draw(game):
    lost = losers(game)
    assert len(lost) + finish(is_dead(ENGINE, game)) <= 1
    assert all(finish(draw_refusal(ENGINE, game, side)) is None for side in lost)
