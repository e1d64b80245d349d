"""What stands beside a board: the moves, whose turn it is, the result, and the coach's remarks."""

from typing import Literal, TypedDict

from dama.app.core.settings import Settings
from dama.app.core.text import Text
from dama.rules.game import Game
from dama.rules.outcome import Outcome, Reason
from dama.rules.pieces import Color

SIDE_NAMES = {Color.WHITE: Text("side.white"), Color.BLACK: Text("side.black")}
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


class MovesView(TypedDict):
    """`number` is that of the first move."""

    written: list[str]
    number: int
    blackFirst: bool


class ResultView(TypedDict):
    headline: Text
    reason: Text


class RemarkView(TypedDict):
    tone: Literal["good", "bad", "plain"]
    headline: Text
    details: list[Text]


def moves_view(game: Game, settings: Settings, number: int = 1) -> MovesView:
    return {
        "written": [settings.write(move) for move in game.moves],
        "number": number,
        "blackFirst": game.start.turn is Color.BLACK,
    }


def turn_text(game: Game, viewer: Color | None) -> Text:
    """What to tell someone who may move now. `viewer` is None when both sides share the screen."""
    must_capture = game.position.choices().must_capture
    if viewer:
        return Text("game.your_capture") if must_capture else Text("game.your_turn")
    side = SIDE_NAMES[game.position.turn]
    return Text("game.to_capture", side=side) if must_capture else Text("game.to_move", side=side)


def result_view(outcome: Outcome, viewer: Color | None) -> ResultView:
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


def remark(
    tone: Literal["good", "bad", "plain"], headline: Text, *details: Text | None
) -> RemarkView:
    return {"tone": tone, "headline": headline, "details": list(filter(None, details))}
