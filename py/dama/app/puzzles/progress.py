"""The player's record at puzzles, and the choice of the next one.

The level is a staircase: a step up for a new puzzle solved unaided, two down for one missed. It
settles where the player solves two in three.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass, field
from random import Random

from dama.app.core.documents import Documents, Json, checked
from dama.app.puzzles.puzzle import GRADES, Puzzle

NAME, VERSION = "puzzles", 1
STEPS_PER_GRADE = 4
TOP_STEP = STEPS_PER_GRADE * len(GRADES) - 1
#: A missed puzzle comes back after so many others.
RETURNS_AFTER = 4
DAILY_GRADES = (2, 3, 4)
SECONDS_PER_DAY = 86_400


@dataclass
class PuzzleProgress:
    step: int = 0
    attempts: int = 0
    solved: set[str] = field(default_factory=set)
    #: For each puzzle missed and not solved since, the count of attempts at which it is due.
    missed: dict[str, int] = field(default_factory=dict)

    @classmethod
    def load(cls, documents: Documents) -> PuzzleProgress:
        return documents.load(NAME, VERSION, cls.read) or cls()

    @classmethod
    def read(cls, stored: Json) -> PuzzleProgress:
        steps = tuple(range(TOP_STEP + 1))
        checked(stored, {"step": steps, "attempts": int, "solved": [str], "missed": {str: int}})
        return cls(stored["step"], stored["attempts"], set(stored["solved"]), stored["missed"])

    def save(self, documents: Documents) -> None:
        documents.save(NAME, VERSION, {**vars(self), "solved": sorted(self.solved)})

    def merged(self, other: PuzzleProgress) -> PuzzleProgress:
        """The best of two devices."""
        solved = self.solved | other.solved
        missed = {
            name: due for name, due in (other.missed | self.missed).items() if name not in solved
        }
        step, attempts = max(self.step, other.step), max(self.attempts, other.attempts)
        return PuzzleProgress(step, attempts, solved, dict(sorted(missed.items())))

    @property
    def grade(self) -> int:
        return GRADES[self.step // STEPS_PER_GRADE]

    def note_solved(self, puzzle: Puzzle) -> None:
        if self._is_new(puzzle) and puzzle.grade >= self.grade:
            self.step = min(self.step + 1, TOP_STEP)
        self.attempts += 1
        self.solved.add(puzzle.id)
        self.missed.pop(puzzle.id, None)

    def note_missed(self, puzzle: Puzzle) -> None:
        if self._is_new(puzzle) and puzzle.grade <= self.grade:
            self.step = max(self.step - 2, 0)
        self.attempts += 1
        if puzzle.id not in self.solved:  # a solve is never taken away
            self.missed[puzzle.id] = self.attempts + RETURNS_AFTER

    def choose(self, puzzles: Collection[Puzzle], rng: Random) -> Puzzle:
        """A missed puzzle that is due, or else the nearest to the player's grade, new if any is."""
        missed = sorted(
            (p for p in puzzles if p.id in self.missed), key=lambda p: self.missed[p.id]
        )
        fresh = [puzzle for puzzle in puzzles if self._is_new(puzzle)]
        if missed and (self.missed[missed[0].id] <= self.attempts or not fresh):
            return missed[0]
        return min(fresh or puzzles, key=lambda p: (abs(p.grade - self.grade), rng.random()))

    def _is_new(self, puzzle: Puzzle) -> bool:
        return puzzle.id not in self.solved and puzzle.id not in self.missed


def daily_puzzle(puzzles: Collection[Puzzle], wall: float) -> Puzzle:
    """The same for everyone on the same day in UTC. None repeats until all have had a day."""
    calendar = sorted((p for p in puzzles if p.grade in DAILY_GRADES), key=lambda p: p.id)
    return calendar[int(wall // SECONDS_PER_DAY) % len(calendar)]
