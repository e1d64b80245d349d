"""How many tasks of each lesson the player has solved, kept on the device."""

from dama.app.core.documents import Documents
from dama.app.core.text import Json
from dama.app.lessons.course import LESSONS, Lesson

DOCUMENT = "lessons"
VERSION = 1


class LessonProgress:
    """The store is read before each change, so two tabs add to each other's progress."""

    def __init__(self, store: Documents) -> None:
        self._store = store
        self._solved: dict[str, int] = {}
        self.refresh()

    def refresh(self) -> None:
        self._solved |= self._store.load(DOCUMENT, VERSION, _read) or {}

    def solved(self, lesson: Lesson) -> int:
        return min(self._solved.get(lesson.name, 0), len(lesson.tasks))

    def is_done(self, lesson: Lesson) -> bool:
        return self.solved(lesson) == len(lesson.tasks)

    def record(self, lesson: Lesson, solved: int) -> None:
        self.refresh()
        self._solved[lesson.name] = max(solved, self._solved.get(lesson.name, 0))
        self._store.save(DOCUMENT, VERSION, {"solved": self._solved})

    def next_lesson(self, after: Lesson | None = None) -> Lesson | None:
        """The first lesson that is not done, looking on from `after` and then from the start."""
        start = LESSONS.index(after) + 1 if after else 0
        in_turn = LESSONS[start:] + LESSONS[:start]
        return next((lesson for lesson in in_turn if not self.is_done(lesson)), None)


def _read(document: Json) -> dict[str, int]:
    solved = dict(document["solved"].items())
    if not all(type(count) is int and count >= 0 for count in solved.values()):
        raise ValueError("a count of solved tasks is a whole number")
    return solved
