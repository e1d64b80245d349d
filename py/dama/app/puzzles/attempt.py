"""One try at a puzzle, and what is said about it."""

from collections.abc import Callable

from dama.app.board.attempt import LineAttempt
from dama.app.board.panel import SIDE_NAMES, RemarkView, remark
from dama.app.core.context import Context
from dama.app.core.text import Text
from dama.app.puzzles.puzzle import Puzzle
from dama.rules.move import Move


class PuzzleAttempt(LineAttempt):
    def __init__(
        self, context: Context, puzzle: Puzzle, judged: Callable[[bool], None], was_solved: bool
    ) -> None:
        super().__init__(context, puzzle.solution(), len(puzzle.line), judged)
        self.puzzle = puzzle
        self._may_return = not (was_solved or puzzle.retired)

    def _first_remark(self) -> RemarkView:
        task = Text("puzzle.task", side=SIDE_NAMES[self.solution.start.turn])
        return remark("plain", task, Text("puzzle.retired") if self.puzzle.retired else None)

    def _fault_of(self, move: Move) -> Text:
        return Text("puzzle.wrong")

    def _last_remark(self) -> RemarkView:
        returns = Text("puzzle.will_return") if self._may_return and not self.is_clean else None
        if self.gave_up:
            return remark("plain", Text("puzzle.shown"), *self._payoff(), returns)
        return remark("good", Text("puzzle.solved"), *self._payoff(), returns)
