"""What stands beside the board in any game: the players, the moves, the count and the result."""

from dama.app.board.controller import SIDE_NAMES
from dama.app.core.settings import Settings
from dama.app.core.text import Json, Text
from dama.rules.game import Game
from dama.rules.outcome import QUIET_PLIES_TO_DRAW, Outcome, Reason
from dama.rules.pieces import Color

#: The count of plies without a capture is shown from here on.
DRAW_IS_NEAR = 60


def player_view(game: Game, color: Color, name: Text, score: int | None = None) -> Json:
    return {
        "name": name,
        "color": color,
        "pieces": game.position.count(color),
        "score": score,
        "toMove": game.position.turn is color and not game.outcome(),
    }


def moves_view(game: Game, settings: Settings) -> Json:
    return {
        "written": [settings.write(move) for move in game.moves],
        "blackFirst": game.start.turn is Color.BLACK,
    }


def draw_count(game: Game) -> Text | None:
    """The count towards the draw for want of captures, once that is near."""
    if game.quiet_plies < DRAW_IS_NEAR:
        return None
    return Text("game.quiet_count", quiet=game.quiet_plies, limit=QUIET_PLIES_TO_DRAW)


def turn_text(game: Game, viewer: Color | None) -> Text:
    """What to tell someone who may move now. `viewer` is None when both sides share the screen."""
    must_capture = game.position.choices().must_take
    if viewer:
        return Text("game.your_capture") if must_capture else Text("game.your_turn")
    side = SIDE_NAMES[game.position.turn]
    return Text("game.to_capture", side=side) if must_capture else Text("game.to_move", side=side)


def result_view(outcome: Outcome, viewer: Color | None) -> Json:
    return {"headline": headline(outcome, viewer), "reason": reason_text(outcome)}


def headline(outcome: Outcome, viewer: Color | None) -> Text:
    if outcome.winner is None:
        return Text("result.none") if outcome.reason is Reason.CUT_OFF else Text("result.draw")
    if viewer is None:
        return Text("result.side_wins", side=SIDE_NAMES[outcome.winner])
    return Text("result.you_win") if outcome.winner is viewer else Text("result.you_lose")


def reason_text(outcome: Outcome) -> Text:
    if outcome.winner is None:
        return Text(_REASONS[outcome.reason])
    return Text(_REASONS[outcome.reason], loser=SIDE_NAMES[outcome.winner.opponent])


_REASONS = {
    Reason.NO_PIECES: "reason.no_pieces",
    Reason.NO_MOVES: "reason.no_moves",
    Reason.LONE_KINGS: "reason.lone_kings",
    Reason.NO_CAPTURES: "reason.no_captures",
    Reason.ONE_EACH: "reason.one_each",
    Reason.REPETITION: "reason.repetition",
    Reason.RESIGNATION: "reason.resignation",
    Reason.AGREEMENT: "reason.agreement",
    Reason.TIME: "reason.time",
    Reason.ABANDONED: "reason.abandoned",
    Reason.CUT_OFF: "reason.cut_off",
}
