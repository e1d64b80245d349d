import pytest

from dama import Color, Game, Outcome, Position, Reason
from dama.app.analysis.drafts import MAX_DRAFTS, PREFIX
from dama.app.core.screen import Route
from dama.notation.link import decode_game, encode_game
from dama.rules.squares import NUMBERS

SETTINGS = {"notation": "federation", "rules": "standard", "aid": False}


def resigned():
    game = Game.replay(None, ["a3-a4", "h6-h5", "b3-b4"])
    game.end(Outcome(Color.WHITE, Reason.RESIGNATION))
    return f"game={encode_game(game)}"


def pdn(board):
    board.send("download")
    return board.asked("archive.offer")[-1]["text"]


def moves(board):
    return " ".join(pdn(board).split("\n\n")[1].split())


def address(board):
    board.ring_alarms()
    return board.asked("page.rename")[-1]["fragment"]


def test_either_side_moves_and_another_try_becomes_a_variation(page):
    board = page("analysis")
    board.move("a3-a4", "h6-h5")
    board.send("step", way="back")
    board.move("g6-g5", "b3-b4")
    assert moves(board) == "1. a3-a4 h6-h5 (1... g6-g5 2. b3-b4) *"
    board.send("promote")
    assert moves(board) == "1. a3-a4 g6-g5 (1... h6-h5) 2. b3-b4 *"


def test_stepping_picking_and_replaying_add_nothing(page):
    board = page(resigned())
    seen = []
    for way in ("first", "back", "next", "last", "next", "back"):
        board.send("step", way=way)
        seen.append(board.view["current"])
    assert seen == [0, 0, 1, 3, 3, 2]
    board.send("pick", id=1)
    board.move("h6-h5")
    assert (board.view["current"], moves(board)) == (2, "1. a3-a4 h6-h5 2. b3-b4 *")
    assert not board.asked("storage.write")


def test_up_and_down_go_through_the_alternatives(page):
    board = page(resigned() + "&ply=0")
    board.move("e3-e4")
    board.send("step", way="down")
    assert not board.view["inVariation"]
    board.send("step", way="up")
    assert board.view["inVariation"]


def test_a_result_belongs_to_the_line_that_earned_it(page):
    board = page(resigned())
    assert board.view["result"]["reason"]["key"] == "reason.resignation"
    board.move("g6-g5")
    assert moves(board) == "1. a3-a4 h6-h5 2. b3-b4 (2. b3-b4 g6-g5) *"
    assert '[Result "1-0"]' in pdn(board)
    board.send("promote")
    assert '[Result "*"]' in pdn(board) and "Termination" not in pdn(board)


def test_deleted_moves_come_back_with_their_result(page):
    board = page(resigned() + "&ply=2")
    before = pdn(board)
    board.send("cut")
    assert moves(board) == "1. a3-a4 *"
    board.send("undo_cut")
    assert (pdn(board), board.view["current"]) == (before, 2)


def test_notes_and_variations_survive_a_reload_and_the_address_works_elsewhere(page):
    board = page(resigned() + "&ply=1")
    board.move("g6-g5")
    board.send("mark", mark="?!")
    board.send("comment", text="Risky }")
    board.send("flip")
    again = page(address(board), like=board)
    assert moves(again) == "1. a3-a4 h6-h5 (1... g6-g5?! {Risky )}) 2. b3-b4 *"
    assert again.view["fen"] == board.view["fen"] and again.view["board"]["flipped"]
    assert moves(page(address(board))) == "1. a3-a4 g6-g5 *"


def test_two_tabs_keep_their_own_drafts(page):
    first = page("analysis")
    first.move("a3-a4")
    shared = address(first)
    second = page(shared, like=first)
    second.move("h6-h5")
    second.ring_alarms()
    first.send("stored", **second.asked("storage.write")[-1])
    assert address(first) != shared
    assert moves(page(address(first), like=first)) == "1. a3-a4 *"


def test_only_the_latest_drafts_are_kept(page):
    board = page("analysis")
    for _ in range(MAX_DRAFTS + 3):
        board.send("open", fragment="analysis")
        board.move("a3-a4")
        latest = address(board)
    names = board.host.store.names(PREFIX)
    assert len(names) == MAX_DRAFTS and PREFIX + Route.parse(latest).params["draft"] in names


