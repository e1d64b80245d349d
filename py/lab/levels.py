"""Play each level against the one below: `./build.sh lab levels`."""

import argparse
from itertools import pairwise
from random import Random

from dama import Color, Game, Move
from dama.engine import Engine, Level, choose_move
from lab.arena import MoveChooser, play_out, random_opening, searching_player, summary


def level_player(level: Level, rng: Random) -> MoveChooser:
    engine = Engine()

    def choose(game: Game) -> Move:
        thinking = choose_move(engine, game, level, rng)
        try:
            while True:
                next(thinking)
        except StopIteration as done:
            move: Move = done.value
            return move

    return choose


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=25)
    parser.add_argument("--nodes", type=int, default=5000, help="Hard's limit, in place of time")
    args = parser.parse_args()
    rng = Random(1)
    ladder: dict[str, MoveChooser] = {
        "random": lambda game: rng.choice(game.position.legal_moves()),
        Level.EASY: level_player(Level.EASY, rng),
        Level.MEDIUM: level_player(Level.MEDIUM, rng),
        Level.HARD: searching_player(args.nodes),
    }
    for lower, upper in pairwise(ladder):
        starts = [random_opening(rng, 2) for _ in range(args.pairs)]
        points = [
            play_out(Game(start), ladder[upper], ladder[lower], color)
            for start in starts
            for color in Color
        ]
        print(f"{upper} against {lower}: {summary(points)}", flush=True)


if __name__ == "__main__":
    main()
