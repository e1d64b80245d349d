"""Addresses of the screens that show a position or a game."""

from dama.app.core.screen import Route
from dama.errors import LinkError
from dama.level import Level
from dama.notation.link import MAX_LINK_LENGTH, encode_game
from dama.rules.game import Game
from dama.rules.outcome import Rules
from dama.rules.pieces import Color


def position_link(name: str, fen: str, rules: Rules) -> str:
    return f"{name}={fen}" + ("" if rules is Rules.STANDARD else f"&rules={rules}")


def play_links(fen: str, rules: Rules) -> dict[str, str]:
    return {level: f"play={level}&fen={fen}&rules={rules}" for level in Level}


def game_link(name: str, game: Game, side: Color) -> str | None:
    """None for a game that is too long for a link."""
    code = encode_game(game)
    return f"{name}={code}&side={side}" if len(code) <= MAX_LINK_LENGTH else None


def rules_of(route: Route) -> Rules:
    named = route.params.get("rules", Rules.STANDARD)
    if named not in tuple(Rules):
        raise LinkError("the link is damaged or incomplete", "error.link.damaged")
    return Rules(named)


def side_of(name: str | None) -> Color:
    return Color.BLACK if name == Color.BLACK else Color.WHITE
