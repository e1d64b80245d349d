import pytest
from hypothesis import given
from hypothesis import strategies as st

from dama import Color, Game, Outcome, Position, Reason, Rules
from dama.errors import LinkError
from dama.notation.link import decode_game, encode_game
from tests.strategies import games


def facts(game):
    return game.rules, game.start, game.moves, game.outcome()


def test_version_1_stays_readable():
    game = Game.replay(Position.from_fen("B:Wa2,Kc4:Bd6,h7"), ["d6-d5", "c4-c5"], Rules.TOURNAMENT)
    game.end(Outcome(Color.WHITE, Reason.RESIGNATION))
    assert facts(decode_game("1.t.BwIWabrb3.rjai.Wresignation.87a58782")) == facts(game)


@given(games())
def test_round_trip(game):
    assert facts(decode_game(encode_game(game))) == facts(game)


@given(games(), st.data())
def test_a_cut_or_altered_link_is_refused(game, data):
    link = encode_game(game)
    at = data.draw(st.integers(1, len(link) - 1))
    for damaged in (link[:at], link[:at] + link[at + 1 :], link[:at] + "é" + link[at + 1 :]):
        with pytest.raises(LinkError):
            decode_game(damaged)


@pytest.mark.parametrize(
    "link, cause", [("3.anything", "newer"), ("", "damaged"), ("1" * 20_000, "at most")], ids=len
)
def test_the_cause_is_named(link, cause):
    with pytest.raises(LinkError, match=cause):
        decode_game(link)
