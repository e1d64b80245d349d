"""Train the engine's own networks further, and replace its weights: `./build.sh lab refine`.

The networks play seeded games, and are then fitted to them at a low rate, which keeps most of what
they knew. Every batch of games is saved, so a run that is stopped goes on where it was.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np

from dama.engine.network import PHASES
from lab import DATA, fit
from lab.export import ship, shipped
from lab.train import GAMES_PER_BATCH, TD_LAMBDA, Mapper, joined, save, share_for
from lab.twin.games import self_play
from lab.twin.state import new_state

#: For each effort of a move, the seeds of its batches of games.
BATCHES = {600: range(21_000, 21_150), 1200: range(23_000, 23_270)}
EPOCHS, RATE = 2, 0.004


def _batch_file(folder: Path, seed: int) -> Path:
    return folder / f"games-{seed}.npy"


def play_batch(folder: Path, effort: int, seed: int) -> None:
    if not (path := _batch_file(folder, seed)).exists():
        twin = new_state(np.load(folder / "start.npy"))
        save(path, self_play(twin, GAMES_PER_BATCH, effort, seed))


def fit_phase(folder: Path, phase: int) -> fit.Floats:
    rng = np.random.default_rng(phase)
    games = (np.load(_batch_file(folder, seed)) for seeds in BATCHES.values() for seed in seeds)
    boards, targets = joined(share_for(phase, fit.examples(g, TD_LAMBDA), rng) for g in games)
    start = fit.trainable(np.load(folder / "start.npy")[phase])
    net, error = fit.fit(start, boards, targets, EPOCHS * len(boards), RATE, rng)
    print(f"phase {phase}: {len(boards):,} positions, mean squared error {error:.5f}", flush=True)
    return net


def refine(folder: Path, run_all: Mapper) -> fit.Floats:
    folder.mkdir(parents=True, exist_ok=True)
    if not (start := folder / "start.npy").exists():
        save(start, shipped())
    for effort, seeds in BATCHES.items():
        list(run_all(partial(play_batch, folder, effort), seeds))
    return np.stack(list(run_all(partial(fit_phase, folder), range(len(PHASES)))))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    parser.add_argument("--folder", type=Path, default=DATA / "refining")
    args = parser.parse_args()
    with ProcessPoolExecutor(args.jobs) as pool:
        ship(refine(args.folder, pool.map))


if __name__ == "__main__":
    main()
