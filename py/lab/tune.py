"""Judge a change to the search by games between two twins: `./build.sh lab tune`.

`test move_count_base=6` plays the change against the present constants until a sequential test
decides. `screen delta_margin=10,70 futility_base=0,60 …` tosses a coin for each constant before
each pair of games, to say which side gets the higher value, and so measures them all at once.
"""

import argparse
import math

import numpy as np

from dama.engine.tuning import TUNING
from lab.export import shipped
from lab.twin.duel import SequentialTest, play_pair
from lab.twin.state import new_state

TrialValues = dict[str, list[float]]
ELO_PER_SHARE = 1600 / math.log(10)  # the slope at an even score


def sequential_test(settings: TrialValues, effort: int, pairs: int, first_seed: int) -> None:
    changed = new_state(shipped(), **{name: values[0] for name, values in settings.items()})
    present, test = new_state(shipped()), SequentialTest()
    while len(test.pairs) < pairs and not test.is_settled():
        test.pairs.append(play_pair(present, changed, effort, first_seed + len(test.pairs))[0])
    print(f"the present constants against the change: {test}")


def screen(settings: TrialValues, effort: int, pairs: int, first_seed: int) -> None:
    ours, theirs = new_state(shipped()), new_state(shipped())
    tosses = np.random.default_rng(first_seed).integers(2, size=(pairs, len(settings)))
    surplus = np.empty(pairs)
    for pair, toss in enumerate(tosses):
        for (name, values), we_get_high in zip(settings.items(), toss, strict=True):
            ours[name], theirs[name] = values[-we_get_high], values[we_get_high - 1]
        surplus[pair] = play_pair(ours, theirs, effort, first_seed + pair)[0] - 0.5
    effects = ELO_PER_SHARE * np.linalg.lstsq(2 * tosses - 1, surplus)[0]
    margin = 2 * ELO_PER_SHARE * surplus.std() / math.sqrt(pairs)
    for (name, values), effect in zip(settings.items(), effects, strict=True):
        print(f"{name} {values[-1]:g} against {values[0]:g}: {effect:+.0f} ± {margin:.0f} Elo")


def setting(text: str) -> tuple[str, list[float]]:
    name, _, values = text.partition("=")
    if name not in TUNING._fields:
        raise argparse.ArgumentTypeError(f"{name} is not one of {', '.join(TUNING._fields)}")
    return name, [float(value) for value in values.split(",")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("method", choices=("test", "screen"))
    parser.add_argument("settings", nargs="+", type=setting, metavar="NAME=VALUE[,VALUE]")
    parser.add_argument("--effort", type=int, default=8000, help="for each move")
    parser.add_argument("--pairs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    method = sequential_test if args.method == "test" else screen
    method(dict(args.settings), args.effort, args.pairs, args.seed * 1_000_000)


if __name__ == "__main__":
    main()
