"""The list of My mistakes (`#mistakes`), and one as an exercise (`#mistake=ID`)."""

from collections.abc import Callable
from math import ceil
from typing import Literal, TypedDict

from dama.app.board.attempt import LineAttempt
from dama.app.board.exercise import ExerciseView, exercise_view
from dama.app.board.panel import SIDE_NAMES, RemarkView, remark
from dama.app.board.view import SmallBoard, small_board
from dama.app.core.context import Context
from dama.app.core.controls import Control
from dama.app.core.documents import DamageError
from dama.app.core.routes import Route
from dama.app.core.screen import Screen
from dama.app.core.text import Text
from dama.app.mistakes.notebook import DAY, LEARNT, Exercise, Notebook
from dama.errors import DamaError, LinkError
from dama.rules.move import Move
from dama.rules.pieces import Color

LISTED = 30
LIST = Route.to("mistakes")


class ExerciseItem(TypedDict):
    address: str
    board: SmallBoard
    task: Text
    when: Text


class MistakesView(TypedDict):
    """`listed` are the soonest due of the `waiting` ones, which are those not yet learnt."""

    screen: Literal["mistakes"]
    due: int
    waiting: int
    learnt: int
    listed: list[ExerciseItem]


async def open_screen(context: Context, route: Route) -> Screen:
    if route.name == "mistakes":
        return MistakeList(context)
    if not (exercise := Notebook.load(context.documents).exercises.get(route.value)):
        raise LinkError("there is no such exercise on this device", "mistakes.unknown")
    try:
        return MistakeScreen(context, exercise)
    except DamaError as error:  # its moves are first read here
        _remove(context, exercise)
        raise DamageError from error


class MistakeList(Screen):
    def view(self) -> MistakesView:
        notebook, wall = Notebook.load(self.context.documents), self.context.wall
        waiting = sorted(notebook.open_exercises(), key=lambda each: not each.is_due(wall))
        return {
            "screen": "mistakes",
            "due": len(notebook.due(wall)),
            "waiting": len(waiting),
            "learnt": len(notebook.exercises) - len(waiting),
            "listed": [_item(exercise, wall) for exercise in waiting[:LISTED]],
        }


class MistakeAttempt(LineAttempt):
    def __init__(
        self, context: Context, exercise: Exercise, judged: Callable[[bool], None]
    ) -> None:
        super().__init__(context, exercise.solution(), 1, judged)
        self.exercise = exercise
        self._played = self.solution.start.legal(exercise.played)

    def _first_remark(self) -> RemarkView:
        return remark("plain", Text("mistakes.task"), Text("mistakes.went_wrong"))

    def _fault_of(self, move: Move) -> Text:
        start = self.solution.start
        is_the_same = start.after(move) == start.after(self._played)
        return Text("mistakes.same_again") if is_the_same else Text("review.tried_badly")

    def _last_remark(self) -> RemarkView:
        write = self._context.settings.write
        best = Text("mistakes.best", move=write(self.solution.moves[0]))
        played = Text("mistakes.played", move=write(self._played))
        when = _when(self.exercise, self._context.wall)
        return remark("plain" if self.gave_up else "good", best, played, when)


class MistakeScreen(Screen):
    def __init__(self, context: Context, exercise: Exercise) -> None:
        super().__init__(context)
        self._attempt = MistakeAttempt(context, exercise, self._note)
        self._due = Notebook.load(context.documents).due(context.wall)

    def on_tap(self, square: int | None) -> None:
        self._attempt.tap(square)

    def view(self) -> ExerciseView:
        attempt, title = self._attempt, Text("mistakes.title")
        heading = (
            Text("mistakes.due", count=len(self._due)) if self._due else Text("mistakes.none_due")
        )
        return exercise_view(
            title, heading, attempt.board_view(), attempt.remark(), self.controls()
        )

    def controls(self) -> list[Control]:
        attempt = self._attempt
        always = [
            Control(Text("mistakes.all"), LIST, "target"),
            Control.confirmed(
                Text("mistakes.remove"), Text("mistakes.remove_question"), self._remove, "trash"
            ),
        ]
        if attempt.is_over:
            onward = Control(Text("puzzle.next"), self._go_on, "play", primary=True)
            return [*always, Control(Text("home.analysis"), attempt.analysis, "search"), onward]
        return [*always, *attempt.help_controls()]

    def _note(self, solved: bool) -> None:
        notebook, wall = Notebook.load(self.context.documents), self.context.wall
        if exercise := notebook.exercises.get(self._attempt.exercise.id):
            self._attempt.exercise = exercise.after_try(wall, solved=solved)
            notebook.exercises[exercise.id] = self._attempt.exercise
            notebook.save(self.context.documents)
        self._due = notebook.due(wall)

    def _remove(self) -> None:
        _remove(self.context, self._attempt.exercise)
        self._go_on()

    def _go_on(self) -> None:
        due = Notebook.load(self.context.documents).due(self.context.wall)
        self.context.go(Route.to("mistake", due[0].id) if due else LIST, replace=True)


def _remove(context: Context, exercise: Exercise) -> None:
    notebook = Notebook.load(context.documents)
    notebook.exercises.pop(exercise.id, None)
    notebook.save(context.documents)


def _item(exercise: Exercise, wall: float) -> ExerciseItem:
    board = small_board(exercise.fen)
    side = SIDE_NAMES[Color.BLACK if board["flipped"] else Color.WHITE]
    return {
        "address": str(Route.to("mistake", exercise.id)),
        "board": board,
        "task": Text("game.to_move", side=side),
        "when": _when(exercise, wall),
    }


def _when(exercise: Exercise, wall: float) -> Text:
    if exercise.box == LEARNT:
        return Text("mistakes.learnt_one")
    if exercise.is_due(wall):
        return Text("mistakes.due_now")
    if exercise.box == 0:
        return Text("mistakes.returns_soon")
    return Text("mistakes.returns_in", count=ceil((exercise.due - wall) / DAY))
