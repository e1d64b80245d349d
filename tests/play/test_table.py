import pytest
from hypothesis import given
from hypothesis import strategies as st

from dama import Position
from dama.app.board.controller import BoardController
from dama.app.core.context import Context
from dama.app.core.text import Text
from dama.rules.squares import NAMES, NUMBERS
from tests.rules.test_moves import each_case
from tests.strategies import MAZE, positions

FORK = "W:Wa2,d2:Bd3,c4,e4,h7"


def table_at(fen):
    return BoardController(Context(), Position.from_fen(fen))


def tap(table, *names):
    return [table.tap(NUMBERS[name]) for name in names][-1]


def names(squares):
    return {NAMES[square] for square in squares}


@each_case
def test_every_legal_route_can_be_entered(case):
    for written in case["moves"]:
        table = table_at(case["fen"])
        route, move = table.position.parse_move(written).route, None
        while not move:
            move = table.tap(route[len(table.entry.route)])
        assert str(move) == written


@given(positions(), st.lists(st.none() | st.integers(0, 63), max_size=200))
def test_no_taps_make_an_illegal_move(position, taps):
    table = BoardController(Context(), position)
    for square in taps:
        if move := table.tap(square):
            assert table.position.follow(move.route) == move
            table.play(move)
        assert set(table.view()["targets"]) == set(table.entry.targets())


def test_a_chain_runs_to_a_fork_and_waits():
    table = table_at(FORK)
    assert tap(table, "d2", "d4") is None
    view = table.view()
    assert names(view["targets"]) == {"b4", "f4"}
    assert [view["pieces"][NUMBERS[name]] for name in ("d2", "d3", "d4")] == [".", ".", "w"]
    assert table.prompt() == Text("board.choose_way")

    table.play(tap(table, "f4"))
    motion = table.view()["motion"]
    assert (names(motion["route"]), names(motion["taken"])) == ({"d4", "f4"}, {"e4"})
    assert names(table.view()["trail"]["route"]) == {"d2", "d4", "f4"}


@pytest.mark.parametrize("way_out", [None, NUMBERS["d2"]])
def test_backing_out_of_a_fork_restores_the_board(way_out):
    table = table_at(FORK)
    before = table.view()
    tap(table, "d2", "d4")
    table.tap(way_out)
    assert table.view() == before


def test_a_tap_on_the_last_square_is_enough_when_one_chain_ends_there():
    assert str(tap(table_at(FORK), "d2", "b4")) == "d2xd4xb4"


@pytest.mark.parametrize(
    "fen, taps, reason",
    [
        (FORK, "a2", Text("board.must_capture")),
        (FORK, "d2 c2", Text("board.must_capture")),
        ("W:Wa2,f3:Ba3,f4,e5,d6", "a2", Text("board.too_few", takes=1, must=3)),
        ("W:WKa1:Ba3,c5", "a1 a4", Text("board.too_few", takes=1, must=2)),
        ("W:Wa2,b2,a3:Bh7", "a2", Text("board.blocked")),
        ("W:Wd4:Bh7", "d4 e5", Text("board.no_diagonals")),
        ("W:Wd4:Bh7", "d4 d3", Text("board.no_going_back")),
    ],
)
def test_a_refused_tap_gets_its_reason(fen, taps, reason):
    table = table_at(fen)
    assert tap(table, *taps.split()) is None
    assert table.prompt() == reason


def test_only_pieces_that_take_the_most_pulse():
    assert names(table_at("W:Wa2,f3:Ba3,f4,e5").view()["compelled"]) == {"f3"}
    assert table_at("W:Wa2:Bh7").view()["compelled"] == []


def test_crowning_is_shown_and_spoken():
    host = Context()
    table = BoardController(host, Position.from_fen("W:Wa7:Bh7"))
    table.play(tap(table, "a7", "a8"))
    assert table.view()["motion"]["crowned"]
    assert host.effects[-1][1]["text"].key == "spoken.crowned"


def test_the_maze_can_be_played():
    table = table_at(MAZE)
    move = tap(table, "f7")
    while not move:
        move = table.tap(table.view()["targets"][-1])
    assert len(move.taken) == table.position.choices().must_take
