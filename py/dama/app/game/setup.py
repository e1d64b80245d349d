"""A new game (`#new`)."""

from dama.app.archive.cards import OPPONENT_NAMES
from dama.app.archive.matches import COMPUTERS
from dama.app.core.context import Context
from dama.app.core.controls import Control
from dama.app.core.routes import Route
from dama.app.core.screen import Notice, NoticeScreen, Screen
from dama.app.core.text import Text


async def open_screen(context: Context, route: Route) -> Screen:
    levels = (
        Control(OPPONENT_NAMES[each], Route.to("play", str(n))) for n, each in COMPUTERS.items()
    )
    return NoticeScreen(context, Notice(Text("play.new"), Text("home.computer"), *levels))
