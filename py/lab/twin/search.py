"""The twin's evaluation and search. `dama.engine.search` explains the ideas.

All state is one NumPy record, which numba passes as a bare pointer. Effort is counted so as to
follow the real engine's time: one for a position visited, and more where moves are listed.
"""

import math
from typing import Any

import numba
import numpy as np

from dama.engine.network import FEATURES, PHASES, UNITS
from dama.engine.search import DECIDED, EXACT, LOWER, MAN, UPPER, WIN
from dama.engine.tuning import TUNING
from lab.twin.jit import count, inner_jit, jit, lowest_square, recursive_jit, word
from lab.twin.lanes import add_row, aligned_zeros, rectified_sum
from lab.twin.moves import (
    BOARD,
    DETAIL,
    LABELS,
    MAX_MOVES,
    START,
    Board,
    board_at,
    capturers,
    captures,
    quiet_moves,
    turned,
)

MAX_PLY = 96
TABLE_SIZE = 1 << 14
CAPTURE_EFFORT, LISTING_EFFORT = 1, 4
PASSED, TRIED = -1 << 30, -2 << 30  # the ranks of moves that have had their turn
STATE = np.dtype(
    [
        ("weights", "i2", (len(PHASES), FEATURES + 1, UNITS)),
        ("hidden", "i2", (2, UNITS)),
        ("last_seen", "i8", (2, 4)),
        ("rows", "i8", (MAX_PLY, MAX_MOVES, 4)),
        ("ranks", "i4", (MAX_PLY, MAX_MOVES)),
        ("path", "i8", (MAX_PLY,)),
        ("history", "i8", (2, LABELS)),
        ("keys", "i8", (TABLE_SIZE,)),
        ("entries", "i2", (TABLE_SIZE, 4)),
        ("logs", "f8", (MAX_MOVES,)),
        ("phase", "i8"),
        ("effort", "i8"),
        ("effort_limit", "i8"),
        ("choice", "i8"),
        ("choice_score", "i8"),
        *[(name, "f8") for name in TUNING._fields],
    ],
    align=True,
)
State = Any


@inner_jit
def planes(board: Board) -> tuple[int, int, int, int]:
    """The network's inputs: our men, our kings, their men, their kings."""
    us, them, kings = board
    return us & ~kings, us & kings, them & ~kings, them & kings


@inner_jit
def _update_hidden(state: State, side: int, plane: int, pieces: int) -> None:
    """Bring one side's hidden layer up to date: the last board that it saw was much like this."""
    changed = pieces ^ state.last_seen[side, plane]
    state.last_seen[side, plane] = pieces
    while changed:
        square = lowest_square(changed)
        changed ^= 1 << square
        add_row(
            state.hidden[side],
            state.weights[state.phase, 64 * plane + square],
            2 * (pieces >> square & 1) - 1,
        )


@inner_jit
def evaluate(state: State, board: Board, side: int, quiet: int) -> int:
    men, kings, enemy_men, enemy_kings = planes(board)
    _update_hidden(state, side, 0, men)
    _update_hidden(state, side, 1, kings)
    _update_hidden(state, side, 2, enemy_men)
    _update_hidden(state, side, 3, enemy_kings)
    return rectified_sum(state.hidden[side]) * min(256, 376 - 3 * quiet) >> 10


@inner_jit
def _key(board: Board) -> int:
    key = np.uint64(board[0]) * np.uint64(0x9E3779B97F4A7C15)
    key = (key ^ key >> np.uint64(32) ^ np.uint64(board[1])) * np.uint64(0xC2B2AE3D27D4EB4F)
    key = (key ^ key >> np.uint64(29) ^ np.uint64(board[2])) * np.uint64(0x165667B19E3779F9)
    return word(key ^ key >> np.uint64(32))


@inner_jit
def _shifted(score: int, plies: int) -> int:
    return score + plies if score > DECIDED else score - plies if score < -DECIDED else score


