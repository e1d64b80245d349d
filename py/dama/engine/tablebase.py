"""What the ending tables say of each move of a game."""

from dama.engine.board import pack, side_of
from dama.engine.endings import MOST_PIECES, plies_to_end
from dama.engine.report import Line
from dama.engine.search import WIN
from dama.rules.game import Game
from dama.rules.move import Move
from dama.rules.outcome import QUIET_PLIES_TO_DRAW


def table_lines(game: Game) -> tuple[Line, ...]:
    """Every legal move with its result, the quickest win first and the quickest loss last.
    There are none if the game is over, or has too many pieces for the tables."""
    position = game.position
    if (position.white | position.black).bit_count() > MOST_PIECES or game.outcome():
        return ()
    lines = (_line(game, move) for move in position.legal_moves())
    return tuple(sorted(lines, key=lambda line: -line.score))


def _line(game: Game, move: Move) -> Line:
    after = game.until(len(game.moves))
    after.play(move)
    if outcome := after.outcome():
        left = 0 if outcome.winner else None
    else:
        left = plies_to_end(pack(after.position), side_of(after.position.turn), game.rules)
    # With three pieces, no capture comes before a win's last two plies to restart the count.
    if left is None or (left and after.quiet_plies + left > QUIET_PLIES_TO_DRAW):
        return Line((move,), 0, None)
    plies = left + 1
    return Line((move,), WIN - plies if plies % 2 else plies - WIN, plies)
