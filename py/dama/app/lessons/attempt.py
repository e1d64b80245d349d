"""The task in hand: the board, whose turn it is, and the reason for whatever went wrong."""

from enum import StrEnum

from dama.app.board.controller import BoardController
from dama.app.board.move_input import MoveInput
from dama.app.core.context import Context
from dama.app.core.text import Text
from dama.app.lessons.course import Task
from dama.app.lessons.goals import Judgement, white_again
from dama.app.lessons.refusals import explain
from dama.rules.move import Move
from dama.rules.position import Position


class Phase(StrEnum):
    PLAYING = "playing"
    REPLYING = "replying"  # Black is about to move
    WRONG = "wrong"
    SOLVED = "solved"


class TaskAttempt:
    def __init__(self, context: Context, task: Task) -> None:
        self.table = BoardController(context, Position.from_fen(task.fen))
        self.start(task)

    def start(self, task: Task) -> None:
        self.task = task
        self.table.show(Position.from_fen(task.fen))
        self.phase = Phase.PLAYING
        #: Why the latest tap or move was wrong.
        self.reason: Text | None = None
        self.hint: Move | None = None
        self._made = 0
        self._verdict = Judgement()

    def tap(self, square: int | None) -> None:
        if self.phase is not Phase.PLAYING:
            return
        route = self.table.entry.route
        if move := self.table.tap(square):
            self._play(move)
        else:
            self.reason = None if square is None else self._why_refused(route, square)

    def reply(self) -> None:
        """Make Black's move, if one is due."""
        if self.phase is Phase.REPLYING and self._verdict.reply:
            self.table.play(self._verdict.reply)
            self._settle()

    def ask_for_hint(self) -> None:
        if self.phase is Phase.PLAYING:
            self.hint = self.task.goal.hint(self.table.position, self._made)

    def _play(self, move: Move) -> None:
        self._verdict = self.task.goal.judge(self.table.position, move, self._made)
        self._made += 1
        self.reason = self.hint = None
        self.table.play(move)
        if self._verdict.reply:
            self.phase = Phase.REPLYING
        else:
            self._settle()

    def _settle(self) -> None:
        self.reason = self._verdict.mistake
        if self.reason:
            self.phase = Phase.WRONG
        elif self._verdict.solved:
            self.phase = Phase.SOLVED
        else:
            self.phase = Phase.PLAYING
            self.table.entry = MoveInput(white_again(self.table.position))

    def _why_refused(self, route: tuple[int, ...], square: int) -> Text | None:
        entry, position = self.table.entry, self.table.position
        accepted = entry.route[: len(route) + 1] == (*route, square)
        at_home = square in route[:1] + route[-1:]
        own = position.white >> square & 1
        if accepted or at_home or (own and not entry.at_fork):
            return entry.refusal
        if not route:
            return Text("lessons.refused.pick_first")
        return explain(position, route, square) or entry.refusal or Text("board.must_capture")
