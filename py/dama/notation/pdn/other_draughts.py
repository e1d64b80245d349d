"""Telling a set-up of ours from one of other draughts, where a file does not say which it is.

Other draughts number only the dark squares: 32 on a board of eight, and 50 on one of ten. Such a
FEN can nearly always be read as a Turkish position too, which would be nonsense.
"""

import re

from dama.errors import DamaError
from dama.rules.fen import numbered_armies
from dama.rules.move import Move

_WIDTHS = 8, 10
#: A black man here would have been crowned on the larger board.
_LAST_ROW = range(46, 51)


def is_in_doubt(fen: str) -> bool:
    """Whether the squares are numbered, and could all be those of other draughts."""
    armies = numbered_armies(fen)
    if not armies:
        return False
    highest = max(map(int, re.findall("[0-9]+", armies)))
    if highest > _LAST_ROW[-1]:
        return highest > 64  # the Canadian board has 72
    black = "".join(re.findall(":b([^:]*)", re.sub(r"(?<=[:k-])\s+", "", armies)))
    men = re.findall("(?<![k0-9-])(?:[0-9]+-)?([0-9]+)", black)
    return not any(int(number) in _LAST_ROW for number in men)


def settles_doubt(move: Move) -> bool:
    """Whether a legal move of ours, by its numbers, would be no move of other draughts."""
    return not any(_is_diagonal(move.start, move.end, width) for width in _WIDTHS)


def refusal() -> DamaError:
    message = (
        "the numbered position may be of other draughts, such as checkers or 10×10: if it is"
        ' Turkish, add [GameType "30"], or name the squares a1 to h8'
    )
    return DamaError(message, "pdn.other_position", tag='[GameType "30"]')


def _is_diagonal(start: int, end: int, width: int) -> bool:
    (row, place), (to_row, to_place) = divmod(start, width // 2), divmod(end, width // 2)
    columns = 2 * (place - to_place) - (row % 2 - to_row % 2)
    return max(row, to_row) < width and abs(columns) == abs(row - to_row)
