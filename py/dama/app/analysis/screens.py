"""Which study screen an address opens."""

from dama.app.analysis.drafts import Draft
from dama.app.analysis.editor import EditorScreen
from dama.app.analysis.kept import KeptGameScreen
from dama.app.analysis.links import rules_of, side_of
from dama.app.analysis.screen import AnalysisScreen
from dama.app.analysis.tree import Tree
from dama.app.archive.screen import ArchiveScreen
from dama.app.core.context import Context
from dama.app.core.screen import Route, Screen
from dama.app.core.text import Text
from dama.notation.link import decode_game
from dama.notation.pdn import Record
from dama.rules.game import Game
from dama.rules.position import Position


def open_screen(context: Context, route: Route) -> Screen:
    match route.name:
        case "archive" if route.value:
            return KeptGameScreen(context, route.value, review="review" in route.params)
        case "archive" | "import":
            return ArchiveScreen(context, importing=route.name == "import")
        case "editor" if route.value:
            return EditorScreen(context, route.value, rules_of(route))
        case "editor":
            return EditorScreen(context, Position.initial().fen(), context.settings.rules)
        case _:
            return AnalysisScreen(
                context, _kept_draft(context, route) or _new_draft(context, route)
            )


def _kept_draft(context: Context, route: Route) -> Draft | None:
    """On another device there is none, and the rest of the address gives the line on the board."""
    name = route.params.get("draft")
    draft = Draft.load(context, name) if name else None
    if name and not draft and route.name == "analysis":
        context.notify(Text("analysis.draft_gone"))
    return draft


def _new_draft(context: Context, route: Route) -> Draft:
    match route.name:
        case "game":
            game = decode_game(route.value)
        case "fen":
            game = Game(Position.from_fen(route.value), rules_of(route))
        case _:
            game = Game(rules=context.settings.rules)
    ply = route.params.get("ply", "")
    shown = int(ply) if ply.isdecimal() and len(ply) < 6 else len(game.moves)
    tree = Tree(Record.from_game(game), [0] * min(shown, len(game.moves)))
    return Draft(tree, side_of(route.params.get("side")))
