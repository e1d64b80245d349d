"""A live match, from the invite to the last rematch. It joins a seat to the page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dama.app.archive.seats import load_seat, read_seat, seat_match
from dama.app.core.context import Context
from dama.app.core.controls import Control
from dama.app.core.routes import Route
from dama.app.core.screen import GO_HOME, Notice
from dama.app.core.text import Text
from dama.app.game import live_status
from dama.app.game.lobby import Lobby
from dama.app.game.notices import please_update
from dama.app.game.session import ConnectionView, GameSession, Interlude, Offer
from dama.online.clock import MOVE_SECONDS
from dama.online.connection import ConnectionState
from dama.online.seat import Seat
from dama.online.session import Session
from dama.online.transport import NetworkListener
from dama.online.wire import Message, Room
from dama.rules.game import Game
from dama.rules.move import Move
from dama.rules.outcome import Reason
from dama.rules.pieces import Color
from dama.time_control import TimeControl

#: Seconds that a stranger has to come to the board, before we look for another.
NO_SHOW = 12


class LiveSession(GameSession, NetworkListener):
    time_control = TimeControl(MOVE_SECONDS, per_move=True)

    def __init__(self, context: Context, route: Route, record: Message) -> None:
        super().__init__(context, seat_match(route, record, read_seat(record)))
        context.network = self
        self._lobby = Lobby(context, route, self._withdraw)
        self._awake = False
        self._sit(record)

    @property
    def game(self) -> Game:
        return self.seat.session.match.game

    @property
    def may_move(self) -> bool:
        return self.seat.session.may_move and not self.seat.has_left

    @property
    def may_prepare(self) -> bool:
        is_their_turn = self.game.position.turn is not self.match.side
        return self.seat.session.may_act and is_their_turn and not self.seat.has_left

    @property
    def running_clock(self) -> Color | None:
        match = self.seat.session.match
        return match.color(match.on_move) if self.match.clock_runs else None

    def play(self, move: Move) -> None:
        with self._now() as session:
            session.play(move)

    def names(self) -> tuple[Text, Text]:
        opponent = Text("online.friend") if self.seat.invite else Text("online.stranger")
        return Text("play.you"), opponent

    def status(self) -> Text | None:
        return live_status.status(self.seat)

    def note(self) -> Text | None:
        session = self.seat.session
        offering = session.may_act and session.side in session.match.offering
        return Text("online.draw_sent") if offering else None

    def seconds_left(self, color: Color) -> float:
        session, match = self.seat.session, self.seat.session.match
        if not match.started or match.color(match.on_move) is not color:
            return MOVE_SECONDS
        return 0 if match.outcome and match.outcome.reason is Reason.TIME else session.seconds_left

    def connection(self) -> ConnectionView:
        return live_status.connection(self.seat)

    def offer(self) -> Offer | None:
        session = self.seat.session
        if not (session.may_act and session.side.other in session.match.offering):
            return None
        return Offer.of_draw(self._wish(Session.accept_draw), self._wish(Session.decline_draw))

    def next_steps(self) -> list[Control]:
        return self.controls()

    def controls(self) -> list[Control]:
        session, match = self.seat.session, self.seat.session.match
        stranger_gone = not self.seat.invite and not session.connected
        another = Control(
            Text("online.new_opponent"), Route.to("random"), "globe", primary=stranger_gone
        )
        if session.outcome:
            label = (
                "online.accept_rematch"
                if session.side.other in match.rematching
                else "online.rematch"
            )
            can_ask = session.side not in match.rematching and not stranger_gone
            ask = self._wish(Session.ask_rematch)
            rematch = Control(Text(label), ask, "again", enabled=can_ask, primary=not stranger_gone)
            return [*self._review(), *[another] * (not self.seat.invite), rematch]
        if not self.seat.invite and (session.undecided or (stranger_gone and not match.started)):
            return [*self._review(), another]
        offer, resign = self._wish(Session.offer_draw), self._wish(Session.resign)
        can_offer = session.may_act and match.may_offer(session.side)
        question = Text("game.resign_question")
        return [
            Control(Text("online.offer_draw"), offer, "draw", enabled=can_offer),
            Control.confirmed(Text("game.resign"), question, resign, "flag", session.may_act),
        ]

    def interlude(self) -> Interlude | None:
        seat = self.seat
        if seat.signaling.state is ConnectionState.REPLACED:
            here = Control(Text("online.play_here"), self._sit_again)
            notice = Notice(Text("online.elsewhere_title"), Text("online.elsewhere"), here, GO_HOME)
        elif seat.is_outdated and not seat.session.connected and not seat.session.outcome:
            notice = please_update(self.context)
        else:
            return None if seat.met else self._lobby.interlude(seat)
        return Interlude(notice.view, notice.controls)

    def catch_up(self) -> None:
        with self._now():
            pass

    def close(self) -> None:
        self.seat.close()
        self._keep_awake()

    def on_visibility(self, visible: bool) -> None:
        with self._now():
            self.seat.set_in_view(visible)

    def on_stored(self) -> None:
        """Two tabs hold this seat. It belongs to the one that sat down last."""
        record, life = load_seat(self.context, self.match.route), self.seat.clock.life
        if record and record["life"] >= life:
            with self._now():
                self.seat.signaling.close(ConnectionState.REPLACED)
        elif (
            record
            and not self.seat.has_left
            and read_seat(record).log.is_ahead_of(self.seat.session.log)
        ):
            self.close()  # we sat down before hearing of the other tab's last move
            self._sit(record | {"life": life})
        else:
            with self._now():
                self.seat.save_again()

    def on_network(self) -> None:
        with self._now():
            self.seat.renew()

    def on_socket_text(self, socket: str, text: str) -> None:
        with self._now():
            self.seat.signaling.receive(socket, text)

    def on_socket_closed(self, socket: str) -> None:
        with self._now():
            self.seat.signaling.lose(socket)

    def on_channel_signal(self, number: int, signal: str, offer: bool) -> None:
        with self._now():
            self.seat.channel.pass_signal(number, signal, offer)

    def on_channel_open(self, number: int, turn: bool) -> None:
        with self._now():
            self.seat.channel.opened(number, turn)

    def on_channel_text(self, number: int, text: str) -> None:
        with self._now():
            self.seat.hear_channel(number, text)

    def on_channel_closed(self, number: int) -> None:
        with self._now():
            self.seat.channel.lose(number)

    def _sit(self, record: Message) -> None:
        context = self.context
        if saved := self.matches.load(self.match.name):
            self._take(saved)
        self.seat = Seat(record, context.now, context.wall, context.page, self._save)
        self._news: set[str] = set()
        self._sat_at = context.now
        self.on_visibility(context.visible)

    def _sit_again(self) -> None:
        self.close()
        self._sit(load_seat(self.context, self.match.route) or self.match.state)

    def _wish(self, wish: Callable[[Session], None]) -> Callable[[], None]:
        def act() -> None:
            with self._now() as session:
                wish(session)

        return act

    @contextmanager
    def _now(self) -> Iterator[Session]:
        context, seat, session = self.context, self.seat, self.seat.session
        with seat.at(context.now, context.wall):
            yield session
        if session.verdict != self.outcome and not seat.has_left:  # time alone can do it
            self._save(self.match.state)
        self._tell_news()
        if seat.room in (Room.FULL, Room.CLOSED):
            self._discard()
        elif self._stood_up():
            self._discard()
            context.go(Route.to("random"), replace=True)
        self._keep_awake()
        next_digit = session.seconds_left % 1 if session.match.running else 0
        context.tasks.after(
            min(next_digit or 1, seat.deadline - context.now) + 0.005, self.catch_up
        )

    def _save(self, record: Message) -> None:
        session = self.seat.session
        match = seat_match(self.match.route, record, session)
        if match.game_id != self.match.game_id:
            if session.match.previous:  # its last entry may have come with the rematch
                self._archive(session.match.previous)
            self._take(match)
            self._archived = (), None
        self.match = match
        self._keep()

    def _stood_up(self) -> bool:
        seat, match = self.seat, self.seat.session.match
        begun = seat.invite or match.number or match.started or seat.signaling.has_ended
        return not begun and self.context.now - self._sat_at > NO_SHOW

    def _keep_awake(self) -> None:
        """A phone that locks while the opponent thinks would lose on time."""
        seat = self.seat
        awake = seat.signaling.ever_opened and not seat.has_left and not seat.session.verdict
        if awake != self._awake:
            self._awake = awake
            self.context.page.keep_awake(on=awake)

    def _tell_news(self) -> None:
        session, match = self.seat.session, self.seat.session.match
        answers = [entry for side, entry in match.journal[-2:] if side is not session.side]
        news = {
            "online.started": match.running and not match.game.moves,
            "online.draw_declined": match.running and "decline" in answers,
            "online.visitor": self.seat.has_visitor,
        }
        for key, holds in news.items():
            if holds and key == "online.draw_declined" and key not in self._news:
                self.context.notify(Text(key))
            elif holds and key not in self._news:
                self.context.announce(Text(key))
                self.context.page.ring()
        self._news = {key for key, holds in news.items() if holds}

    def _withdraw(self, then: Route) -> None:
        """Cancel an invite that nobody has taken, and go elsewhere."""
        if self.seat.peer is None:
            self.seat.withdraw_invite()
            self._discard()
            self.context.go(then, replace=True)

    def _discard(self) -> None:
        self.close()
        self.matches.remove(self.match)
