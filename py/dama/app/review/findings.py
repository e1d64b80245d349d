"""What a finished review adds to My mistakes."""

from dama.app.mistakes.notebook import Exercise, MistakeKind
from dama.app.review import review as reviewing
from dama.app.review.accuracy import MISTAKE
from dama.app.review.assessment import assess
from dama.app.review.reasons import ALLOWED, MISSED, Explanation, point_of
from dama.app.review.review import Review
from dama.engine import Engine
from dama.rules.game import Game
from dama.rules.move import Move
from dama.rules.pieces import Color
from dama.rules.steps import Steps

#: A side's worst moves that are tried as exercises.
MOST_TRIED = 6
_KINDS = {
    **dict.fromkeys(ALLOWED, MistakeKind.COMBINATION),
    ALLOWED.crown: MistakeKind.CROWNING,
    **dict.fromkeys((*MISSED, "review.why.missed_win", "review.why.draw"), MistakeKind.MISSED),
}


def kind_of(explanation: Explanation) -> MistakeKind:
    reason, line = explanation.reasons[0].key, explanation.line
    if reason == ALLOWED.pieces and line[1].taken:
        return MistakeKind.HANGING
    return _KINDS.get(reason, MistakeKind.POSITIONAL)


def find_exercises(engine: Engine, review: Review, side: Color) -> Steps[list[Exercise]]:
    """That side's mistakes in positions where one move was clearly best."""
    choices, game, exercises = review.choices(side), review.game, []
    worst = sorted(choices, key=lambda ply: -choices[ply].loss)[:MOST_TRIED]
    for ply in sorted(ply for ply in worst if choices[ply].loss >= MISTAKE):
        start = Game(game.positions[ply], game.rules)  # an exercise has no history
        if solution := (yield from _only_solution(engine, start, review.best_move(ply))):
            exercises.append(Exercise.of(solution, game.moves[ply]))
    return exercises


def _only_solution(engine: Engine, start: Game, move: Move) -> Steps[Game | None]:
    """The move's line, if every other move is a mistake, at a glance and on a deeper search."""
    position = start.position
    legal = (yield from position.choices().prepare()).moves
    others = [other for other in legal if position.after(other) != position.after(move)]
    best = yield from assess(engine, start, [move], reviewing.DEEP_NODES)
    for nodes in reviewing.QUICK_NODES, reviewing.DEEP_NODES:
        if best.chances - (yield from assess(engine, start, others, nodes)).chances < MISTAKE:
            return None
    line = yield from point_of(position, best.line, position.turn)
    return Game.replay(position, line, start.rules)
