"""Games between two twins, kept as arrays of `RECORD`, one for each position."""

import numpy as np
from numpy.typing import NDArray

from dama.engine.search import WIN
from lab.twin.jit import count, jit
from lab.twin.moves import START, Board, Rows, board_at, capturers, new_rows, successors, turned
from lab.twin.root import think
from lab.twin.state import State, forget

RECORD = np.dtype(
    [
        ("board", "i8", (3,)),
        ("score", "i2"),  # by search, for the side to move
        ("quiet", "u1"),
        ("kind", "u1"),
    ]
)
Records = NDArray[np.void]
# What was played from a position. LAST closes a game, and its score is the game's verdict.
BEST, CAPTURE, RANDOM, LAST = range(4)
MAX_PLIES = 600
RESIGNING_PLIES = 4


@jit
def seed(number: int) -> None:
    np.random.seed(number)


@jit
def random_move(rows: Rows, found: int, recklessness: float) -> int:
    """One of the successors. Those that offer a piece have only this share of a fair chance."""
    while True:
        choice = np.random.randint(found)
        if not capturers(board_at(rows, choice)) or np.random.random() < recklessness:
            return choice


@jit
def random_opening(plies: int) -> Board:
    rows, board = new_rows(), START
    for _ in range(plies):
        found = successors(board, rows)  # once in a great while, random moves end a game
        board = board_at(rows, random_move(rows, found, 0.02)) if found else START
    return board


@jit
def random_ending() -> Board:
    """Two small armies of about the same size, their men mostly near home."""
    armies, kings = [0, 0], 0
    size, crowned = np.random.randint(2, 9), np.random.random() ** 2 * 0.6
    for side in range(2):
        wanted = size + np.random.randint(2)
        while count(armies[side]) < wanted:
            is_king = np.random.random() < crowned
            rank = np.random.randint(8) if is_king else 1 + int(5.5 * np.random.random() ** 1.5)
            piece = 1 << 8 * (7 - rank if side else rank) + np.random.randint(8)
            if not piece & (armies[0] | armies[1]):
                armies[side] |= piece
                kings |= piece * is_king
    return armies[0], armies[1], kings


@jit
def _random_piece(pieces: int) -> int:
    for _ in range(np.random.randint(count(pieces))):
        pieces &= pieces - 1
    return pieces & -pieces


@jit
def random_breakthrough(plies: int) -> Board:
    """An opening in which one side has paid up to four men for a king. The search meets such
    positions at every move, and a game seldom does."""
    us, them, kings = random_opening(plies)
    for _ in range(min(np.random.randint(2, 6), count(us) - 1)):
        us ^= _random_piece(us)
    king = _random_piece(-1 << 56 & ~them)
    board = us | king, them, kings & (us | them) | king
    return turned(board) if np.random.randint(4) else board


def _random_start(rng: np.random.Generator) -> Board:
    kind, plies = rng.random(), int(rng.integers(4, 32))
    if kind < 0.1:
        return random_ending()
    return random_breakthrough(plies + 10) if kind < 0.3 else random_opening(plies)


@jit
def play(
    first: State,
    second: State,
    board: Board,
    effort: int,
    random_rate: float,
    resign: int,
    out: Records,
) -> int:
    """Play one game into `out`, and give the number of its positions.

    A move is random with chance `random_rate`. The game stops when both sides agree that one of
    them is ahead by more than `resign`.
    """
    forget(first)
    forget(second)
    rows = new_rows()
    quiet = lopsided = 0
    for ply in range(MAX_PLIES):
        record = out[ply]
        record.board[0], record.board[1], record.board[2] = board
        record.quiet, record.kind, record.score = quiet, LAST, 0
        found, must_capture = successors(board, rows), capturers(board) != 0
        bare_kings = count(board[2]) == 2 and board[0] | board[1] == board[2]
        if not found:
            record.score = -WIN
        if not found or quiet >= 100 or (bare_kings and not must_capture) or ply == MAX_PLIES - 1:
            break
        child = board_at(rows, 0)
        if found > 1 or not must_capture:
            mover = second if ply & 1 else first
            child, score = think(mover, board, quiet, int(effort * mover.effort_factor), ply & 1)
            record.score = score
            lopsided = lopsided + 1 if abs(score) > resign else 0
            if lopsided >= RESIGNING_PLIES:
                break
        record.kind = CAPTURE if must_capture else BEST
        if not must_capture and np.random.random() < random_rate:
            record.kind, child = RANDOM, board_at(rows, random_move(rows, found, 0.25))
        board, quiet = child, 0 if must_capture else quiet + 1
    return ply + 1


def self_play(state: State, games: int, effort: int, number: int) -> Records:
    """Training games from seed `number`. Most stop once decided; some teach how to finish."""
    seed(number)
    rng = np.random.default_rng(number)
    out = np.zeros(MAX_PLIES, RECORD)
    played = []
    for _ in range(games):
        start, resign = _random_start(rng), WIN if rng.random() < 0.1 else 350
        played.append(out[: play(state, state, start, effort, 0.1, resign, out)].copy())
    return np.concatenate(played)
