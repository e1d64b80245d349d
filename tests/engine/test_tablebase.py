"""The tables' verdict on each move."""

from hypothesis import given, settings
from hypothesis import strategies as st

from dama import Game, Position, Rules
from dama.engine.tablebase import table_lines

TWO_KINGS = Position.from_fen("W:WKa1,Kb2:BKe5")


@settings(max_examples=20)
@given(st.permutations(["b2", "d3", "g4", "c5", "e6", "h7"]), st.sampled_from(Rules), st.data())
def test_best_play_after_any_move_ends_as_its_verdict_says(squares, rules, data):
    turn, *kings = (data.draw(st.sampled_from(each)) for each in ("WB", *[["", "K"]] * 3))
    first, second, lone = map("".join, zip(kings, squares, strict=False))
    game = Game(Position.from_fen(f"{turn}:W{first},{second}:B{lone}"), rules)
    line = data.draw(st.sampled_from(table_lines(game)))
    game.play(line.moves[0])
    while not game.outcome():
        game.play(table_lines(game)[0].moves[0])
    winner = game.outcome().winner
    assert (winner and len(game.moves)) == line.plies_to_end
    assert (winner is game.start.turn) == (line.score > 0)


def test_a_win_that_would_come_after_the_hundredth_quiet_ply_is_a_draw():
    game = Game.replay(TWO_KINGS, ["b2-c2", "e5-f5", "c2-b2", "f5-e5"] * 24)
    fresh, stale = (
        {line.plies_to_end for line in table_lines(each) if line.score > 0}
        for each in (Game(TWO_KINGS), game)
    )
    assert stale == {3} < fresh


def test_there_is_no_verdict_with_four_pieces_or_after_the_end():
    assert table_lines(Game(Position.from_fen("W:Wa2,b2:Bg7,h7"))) == ()
    assert table_lines(Game(Position.from_fen("W:Wa2:Bh7"), Rules.TOURNAMENT)) == ()
