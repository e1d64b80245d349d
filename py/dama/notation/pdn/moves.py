"""One move, read in whatever style it was written, and written as PDN 3.0 asks."""

import re

from dama.errors import AmbiguousMoveError, IllegalMoveError
from dama.notation.pdn.tokens import CROSSES
from dama.rules.move import Move
from dama.rules.position import Position
from dama.rules.squares import NAMES, NUMBERS, mask_of


def squares_in(text: str, corner: int = 0) -> tuple[int, ...]:
    """The squares that a move names. If they are numbered, number 1 is the square `corner`."""
    if names := re.findall("[a-h][1-8]", text.lower()):
        return tuple(NUMBERS[name] for name in names)
    return tuple(numbered_square(int(number), corner) for number in re.findall("[0-9]{1,2}", text))


def numbered_square(number: int, corner: int) -> int:
    if not 1 <= number <= 64:
        message = f"there is no square {number}: they run from 1 to 64"
        raise IllegalMoveError(message, "pdn.no_square", number=number)
    return (number - 1) ^ corner


def read_move(position: Position, text: str, corner: int = 0) -> Move:
    """The one legal move that the text can mean. Routes with the same result give the same move."""
    squares = squares_in(text, corner)
    if position.choices().must_capture:
        return _read_capture(position, squares)
    if any(cross in text.lower() for cross in CROSSES):
        raise IllegalMoveError("there is nothing to capture", "error.move.no_capture")
    return position.follow(squares)


def _read_capture(position: Position, squares: tuple[int, ...]) -> Move:
    choices = position.choices()
    start, named = squares[0], squares[1:]
    route = choices.trace(squares)
    fits = [move for move in choices.moves_from(start) if _fits(move, named, route)]
    if len(fits) > 1:
        first, second = map(str, fits[:2])
        message = (
            f"{len(fits)} captures fit, such as {first} and {second}: name each landing square"
        )
        raise AmbiguousMoveError(message, "error.move.ambiguous", first=first, second=second)
    if fits:
        return fits[0]
    takes, must = len(named), choices.must_take
    federation_style = position.army(position.turn.opponent) >> named[0] & 1
    if federation_style and choices.could_take(start) and takes < must:
        message = f"this takes {takes}, and {must} must be taken"
        raise IllegalMoveError(message, "error.move.too_few", takes=takes, must=must)
    return position.follow(squares)  # which says why the move is refused


def _fits(move: Move, named: tuple[int, ...], route: Move | None) -> bool:
    """Whether the squares named after the start describe this capture, in any style."""
    taken = sorted(move.taken)
    if route:  # a full route begins on an empty square, so it is never mistaken for another style
        if (route.end, mask_of(route.taken)) == (move.end, mask_of(taken)):
            return True
        if len(route.taken) == len(taken):
            return False
    return (
        named == (move.end,)  # short
        or sorted(named) == taken  # federation
        or (sorted(named[:-1]) == taken and named[-1] == move.end)  # with the last landing
        or (named[0] == move.end and sorted(named[1:]) == taken)  # Hub
    )


def write_move(position: Position, move: Move) -> str:
    """A capture's start and end, or its whole route if those fit another capture too."""
    if len(move.taken) < 2:
        return str(move)
    rivals = [other for other in position.choices().moves_from(move.start) if other.end == move.end]
    route = _plain_route(move) if len(rivals) > 1 else (move.start, move.end)
    return "x".join(NAMES[square] for square in route)


def _plain_route(move: Move) -> list[int]:
    """A king that flies straight on is said to land just behind the piece that it took."""
    route = list(move.route)
    for jump in range(1, len(move.taken)):
        way = _direction(move.route[jump - 1], move.route[jump])
        if way == _direction(move.route[jump], move.route[jump + 1]):
            route[jump] = move.taken[jump - 1] + way
    return route


def _direction(start: int, end: int) -> int:
    stride = 1 if start // 8 == end // 8 else 8
    return stride if end > start else -stride
