"""Principal-variation search below the root.

Positions alternate between two kinds of node. Where a capture is compulsory, `Search.capture` plays
it out whatever the depth, and charges no depth unless there is a choice: games are decided by long
forced sacrifices. Elsewhere `Search.quiet` prunes and reduces freely, but treats a *sacrifice* (any
move that makes the opponent capture) more gently than the rest.

Both are generators, which yield now and then so that the caller can look at the clock. To stop a
search, drop the generator. The two long functions repeat a few lines where a call would be slower,
and write `-alpha - 1` as `~alpha`.
"""

from collections.abc import Callable, Generator
from functools import cache
from math import log
from typing import Any

from dama.engine.board import KEY, LABELS, OCCUPIED, SIDES, pack, unpack
from dama.engine.endings import MOST_PIECES, plies_to_end
from dama.engine.moves import UNLISTED, MoveGenerator
from dama.engine.network import NeuralNetwork, total
from dama.engine.tuning import TUNING
from dama.rules.outcome import QUIET_PLIES_TO_DRAW, Rules
from dama.rules.pieces import Color
from dama.rules.steps import WORK_PER_STEP, Steps

#: A win in n plies from the root scores WIN - n. No evaluation comes near DECIDED.
WIN, DECIDED = 30000, 20000
MAN = 100
MAX_DEPTH = 60
TABLE_SLOTS = 1 << 17  # for each side
EVALUATION_CACHE_SIZE = 40_000  # likewise
NODES_BETWEEN_PAUSES = 100
EXACT, LOWER, UPPER = range(3)
#: A key, the depth searched, the score and its kind of bound, the best move's label, and the era.
HashEntry = tuple[int, int, int, int, int | None, int]
Scoring = Generator[None, None, int]
#: A node's third argument is what its parent has found out: its captures, or its evaluation.
NodeSearch = Callable[["SearchSide", int, Any, int, int, int, int, int, int, int], Scoring]

_PLIES = range(QUIET_PLIES_TO_DRAW + 2)
#: The evaluation fades as the draw for want of captures nears: a factor in 1/1024ths.
FADE = [min(256, 376 - 3 * quiet) for quiet in _PLIES]
#: A stored score serves only its own era. Far from that draw, all counts are one era.
_ERA = [quiet if quiet > 60 else 0 for quiet in _PLIES]


def _margins(base: float, slope: float, power: int = 1) -> list[int]:
    return [int(base + slope * depth**power) for depth in range(MAX_DEPTH + 1)]


def _reductions(base: float, slope: float) -> Callable[[int, bool], list[int]]:
    """For a depth, on or off the principal variation: the depth left after each move in turn."""

    @cache
    def row(depth: int, is_principal: bool) -> list[int]:
        extra = TUNING.pv_extra_depth * is_principal
        cuts = [int(base - extra + slope * log(depth) * log(tried)) for tried in range(1, 32)]
        left = [depth - 1] + [max(0, depth - 1 - max(0, cut)) for cut in cuts]
        return left + left[-1:] * 224

    return row


_REVERSE_FUTILITY = _margins(TUNING.reverse_futility_base, TUNING.reverse_futility_slope)
_REVERSE_FUTILITY_THREATENED = [margin + int(TUNING.threat_margin) for margin in _REVERSE_FUTILITY]
_DELTA_MARGIN = int(TUNING.delta_margin)
_STEPS_FIRST_LEAD = int(TUNING.steps_first_lead)
_FUTILITY = _margins(TUNING.futility_base, TUNING.futility_slope)
_RAZOR = [0, *_margins(TUNING.razor_base, TUNING.razor_slope)[1:]]
_MOVE_LIMIT = _margins(TUNING.move_count_base, TUNING.move_count_slope, power=2)
DEPTH_AFTER_STEP = _reductions(TUNING.reduction_base, TUNING.reduction_slope)
DEPTH_AFTER_SACRIFICE = _reductions(TUNING.sacrifice_base, TUNING.sacrifice_slope)


