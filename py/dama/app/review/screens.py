"""Opens the coach's addresses. Imports wait, so that the puzzles do not load the engine."""

from dama.app.core.context import Context
from dama.app.core.screen import Route, Screen


def open_screen(context: Context, route: Route) -> Screen:
    if route.name == "review":
        from dama.app.review.screen import ReviewScreen

        return ReviewScreen(context, route)

    from dama.app.puzzles.screen import PuzzleListScreen, PuzzleScreen

    return PuzzleListScreen(context) if route.name == "puzzles" else PuzzleScreen(context, route)
