"""Positions as text: `W:Wa2,Kc4:Bd6,Ke8` is the side to move, then each army, K marking a king.

Writing is strict. Reading takes the armies and their pieces in any order or case, spaces, quotes,
a final dot, an empty or missing army, squares numbered 1–64, and ranges such as `9-24` or `a2-h3`.
Counters may follow, as lidraughts writes them: `:H12:F30`.
"""

import re

from dama.errors import FenError, excerpt
from dama.rules.pieces import Color, Piece
from dama.rules.squares import LATIN_DIGITS, NAMES, NUMBERS

MAX_FEN_LENGTH = 1000

_SIDES = {"w": Color.WHITE, "b": Color.BLACK}
_SQUARES = NUMBERS | {str(square + 1): square for square in range(64)}
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f"))
_COUNTER = r":\s*([hf])\s*([0-9]{1,4})\s*(?=:|$)"


def write_fen(pieces: dict[int, Piece], turn: Color) -> str:
    def army(color: Color) -> str:
        names = ("K" * p.king + NAMES[square] for square, p in pieces.items() if p.color is color)
        return color.letter + ",".join(names)

    return f"{turn.letter}:{army(Color.WHITE)}:{army(Color.BLACK)}"


def read_fen(fen: str) -> tuple[dict[int, Piece], Color]:
    if len(fen) > MAX_FEN_LENGTH:
        message = f"a position is at most {MAX_FEN_LENGTH} characters long"
        raise FenError(message, "error.fen.too_long", limit=MAX_FEN_LENGTH)
    turn, *armies = (field.strip() for field in re.sub(_COUNTER, "", _bare(fen)).split(":"))
    if turn not in _SIDES or not armies:
        message = 'a position starts with the side to move, as in "W:Wa2,Kc4:Bd6"'
        raise FenError(message, "error.fen.turn")

    pieces: dict[int, Piece] = {}
    unseen = dict(_SIDES)
    for army in filter(None, armies):
        if (color := unseen.pop(army[0], None)) is None:
            message = f'"{excerpt(army)}" is not an army: there is one after W and one after B'
            raise FenError(message, "error.fen.army", text=excerpt(army))
        for item in re.findall(r"[^\s,]+", re.sub(r"(?<=[k-])\s+|\s+(?=-)", "", army[1:])):
            for square in _read_squares(item):
                if square in pieces:
                    message = f"two pieces stand on {NAMES[square]}"
                    raise FenError(message, "error.fen.twice", square=NAMES[square])
                pieces[square] = Piece(color, item.startswith("k"))
    return pieces, _SIDES[turn]


def read_counters(fen: str) -> tuple[int, int]:
    """The plies since a capture (H), and the number of the move (F)."""
    counters = dict(re.findall(_COUNTER, _bare(fen)))
    return int(counters.get("h", 0)), int(counters.get("f", 1))


def numbered_armies(fen: str) -> str:
    """A FEN in lower case and without its counters, if it numbers its squares. Otherwise empty."""
    armies = re.sub(_COUNTER, "", _bare(fen)) if len(fen) <= MAX_FEN_LENGTH else ""
    is_named = re.search(r"[ac-h][1-8]|[^:\s]\s*b[1-8]", armies)
    return armies if re.search("[0-9]", armies) and not is_named else ""


def _bare(fen: str) -> str:
    plain = fen.translate(_INVISIBLE | LATIN_DIGITS).lower()
    return plain.strip().strip("\"'").rstrip().removesuffix(".")


def _read_squares(item: str) -> range:
    ends = [_SQUARES.get(name, -1) for name in item.removeprefix("k").split("-")]
    if len(ends) > 2 or not 0 <= ends[0] <= ends[-1]:
        message = f'"{excerpt(item)}" is not a square: they run from a1 to h8'
        raise FenError(message, "error.fen.square", text=excerpt(item))
    return range(ends[0], ends[-1] + 1)
