"""The list of puzzles (`#puzzles`), and the board on which one is solved.

`#puzzle=ID` opens one puzzle, `#puzzle=daily` today's, and `#puzzle` the one that suits the player.
`&from=` keeps the choice to one collection: a grade's number, a theme, or `missed`.
"""

from collections.abc import Iterable, Mapping
from functools import partial
from random import Random
from typing import Literal, TypedDict

from dama.app.board.panel import MovesView, RemarkView, moves_view
from dama.app.board.view import BoardView, SmallBoard, small_board
from dama.app.core.context import Context
from dama.app.core.routes import Route
from dama.app.core.screen import Screen
from dama.app.puzzles.attempt import PuzzleAttempt
from dama.app.puzzles.daily import daily_puzzle, day_of
from dama.app.puzzles.progress import PuzzleProgress
from dama.app.puzzles.puzzle import GRADES, Puzzle, Theme, read_puzzles
from dama.errors import DamaError, LinkError
from dama.rules.pieces import Color

MISSED = "missed"


class CollectionView(TypedDict):
    """The address opens the puzzle in the picture, and then goes on through the collection."""

    name: str
    address: str
    board: SmallBoard
    solved: int
    total: int


class PuzzleListView(TypedDict):
    screen: Literal["puzzles"]
    rating: int
    solved: int
    total: int
    missed: int
    daily: SmallBoard
    dailySolved: bool
    streak: int
    bestStreak: int
    grades: list[CollectionView]
    themes: list[CollectionView]


class SolutionView(TypedDict):
    """What would give the idea away, and so waits for the end."""

    rating: int
    themes: tuple[Theme, ...]
    moves: MovesView
    ply: int
    analysis: str


class PuzzleView(TypedDict):
    """`rating` is the player's, and `gain` what this puzzle has done to it."""

    screen: Literal["puzzle"]
    id: str
    link: str
    rating: int
    gain: int | None
    streak: int
    solver: Color
    isDaily: bool
    hasReturned: bool
    board: BoardView
    remark: RemarkView
    canHint: bool
    ending: SolutionView | None


async def open_screen(context: Context, route: Route) -> Screen:
    try:
        puzzles = read_puzzles(await context.ask.fetch_puzzles())
    except ValueError:  # which a failed request is too
        puzzles = {}
    if not puzzles:
        raise DamaError("the puzzles did not arrive", "puzzle.unavailable")
    if route.name == "puzzles":
        return PuzzleListScreen(context, puzzles)
    return PuzzleScreen(context, puzzles, route)


class _ScreenWithPuzzles(Screen):
    def __init__(self, context: Context, puzzles: Mapping[str, Puzzle]) -> None:
        super().__init__(context)
        self.puzzles = {name: puzzle for name, puzzle in puzzles.items() if not puzzle.retired}
        self.progress = PuzzleProgress.load(context.documents)

    def on_stored(self, name: str) -> None:
        self.progress = PuzzleProgress.load(self.context.documents)

    def collection(self, name: str) -> list[Puzzle]:
        puzzles = self.puzzles.values()
        if name == MISSED:
            return [puzzle for puzzle in puzzles if puzzle.id in self.progress.missed]
        return [puzzle for puzzle in puzzles if name == str(puzzle.grade) or name in puzzle.themes]

    def daily(self) -> Puzzle:
        return daily_puzzle(self.puzzles.values(), self.context.wall)


class PuzzleListScreen(_ScreenWithPuzzles):
    def view(self) -> PuzzleListView:
        progress, daily, today = self.progress, self.daily(), day_of(self.context.wall)
        return {
            "screen": "puzzles",
            "rating": round(progress.rating.value),
            "solved": len(progress.solved & self.puzzles.keys()),
            "total": len(self.puzzles),
            "missed": len(self.collection(MISSED)),
            "daily": small_board(daily.fen),
            "dailySolved": progress.streak.has(today),
            "streak": progress.streak.length_on(today),
            "bestStreak": progress.streak.best,
            "grades": self._summaries(map(str, GRADES), daily),
            "themes": self._summaries(Theme, daily),
        }

    def _summaries(self, names: Iterable[str], daily: Puzzle) -> list[CollectionView]:
        """No picture is the daily puzzle, whose theme that would tell, or is shown twice."""
        summaries: list[CollectionView] = []
        shown, progress = {daily.id}, self.progress
        for name in names:
            if puzzles := self.collection(name):
                others = [puzzle for puzzle in puzzles if puzzle.id not in shown]
                first = progress.choose(others or puzzles, Random(progress.attempts))
                shown.add(first.id)
                summaries.append(
                    {
                        "name": name,
                        "address": str(Route.to("puzzle", first.id, **{"from": name})),
                        "board": small_board(first.fen),
                        "solved": sum(puzzle.id in progress.solved for puzzle in puzzles),
                        "total": len(puzzles),
                    }
                )
        return summaries


