"""How the Hub protocol writes lines, moves and positions, for either end of it."""

import re

from dama.errors import DamaError, excerpt
from dama.rules.game import Game
from dama.rules.move import Move
from dama.rules.pieces import Color, Piece
from dama.rules.position import Position

MAX_LINE_LENGTH = 20_000
Arguments = dict[str, str]

_ARGUMENT = re.compile(r'([^\s=]+)(?:=(?:"([^"]*)"|(\S*)))?')
_PIECES = {
    piece.symbol: piece for piece in (Piece(c, king) for c in Color for king in (False, True))
}


def read_line(line: str) -> tuple[str, Arguments]:
    """The command, which is empty if the line is, and its arguments. A flag's value is empty."""
    words = _ARGUMENT.findall(line.lstrip()[:MAX_LINE_LENGTH])
    arguments = {name: quoted or bare for name, quoted, bare in words[1:]}
    return words[0][0] if words else "", arguments


def write_move(move: Move) -> str:
    squares = move.start, move.end, *sorted(move.taken)
    return ("x" if move.taken else "-").join(str(square + 1) for square in squares)


def read_move(text: str, position: Position) -> Move:
    if re.fullmatch(r"[0-9]{1,2}([-x][0-9]{1,2})+", text):
        start, end, *taken = (int(number) - 1 for number in re.split("[-x]", text))
        if min(start, end, *taken) >= 0 and (move := position.find_move(start, end, taken)):
            return move
    raise DamaError(f"{excerpt(text)} is not a legal move")


def write_position(position: Position) -> str:
    pieces = (position.piece_at(index ^ 56) for index in range(64))
    return position.turn.letter + "".join(piece.symbol if piece else "e" for piece in pieces)


def read_position(text: str) -> Position:
    if not re.fullmatch("[WB][wWbBe]{64}", text):
        raise DamaError("a position is W or B, then 64 of wWbBe from a8 to h1")
    pieces = {index ^ 56: _PIECES[symbol] for index, symbol in enumerate(text[1:]) if symbol != "e"}
    return Position.from_pieces(pieces, Color.WHITE if text[0] == "W" else Color.BLACK)


def write_game(game: Game) -> str:
    """The arguments of `pos`. Only the moves since the last capture bear on a draw."""
    since = len(game.moves) - game.quiet_plies
    moves = " ".join(map(write_move, game.moves[since:]))
    return f"pos={write_position(game.positions[since])}" + (f' moves="{moves}"' if moves else "")


def read_game(arguments: Arguments) -> Game:
    """The game that the arguments of `pos` describe."""
    position = start = read_position(arguments["pos"]) if "pos" in arguments else Position.initial()
    moves = []
    for text in arguments.get("moves", "").split():
        moves.append(read_move(text, position))
        position = position.after(moves[-1])
    return Game.replay(start, moves)