@inner_jit
def _next_move(state: State, ply: int, found: int) -> int:
    """The best-ranked move still waiting. A rank's low byte is the move's index."""
    best = np.int32(PASSED)
    for index in range(found):
        best = max(best, state.ranks[ply, index])
    state.ranks[ply, best & 255] = PASSED
    return word(best & 255)


@inner_jit
def _update_history(state: State, ply: int, found: int, best: int, depth: int) -> None:
    history, rate = state.history[ply & 1], min(int(state.history_rate) * depth, 256)
    for index in range(found):
        if state.ranks[ply, index] == TRIED:
            label = state.rows[ply, index, DETAIL]
            history[label] += ((1024 if index == best else -1024) - history[label]) * rate >> 10


@inner_jit
def _depth_left(
    state: State, depth: int, tried: int, is_sacrifice: bool, is_principal: bool
) -> int:
    base = state.sacrifice_base if is_sacrifice else state.reduction_base
    slope = state.sacrifice_slope if is_sacrifice else state.reduction_slope
    cut = base - state.pv_extra_depth * is_principal + slope * state.logs[depth] * state.logs[tried]
    return max(0, depth - 1 - max(0, int(cut))) if tried else depth - 1


@inner_jit
def _razor_margin(state: State, depth: int) -> int:
    return int(state.razor_base + state.razor_slope * depth) if depth else 0


@inner_jit
def _pieces_given(state: State, board: Board, ply: int) -> int:
    """How many pieces the mover's first capture takes, or 0 if there is a capture in return."""
    rows = state.rows[ply]
    captures(board, rows)
    return 0 if capturers(board_at(rows, 0)) else word(rows[0, DETAIL])


@recursive_jit(numba.int64(numba.from_dtype(STATE), BOARD, *[numba.int64] * 5))
def search(
    state: State, board: Board, depth: int, ply: int, quiet: int, alpha: int, beta: int
) -> int:
    """One function for both kinds of node, since numba cannot compile mutual recursion."""
    state.effort += 1
    if not board[0]:
        return ply - WIN
    if quiet >= 100 or ply >= MAX_PLY - 1 or state.effort > state.effort_limit:
        return 0
    rows, side, best = state.rows[ply], ply & 1, -WIN
    if capturers(board):
        state.effort += CAPTURE_EFFORT
        found = captures(board, rows)
        depth -= found > 1
        for index in range(found):
            child = board_at(rows, index)
            score = -search(state, child, depth, ply + 1, word(0), -beta, -max(alpha, best))
            if score > best and not ply and state.effort <= state.effort_limit:
                state.choice, state.choice_score = index, score
            best = max(best, score)
            if best >= beta:
                break
        return best
    if board[0] | board[1] == board[2] and count(board[2]) == 2:
        return 0
    if depth <= 0:
        return evaluate(state, board, side, quiet)

    key = _key(board)
    for earlier in range(ply - 4, max(ply - quiet, 0) - 1, -2):
        if state.path[earlier] == key:
            return 0
    state.path[ply] = key
    state.effort += 1
    is_principal, move_limit, optimistic = beta - alpha > 1, MAX_MOVES, WIN
    if not is_principal and abs(alpha) < DECIDED:
        static = evaluate(state, board, side, quiet)
        lead, is_threatened = static - beta, capturers(turned(board)) != 0
        margin = state.reverse_futility_base + state.reverse_futility_slope * depth
        if lead >= margin + state.threat_margin * is_threatened:
            return static
        if lead < -_razor_margin(state, depth):
            return static
        optimistic = static + int(state.delta_margin)
        if not is_threatened:
            move_limit = int(state.move_count_base + state.move_count_slope * depth * depth)
            if lead < -state.futility_base - state.futility_slope * depth:
                best, move_limit = static, 0

    slot, hash_move = key & TABLE_SIZE - 1, -1
    entry = state.entries[slot]
    if state.keys[slot] == key:
        score, bound, hash_move = _shifted(entry[1], -ply), entry[2], entry[3]
        serves = bound == EXACT or (bound == LOWER) == (score >= beta)
        if serves and entry[0] >= depth and not is_principal:
            return score

    found = quiet_moves(board, rows)
    if not found:
        return ply - WIN
    for index in range(found):
        rank = 1 << 20 if index == hash_move else state.history[side, rows[index, DETAIL]]
        state.ranks[ply, index] = rank << 8 | index
    first_alpha, best_index, tried = alpha, hash_move, 0
    for turn in range(found):
        if turn == (hash_move >= 0):
            state.effort += LISTING_EFFORT
        index = _next_move(state, ply, found)
        child = board_at(rows, index)
        is_sacrifice = capturers(child) != 0
        if not is_sacrifice and tried >= move_limit and index != hash_move:
            continue
        full, after, score = depth - 1, quiet + 1, WIN
        left = _depth_left(state, depth, tried, is_sacrifice, is_principal)
        given = _pieces_given(state, child, ply + 1) if is_sacrifice else 0
        if given and optimistic - MAN * given + _razor_margin(state, left) <= alpha:
            state.effort += 1
            score = optimistic - MAN * given
        elif left < full:
            score = -search(state, child, left, ply + 1, after, -alpha - 1, -alpha)
        if score > alpha and (tried or not is_principal):
            score = -search(state, child, full, ply + 1, after, -alpha - 1, -alpha)
        if is_principal and (not tried or alpha < score < beta):
            score = -search(state, child, full, ply + 1, after, -beta, -alpha)
        if state.effort > state.effort_limit:
            return 0
        state.ranks[ply, index] = TRIED
        tried += 1
        best = max(best, score)
        if score > alpha:
            alpha, best_index = score, index
            if not ply:
                state.choice, state.choice_score = index, score
            if score >= beta:
                _update_history(state, ply, found, index, depth)
                break
    state.keys[slot] = key
    entry[0], entry[1], entry[3] = depth, _shifted(best, ply), best_index
    entry[2] = LOWER if best >= beta else UPPER if best <= first_alpha else EXACT
    return best


