"""What a task asks of the player, who is always White, and the verdict on each legal move."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from dama.app.core.text import Text
from dama.app.lessons.forcing import escape, winning_move, wins
from dama.rules.move import Move
from dama.rules.pieces import Color
from dama.rules.position import Position
from dama.rules.squares import NAMES, parse_square


@dataclass(frozen=True)
class Judgement:
    """A move solves the task, is a mistake, or neither: then the task goes on."""

    solved: bool = False
    mistake: Text | None = None
    #: Black's answer. After a mistake, it shows what was wrong. Without one, White moves again.
    reply: Move | None = None


SOLVED = Judgement(solved=True)


class Goal(ABC):
    #: Squares to mark on the board.
    marked: tuple[int, ...] = ()

    @abstractmethod
    def judge(self, position: Position, move: Move, made: int) -> Judgement:
        """The verdict on a legal move, when the player has already made `made` good ones."""

    def hint(self, position: Position, made: int) -> Move:
        return next(m for m in position.legal_moves() if not self.judge(position, m, made).mistake)


def white_again(position: Position) -> Position:
    return replace(position, turn=Color.WHITE)


class Capture(Goal):
    """Make any legal move. The rules themselves leave only the right ones."""

    def judge(self, position: Position, move: Move, made: int) -> Judgement:
        return SOLVED


class Crown(Goal):
    def judge(self, position: Position, move: Move, made: int) -> Judgement:
        if position.turn.far_rank >> move.end & 1:
            return SOLVED
        return Judgement(mistake=Text("lessons.wrong.not_crowned", square=NAMES[move.end]))


class Reach(Goal):
    """Bring a piece to a square in so many moves, while Black stands still."""

    def __init__(self, square: str, moves: int) -> None:
        self._target = parse_square(square)
        self._moves = moves
        self.marked = (self._target,)

    def judge(self, position: Position, move: Move, made: int) -> Judgement:
        if move.end == self._target:
            return SOLVED
        after = white_again(position.after(move))
        if self._can_arrive(after, self._moves - made - 1):
            return Judgement()
        if not after.kings and move.end // 8 > self._target // 8:
            return Judgement(mistake=Text("lessons.wrong.overshot"))
        return Judgement(mistake=Text("lessons.wrong.detour", square=NAMES[self._target]))

    def _can_arrive(self, position: Position, moves: int) -> bool:
        return moves > 0 and any(
            move.end == self._target
            or self._can_arrive(white_again(position.after(move)), moves - 1)
            for move in position.legal_moves()
        )


class Shield(Goal):
    """Leave a threatened man where it stands, and Black with nothing to take."""

    def __init__(self, square: str) -> None:
        self._ward = parse_square(square)
        self.marked = (self._ward,)

    def judge(self, position: Position, move: Move, made: int) -> Judgement:
        reply = position.after(move).legal_moves()[0]
        if reply.taken:
            victim = NAMES[reply.taken[0]]
            mistake = Text("lessons.wrong.exposed", square=victim, landing=NAMES[reply.route[1]])
            return Judgement(mistake=mistake, reply=reply)
        if move.start == self._ward:
            return Judgement(mistake=Text("lessons.wrong.ran_away"))
        return SOLVED


class Combination(Goal):
    """Find a line in which each of Black's replies is the only legal move."""

    def __init__(self, *own_moves: str) -> None:
        self._own_moves = own_moves

    def judge(self, position: Position, move: Move, made: int) -> Judgement:
        after = position.after(move)
        if after == position.play(self._own_moves[made]):
            last = made + 1 == len(self._own_moves)
            return SOLVED if last else Judgement(reply=after.legal_moves()[0])
        if not after.choices().must_take:
            return Judgement(mistake=Text("lessons.wrong.no_offer"))
        reply = min(after.legal_moves(), key=lambda m: after.after(m).choices().must_take)
        if after.after(reply).choices().must_take:
            return Judgement(mistake=Text("lessons.wrong.poor_return"), reply=reply)
        return Judgement(mistake=Text("lessons.wrong.no_return"), reply=reply)


class Win(Goal):
    """Win within so many moves, by any way that leaves Black no defence."""

    def __init__(self, moves: int) -> None:
        self._moves = moves

    def judge(self, position: Position, move: Move, made: int) -> Judgement:
        after, left = position.after(move), self._moves - made - 1
        if not after.legal_moves():
            return SOLVED
        if wins(position, move, left + 1):
            return Judgement(reply=escape(after, left - 1) or after.legal_moves()[0])
        reply = escape(after, left)
        assert reply
        if reply.taken:
            return Judgement(mistake=Text("lessons.wrong.no_return"), reply=reply)
        return Judgement(
            mistake=Text("lessons.wrong.escapes", square=NAMES[reply.end]), reply=reply
        )

    def hint(self, position: Position, made: int) -> Move:
        """The quickest win."""
        found = (winning_move(position, moves) for moves in range(1, self._moves - made + 1))
        return next(move for move in found if move)
