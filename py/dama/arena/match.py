"""Refereed games on paired openings, and their score."""

import statistics
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from typing import NamedTuple

from dama.arena.contestants import Contestant, ForfeitError
from dama.engine import Engine, Limits
from dama.rules.game import Game
from dama.rules.outcome import Outcome, Rules
from dama.rules.pieces import Color

OPENING_PLIES = 6
#: An opening is level if a search so deep scores it within so many hundredths of a man.
JUDGING_DEPTH, LEVEL_SCORE = 3, 40


class PlayedGame(NamedTuple):
    game: Game
    white: Contestant
    black: Contestant
    #: Who forfeited and how, or empty.
    forfeit: str = ""

    def points(self, contestant: Contestant) -> float:
        outcome = self.game.outcome()
        assert outcome
        if not outcome.winner:
            return 0.5
        return float((outcome.winner is Color.WHITE) == (contestant is self.white))


@dataclass
class Tally:
    """One contestant's points in each game. The two games of an opening stand together."""

    points: list[float] = field(default_factory=list)

    @property
    def percent(self) -> float:
        return 100 * statistics.fmean(self.points)

    @property
    def margin(self) -> float:
        """Two standard errors of `percent`. The games of a pair share their luck, so it is pairs
        that are counted."""
        pairs = [50 * sum(pair) for pair in zip(self.points[::2], self.points[1::2], strict=False)]
        return 2 * statistics.stdev(pairs) / sqrt(len(pairs)) if len(pairs) > 1 else 50

    def __str__(self) -> str:
        won, drawn, lost = map(self.points.count, (1, 0.5, 0))
        return f"+{won} ={drawn} -{lost}: {self.percent:.1f}% ± {self.margin:.1f}"


def random_opening(rng: Random, rules: Rules = Rules.STANDARD) -> Game:
    game = Game(rules=rules)
    for _ in range(OPENING_PLIES):
        game.play(rng.choice(game.position.legal_moves()))
    return game


def level_openings(rng: Random, rules: Rules = Rules.STANDARD) -> Iterator[Game]:
    """Random openings that favour neither side, without end. None comes twice in the thousands
    that a match can use."""
    engine, seen = Engine(), set()
    while True:
        game = random_opening(rng, rules)
        if game.position not in seen and not game.position.choices().must_capture:
            seen.add(game.position)
            if abs(engine.analyse(game, Limits(depth=JUDGING_DEPTH)).lines[0].score) < LEVEL_SCORE:
                yield game


def play_game(opening: Game, white: Contestant, black: Contestant) -> PlayedGame:
    game = opening.until(len(opening.moves))
    white.new_game()
    black.new_game()
    while not game.outcome():
        turn = game.position.turn
        mover = white if turn is Color.WHITE else black
        try:
            game.play(mover.move(game))
        except ForfeitError as error:
            game.end(Outcome(turn.opponent, error.reason))
            return PlayedGame(game, white, black, f"{turn.name.title()} ({mover.name}) {error}")
    return PlayedGame(game, white, black)


def play_match(
    first: Contestant, second: Contestant, openings: Iterable[Game]
) -> Iterator[PlayedGame]:
    """Each opening twice: `first` has White, and then Black."""
    for opening in openings:
        yield play_game(opening, first, second)
        yield play_game(opening, second, first)