@jit
def prepare(state: State, board: Board) -> None:
    """Get ready to search from this board, with its phase's network and no limit."""
    state.effort, state.effort_limit = 0, 1 << 60
    phase = 0
    while count(board[0] | board[1]) > PHASES[phase]:
        phase += 1
    if phase != state.phase:
        state.phase = phase
        state.last_seen[:] = 0
        state.keys[:] = 0
        for side in range(2):
            state.hidden[side] = state.weights[phase, FEATURES]


@jit
def think(state: State, board: Board, quiet: int, effort: int) -> tuple[int, int]:
    """Deepen until `effort` is spent; give the best successor's index and its score."""
    prepare(state, board)
    for depth in range(1, 40):
        alpha, beta = (
            state.choice_score - int(state.aspiration_window),
            state.choice_score + int(state.aspiration_window),
        )
        if depth <= 3 or not alpha < search(state, board, depth, 0, quiet, alpha, beta) < beta:
            search(state, board, depth, 0, quiet, -WIN, WIN)
        state.effort_limit = effort
        if state.effort > effort or abs(state.choice_score) > WIN - depth:
            break
    return state.choice, state.choice_score


@jit
def forget(state: State) -> None:
    state.keys[:] = 0
    state.history[:] = 0


def new_state(weights: Any, **tuning: float) -> State:
    """A twin with one network, or one for each phase, and any changes to the constants."""
    state = aligned_zeros((1,), STATE)[0]
    state["weights"], state["phase"] = weights, -1
    state["logs"] = [math.log(max(n, 1)) for n in range(MAX_MOVES)]
    for name, value in (TUNING._asdict() | tuning).items():
        state[name] = value
    prepare(state, START)
    return state
