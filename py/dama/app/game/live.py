"""The screen of a seat, from the invite to the last rematch. It joins the seat to the page."""

from collections.abc import Iterator
from contextlib import contextmanager

from dama import Move, Outcome
from dama.app.archive import entry as archive
from dama.app.board.controller import BoardController
from dama.app.core.context import Context
from dama.app.core.screen import Screen
from dama.app.core.text import Json, Text
from dama.app.game import shelf
from dama.app.game.live_view import HURRY, live_view
from dama.errors import LinkError
from dama.online.connection import ConnectionState
from dama.online.seat import Seat
from dama.online.session import Session
from dama.online.wire import Message, Room

NO_SHOW = 12
"""Seconds that a stranger has to come to the board, before we look for another."""


class LiveScreen(Screen):
    def __init__(self, context: Context, fragment: str, new_record: Message | None = None) -> None:
        super().__init__(context)
        self._fragment = fragment
        self._name = shelf.SEAT + fragment
        self._earlier = shelf.latest_unfinished(context, besides=fragment)
        self._sit(shelf.load_seat(context, fragment) or new_record)
        context.rename(fragment)

    def view(self) -> Json:
        return live_view(self.seat, self.table, self.context.settings, self._earlier)

    def close(self) -> None:
        self.seat.close()

    # From the player

    def on_tap(self, square: int | None) -> None:
        with self._now() as session:
            if session.may_move and (move := self.table.tap(square)):
                session.play(move)

    def on_resign(self) -> None:
        with self._now() as session:
            session.resign()

    def on_offer_draw(self) -> None:
        with self._now() as session:
            session.offer_draw()

    def on_accept_draw(self) -> None:
        with self._now() as session:
            session.accept_draw()

    def on_decline_draw(self) -> None:
        with self._now() as session:
            session.decline_draw()

    def on_rematch(self) -> None:
        with self._now() as session:
            session.ask_rematch()

    def on_withdraw(self, then: str) -> None:
        """Cancel an invite that nobody has taken, and go elsewhere."""
        if self.seat.peer is None:
            self.seat.withdraw_invite()
            self._discard()
            self.context.go(then, replace=True)

    def on_play_here(self) -> None:
        self.close()
        self._sit(shelf.load_seat(self.context, self._fragment))

    # From the page

    def on_second(self) -> None:
        with self._now():
            pass

    def on_visibility(self, visible: bool) -> None:
        with self._now():
            self.seat.set_in_view(visible)

    def on_network(self) -> None:
        with self._now():
            self.seat.renew()

    def on_stored(self, name: str) -> None:
        """Two tabs hold this seat. It belongs to the one that sat down last."""
        if name == self._name:
            record = shelf.load_seat(self.context, self._fragment)
            with self._now():
                if record and record["life"] >= self.seat.clock.life:
                    self.seat.signaling.close(ConnectionState.REPLACED)
                else:
                    self.seat.save_again()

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

    # Keeping the table, the archive and the player up with the seat

    def _sit(self, record: Message | None) -> None:
        if record is None:
            raise LinkError("that game is not on this device", "error.link.no_match")
        context = self.context
        self.seat = Seat(record, context.now, context.wall, context.effect, self._save)
        match = self.seat.session.match
        self._shown: tuple[Move, ...] = match.game.moves
        self._archived: tuple[int, Outcome | None] | None = None
        self._news: set[str] = set()
        self._sat_at = context.now
        self.table = BoardController(
            context, match.game.position, self._shown[-1] if self._shown else None
        )
        self.on_second()

    @contextmanager
    def _now(self) -> Iterator[Session]:
        context, seat, session = self.context, self.seat, self.seat.session
        with seat.at(context.now, context.wall):
            yield session
        self._update_table()
        self._update_archive()
        self._tell_news()
        if seat.room in (Room.FULL, Room.CLOSED):
            self._discard()
        elif self._stood_up():
            self._discard()
            context.go("random", replace=True)
        next_digit = session.seconds_left % 1 if session.match.running else 0
        context.wake("second", min(next_digit or 1, seat.deadline - context.now) + 0.005)

    def _stood_up(self) -> bool:
        seat, match = self.seat, self.seat.session.match
        begun = seat.invite or match.number or match.started or seat.signaling.has_ended
        return not begun and self.context.now - self._sat_at > NO_SHOW

    def _update_table(self) -> None:
        session = self.seat.session
        game = session.match.game
        if (moves := game.moves) != self._shown:
            if moves and moves[:-1] == self._shown:
                self.table.play(moves[-1])
            else:
                self.table.show(game.position, moves[-1] if moves else None)
            self._shown = moves
        if self.table.entry.route and not session.may_move:
            self.table.show(game.position, moves[-1] if moves else None)

    def _update_archive(self) -> None:
        """A game is kept as it goes, so that one which never gets a result is not lost."""
        session, match = self.seat.session, self.seat.session.match
        verdict = session.verdict
        unconfirmed = match.outcome and not verdict
        if (len(self._shown), verdict) == self._archived or unconfirmed:
            return
        self._archived = len(self._shown), verdict
        game = match.game.until(len(self._shown))
        if verdict and verdict != game.outcome():
            game.declared = verdict
        opponent = "friend" if self.seat.invite else "stranger"
        game_id = f"{self._fragment} {match.number}"
        archive.keep(self.context, game_id, game, opponent, match.color(session.side))

    def _tell_news(self) -> None:
        session, match = self.seat.session, self.seat.session.match
        answers = [entry for side, entry in match.journal[-2:] if side is not session.side]
        news = {
            "online.started": match.running and not self._shown,
            "online.hurry": session.may_move and session.seconds_left <= HURRY,
            "online.draw_declined": match.running and "decline" in answers,
        }
        for key, holds in news.items():
            if holds and key not in self._news:
                self._tell(key)
        self._news = {key for key, holds in news.items() if holds}

    def _tell(self, key: str) -> None:
        if key == "online.draw_declined":
            self.context.notify(Text(key))
        else:
            self.context.announce(Text(key))
            self.context.effect("bell.ring")

    def _save(self, record: Message) -> None:
        seat = self.seat
        invited = seat.invite is not None and seat.signaling.ever_opened
        unfinished = (seat.met or invited) and not seat.session.outcome
        shelf.save(self.context, self._name, self._fragment, unfinished, seat=record)

    def _discard(self) -> None:
        self.close()
        self.context.store.remove(self._name)