def test_the_engine_gives_three_lines_and_an_arrow_from_whites_side(page):
    board = page("fen=B:Wa2:BKh8,Kg7,Kf6")
    board.tick_until(lambda: board.view["engine"]["depth"] >= 2)
    engine, (arrow,) = board.view["engine"], board.view["board"]["arrows"]
    assert [line["score"][0] for line in engine["lines"]] == ["-"] * 3
    assert engine["whiteShare"] < 0.2
    number, best, *_ = engine["lines"][0]["moves"].split()
    assert (number, arrow["route"]) == ("1...", [NUMBERS[best[:2]], NUMBERS[best[3:]]])
    board.send("line", index=0)
    assert moves(board) == f"1... {best} *"


def test_the_engine_rests_when_hidden_switched_off_or_the_game_is_over(page):
    board = page("analysis")
    board.send("visibility", visible=False)
    assert not board.host.job
    board.send("visibility", visible=True)
    assert board.host.job
    board.send("engine", on=False)
    assert not board.host.job and not page("analysis", like=board).host.job
    assert page("fen=W:Wa2:BKh8").host.job
    drawn = page("fen=W:Wa2:BKh8&rules=tournament")
    assert not drawn.host.job and drawn.view["links"]["play"] is None


def test_links_carry_the_position_the_line_and_the_rules(page):
    board = page("fen=W:Wa2,b2:Bh7&rules=tournament")
    board.move("a2-a3")
    links = board.view["links"]
    assert links["position"] == "fen=B:Wb2,a3:Bh7&rules=tournament"
    assert links["play"]["hard"] == "play=hard&fen=B:Wb2,a3:Bh7&rules=tournament"
    assert decode_game(Route.parse(links["review"]).value).rules == "tournament"
    assert pdn(page(links["game"])) == pdn(board)


def test_federation_style_says_where_a_king_lands(page):
    board = page("fen=W:WKa1:Ba3,h8")
    board.move("a1xa6")
    board.send("settings", settings=SETTINGS)
    assert board.view["moves"][0]["move"] == "a1xa3-a6"


def test_saving_names_the_game(page):
    board = page(resigned())
    board.send("save", details={"White": " Işık ", "Date": "2024-3-9", "Result": "1/2-1/2"})
    entry = board.asked("archive.save")[0]["entry"]
    assert (entry["white"], entry["date"], entry["result"]) == ("Işık", "2024.03.09", "1/2-1/2")
    assert "Termination" not in entry["pdn"]


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        ("fen=W:Wa8:Bh7", "error.fen.uncrowned"),
        ("fen=W:Wa2:Bh7&rules=blitz", "error.link.damaged"),
        (resigned()[:-3], "error.link.damaged"),
        ("editor=nonsense", "error.fen.turn"),
    ],
)
def test_a_bad_link_says_why(page, fragment, cause):
    assert page(fragment).view["cause"]["key"] == cause


def test_the_editor_explains_what_cannot_be_played(page):
    editor = page("editor")
    assert editor.view["fen"] == Position.initial().fen()

    def problem_after(kind, **fields):
        editor.send(kind, **fields)
        return editor.view["problem"] and editor.view["problem"]["key"]

    assert problem_after("tap", square=NUMBERS["e4"]) == "error.fen.too_many"
    assert problem_after("clear") == "error.fen.empty"
    assert problem_after("tap", square=NUMBERS["c8"]) == "error.fen.uncrowned"
    assert (editor.view["board"]["marks"], editor.view["links"]) == ({"58": "bad"}, None)
    editor.send("tool", tool="W")
    assert problem_after("tap", square=NUMBERS["c8"]) == "editor.over"
    assert editor.view["links"]["play"] is None
    assert problem_after("fen", text="W:Wz9") == "error.fen.square"
    editor.send("tool", tool="b")
    assert problem_after("tap", square=NUMBERS["h7"]) is None
    editor.send("turn", turn="black")
    assert editor.view["links"]["analyse"] == "fen=B:WKc8:Bh7"
    assert page(address(editor)).view["fen"] == "B:WKc8:Bh7"
