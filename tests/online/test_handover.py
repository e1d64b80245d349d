"""A seat's record must fit one message."""

from random import Random

import pytest

from lab.online.devices import FetchingDevice


def play_for_time(pair, plies):
    """At random, offering a piece only to put off the draw."""
    rng = Random(1)
    for _ in range(plies):
        game = pair.host.session.match.game
        moves = list(game.position.choices().moves)
        rng.shuffle(moves)

        def haste(move, game=game):
            offers = any(reply.taken for reply in game.position.after(move).choices().moves)
            return offers != (game.quiet_plies > 85)

        pair.play(str(min(moves, key=haste)))


@pytest.mark.parametrize(("plies", "moves"), [(480, True), (560, False)])
def test_a_seat_stays_where_it_is_once_the_game_is_too_long_to_send(meet, plies, moves):
    pair, arrived = meet(clock="45+0"), []
    play_for_time(pair, plies)
    FetchingDevice(pair.guest, arrived.append)
    pair.wait(10)
    assert (len(arrived), pair.guest.seat.has_moved) == (moves, moves)
    pair.guest = arrived[0] if moves else pair.guest
    play_for_time(pair, 2)
    assert len(pair.moves) == plies + 2
