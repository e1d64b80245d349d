"""Endgame drills."""

import pytest

from dama import Game, Position
from dama.app.drills.drill import DRILLS
from dama.engine.tablebase import table_lines
from tests.app.driver import open_app


def lines(app):
    return table_lines(app.bridge.screen._game)


def play(app, line):
    app.move(line.moves[0])
    app.rest()


def win(app):
    while lines(app):
        play(app, lines(app)[0])


def fewest(app, name):
    app.go("drills")
    return next(d["fewest"] for d in app.view["drills"] if d["address"] == f"drill={name}")


@pytest.mark.parametrize("drill", DRILLS, ids=lambda drill: drill.name)
def test_best_play_wins_in_just_the_moves_that_are_promised(drill):
    start = Game(Position.from_fen(drill.fen), drill.rules)
    assert table_lines(start)[0].plies_to_end == 2 * drill.moves - 1
    app = open_app(f"drill={drill.name}")
    win(app)
    assert app.remarks == ["drill.won", "drill.took"]
    assert fewest(app, drill.name) == drill.moves


@pytest.mark.parametrize("name", ["s6", "t2"])
def test_a_move_that_gives_the_win_away_stops_play_until_it_is_taken_back(name):
    app = open_app(f"drill={name}")
    start = app.view["board"]["pieces"]
    play(app, next(line for line in lines(app) if line.score == 0))
    assert (app.remarks[0], app.view["board"]["movable"]) == ("drill.gave_away", [])
    app.press("play.undo")
    assert app.view["board"]["pieces"] == start
    win(app)
    assert app.remarks[-1] == "drill.helped"
    assert fewest(app, name) is None


def test_a_slower_win_is_remarked_on_and_does_not_spoil_the_record():
    app = open_app("drill=s1")
    win(app)
    app.press("lessons.retry")
    play(app, [line for line in lines(app) if line.score > 0][-1])
    assert app.remarks[0] == "drill.slow"
    win(app)
    assert app.view["remark"]["details"][0]["args"]["moves"] > 2 == fewest(app, "s1")


def test_starting_again_calls_off_the_reply_and_forgets_a_hint():
    app = open_app("drill=s4")
    start = app.view["board"]["pieces"]
    app.press("play.hint")
    assert app.view["board"]["arrows"][0]["route"] == list(lines(app)[0].moves[0].route)
    app.move(lines(app)[0].moves[0])
    app.press("lessons.retry")
    app.rest()
    assert app.view["board"]["pieces"] == start
    win(app)
    assert fewest(app, "s4") == 4


def test_the_players_own_rules_come_first_and_an_unknown_drill_is_named():
    assert open_app("drills", rules="tournament").view["rules"] == ["tournament", "standard"]
    assert open_app("drill=x").view["cause"]["key"] == "drill.unknown"