class SearchSide(MoveGenerator):
    """One side's moves, and what the search has learnt about its turns."""

    opponent: "SearchSide"

    def __init__(self, number: int, network: NeuralNetwork) -> None:
        super().__init__(number, network)
        #: Keys of the positions that it would be a draw to reach again.
        self.repeats: set[int] = set()
        #: For each board that has had an exact score: the boards along its best line.
        self.lines: dict[int, tuple[int, ...]] = {}
        #: The network's output by key. Nearly half of the positions judged were judged before.
        self.outputs: dict[int, int] = {}

    def forget(self) -> None:
        super().forget()
        self.table: list[HashEntry | None] = [None] * TABLE_SLOTS
        self.history = [0] * LABELS

    def ordered(self, board: int) -> list[int]:
        labels = self.quiet_labels(board)
        labels.sort(key=self.history.__getitem__, reverse=True)
        return labels

    def score_before_draw(self, board: int, ply: int) -> int:
        """The score one ply before the draw, when only leaving the opponent no move can win."""
        them, labels = self.opponent, self.quiet_labels(board)
        for child in (board + self.changes[label][0] for label in labels):
            if not them.must_capture(child) and not them.quiet_labels(child):
                self.lines[board] = (child,)
                return WIN - ply - 1
        return 0 if labels else ply - WIN

    def update_history(self, tried: list[int], depth: int) -> None:
        """Raise the history of the last of these moves, which cut off, and lower the others'."""
        history, rate = self.history, min(int(TUNING.history_rate) * depth, 256)
        best = tried.pop()
        history[best] += (1024 - history[best]) * rate >> 10
        for label in tried:
            history[label] -= (1024 + history[label]) * rate >> 10


