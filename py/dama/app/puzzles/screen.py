"""The list of puzzles (`#puzzles`), and the board on which one is solved.

`#puzzle=ID` opens one puzzle, `#puzzle=daily` today's, and `#puzzle` the one that suits the player.
`&from=` keeps the choice to one collection: a grade's number, a theme, or `missed`.
"""

from functools import partial

from dama.app.board.panel import moves_view
from dama.app.core.context import Context
from dama.app.core.screen import Route, Screen
from dama.app.core.text import Json, Text
from dama.app.puzzles.attempt import PuzzleAttempt
from dama.app.puzzles.progress import PuzzleProgress, daily_puzzle
from dama.app.puzzles.puzzle import GRADES, Puzzle, Theme, read_puzzles
from dama.notation.link import encode_game

MISSED = "missed"


class _ScreenWithPuzzles(Screen):
    """Has the page fetch the puzzles, and shows a stand-in until they are here."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.puzzles: dict[str, Puzzle] = {}
        self.problem: Text | None = None
        self.record = PuzzleProgress.load(context.store)
        context.effect("puzzles.load")

    def on_puzzles(self, text: str) -> None:
        """The file has arrived. Its text is empty if it could not be fetched."""
        try:
            self.puzzles = read_puzzles(text)
        except ValueError:
            self.puzzles = {}
        self.problem = None if self.puzzles else Text("puzzle.unavailable")

    def on_stored(self, name: str) -> None:
        self.record = PuzzleProgress.load(self.context.store)

    def stand_in(self) -> Json:
        if self.problem:
            return {"screen": "problem", "cause": self.problem}
        return {"screen": "puzzles", "loading": True}

    def collection(self, name: str) -> list[Puzzle]:
        puzzles = self.puzzles.values()
        if name == MISSED:
            return [puzzle for puzzle in puzzles if puzzle.id in self.record.missed]
        return [puzzle for puzzle in puzzles if name == str(puzzle.grade) or name in puzzle.themes]

    def daily(self) -> Puzzle:
        return daily_puzzle(self.puzzles.values(), self.context.wall)


class PuzzleListScreen(_ScreenWithPuzzles):
    def view(self) -> Json:
        if not self.puzzles:
            return self.stand_in()
        return {
            "screen": "puzzles",
            "grade": self.record.grade,
            "solved": len(self.record.solved & self.puzzles.keys()),
            "total": len(self.puzzles),
            "missed": len(self.collection(MISSED)),
            "dailySolved": self.daily().id in self.record.solved,
            "grades": [self._progress(str(grade)) for grade in GRADES],
            "themes": [self._progress(theme) for theme in Theme],
        }

    def _progress(self, name: str) -> Json:
        ids = {puzzle.id for puzzle in self.collection(name)}
        return {"name": name, "solved": len(ids & self.record.solved), "total": len(ids)}


class PuzzleScreen(_ScreenWithPuzzles):
    def __init__(self, context: Context, route: Route) -> None:
        super().__init__(context)
        self._asked_for = route.value
        self._source = route.params.get("from", "")
        self._attempt: PuzzleAttempt | None = None
        self._is_daily = self._has_returned = False

    def on_puzzles(self, text: str) -> None:
        if self.puzzles:  # a late answer to a screen that was left
            return
        super().on_puzzles(text)
        if self.problem:
            return
        if not self._asked_for:
            self._begin(self._choose(leaving=None))
        elif self._asked_for == "daily":
            self._begin(self.daily())
        elif self._asked_for in self.puzzles:
            self._begin(self.puzzles[self._asked_for])
        else:
            self.problem = Text("puzzle.unknown")

    def on_tap(self, square: int | None) -> None:
        if self._attempt:
            self._attempt.tap(square)

    def on_playback(self) -> None:
        if self._attempt:
            self._attempt.playback.advance()

    def on_take_back(self) -> None:
        if self._attempt:
            self._attempt.take_back()

    def on_hint(self) -> None:
        if self._attempt:
            self._attempt.hint()

    def on_give_up(self) -> None:
        if self._attempt:
            self._attempt.give_up()

    def on_go_to(self, ply: int) -> None:
        if self._attempt and self._attempt.is_over:
            self._attempt.playback.go_to(ply)

    def on_next(self) -> None:
        if self._attempt and self._attempt.is_over:
            self._begin(self._choose(leaving=self._attempt.puzzle))

    def view(self) -> Json:
        if not (attempt := self._attempt):
            return self.stand_in()
        return {
            "screen": "puzzle",
            "id": attempt.puzzle.id,
            "grade": attempt.puzzle.grade,
            "solver": attempt.solution.start.turn,
            "isDaily": self._is_daily,
            "hasReturned": self._has_returned,
            "board": attempt.board(),
            "remark": attempt.remark(),
            "canHint": attempt.is_solvers_turn,
            "ending": self._ending(attempt) if attempt.is_over else None,
        }

    def _ending(self, attempt: PuzzleAttempt) -> Json:
        return {
            "themes": attempt.puzzle.themes,
            "moves": moves_view(attempt.solution, self.context.settings),
            "ply": attempt.playback.ply,
            "game": encode_game(attempt.solution),
        }

    def _choose(self, leaving: Puzzle | None) -> Puzzle:
        """From the collection asked for, or from all the puzzles once it has nothing else."""
        pool = [puzzle for puzzle in self.collection(self._source) if puzzle != leaving]
        if not pool:
            pool = [puzzle for puzzle in self.puzzles.values() if puzzle != leaving]
            self._source = ""
        return self.record.choose(pool, self.context.rng)

    def _begin(self, puzzle: Puzzle) -> None:
        self._attempt = PuzzleAttempt(self.context, puzzle, partial(self._note, puzzle))
        self._is_daily = puzzle == self.daily()
        self._has_returned = puzzle.id in self.record.missed
        source = f"&from={self._source}" if self.collection(self._source) else ""
        self.context.rename(f"puzzle={puzzle.id}{source}")

    def _note(self, puzzle: Puzzle, solved: bool) -> None:
        (self.record.note_solved if solved else self.record.note_missed)(puzzle)
        self.record.save(self.context.store)
