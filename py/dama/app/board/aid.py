"""The beginner's aid: what the opponent could take after each move of the piece in hand."""

from dama.app.board.move_input import MoveInput
from dama.app.board.view import Danger
from dama.app.core.tasks import Scheduler, sliced
from dama.rules.position import Position
from dama.rules.steps import Pace, Steps


class BeginnersAid:
    """It answers at once, except among many kings: then the answer comes with a later view."""

    def __init__(self, tasks: Scheduler) -> None:
        self._tasks = tasks
        self._asked: tuple[Position, tuple[int, ...]] | None = None
        self._found: list[Danger] = []

    def dangers(self, move: MoveInput) -> list[Danger]:
        if (asked := (move.position, move.route)) != self._asked:
            self._asked, self._found = asked, []
            self._tasks.cancel(self)
            if len(move.route) == 1:
                self._tasks.start(self._find(move.position, move.route[0]), name=self)
        return self._found

    async def _find(self, position: Position, square: int) -> None:
        self._found = await sliced(find_dangers(position, square))


def find_dangers(position: Position, square: int) -> Steps[list[Danger]]:
    """For each lit square that allows a capture: how many would fall, and which could."""
    worst: dict[int, Danger] = {}
    pace = Pace()
    for option in (yield from position.choices().prepare()).moves_from(square):
        replies = yield from position.after(option).new_choices().prepare()
        target = option.route[1]
        if replies.must_take > (worst[target]["count"] if target in worst else 0):
            victims = {square for reply in replies.moves for square in reply.taken} - {option.end}
            worst[target] = {
                "target": target,
                "count": replies.must_take,
                "victims": sorted(victims),
            }
        if pace.is_due(replies.cost):
            yield
    return list(worst.values())
