"""Games and puzzles whose point does not depend on the engine's taste."""

from dama import Game, Position
from dama.app.puzzles.puzzle import read_puzzles
from tests.app.driver import PUZZLE_FILE

PUZZLES = read_puzzles(PUZZLE_FILE)

#: White's third move, at ply 4, gives up three men for one.
BLUNDERED = "c3-c4 a6-a5 d3-d4 h6-h5 d4-d5 d6xd4xb4 b3xb5 b6xb4"
#: Three sacrifices: a black man is led to b1 and crowned, then drawn back to where a4 takes five.
POISONED_CROWN = (
    "W:Wa2,b2,c2,e2,g2,h2,b3,c3,d3,e3,f3,h3,a4,e4,f4,h4"
    ":Bb5,c5,d5,h5,a6,d6,f6,h6,a7,b7,c7,d7,e7,f7,g7,h7",
    "d3-d4 d5xd3 b3-a3 d3xb3xb1 a3-b3 b1xb4 a4xc4xc6xe6xg6xg8",
)


def game(fen, moves=""):
    return Game.replay(fen and Position.from_fen(fen), moves.split())


def finish(job):
    """Run a generator to its end, and give what it returns."""
    try:
        while True:
            next(job)
    except StopIteration as end:
        return end.value
