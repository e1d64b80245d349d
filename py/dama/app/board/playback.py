"""A line of moves on the board, which can be stepped through or left to play by itself."""

from dama.app.board.controller import BoardController
from dama.app.core.context import Context
from dama.rules.game import Game

#: Seconds for the eye to take in a move, and more for each piece that it takes.
PAUSE, PAUSE_PER_JUMP = 0.7, 0.25


class Playback:
    def __init__(self, context: Context, board: BoardController, line: Game, ply: int = 0) -> None:
        self.line, self.ply = line, ply
        self._context, self._board = context, board
        self._goal = ply
        self.go_to(ply)

    @property
    def is_playing(self) -> bool:
        return self.ply < self._goal

    @property
    def is_at_end(self) -> bool:
        return self.ply == len(self.line.moves)

    def go_to(self, ply: int) -> None:
        """Stop playing, and show the position after so many moves. One move forward is animated."""
        self._context.tasks.cancel(self._board)  # a board plays one line at a time
        moves = self.line.moves
        ply = min(max(ply, 0), len(moves))
        if ply == self.ply + 1:
            self._board.play(moves[self.ply])
        else:
            self._board.show(self.line.positions[ply], moves[ply - 1] if ply else None)
        self.ply = self._goal = ply

    def follow(self, line: Game) -> None:
        """Go over to a line whose next move has just been made on the board."""
        self.line = line
        self.ply = self._goal = self.ply + 1

    def play_until(self, goal: int) -> None:
        """Go on from here, a move at a time, beginning after a pause."""
        self._goal = min(goal, len(self.line.moves))
        if self.is_playing:
            jumps = len(self.line.moves[self.ply - 1].taken) if self.ply else 0
            self._context.tasks.after(PAUSE + PAUSE_PER_JUMP * jumps, self._advance, self._board)

    def _advance(self) -> None:
        goal = self._goal
        self.go_to(self.ply + 1)
        self.play_until(goal)
