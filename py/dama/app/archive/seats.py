"""A seat at a live game, as a saved match. The seat's own record is the match's state."""

from dama.app.archive.matches import SEAT, VERSION, Matches, Opponent, SavedMatch, derived_id
from dama.app.core.context import Context
from dama.app.core.documents import NUMBER, DamageError, Json, checked
from dama.app.core.routes import Route
from dama.online.clock import Clock
from dama.online.invite import Invite
from dama.online.match import Role
from dama.online.session import Session
from dama.online.wire import ProtocolError
from dama.rules.game import Game
from dama.rules.outcome import Outcome, Rules

_LOG = dict.fromkeys(("delivered", "delivered_check", "received", "received_check"), int)
_STOPWATCH = {"measured": NUMBER, "guessed": NUMBER, "in_doubt": bool}
_SESSION = {
    "side": Role,
    "rules": Rules,
    "number": int,
    "wins": [int],
    "journal": [str],
    "log": {"pending": [str], **_LOG},
    "stopwatches": [_STOPWATCH],
    "upheld": bool,
    "wall": NUMBER,
}
_RECORD = {"key": str, "invite": (str, None), "peer": (str, None), "met": bool, "life": int}


def load_seat(context: Context, route: Route) -> Json | None:
    """The record of the seat at this address, if it is on this device."""

    def read(stored: Json) -> Json:
        read_seat(record := stored["state"])
        return checked(record, _RECORD)

    name = SEAT + str(route)
    return context.documents.load(name, VERSION, read) if Matches(context).load(name) else None


def read_seat(record: Json) -> Session:
    """The session in a seat's record, or an error if that is damaged."""
    session = checked(record, _RECORD | {"session": _SESSION})["session"]
    if record["invite"]:
        Invite.from_code(record["invite"])
    try:
        return Session.from_record(session, Clock(0, 0))
    except ProtocolError as error:
        raise DamageError from error


def seat_match(route: Route, record: Json, session: Session) -> SavedMatch:
    played, role = session.match, session.side
    opponent = Opponent.FRIEND if record["invite"] else Opponent.STRANGER
    game = as_shown(played.game, session.verdict)
    game_id, previous_id = (derived_id(f"{route} {played.number - back}") for back in (0, 1))
    match = SavedMatch(SEAT + str(route), route, opponent, played.color(role), game, game_id)
    match.previous_id, match.round = previous_id, played.number + 1
    match.earlier_wins = played.wins if role is Role.HOST else played.wins[::-1]
    match.clock_runs, match.state = played.started and not session.verdict, record
    return match


def as_shown(game: Game, verdict: Outcome | None) -> Game:
    """A copy with the result that may be shown. A last move that awaits its receipt is left out."""
    shown = game.until(len(game.moves))
    if verdict is None and shown.outcome():
        shown.undo()
    elif verdict != shown.outcome():
        shown.declared = verdict
    return shown
