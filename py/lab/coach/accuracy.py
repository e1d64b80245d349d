"""Shows that a review's accuracy rises with the ten levels, and prints the table of docs/coach.md.

Each level plays itself, and the review's own code judges both sides. The twin stands in for the
engine. The exit status is 1 if a level is no more accurate than the one below.
"""

import argparse
from collections import deque
from collections.abc import Iterator
from itertools import islice, pairwise
from math import sqrt
from random import Random
from statistics import fmean, stdev

from dama import Color
from dama.app.review.accuracy import JudgedMove, Performance
from dama.app.review.review import Review
from dama.arena.contestants import LevelContestant
from dama.arena.match import level_openings, play_game
from dama.level import LEVELS
from lab.levels.stand_in import PYODIDE_SPEED, StandIn


def reviewed_sides(level: int, games: int, seed: int) -> Iterator[list[JudgedMove]]:
    """Without the random moves of the opening, which no level chose."""
    rng, judge, engines = Random(f"{seed} {level}"), StandIn(), (StandIn(), StandIn())
    for engine in engines:
        engine.nodes_per_second = PYODIDE_SPEED
    white, black = (LevelContestant(level, rng, engine=engine) for engine in engines)
    for opening in islice(level_openings(Random(seed)), games):
        review = Review(play_game(opening, white, black).game, judge)
        deque(review.run(), maxlen=0)
        for side in Color:
            yield [move for ply, move in review.choices(side).items() if ply >= len(opening.moves)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=150, help="for each level")
    parser.add_argument("--levels", type=int, nargs="+", choices=LEVELS, default=list(LEVELS))
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    print("| Level | Accuracy | Mistakes | Blunders |\n| --- | --- | --- | --- |")
    means = []
    for level in args.levels:
        sides = list(map(Performance.of, reviewed_sides(level, args.games, args.seed)))
        percents = [side.accuracy for side in sides if side.accuracy is not None]
        means.append(fmean(percents))
        accuracy = f"{means[-1]:.1f}% ± {2 * stdev(percents) / sqrt(len(percents)):.1f}"
        mistakes, blunders = fmean(s.mistakes for s in sides), fmean(s.blunders for s in sides)
        print(f"| {level} | {accuracy} | {mistakes:.1f} | {blunders:.1f} |", flush=True)
    return int(any(lower >= upper for lower, upper in pairwise(means)))


if __name__ == "__main__":
    raise SystemExit(main())
