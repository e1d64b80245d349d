"""The addresses of a match on this device.

- `#play=LEVEL`, `#play=mine` and `#play=two` start one, and take `&fen=` and `&rules=`.
- `#match=ID` goes on with one.
- `#resume=KEY` goes on with an unfinished game of the archive, whose match has moved on.
"""

from dama.app.archive.archive import Archive
from dama.app.archive.matches import COMPUTERS, ID_LENGTH, LOCAL, Matches, Opponent, SavedMatch
from dama.app.core.context import Context
from dama.app.core.routes import Route
from dama.app.core.screen import Screen
from dama.app.game.computer import ComputerSession
from dama.app.game.device import STATE, DeviceSession
from dama.app.game.screen import GameScreen
from dama.app.rating.store import RatingStore
from dama.errors import LinkError
from dama.level import level_number
from dama.rules.game import Game
from dama.rules.pieces import Color
from dama.rules.position import Position


async def open_screen(context: Context, route: Route) -> Screen:
    if route.name == "play":
        match = _start(context, route)
    elif route.name == "resume":
        match = await _resume(context, route.value)
    else:
        match = Matches(context).load(LOCAL + route.value, STATE)
    if not match:
        raise LinkError("that game is not on this device", "error.link.no_match")
    kind = DeviceSession if match.opponent is Opponent.DEVICE else ComputerSession
    return GameScreen(context, kind(context, match))


def _start(context: Context, route: Route) -> SavedMatch | None:
    start = Position.from_fen(route.params["fen"]) if "fen" in route.params else None
    game = Game(start, route.rules(context.settings.rules))
    return _new_match(context, _opponent(context, route.value), game.position.turn, game, None)


def _opponent(context: Context, name: str) -> Opponent:
    if name == "two":
        return Opponent.DEVICE
    if name == "mine":
        return COMPUTERS[context.shared(RatingStore).history.my_level]
    try:
        return COMPUTERS[level_number(name)]
    except ValueError as error:
        raise LinkError("there is no such level", "error.link.damaged") from error


async def _resume(context: Context, key: str) -> SavedMatch | None:
    from dama.notation.pdn.reader import read_stored  # not needed to start a game

    entry, matches = await context.shared(Archive).read(key), Matches(context)
    for name, summary in matches.summaries().items():
        if summary["game_id"] == key and name.startswith(LOCAL):
            return matches.load(name, STATE)
    if not (version := entry.resumable):
        return None
    game, side = read_stored(version.pdn).game(), Color(version.side or Color.WHITE)
    return _new_match(context, Opponent(version.opponent), side, game, key)


def _new_match(
    context: Context, opponent: Opponent, side: Color, game: Game, game_id: str | None
) -> SavedMatch:
    match_id, game_id = context.new_id(), game_id or context.new_id(ID_LENGTH)
    match = SavedMatch(LOCAL + match_id, Route.to("match", match_id), opponent, side, game, game_id)
    match.state = {"setting": context.settings.rules.value}
    Matches(context).save(match)
    return match
