"""The beginner's aid: what the opponent could take after each move of the piece in hand."""

from dama.app.board.move_input import MoveInput
from dama.app.core.text import Json


def dangers(entry: MoveInput) -> list[Json]:
    """For each lit square that allows a capture: how many would fall, and which could."""
    if len(entry.route) != 1:
        return []
    position = entry.position
    worst: dict[int, Json] = {}
    for move in position.choices().moves_from(entry.route[0]):
        replies = position.after(move).choices()
        target = move.route[1]
        if replies.must_take > worst.get(target, {"count": 0})["count"]:
            victims = {square for reply in replies.moves for square in reply.taken} - {move.end}
            worst[target] = {
                "target": target,
                "count": replies.must_take,
                "victims": sorted(victims),
            }
    return list(worst.values())