class Search:
    def __init__(self, network: NeuralNetwork, rules: Rules) -> None:
        self.network, self.rules = network, rules
        white, black = self.sides = [SearchSide(number, network) for number in SIDES]
        white.opponent, black.opponent = black, white
        self.nodes = self.next_pause = 0
        #: Jumps tried in kings' chains, as of the last pause. One node can need thousands.
        self.work = 0

    def close(self) -> None:
        """Free the tables now. The sides refer to each other, and the cycle collector comes so
        seldom that dead searches would pile up in a heap that can never shrink."""
        for side in self.sides:
            vars(side).clear()

    def _prepare_pause(self) -> None:
        self.next_pause = self.nodes + NODES_BETWEEN_PAUSES
        for side in self.sides:
            self.work, side.work = self.work + side.work, 0
            if len(side.outputs) > EVALUATION_CACHE_SIZE:
                side.outputs.clear()

    def _list_captures(self, us: SearchSide, board: int) -> Steps[list[int]]:
        """The captures that came back as UNLISTED. If a pause is not enough, the position is
        tangled, and the rules list them in steps."""
        self._prepare_pause()
        yield
        captures = us.captures(board, board & us.capture_mask)
        if captures and captures is not UNLISTED:
            return captures
        self._prepare_pause()
        position = unpack(board, list(Color)[us.side])
        choices = position.new_choices()  # a cached one would make the work depend on the past
        for _ in choices.prepare():
            self.work += WORK_PER_STEP
            yield
        captures = []
        for move in choices.moves:
            captures.append(pack(position.after(move)))
            if len(captures) % NODES_BETWEEN_PAUSES == 0:
                yield
        return us.remember(board, captures)

    def visit(
        self,
        us: SearchSide,
        board: int,
        _known: None,
        ours: int,
        theirs: int,
        depth: int,
        ply: int,
        quiet: int,
        alpha: int,
        beta: int,
    ) -> Scoring:
        """Score any position, with every check that the inner nodes make only where they must."""
        self.nodes += 1
        if not board & us.army:
            return ply - WIN
        if board & KEY in us.repeats:
            return 0
        if (board & OCCUPIED).bit_count() <= MOST_PIECES:
            plies = plies_to_end(board, us.side, self.rules)
            if plies is None:
                return 0
            if quiet + plies <= QUIET_PLIES_TO_DRAW:
                return WIN - ply - plies if plies % 2 else ply + plies - WIN
        captures = us.captures(board, flags) if (flags := board & us.capture_mask) else None
        if not captures and not us.quiet_labels(board):
            return ply - WIN
        if quiet >= QUIET_PLIES_TO_DRAW:
            return 0
        known = captures or total(ours) * FADE[quiet] >> 10
        if isinstance(known, int) and depth <= 0:
            return known
        node: NodeSearch = self.capture if captures else self.quiet
        return (yield from node(us, board, known, ours, theirs, depth, ply, quiet, alpha, beta))

    def capture(
        self,
        us: SearchSide,
        board: int,
        captures: list[int],
        ours: int,
        theirs: int,
        depth: int,
        ply: int,
        _quiet: int,
        alpha: int,
        beta: int,
    ) -> Scoring:
        """Score a position in which the mover must capture."""
        self.nodes += 1
        if self.nodes + us.work > self.next_pause:
            self._prepare_pause()
            yield
            if captures is UNLISTED:
                captures = yield from self._list_captures(us, board)
        if len(captures) > 1:
            depth -= 1
        them, best, key = us.opponent, -WIN, board & KEY
        known: Any
        score: int
        reply: NodeSearch | None
        for child in captures:
            child_key, effect = child & KEY, None
            if (child & them.army).bit_count() < MOST_PIECES:  # the end, or the tables, may be here
                reply, known = self.visit, None
            elif (flags := child & them.capture_mask) and (known := them.captures(child, flags)):
                reply = self.capture
            else:
                if (known := them.outputs.get(child_key)) is None:
                    effect = us.effects.get(child_key - key) or us.effect(board, child)
                    known = them.outputs[child_key] = total(theirs + effect[1])
                score = known = known >> 2
                if depth > 0 and (
                    -_RAZOR[depth] <= score + alpha < _REVERSE_FUTILITY_THREATENED[depth]
                    or beta - alpha > 1
                    or not -DECIDED < alpha < DECIDED
                ):
                    reply = self.quiet
                else:
                    self.nodes += 1
                    reply = None
            if reply:
                effect = effect or us.effects.get(child_key - key) or us.effect(board, child)
                view, other = theirs + effect[1], ours + effect[0]
                score = yield from reply(
                    them, child, known, view, other, depth, ply + 1, 0, -beta, -alpha
                )
            if -score >= beta:
                return -score
            if -score > best:
                best = -score
                if best > alpha:
                    alpha, us.lines[board] = best, (child, *them.lines.get(child, ()))
        return best

    def quiet(
        self,
        us: SearchSide,
        board: int,
        static: int,
        ours: int,
        theirs: int,
        depth: int,
        ply: int,
        quiet: int,
        alpha: int,
        beta: int,
    ) -> Scoring:
        """Score a position in which the mover cannot capture, to a depth of one or more."""
        self.nodes += 1
        if self.nodes > self.next_pause:
            self._prepare_pause()
            yield
        key = board & KEY
        if key in us.repeats:
            return 0
        if quiet >= QUIET_PLIES_TO_DRAW - 1:
            return us.score_before_draw(board, ply)
        them, is_principal = us.opponent, beta - alpha > 1

        best, move_limit, optimistic = -WIN, 256, WIN
        is_threatened = (flags := board & them.capture_mask) and them.must_capture(board)
        if not is_principal and -DECIDED < alpha < DECIDED:
            lead, optimistic = static - beta, static + _DELTA_MARGIN
            if not -_RAZOR[depth] <= lead < _REVERSE_FUTILITY_THREATENED[depth]:
                return static
            if not is_threatened:
                if lead >= _REVERSE_FUTILITY[depth]:
                    return static
                if lead < -_FUTILITY[depth]:
                    best, move_limit = static, 0
                else:
                    move_limit = _MOVE_LIMIT[depth]

        slot = key & TABLE_SLOTS - 1
        entry, hash_move = us.table[slot], None
        if entry and entry[0] == key:
            _, known_depth, score, bound, hash_move, era = entry
            if known_depth >= depth and not is_principal and era == _ERA[quiet]:
                if not -DECIDED < score < DECIDED:
                    score -= ply if score > 0 else -ply
                if bound == EXACT or (bound == LOWER) == (score >= beta):
                    return score

        # The hash move often cuts off, so the others are not listed until it has failed to.
        if hash_move is not None:
            labels = [hash_move]
        elif not (labels := us.ordered(board) if move_limit else us.quiet_labels(board)):
            return ply - WIN
        us.repeats.add(key)
        after_step = DEPTH_AFTER_STEP(depth, is_principal)
        after_sacrifice = DEPTH_AFTER_SACRIFICE(depth, is_principal)
        changes, army, capture_mask, outputs = us.changes, us.army, them.capture_mask, them.outputs
        # A move is no sacrifice if it leaves the watched bits as they are.
        watched, calm = capture_mask, 0
        if flags and not is_threatened:
            calm = board & (watched := them.watch(board))
        optimistic -= MAN * (board & army).bit_count()
        first_alpha, best_label, steps_first = alpha, hash_move, static - beta >= _STEPS_FIRST_LEAD
        tried: list[int] = []
        count, full, ply, quiet = 0, depth - 1, ply + 1, quiet + 1
        known: Any
        reply: NodeSearch | None
        for label in labels:
            on_board, on_ours, on_theirs = changes[label]
            child = board + on_board

            # First a static score, which is all that most moves get.
            if child & watched != calm and (known := them.captures(child, child & capture_mask)):
                if known is UNLISTED:
                    known = yield from self._list_captures(them, child)
                if steps_first and label != hash_move and labels.count(label) == 1:
                    labels.append(label)
                    continue
                left, after = after_sacrifice[count], known[0]
                score = optimistic + MAN * (after & army).bit_count()
                if score + _RAZOR[left] <= alpha and not us.must_capture(after):
                    self.nodes += 2
                    reply = None
                else:
                    reply = self.capture
            elif count < move_limit or label == hash_move:
                if (known := outputs.get(child & KEY)) is None:
                    known = outputs[child & KEY] = total(theirs + on_theirs)
                left, known = after_step[count], known * FADE[quiet] >> 10
                if left or (full and -known > alpha):
                    reply, left = self.quiet, left or full
                else:
                    self.nodes += 1
                    reply, score = None, -known
            else:
                continue

            # Then ever fuller searches, for as long as the move holds up.
            if reply:
                view, other, score = theirs + on_theirs, ours + on_ours, WIN
                if left < full:
                    score = -(
                        yield from reply(
                            them, child, known, view, other, left, ply, quiet, ~alpha, -alpha
                        )
                    )
                if score > alpha and (count or not is_principal):
                    score = -(
                        yield from reply(
                            them, child, known, view, other, full, ply, quiet, ~alpha, -alpha
                        )
                    )
                if is_principal and (not count or alpha < score < beta):
                    score = -(
                        yield from reply(
                            them, child, known, view, other, full, ply, quiet, -beta, -alpha
                        )
                    )

            tried.append(label)
            count += 1
            if score > best:
                best = score
                if score >= beta:
                    best_label = label
                    us.update_history(tried, depth)
                    break
                if score > alpha:
                    alpha, best_label = score, label
                    us.lines[board] = child, *them.lines.get(child, ())
            if label == hash_move:
                labels += us.ordered(board)
                del labels[labels.index(hash_move, 1)]
        us.repeats.remove(key)

        bound = LOWER if best >= beta else UPPER if best <= first_alpha else EXACT
        stored = best if -DECIDED < best < DECIDED else best + (ply - 1 if best > 0 else 1 - ply)
        us.table[slot] = key, depth, stored, bound, best_label, _ERA[quiet - 1]
        return best
