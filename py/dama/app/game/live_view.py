"""What a seat looks like: the invite, the wait for the host, or the game."""

from math import ceil

from dama import Reason
from dama.app.board import panel
from dama.app.board.controller import BoardController
from dama.app.core.settings import Settings
from dama.app.core.text import Json, Text
from dama.app.game.notice import (
    HOME,
    NEW_INVITE,
    button,
    link,
    notice,
    please_update,
    without_service,
)
from dama.notation.link import encode_game
from dama.online import wire
from dama.online.clock import MOVE_SECONDS
from dama.online.connection import ConnectionState
from dama.online.frame import VersionError
from dama.online.log import OutOfStepError
from dama.online.match import Role
from dama.online.seat import Path, Seat
from dama.online.session import Session
from dama.online.wire import Room

HURRY = 10
"""Seconds left at which the clock warns."""

_PATHS = {
    Path.DIRECT: Text("online.path_direct"),
    Path.TURN: Text("online.path_turn"),
    Path.RELAY: Text("online.path_relay"),
}


def live_view(seat: Seat, table: BoardController, settings: Settings, earlier: str | None) -> Json:
    if seat.signaling.state is ConnectionState.REPLACED:
        here = button(Text("online.play_here"), "play_here")
        return notice(Text("online.elsewhere_title"), Text("online.elsewhere"), here, HOME)
    if not seat.met:
        return _before_meeting(seat, earlier)
    if _outdated(seat) and not seat.session.connected and not seat.session.outcome:
        return please_update()
    return _game(seat, table, settings)


def _outdated(seat: Seat) -> bool:
    peer_is_newer = isinstance(seat.fault, VersionError) and seat.fault.theirs > wire.VERSION
    return peer_is_newer or seat.signaling.state is ConnectionState.OUTDATED


def _before_meeting(seat: Seat, earlier: str | None) -> Json:
    invite = seat.invite
    if _outdated(seat):
        return please_update()
    if invite is None:
        cancel = link(Text("common.cancel"), "")
        return notice(Text("online.found"), Text("online.one_moment"), cancel, waiting=True)
    by_turns = link(Text("online.play_by_turns"), f"turns&rules={invite.rules}")
    if excuse := without_service(seat.signaling, by_turns):
        return excuse
    if seat.session.side is Role.GUEST:
        return _at_the_door(seat)
    return {
        "screen": "invite",
        "link": f"join={invite.code}",
        "rules": invite.rules,
        "status": Text("online.waiting_for_friend")
        if seat.signaling.is_open
        else Text("online.offline"),
        "byTurns": by_turns["fragment"],
        "earlier": earlier,
    }


def _at_the_door(seat: Seat) -> Json:
    match seat.room:
        case Room.FULL:
            return notice(Text("online.full_title"), Text("online.full"), NEW_INVITE, HOME)
        case Room.CLOSED:
            return notice(Text("online.dead_title"), Text("online.withdrawn"), NEW_INVITE, HOME)
        case Room.UNKNOWN:
            return notice(Text("online.dead_title"), Text("online.unknown"), NEW_INVITE, HOME)
    text = Text("online.host_away") if seat.signaling.is_open else Text("online.offline")
    return notice(Text("online.waiting_for_friend"), text, HOME, waiting=True)


def _game(seat: Seat, table: BoardController, settings: Settings) -> Json:
    session, match = seat.session, seat.session.match
    ours, theirs = session.side, session.side.other
    color, outcome, verdict = match.color(ours), session.outcome, session.verdict
    opponent = Text("online.friend") if seat.invite else Text("online.stranger")
    return {
        "screen": "online",
        "round": match.number + 1,
        "rules": match.rules,
        "board": table.view(playable=session.may_move, bottom=color),
        "bottom": _player(session, ours, Text("play.you")),
        "top": _player(session, theirs, opponent),
        "moves": panel.moves_view(match.game, settings),
        "connection": _connection(seat),
        "away": not session.connected,
        "status": _status(seat, table),
        "refused": bool(table.entry.refusal),
        "drawCount": panel.draw_count(match.game),
        "result": verdict and panel.result_view(verdict, color),
        "over": bool(outcome),
        "review": outcome and match.game.moves and f"review={encode_game(match.game)}&side={color}",
        "canResign": session.may_act,
        "canOffer": session.may_act and match.may_offer(ours),
        "drawOffered": session.may_act and theirs in match.offering,
        "canRematch": bool(outcome) and ours not in match.rematching,
        "rematchOffered": theirs in match.rematching,
        "stranger": seat.invite is None,
    }


def _player(session: Session, side: Role, name: Text) -> Json:
    match = session.match
    host_wins, guest_wins = match.wins_after(session.outcome)
    wins = host_wins if side is Role.HOST else guest_wins
    on_move = match.on_move is side
    seconds = ceil(session.seconds_left) if on_move else MOVE_SECONDS
    if on_move and match.outcome and match.outcome.reason is Reason.TIME:
        seconds = 0
    running = on_move and match.running
    clock = {"seconds": seconds, "running": running, "low": running and seconds <= HURRY}
    return {**panel.player_view(match.game, match.color(side), name, wins), "clock": clock}


def _connection(seat: Seat) -> Json:
    if seat.signaling.is_open or seat.channel.works:
        return {"path": seat.path, "label": _PATHS[seat.path]}
    return {"path": None, "label": Text("online.path_none")}


def _status(seat: Seat, table: BoardController) -> Text | None:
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
        return table.prompt() or panel.turn_text(match.game, match.color(session.side))
    if session.side in match.resigned:
        return Text("online.resigning")
    if not session.connected and not seat.signaling.is_open:
        return Text("online.offline")
    if match.running and match.on_move is not session.side and not session.seconds_left:
        return Text("online.overtime")
    if not session.connected:
        return Text("online.silent")
    if not match.started:
        return Text("online.not_started")
    if not session.may_act or match.on_move is session.side:
        return Text("online.confirming")
    return Text("online.draw_sent") if session.side in match.offering else Text("online.their_turn")


def _after_the_game(session: Session) -> Text | None:
    if not session.connected:
        return Text("online.gone")
    if session.side in session.match.rematching:
        return Text("online.rematch_sent")
    return Text("online.rematch_offered") if session.match.rematching else None
