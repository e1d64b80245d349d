import json

import pytest

from dama.app.archive.matches import MATCHES_KEPT
from dama.rules.squares import NUMBERS
from tests.app import App

#: White takes Black's last piece with d2xd4.
ONE_MOVE_WIN = "&fen=W:Wa2,d2:Bd3"


def after_one_round_trip(**options):
    app = App("play=easy", **options)
    app.tap("a3", "a4")
    app.finish_work()
    return app


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_computer_replies_and_then_rests(level):
    app = App(f"play={level}")
    app.tap("e3", "e4")
    assert app.view["status"]["key"] == "play.thinking"
    assert app.view["board"]["movable"] == []
    app.finish_work()
    assert len(app.moves) == 2
    assert app.wait is None


def test_a_piece_can_be_picked_up_but_not_moved_while_the_computer_thinks():
    app = App("play=medium")
    app.tap("a3", "a4", "e6", "e5", "h3", "h4")
    assert (app.moves, app.view["board"]["targets"]) == (["a3-a4"], [NUMBERS["h4"]])
    app.finish_work()
    assert (len(app.moves), app.view["board"]["selected"]) == (2, NUMBERS["h3"])


@pytest.mark.parametrize("event", ["undo", "resign"])
def test_the_search_stops_at_once(event):
    app = App("play=hard&fen=W:Wa2,b2,c2,d2:Ba7,b7,c7,d7")
    app.tap("a2", "a3")
    app.send("tick")
    assert app.wait == 0
    app.send(event)
    assert app.bridge.context.job is None


def test_undo_goes_back_to_the_players_turn():
    app = after_one_round_trip()
    app.send("undo")
    assert (app.moves, app.view["canUndo"]) == ([], False)


def test_rounds_swap_colours_and_keep_the_score():
    app = App("play=easy" + ONE_MOVE_WIN)
    app.tap("d2", "d4")
    assert app.view["result"]["headline"]["key"] == "result.you_win"
    app.send("new_game")
    assert (app.view["bottom"]["color"], app.view["board"]["flipped"]) == ("black", True)
    app.finish_work()
    assert app.view["result"]["headline"]["key"] == "result.you_lose"
    app.send("new_game")
    view = app.view
    assert (view["round"], view["bottom"]["score"], view["top"]["score"]) == (3, 1, 1)


@pytest.mark.parametrize(
    "kind, fields", [("tick", {}), ("new_game", {}), ("open", {"fragment": ""})]
)
def test_a_game_reaches_the_archive_whatever_comes_next(kind, fields):
    app = App("play=two" + ONE_MOVE_WIN)
    app.tap("d2", "d4")
    app.send(kind, **fields)
    [kept] = [details["entry"] for name, details in app.effects if name == "archive.keep"]
    assert kept["result"] == "1-0"


def test_undoing_a_win_takes_it_off_the_score():
    app = App("play=two" + ONE_MOVE_WIN)
    app.tap("d2", "d4")
    app.send("undo")
    assert (app.view["result"], app.view["bottom"]["score"]) == (None, 0)


def test_two_players_take_turns_and_the_mover_resigns():
    app = App("play=two")
    app.tap("e3", "e4", "a6", "a5")
    app.finish_work()
    assert app.moves == ["e3-e4", "a6-a5"]
    app.send("resign")
    assert app.view["result"]["headline"]["args"]["side"]["key"] == "side.black"
    assert not app.view["canUndo"]


def test_a_hint_shows_the_piece_and_then_the_route():
    app = App("play=easy&fen=W:Wa2,f3:Bf4,h7")
    app.send("hint")
    app.finish_work()
    board = app.view["board"]
    assert (board["marks"], board["arrows"]) == ({str(NUMBERS["f3"]): "hint"}, [])
    app.send("hint")
    assert app.view["board"]["arrows"][0]["route"] == [NUMBERS["f3"], NUMBERS["f5"]]


def test_the_aid_shows_what_a_move_would_give_away():
    app = App("play=easy&fen=W:We4,e2:Be6,h7", aid=True)
    app.tap("e4")
    assert app.view["board"]["dangers"] == [{"target": NUMBERS["e5"], "count": 1, "victims": []}]


def test_the_count_appears_as_a_draw_nears():
    app = App("play=two&fen=W:Wa2,d2:Be7,h7")
    seen = []
    for _ in range(25):
        app.tap("a2", "b2", "h7", "g7", "b2", "a2", "g7", "h7")
        seen.append(bool(app.view["drawCount"]))
    assert seen == [False] * 14 + [True] * 11
    assert app.view["result"]["reason"]["key"] == "reason.no_captures"


def test_the_settings_choose_rules_and_notation():
    app = App("play=two&fen=W:Wf3:Bf4,e5,h7", rules="tournament", notation="federation")
    app.tap("f3", "f5")
    assert app.moves == ["f3xf4xe5"]
    assert app.view["result"]["reason"]["key"] == "reason.one_each"


def test_a_reload_and_a_fresh_launch_both_resume():
    app = after_one_round_trip()
    for fragment in (app.fragment, ""):
        assert App(fragment, dict(app.storage)).moves == app.moves


def test_a_game_that_was_left_is_offered_and_not_forced():
    app = after_one_round_trip()
    app.send("open", fragment="")
    assert App("", app.storage).view["resume"][0]["fragment"] == app.fragment


def test_a_reload_in_mid_search_searches_again():
    app = App("play=medium")
    app.tap("e3", "e4")
    again = App(app.fragment, app.storage)
    again.finish_work()
    assert len(again.moves) == 2


def test_version_1_of_a_match_stays_readable():
    stored = {
        "version": 1,
        "id": "m",
        "level": "hard",
        "game": "1.t.BwIWabrb3.rjai.Wresignation.87a58782",
        "side": "black",
        "round": 4,
        "earlier_wins": [2, 1],
        "saved_at": 5.0,
        "on_screen": False,
    }
    view = App("match=m", {"match:m": json.dumps(stored)}).view
    assert view["moves"] == {"written": ["d6-d5", "c4-c5"], "blackFirst": True}
    assert (view["round"], view["bottom"]["score"], view["top"]["score"]) == (4, 2, 2)


def test_old_matches_are_forgotten():
    storage = {}
    addresses = [App("play=two", storage, seed).fragment for seed in range(MATCHES_KEPT + 5)]
    assert len(storage) == MATCHES_KEPT + 1
    assert App(addresses[-1], storage).view["screen"] == "play"
    assert App(addresses[0], storage).view["screen"] == "problem"
