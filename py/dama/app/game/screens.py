"""The addresses that start or resume a game on this device.

`#play=LEVEL` and `#play=two` start a match, and take `&fen=` and `&rules=`.
`#match=ID` resumes one.
"""

from dama.app.archive.matches import Match, forget_old_matches
from dama.app.core.context import Context
from dama.app.core.screen import Route, Screen
from dama.app.game.local import LocalScreen
from dama.errors import LinkError
from dama.level import Level
from dama.rules.game import Game
from dama.rules.outcome import Rules
from dama.rules.position import Position

TWO_PLAYERS = "two"


def open_screen(context: Context, route: Route) -> Screen:
    if route.name == "play":
        forget_old_matches(context.store)
        return LocalScreen(context, _new_match(context, route))
    if match := Match.load(context.store, route.value):
        return LocalScreen(context, match)
    raise LinkError("that game is not on this device", "error.link.no_match")


def _new_match(context: Context, route: Route) -> Match:
    start = Position.from_fen(route.params["fen"]) if "fen" in route.params else None
    try:
        level = None if route.value == TWO_PLAYERS else Level(route.value)
        rules = Rules(route.params.get("rules", context.settings.rules))
    except ValueError as error:
        raise LinkError(str(error), "error.link.damaged") from error
    game = Game(start, rules)
    return Match(context.new_id(), level, game, side=game.position.turn)
