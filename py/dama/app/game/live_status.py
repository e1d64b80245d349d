"""How things stand at a live game, in words."""

from dama.app.board.panel import turn_text
from dama.app.core.text import Text
from dama.app.game.session import ConnectionView
from dama.online.frame import VersionError
from dama.online.log import OutOfStepError
from dama.online.seat import Seat
from dama.online.session import Session


def connection(seat: Seat) -> ConnectionView:
    away = not seat.session.connected
    if seat.signaling.is_open or seat.channel.works:
        return {"path": seat.path, "label": Text("online.connected"), "away": away}
    return {"path": "none", "label": Text("online.path_none"), "away": away}


def status(seat: Seat) -> Text | None:
    session, match = seat.session, seat.session.match
    if session.outcome:
        return _after_the_game(session)
    if not session.connected and isinstance(seat.fault, OutOfStepError):
        return Text("online.out_of_step")
    if not session.connected and isinstance(seat.fault, VersionError):
        return Text("online.peer_outdated")
    if session.undecided:
        return Text("online.may_resume")
    if session.may_move:
        return turn_text(match.game, match.color(session.side))
    if session.side in match.resigned:
        return Text("online.resigning")
    if not session.connected and not seat.signaling.is_open:
        return Text("online.offline")
    if match.running and match.on_move is not session.side and not session.seconds_left:
        return Text("online.overtime")
    if not session.connected:
        return Text("online.silent") if match.started else Text("online.gone")
    if not match.started:
        return Text("online.not_started")
    if not session.may_act or match.on_move is session.side:
        return Text("online.confirming")
    return Text("online.their_turn")


def _after_the_game(session: Session) -> Text | None:
    if not session.connected:
        return Text("online.gone")
    if session.side in session.match.rematching:
        return Text("online.rematch_sent")
    return Text("online.rematch_offered") if session.match.rematching else None
