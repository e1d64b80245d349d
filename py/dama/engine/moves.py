"""The search's move generator. Tests hold it to `dama.rules`.

A quiet move has a label, a small number that indexes lists: men's steps, then kings' slides. Its
`Change` is what to add to the board, to the mover's view and to the opponent's view. A capture is
just the board after it: most are refuted by counting, and never need their views.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import product

from dama.engine.board import (
    ARMY_AT,
    FLIP,
    FULL,
    HEADINGS,
    KEY,
    KINDS,
    KINGS_AT,
    OCCUPIED,
    OCCUPIED_AT,
    STEP_LABELS,
    jump_flag,
    layout,
    mask_of_kind,
    step_flag,
)
from dama.engine.kings import LINES, MAX_WORK, longest_chains
from dama.engine.network import NeuralNetwork
from dama.rules.jumps import AXES
from dama.rules.squares import RAYS, slide, squares_of

Change = tuple[int, int, int]
#: A man's jump: its flag, the bit that makes its victim a king, what it adds to the board if that
#: is a man and if a king, the flags of the jumps that could follow, and what ending there adds.
_ManJump = tuple[int, int, int, int, int, int]
#: A line through a king as a mask of the board, and two functions of the pieces on it: the board's
#: bits that would give the king a capture, and the labels of its slides.
_KingLine = tuple[int, Callable[[int], int], Callable[[int], list[int]]]

#: Each square has a label for each square of its rank, then of its file.
LABELS = STEP_LABELS + 64 * 16
#: Stands for captures that could not be listed without passing MAX_WORK since the last pause.
UNLISTED = [0]
_CAPTURE_CACHE_SIZE = 2048
_LABEL_BYTES = int.from_bytes(bytes(range(1, STEP_LABELS + 1)), "little")
_ONE_LESS = bytes([0, *range(255)])


def _slide_label(origin: int, target: int) -> int:
    along_rank = origin // 8 == target // 8
    return STEP_LABELS + 16 * origin + (target % 8 if along_rank else 8 + target // 8)


class MoveGenerator:
    """The moves of one side."""

    def __init__(self, side: int, network: NeuralNetwork) -> None:
        self.side = side
        self._man, self._king = 2 * side, 2 * side + 1
        self._kings_at, self._enemy_at = KINGS_AT[side], ARMY_AT[1 - side]
        self._enemy_kings_at = KINGS_AT[1 - side]
        self._enemies = FULL << self._enemy_at
        self._placings = [
            [
                (piece, network.piece(side, kind, square), network.piece(1 - side, kind, square))
                for square, piece in enumerate(pieces)
            ]
            for kind, pieces in enumerate(layout()[1])
        ]
        self._victims = layout()[1][2 - 2 * side : 4 - 2 * side]
        self._jumps_from = [sum(jump_flag(side, at, way) for way in range(3)) for at in range(64)]
        self._jumps = sum(self._jumps_from)
        self._steps = sum(step_flag(side, label) for label in range(STEP_LABELS))
        self._steps_at = step_flag(side, 0).bit_length() - 1
        self._lines_from = cache(self._make_lines)
        self._king_lines = lru_cache(maxsize=2048)(self._gather_lines)
        self._kings = FULL << self._kings_at
        #: By the length of its flag. The blanks stand for the bits of kings.
        self._man_jumps: list[_ManJump] = [(0, 0, 0, 0, 0, 0)] * (self._jumps.bit_length() + 1)
        for origin, heading in product(range(64), range(3)):
            if len(ray := RAYS[HEADINGS[side][heading]][origin]) > 1:
                flag = jump_flag(side, origin, heading)
                self._man_jumps[flag.bit_length()] = self._man_jump(flag, origin, *ray[:2])

        self.army = FULL << ARMY_AT[side]
        #: A board with none of these bits has no capture: no man can jump, and there is no king.
        self.capture_mask = self._jumps | self._kings
        #: The change for each label. A slide's is filled in when a king first stands on its origin.
        self.changes = [self._step(label) for label in range(STEP_LABELS)]
        self.changes += [(0, 0, 0)] * (LABELS - STEP_LABELS)
        #: What recent captures added to each view, by what they added to the key.
        self.effects: dict[int, tuple[int, int]] = {}
        #: Jumps tried in kings' chains since the search last paused.
        self.work = 0

    def must_capture(self, board: int) -> bool:
        flags = board & self.capture_mask
        return flags > self._kings or (flags != 0 and self._sees_victim(board, flags))

    def quiet_labels(self, board: int) -> list[int]:
        # Widen each legal step's flag to a byte, let its label through, and drop the other bytes.
        legal = ((board & self._steps) >> self._steps_at) * 255 & _LABEL_BYTES
        labels = list(legal.to_bytes(STEP_LABELS, "little").translate(_ONE_LESS, b"\0"))
        if kings := board & self._kings:
            for mask, _, slides in self._king_lines(kings):
                labels += slides(board & mask)
        return labels

    def captures(self, board: int, flags: int) -> list[int] | None:
        """The board after each longest capture, or UNLISTED. `flags` is `board & capture_mask`,
        not 0."""
        while True:  # nearly always, one man has one way to go
            flag, king_victim, on_man, on_king, onward, crown = self._man_jumps[flags.bit_length()]
            if flag != flags:
                break
            board += on_king if board & king_victim else on_man
            if not (flags := board & onward):
                return [board + crown if crown else board]
        if (kings := flags & self._kings) and self._sees_victim(board, kings):
            found = self._with_king_chains(board, kings, *self._man_chains(board, flags ^ kings))
        elif flag:
            _, found = self._man_chains(board, flags ^ kings)
        else:
            return None
        return list(dict.fromkeys(found)) if len(found) > 1 else found

    def effect(self, board: int, after: int) -> tuple[int, int]:
        """Work out what a capture adds to the mover's view and the opponent's, and remember it."""
        ours = theirs = 0
        for kind in KINDS:
            old, new = mask_of_kind(board, kind), mask_of_kind(after, kind)
            for square in squares_of(old ^ new):
                _, on_ours, on_theirs = self._placings[kind][square]
                if new >> square & 1:
                    ours, theirs = ours + on_ours, theirs + on_theirs
                else:
                    ours, theirs = ours - on_ours, theirs - on_theirs
        if len(self.effects) >= _CAPTURE_CACHE_SIZE:
            self.effects.clear()
        self.effects[(after & KEY) - (board & KEY)] = ours, theirs
        return ours, theirs

    def _sees_victim(self, board: int, kings: int) -> bool:
        for mask, victims, _ in self._king_lines(kings):  # noqa: SIM110 (`any` is slower)
            if board & victims(board & mask):
                return True
        return False

    def _man_chains(self, board: int, flags: int) -> tuple[int, list[int]]:
        """The longest chains that begin with the flagged jumps. A victim's square is empty at
        once, so a man can never jump straight back."""
        most = 0
        found: list[int] = []
        while flags:
            flag, king_victim, on_man, on_king, onward, crown = self._man_jumps[flags.bit_length()]
            flags ^= flag
            after = board + (on_king if board & king_victim else on_man)
            if more := after & onward:
                taken, ends = self._man_chains(after, more)
            else:
                taken, ends = 0, [after + crown if crown else after]
            if taken >= most:
                most, found = taken + 1, ends
            elif taken + 1 == most:
                found += ends
        return most, found

    def _with_king_chains(self, board: int, kings: int, most: int, found: list[int]) -> list[int]:
        """The best of `found`, which take `most`, and of these kings' chains."""
        everyone = (board & OCCUPIED) >> OCCUPIED_AT
        enemies = (board & self._enemies) >> self._enemy_at
        enemy_kings = board >> self._enemy_kings_at & FULL
        placings = layout()[1][self._king]
        kings >>= self._kings_at
        while kings:
            origin = kings.bit_length() - 1
            kings ^= 1 << origin
            others = everyone ^ 1 << origin
            taken, stages, self.work = longest_chains(origin, others, enemies, self.work)
            if self.work > MAX_WORK:
                return UNLISTED
            if taken > most:
                most, found = taken, []
            for remaining, _, landings in stages if taken == most else ():
                rest, victims = board - placings[origin], others ^ remaining
                while victims:
                    square = victims.bit_length() - 1
                    victims ^= 1 << square
                    rest -= self._victims[enemy_kings >> square & 1][square]
                for landing in landings:
                    found.append(rest + placings[landing])
        return found

    def _step(self, label: int) -> Change:
        origin = label // 3 ^ FLIP[self.side]
        for target in RAYS[HEADINGS[self.side][label % 3]][origin][:1]:
            return _less(self._arrival(target), self._placings[self._man][origin])
        return 0, 0, 0  # off the board

    def _arrival(self, square: int) -> Change:
        """A man whose move ends on this square, crowned if it is on the far rank."""
        return self._placings[self._king if square ^ FLIP[self.side] >= 56 else self._man][square]

    def _man_jump(self, flag: int, origin: int, over: int, target: int) -> _ManJump:
        men = layout()[1][self._man]
        on_man, on_king = (men[target] - men[origin] - kind[over] for kind in self._victims)
        crown = self._arrival(target)[0] - men[target]
        king_victim = 1 << self._enemy_kings_at + over
        return flag, king_victim, on_man, on_king, self._jumps_from[target], crown

    def _gather_lines(self, kings: int) -> list[_KingLine]:
        squares = squares_of(kings >> self._kings_at)
        return [line for square in squares for line in self._lines_from(square)]

    def _make_lines(self, origin: int) -> list[_KingLine]:
        kings = self._placings[self._king]
        for target in (target for rays in RAYS.values() for target in rays[origin]):
            self.changes[_slide_label(origin, target)] = _less(kings[target], kings[origin])
        return [self._make_line(origin, axis) for axis in range(2)]

    def _make_line(self, origin: int, axis: int) -> _KingLine:
        mask, jumps = LINES[axis][origin]

        def victims(line: int) -> int:
            return sum(victim for victim, _, _ in jumps[line >> OCCUPIED_AT]) << self._enemy_at

        def slides(line: int) -> list[int]:
            ends = (end for way in AXES[axis] for end in slide(origin, way, line >> OCCUPIED_AT, 7))
            return [_slide_label(origin, end) for end in ends]

        return mask << OCCUPIED_AT, cache(victims), cache(slides)


def _less(change: Change, part: Change) -> Change:
    return change[0] - part[0], change[1] - part[1], change[2] - part[2]