class PuzzleScreen(_ScreenWithPuzzles):
    def __init__(self, context: Context, puzzles: Mapping[str, Puzzle], route: Route) -> None:
        super().__init__(context, puzzles)
        self._source = route.params.get("from", "")
        if not route.value:
            self._begin(self._choose(leaving=None))
        elif route.value == "daily":
            self._begin(self.daily())
        elif route.value in puzzles:
            self._begin(puzzles[route.value])
        else:
            raise LinkError("there is no such puzzle", "puzzle.unknown")

    def on_tap(self, square: int | None) -> None:
        attempt, was_over = self._attempt, self._attempt.is_over
        attempt.tap(square)
        if attempt.is_over and not was_over and self._day is not None:
            self.progress.streak = self.progress.streak.with_day(self._day)
            self.progress.save(self.context.documents)

    def on_hint(self) -> None:
        self._attempt.hint()

    def on_give_up(self) -> None:
        self._attempt.give_up()

    def on_go_to(self, ply: int) -> None:
        if self._attempt.is_over:
            self._attempt.playback.go_to(ply)

    def on_next(self) -> None:
        if self._attempt.is_over:
            self._attempt.playback.go_to(0)  # the solution may still be playing
            self._begin(self._choose(leaving=self._attempt.puzzle))

    def view(self) -> PuzzleView:
        attempt = self._attempt
        return {
            "screen": "puzzle",
            "id": attempt.puzzle.id,
            "link": str(Route.to("puzzle", attempt.puzzle.id)),
            "rating": round(self.progress.rating.value),
            "gain": self._gain,
            "streak": 0 if self._day is None else self.progress.streak.length_on(self._day),
            "solver": attempt.solution.start.turn,
            "isDaily": self._day is not None,
            "hasReturned": self._has_returned,
            "board": attempt.board_view(),
            "remark": attempt.remark(),
            "canHint": attempt.is_solvers_turn,
            "ending": self._solution() if attempt.is_over else None,
        }

    def _solution(self) -> SolutionView:
        game = self._attempt.solution
        return {
            "rating": self._attempt.puzzle.rating,
            "themes": self._attempt.puzzle.themes,
            "moves": moves_view(game, self.context.settings),
            "ply": self._attempt.playback.ply,
            "analysis": str(self._attempt.analysis),
        }

    def _choose(self, leaving: Puzzle | None) -> Puzzle:
        """From the collection asked for, or from all the puzzles once it has nothing else."""
        pool = [puzzle for puzzle in self.collection(self._source) if puzzle != leaving]
        if not pool:
            pool = [puzzle for puzzle in self.puzzles.values() if puzzle != leaving]
            self._source = ""
        return self.progress.choose(pool, self.context.rng)

    def _begin(self, puzzle: Puzzle) -> None:
        context, was_solved = self.context, puzzle.id in self.progress.solved
        context.new_scene()
        self._attempt = PuzzleAttempt(context, puzzle, partial(self._note, puzzle), was_solved)
        #: The day whose puzzle this is. It still counts if it is solved after midnight.
        self._day = day_of(context.wall) if puzzle == self.daily() else None
        self._gain: int | None = None
        self._has_returned = puzzle.id in self.progress.missed
        source = self._source if self.collection(self._source) else None
        context.rename(Route.to("puzzle", puzzle.id, **{"from": source}))

    def _note(self, puzzle: Puzzle, solved: bool) -> None:
        if puzzle.retired:
            return
        progress = self.progress
        is_rated, before = progress.is_new(puzzle), round(progress.rating.value)
        progress.note(puzzle, solved=solved)
        progress.save(self.context.documents)
        self._gain = round(progress.rating.value) - before if is_rated else None
