"""The broadcast, which every service announces and must serve alike."""

import pytest

from dama.online import wire
from tests.programs import wait_until
from tests.signaling.clients import new_token

CHANGED = {"type": "audience_changed"}


def watch(client, key):
    client.send(type="watch", topic=wire.address_of(key))
    return client.receive()


def cast(client, key, data=""):
    """Gives the number of watchers."""
    client.send(type="cast", key=key, data=data)
    return next(each["count"] for each in client.drain() if each["type"] == "audience")


def test_watchers_get_what_a_holder_of_the_key_casts_and_nothing_of_each_other(start):
    one, other = start()
    key, player = new_token(), one.dial()
    player.send(v=wire.VERSION, key=player.key)
    assert wire.BROADCAST in player.receive()["can"]
    assert cast(player, key, "before") == 0
    watchers, elsewhere = [one.visit(), other.visit()], other.visit()
    assert all(watch(watcher, key)["admitted"] for watcher in watchers)
    watch(elsewhere, key)
    watch(elsewhere, new_token())
    assert cast(watchers[0], wire.address_of(key), "forged") == 0
    assert [cast(player, key, data) for data in ("1", "ğ😀")] == [2, 2]
    for watcher in watchers:
        assert watcher.drain() == [{"type": "broadcast", "data": data} for data in ("1", "ğ😀")]
    assert elsewhere.drain() == []
    watchers[1].connection.close()
    assert player.receive() == CHANGED
    assert cast(player, key) == 1


def test_a_player_hears_of_one_change_for_each_cast(start):
    one, other = start()
    key, player, watcher = new_token(), one.visit(), other.visit()
    cast(player, key)
    for _ in range(10):
        watch(watcher, new_token())
        watch(watcher, key)
    assert player.drain() == [CHANGED]
    assert cast(player, key) == 1
    watcher.drain()
    watch(watcher, key)
    assert player.drain() == []


def test_the_watcher_beyond_the_limit_is_told_and_gets_the_next_free_place(start):
    one, other = start(watchers=2)
    key, player = new_token(), one.visit()
    first, second, third = one.visit(), other.visit(), other.visit()
    assert all(watch(each, key)["admitted"] for each in (first, second, first))
    assert watch(third, key) == {"type": "watching", "admitted": False, "limit": 2}
    assert (cast(player, key), third.drain()) == (2, [])
    first.connection.close()
    wait_until(lambda: watch(third, key)["admitted"])


@pytest.mark.parametrize(
    "message",
    [{"type": "watch", "topic": "x"}, {"type": "cast", "key": "k" * 16, "data": 1}],
    ids=["watch", "cast"],
)
def test_a_malformed_request_is_hung_up_on(start, message):
    client = start()[0].visit()
    client.send(**message)
    assert client.close_reason() == "malformed"
