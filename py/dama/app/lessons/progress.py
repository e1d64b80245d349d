"""How many tasks of each lesson the player has solved, kept on the device."""

from dama.app.core.documents import DamageError, Documents, Json, checked
from dama.app.lessons.course import LESSONS, Lesson

DOCUMENT = "lessons"
VERSION = 1


class LessonProgress:
    """The document is read before each change, so two tabs add to each other's progress."""

    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self._solved: dict[str, int] = {}
        self.refresh()

    def refresh(self) -> None:
        self._solved |= self._documents.load(DOCUMENT, VERSION, read) or {}

    def solved(self, lesson: Lesson) -> int:
        return min(self._solved.get(lesson.name, 0), len(lesson.tasks))

    def is_done(self, lesson: Lesson) -> bool:
        return self.solved(lesson) == len(lesson.tasks)

    def record(self, lesson: Lesson, solved: int) -> None:
        self.merge({lesson.name: solved})

    def merge(self, solved: dict[str, int]) -> None:
        self.refresh()
        for name, count in solved.items():
            self._solved[name] = max(count, self._solved.get(name, 0))
        if solved:
            self._documents.save(DOCUMENT, VERSION, {"solved": self._solved})

    def next_lesson(self, after: Lesson | None = None) -> Lesson | None:
        """The first lesson that is not done, looking on from `after` and then from the start."""
        start = LESSONS.index(after) + 1 if after else 0
        in_turn = LESSONS[start:] + LESSONS[:start]
        return next((lesson for lesson in in_turn if not self.is_done(lesson)), None)


def read(stored: Json) -> dict[str, int]:
    solved: dict[str, int] = checked(stored, {"solved": {str: int}})["solved"]
    if any(count < 0 for count in solved.values()):
        raise DamageError
    return solved
