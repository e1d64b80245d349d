"""The first screen. The page draws it before Python has loaded; we add the ways back in."""

from itertools import islice
from typing import Literal, TypedDict

from dama.app.archive.cards import CardView, card, is_under_way
from dama.app.archive.matches import PREFIXES, Matches, MatchStage
from dama.app.core.context import Context
from dama.app.core.routes import Route
from dama.app.core.screen import Screen

CARDS = 3


class HomeView(TypedDict):
    screen: Literal["home"]
    resume: list[CardView]


class HomeScreen(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._cards = _cards(context)

    def on_stored(self, name: str) -> None:
        if name.startswith(PREFIXES):
            self._cards = _cards(self.context)

    def view(self) -> HomeView:
        return {"screen": "home", "resume": self._cards}


async def open_screen(context: Context, route: Route) -> Screen:
    return HomeScreen(context)


def interrupted_game(context: Context) -> Route | None:
    """The game that was on the screen when the app was last closed, if it was not over."""
    matches = Matches(context)
    matches.summaries()  # which brings a release's matches up to date, and with them `on_screen`
    match = matches.load(matches.on_screen or "")
    return match.route if match and match.stage is MatchStage.PLAYING else None


def _cards(context: Context) -> list[CardView]:
    """The latest games that are under way, and then the latest matches that are between games."""
    matches = Matches(context)
    summaries = matches.summaries()
    names = [name for name, each in summaries.items() if is_under_way(each, context.wall)]
    names += (name for name, each in summaries.items() if each["stage"] == MatchStage.BETWEEN_GAMES)
    latest = filter(None, map(matches.load, dict.fromkeys(names)))
    return [card(match) for match in islice(latest, CARDS)]
