"""The first screen. The page draws it before Python has loaded; we add the ways back in."""

from dama.app.archive.matches import Match, latest_match
from dama.app.core.context import Context
from dama.app.core.screen import Route, Screen
from dama.app.core.text import Json, Text
from dama.app.game.local import LEVEL_NAMES


class HomeScreen(Screen):
    def view(self) -> Json:
        games = _online_game(self.context), _local_game(self.context)
        return {"screen": "home", "resume": [game for game in games if game]}


def open_screen(context: Context, route: Route) -> Screen:
    return HomeScreen(context)


def interrupted_game(context: Context) -> Route | None:
    """The game that was on the screen when the app was last closed, if it was not over."""
    match = _unfinished_match(context)
    return Route("match", match.id) if match and match.on_screen else None


def _unfinished_match(context: Context) -> Match | None:
    match = latest_match(context.store)
    return match if match and match.game.moves and not match.game.outcome() else None


def _local_game(context: Context) -> Json | None:
    if not (match := _unfinished_match(context)):
        return None
    opponent = LEVEL_NAMES[match.level] if match.level else Text("home.two_players")
    return {"fragment": f"match={match.id}", "opponent": opponent}


def _online_game(context: Context) -> Json | None:
    if not context.store.names("seat:"):  # spares most starts a large import
        return None
    from dama.app.game.shelf import latest_unfinished

    if not (fragment := latest_unfinished(context, besides="")):
        return None
    opponent = Text("home.random") if fragment.startswith("random") else Text("online.friend")
    return {"fragment": fragment, "opponent": opponent}
