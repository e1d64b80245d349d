"""The engine as its callers see it: a game and limits in, reports out."""

from collections.abc import Iterable, Iterator
from math import inf
from time import perf_counter

from dama.engine.legal import legal_moves
from dama.engine.network import NeuralNetwork, phase_of
from dama.engine.report import Limits, Report
from dama.engine.root import Root
from dama.engine.search import MAX_DEPTH, Search
from dama.rules.game import Game
from dama.rules.move import Move

SLICE_SECONDS = 0.01


class Engine:
    """Costs nothing until it first thinks. It remembers what it has searched, in bounded memory,
    and runs one search at a time: starting another abandons the last."""

    def __init__(self) -> None:
        self._search: Search | None = None

    def think(
        self, game: Game, limits: Limits, lines: int = 1, among: Iterable[Move] | None = None
    ) -> Iterator[Report | None]:
        """Yield a report at each finished depth, the last being the answer, and None about every
        10 ms in between. `among` keeps the search to some of the legal moves."""
        began = perf_counter()
        deadline = began + (inf if limits.seconds is None else limits.seconds)
        budget = inf if limits.nodes is None else limits.nodes
        search = self._search_for(game)
        position = game.position
        moves = legal_moves(position) if among is None else map(position.legal, among)
        root = Root(search, game, dict.fromkeys(moves), max(lines, 1))
        if not root.candidates:
            yield Report((), 0, 0, perf_counter() - began)
            return

        def report(depth: int) -> Report:
            return Report(root.lines(), depth, search.nodes, perf_counter() - began)

        last_depth = MAX_DEPTH if limits.depth is None else min(max(limits.depth, 1), MAX_DEPTH)
        slice_ends = began + SLICE_SECONDS
        for depth in range(1, last_depth + 1):
            for _ in root.deepen(depth):
                now = perf_counter()
                if depth > 1 and (now >= deadline or search.nodes >= budget):
                    yield report(depth - 1)
                    return
                if now >= slice_ends:
                    yield None
                    slice_ends = perf_counter() + SLICE_SECONDS
            yield report(depth)
            if root.is_settled(depth) or perf_counter() >= deadline or search.nodes >= budget:
                return

    def analyse(
        self, game: Game, limits: Limits, lines: int = 1, among: Iterable[Move] | None = None
    ) -> Report:
        """Think to the end, and give the answer."""
        *_, answer = filter(None, self.think(game, limits, lines, among))
        return answer

    def static_scores(self, game: Game) -> dict[Move, int]:
        """The score of each legal move at first sight, blind to what the opponent can then take."""
        return Root(self._search_for(game), game, legal_moves(game.position), 1).static_scores()

    def forget(self) -> None:
        """Drop all that was learnt, so that the next search depends on its arguments alone."""
        for side in self._search.sides if self._search else ():
            side.forget()

    def _search_for(self, game: Game) -> Search:
        search, phase = self._search, phase_of(game.position)
        if not search or search.rules is not game.rules or search.network.phase != phase:
            if search:
                search.close()
            search = self._search = Search(NeuralNetwork(phase), game.rules)
        search.nodes = search.next_pause = 0
        return search
