"""The beginner's aid: what the opponent could take after each move of the piece in hand."""

from dama.app.board.move_input import MoveInput
from dama.app.board.view import Danger


def dangers(move: MoveInput) -> list[Danger]:
    """For each lit square that allows a capture: how many would fall, and which could."""
    if len(move.route) != 1:
        return []
    position = move.position
    worst: dict[int, Danger] = {}
    for option in position.choices().moves_from(move.route[0]):
        replies = position.after(option).choices()
        target = option.route[1]
        if replies.must_take > (worst[target]["count"] if target in worst else 0):
            victims = {square for reply in replies.moves for square in reply.taken} - {option.end}
            worst[target] = {
                "target": target,
                "count": replies.must_take,
                "victims": sorted(victims),
            }
    return list(worst.values())
