"""The rating as it is stored: through a reload, in two tabs, and in a backup."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dama.app.rating import history as history_module
from dama.app.rating.history import MOST_GAMES, RatedGame, RatingHistory
from dama.app.rating.store import RatingStore
from dama.level import LEVELS
from dama.rating import LEVEL_RATINGS, Rating
from tests.app.driver import World, open_app
from tests.app.test_backup import back_up, restore


def store(tab):
    return tab.bridge.context.shared(RatingStore)


def rate(tab, game_id, level=4, points=1):
    change = store(tab).record(game_id, level, points)
    tab.handle("tick")  # which carries the write to the page
    return change


def rated(tab):
    return [game.id for game in store(tab).history.games]


def history_of(results, prefix="g"):
    history = RatingHistory()
    for at, (level, points) in enumerate(results):
        game = RatedGame(f"{prefix}{at}", at + 1, level, LEVEL_RATINGS[level], points)
        history = history.with_game(game)
    return history


results = st.lists(st.tuples(st.sampled_from(LEVELS), st.sampled_from([0, 0.5, 1])), max_size=12)


def test_a_game_counts_once_with_its_first_result_and_outlives_a_reload():
    app = open_app()
    change = rate(app, "a")
    assert change.before == Rating().value < change.after
    assert rate(app, "a", points=0) == change
    app.reload()
    assert (rate(app, "a", points=0), rated(app)) == (change, ["a"])


@pytest.mark.parametrize(("other", "expected"), [("b", ["a", "b"]), ("a", ["a"])])
def test_two_tabs_that_end_games_at_once_lose_none_and_count_none_twice(other, expected):
    world = World()
    first = world.open()
    second = first.device.open()
    rate(first, "a")
    rate(second, other, points=0)  # before it has heard of the first
    second.go("lessons")
    world.wait(3)
    assert rated(first) == rated(second) == rated(first.device.open()) == expected
    assert store(second).history.games[0].points == 1


def test_a_backup_carries_the_rating_and_merges_two_devices_in_order():
    world = World()
    old, new = world.open(), world.open()
    for tab, name in (old, "a"), (new, "b"), (old, "c"):
        world.wait(2)
        rate(tab, name)
    text, fresh = back_up(old), world.open()
    assert restore(fresh, text) == "backup.restored"
    assert store(fresh).history == store(old).history
    assert [restore(new, text), restore(new, text)] == ["backup.restored", "backup.nothing_new"]
    new.reload()
    assert rated(new) == ["a", "b", "c"]


@pytest.mark.parametrize(
    "change",
    [
        {"points": 2},
        {"level": 11},
        {"level_rating": 1e300},
        {"at": float("nan")},
        {"id": None},
    ],
)
def test_an_impossible_game_is_damage_on_the_device_and_in_a_backup(change):
    app = open_app()
    rate(app, "a")
    backup = json.loads(back_up(app))
    backup["documents"]["rating"]["games"][0] |= change
    assert restore(open_app(), json.dumps(backup)) == "backup.damaged"
    spoilt = json.dumps(backup["documents"]["rating"])
    app = open_app(storage={"rating": spoilt})
    rate(app, "b")
    assert (rated(app), app.device.storage["damaged:rating"]) == (["b"], spoilt)


def test_a_newer_release_keeps_its_rating():
    newer = '{"version":2}'
    app = open_app(storage={"rating": newer})
    assert rate(app, "a").gain > 0
    app.rest()
    assert app.device.storage["rating"] == newer


def test_new_ratings_for_the_levels_do_not_rewrite_the_past(monkeypatch):
    app = open_app()
    change = rate(app, "a")
    monkeypatch.setitem(LEVEL_RATINGS, 4, 3000)
    app.reload()
    assert store(app).history.change("a") == change


@given(results, results)
def test_merging_keeps_every_game_once(ours, theirs):
    one, other = history_of(ours), history_of(theirs, "h")
    merged = one.merged(other)
    assert set(merged.games) == {*one.games, *other.games}
    assert merged.merged(one) == merged.merged(other) == merged
    assert RatingHistory.read(json.loads(json.dumps(merged.to_json()))) == merged


@given(results)
def test_dropping_old_games_changes_neither_the_rating_nor_a_later_restore(results):
    whole = history_of(results)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history_module, "MOST_GAMES", 3)
        short, earlier = history_of(results), history_of(results[:5])
        assert short.merged(earlier) == earlier.merged(short) == short
    assert (short.rating, short.played) == (whole.rating, len(results))
    assert short.games == whole.games[-3:]


@pytest.mark.parametrize(("level", "points"), [(1, 0), (10, 1)])
def test_the_longest_streak_leaves_a_history_that_can_be_read(level, points):
    history = history_of([(level, points)] * (MOST_GAMES + 20))
    assert RatingHistory.read(history.to_json()).my_level == level
