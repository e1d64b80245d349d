from dama.app.rating.history import MOST_GAMES
from dama.app.rating.screen import LISTED_GAMES
from dama.app.rating.store import RatingStore
from dama.rating import LEVEL_RATINGS
from tests.app.driver import open_app


def rate(app, *games):
    """Each game is a level and the player's points. Returns what each did to the rating."""
    store = app.bridge.context.shared(RatingStore)
    changes = [store.record(f"game {store.history.played}", *game) for game in games]
    app.tick()
    return changes


def test_a_newcomer_sees_the_scale_and_each_rung_starts_a_game_at_its_level():
    app = open_app("rating")
    view = app.view
    assert (view["played"], view["games"], view["provisional"]) == (0, [], True)
    assert {rung["level"]: rung["rating"] for rung in view["ladder"]} == LEVEL_RATINGS
    for rung in view["ladder"]:
        app.go(rung["address"])
        assert app.view["top"]["name"]["args"]["level"] == rung["name"]


def test_games_in_another_tab_are_listed_newest_first_as_their_ends_showed_them():
    app = open_app("rating")
    changes = rate(app.device.open("lessons"), (1, 1), (7, 0), (5, 0.5))
    for _ in range(2):
        games = app.view["games"][::-1]
        assert [game["verdict"] for game in games] == ["won", "lost", "drawn"]
        assert games[1]["opponent"] == {"key": "level.numbered", "args": {"level": 7}}
        assert [(g["rating"], g["gain"]) for g in games] == [(c.after, c.gain) for c in changes]
        assert app.view["curve"] == [changes[0].before, *(change.after for change in changes)]
        assert app.view["rating"] == changes[-1].after
        app.reload()


def test_a_long_history_is_counted_whole_and_listed_in_part():
    app = open_app("lessons")
    rate(app, *[(6, 1), (6, 0)] * (MOST_GAMES // 2 + 1))
    app.go("rating")
    view = app.view
    assert (view["played"], len(view["games"])) == (MOST_GAMES + 2, LISTED_GAMES)
    assert (view["myLevel"], view["provisional"]) == (6, False)
    assert abs(view["rating"] - LEVEL_RATINGS[6]) < view["margin"] < 200
