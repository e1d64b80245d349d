"""Today's puzzle, as Home shows it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TypedDict

from dama.app.board.panel import SIDE_NAMES
from dama.app.board.view import symbols
from dama.app.core.context import Context
from dama.app.core.text import Text
from dama.app.puzzles.daily import daily_puzzle, day_of
from dama.app.puzzles.progress import PuzzleProgress
from dama.app.puzzles.puzzle import Puzzle, read_puzzles
from dama.rules.pieces import Color
from dama.rules.position import Position


class DailyView(TypedDict):
    pieces: str
    flipped: bool
    task: Text
    solved: bool
    streak: int


class DailyPuzzle:
    """Shared, so that the file of puzzles is fetched once and not on every return Home."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._puzzles: Mapping[str, Puzzle] = {}

    async def fetch(self) -> None:
        """Without the file the card has no position, and the puzzle's own screen says why."""
        with suppress(ValueError):  # which a failed request is too
            self._puzzles = self._puzzles or read_puzzles(await self._context.ask.fetch_puzzles())

    def view(self) -> DailyView | None:
        if not self._puzzles:
            return None
        puzzle = daily_puzzle(self._puzzles.values(), self._context.wall)
        position = Position.from_fen(puzzle.fen)
        streak = PuzzleProgress.load(self._context.documents).streak
        today = day_of(self._context.wall)
        return {
            "pieces": symbols(position.pieces()),
            "flipped": position.turn is Color.BLACK,
            "task": Text("puzzle.task", side=SIDE_NAMES[position.turn]),
            "solved": streak.has(today),
            "streak": streak.length_on(today),
        }
