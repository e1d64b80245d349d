"""Measures how a review's accuracy rises with the levels, and prints the tables of docs/coach.md.

Each level plays itself or the level below, and the review's own code judges both sides. The twin
stands in for the engine. The exit status is 1 if a level is no more accurate than the one below.
"""

import argparse
from collections import deque
from collections.abc import Iterator
from itertools import islice, pairwise
from math import sqrt
from random import Random
from statistics import fmean, stdev

from dama import Color
from dama.app.review.accuracy import Performance
from dama.app.review.review import Review
from dama.arena.contestants import LevelContestant
from dama.arena.match import level_openings, play_game
from dama.level import LEVELS
from lab.levels.stand_in import PYODIDE_SPEED, StandIn


def reviewed_games(level: int, other: int, games: int, seed: int) -> Iterator[list[Performance]]:
    """Of `level` and then of `other`, without the random moves of the opening."""
    rng, judge, players = Random(f"{seed} {level}"), StandIn(), []
    for number in level, other:
        engine = StandIn()
        engine.nodes_per_second = PYODIDE_SPEED
        players.append(LevelContestant(number, rng, engine=engine))
    for index, opening in enumerate(islice(level_openings(Random(seed)), games)):
        order = -1 if index % 2 and level != other else 1
        white, black = players[::order]
        review = Review(play_game(opening, white, black).game, judge)
        deque(review.run(), maxlen=0)
        sides, first = (review.choices(side) for side in list(Color)[::order]), len(opening.moves)
        yield [Performance.of([side[ply] for ply in side if ply >= first]) for side in sides]


def accuracy_of(sides: list[Performance]) -> tuple[float, str]:
    """The mean, and the same in writing with two standard errors."""
    percents = [side.accuracy for side in sides if side.accuracy is not None]
    mean = fmean(percents)
    return mean, f"{mean:.1f}% ± {2 * stdev(percents) / sqrt(len(percents)):.1f}"


def against_itself(levels: list[int], games: int, seed: int) -> bool:
    print("| Level | Accuracy | Mistakes | Blunders |\n| --- | --- | --- | --- |")
    means = []
    for level in levels:
        sides = [side for game in reviewed_games(level, level, games, seed) for side in game]
        mean, accuracy = accuracy_of(sides)
        means.append(mean)
        mistakes, blunders = fmean(s.mistakes for s in sides), fmean(s.blunders for s in sides)
        print(f"| {level} | {accuracy} | {mistakes:.1f} | {blunders:.1f} |", flush=True)
    return all(lower < upper for lower, upper in pairwise(means))


def against_the_level_below(levels: list[int], games: int, seed: int) -> bool:
    print("| Level | Its accuracy | That of the level below |\n| --- | --- | --- |")
    rises = []
    for level in (level for level in levels if level - 1 in LEVELS):
        played = reviewed_games(level, level - 1, games, seed)
        upper, lower = (accuracy_of([*sides]) for sides in zip(*played, strict=True))
        rises.append(upper[0] > lower[0])
        print(f"| {level} | {upper[1]} | {lower[1]} |", flush=True)
    return all(rises)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="for each level")
    parser.add_argument("--levels", type=int, nargs="+", choices=LEVELS, default=list(LEVELS))
    parser.add_argument("--below", action="store_true", help="play the level below")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    measure = against_the_level_below if args.below else against_itself
    return int(not measure(args.levels, args.games, args.seed))


if __name__ == "__main__":
    raise SystemExit(main())
