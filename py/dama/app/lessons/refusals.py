"""Why the selected piece cannot go to a square, told more fully than it is during a game."""

from collections.abc import Iterator

from dama.app.core.text import Text
from dama.rules.captures import Chains
from dama.rules.choices import Choices
from dama.rules.pieces import Piece
from dama.rules.position import Position
from dama.rules.squares import NAMES, RAYS, mask_of


def explain(position: Position, route: tuple[int, ...], square: int) -> Text | None:
    """The rule that stops a route from going on to this square, if it is one of movement.

    None means that the piece could go there but for the duty to take the most.
    """
    piece = position.pieces()[route[0]]
    here = route[-1]
    way = next((way for way, rays in RAYS.items() if square in rays[here]), None)
    if way is None:
        return _round_a_corner(position, route, square)
    if way not in piece.directions:
        return Text("lessons.refused.backwards")
    if len(route) > 1 and route[-2] in RAYS[way][here]:
        return Text("lessons.refused.turning_back")

    so_far = position.choices().trace(route) if len(route) > 1 else None
    friends = position.army(piece.color) & ~(1 << route[0])
    enemies = position.army(piece.color.opponent) & ~mask_of(so_far.taken if so_far else ())
    ray = RAYS[way][here]
    path = ray[: ray.index(square) + 1]
    if obstacle := _obstacle(piece, path, friends, enemies):
        return obstacle
    if enemies & mask_of(path):
        onward = Chains(piece, square, friends, enemies & ~mask_of(path))
        if {stage.heading for stage in onward.jumps(onward.first)} == {-way}:
            return Text("lessons.refused.dead_end", square=NAMES[square])
    return None


def _round_a_corner(position: Position, route: tuple[int, ...], square: int) -> Text:
    """A square off the piece's lines may still lie on a chain, which the player has in mind."""
    choices = position.choices()
    takes = max(map(choices.most_along, _chains_to(choices, route, square)), default=0)
    if not takes:
        return Text("lessons.refused.not_straight")
    if takes < choices.must_take:
        return Text("board.too_few", takes=takes, must=choices.must_take)
    return Text("lessons.refused.jump_by_jump")


def _chains_to(choices: Choices, route: tuple[int, ...], square: int) -> Iterator[tuple[int, ...]]:
    """Every way to jump on from a route to a square. A lesson has few enough to list."""
    for rays in RAYS.values():
        for landing in rays[route[-1]]:
            if choices.trace(longer := (*route, landing)):
                yield from [longer] if landing == square else _chains_to(choices, longer, square)


def _obstacle(piece: Piece, path: tuple[int, ...], friends: int, enemies: int) -> Text | None:
    """What is wrong with going along a straight path to its last square."""
    met = [square for square in path if enemies >> square & 1]
    if friends & mask_of(path):
        return Text("lessons.refused.own_piece")
    if len(met) > 1:
        return Text("lessons.refused.two_at_once")
    if met == [path[-1]]:
        return Text("lessons.refused.occupied")
    longest = 2 if met == [path[0]] else 1
    if not piece.king and len(path) > longest:
        return Text("lessons.refused.too_far")
    return None
