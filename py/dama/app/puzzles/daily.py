"""The daily puzzle, and the run of days on which it was solved. Days are counted in UTC."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from dama.app.puzzles.puzzle import Puzzle

DAILY_GRADES = (2, 3, 4)
SECONDS_PER_DAY = 86_400


def day_of(wall: float) -> int:
    return int(wall // SECONDS_PER_DAY)


def daily_puzzle(puzzles: Iterable[Puzzle], wall: float) -> Puzzle:
    """The same for everyone on the same day. None repeats until all have had a day."""
    calendar = [p for p in puzzles if p.grade in DAILY_GRADES and not p.retired]
    return sorted(calendar, key=lambda p: p.id)[day_of(wall) % len(calendar)]


class Streak(NamedTuple):
    """The latest run of days, and the length of the longest."""

    last_day: int = 0
    days: int = 0
    best: int = 0

    def has(self, day: int) -> bool:
        return self.last_day - self.days < day <= self.last_day

    def length_on(self, day: int) -> int:
        """A run lives until a whole day has been missed."""
        return self.days if self.has(day) or self.has(day - 1) else 0

    def with_day(self, day: int) -> Streak:
        if self.has(day):
            return self
        days = self.days + 1 if day == self.last_day + 1 else 1
        return Streak(day, days, max(self.best, days))

    def merged(self, other: Streak) -> Streak:
        earlier, later = sorted((self, other))
        gap = later.last_day - earlier.last_day
        days = max(later.days, gap + earlier.days) if gap <= later.days else later.days
        return Streak(later.last_day, days, max(self.best, other.best, days))
