"""The screens, driven through the bridge, with a stand-in for the page and the service."""

import json
from random import Random

import pytest

from dama import Game, Rules
from dama.app.bridge import Bridge
from dama.app.core.context import Context
from dama.app.game import shelf
from dama.notation.link import encode_game
from dama.online import wire
from dama.rules.squares import NUMBERS


class World:
    def __init__(self):
        self.now = 0.0
        self.tabs = []
        self.mail = []

    def open(self, fragment, storage=None):
        self.tabs.append(tab := Tab(self, {} if storage is None else storage))
        tab.go(fragment)
        return tab

    def deliver(self):
        while self.mail:
            tab, kind, fields = self.mail.pop(0)
            tab.handle(kind, **fields)

    def wait(self, seconds):
        for _ in range(seconds * 4):
            self.now += 0.25
            for tab in self.tabs:
                tab.send("tick")


class Tab:
    def __init__(self, world, storage):
        self.world, self.storage = world, storage
        self.bridge = Bridge(Context(Random(f"{len(world.tabs)} {world.now}"), dict(storage)))
        self.socket = self.address = None
        self.effects = []

    def go(self, fragment):
        self.fragment = fragment
        self.send("open", fragment=fragment)

    def send(self, kind, **fields):
        self.world.mail.append((self, kind, fields))
        self.world.deliver()

    def move(self, route):
        for name in route.split("-"):
            self.send("tap", square=NUMBERS[name])

    def hear(self, **message):
        self.later("socket_text", socket=self.socket, text=json.dumps(message))

    def later(self, kind, **fields):
        self.world.mail.append((self, kind, fields))

    def handle(self, kind, **fields):
        now = self.world.now
        reply = json.loads(self.bridge.handle(json.dumps({"type": kind, **fields}), now, now + 1e9))
        self.view = reply["view"] or self.view
        self.effects += reply["effects"]
        for name, fields in reply["effects"]:
            getattr(self, name.replace(".", "_"), lambda **_: None)(**fields)

    def asked(self, effect):
        return [fields for name, fields in self.effects if name == effect]

    @property
    def says(self):
        return (self.view.get("title") or self.view.get("cause") or self.view["status"])["key"]

    def page_rename(self, fragment):
        self.fragment = fragment

    def page_go(self, fragment, replace):
        self.fragment = fragment
        self.later("open", fragment=fragment)

    def storage_write(self, name, text):
        self.storage.pop(name, None)
        self.storage.update({name: text} if text else {})
        for tab in self.world.tabs:
            if tab is not self and tab.storage is self.storage:
                tab.later("stored", name=name, text=text)

    def socket_open(self, socket, hello):
        self.socket, self.address = socket, wire.address_of(json.loads(hello)["key"])
        self.later("visibility", visible=True)
        self.hear(type="welcome")

    def socket_close(self):
        self.socket = self.address = None

    def socket_send(self, text):
        match json.loads(text):
            case {"type": "ping", "stamp": stamp}:
                self.hear(type="pong", stamp=stamp)
            case {"type": "send", "to": to, "data": data}:
                for tab in self.world.tabs:
                    if tab.address == to:
                        tab.hear(type="mail", by=self.address, data=data)


@pytest.fixture
def world():
    return World()


@pytest.fixture
def friends(world):
    host = world.open("friend")
    return host, world.open(host.view["link"])


def test_the_clock_warns_once_near_the_end(world, friends):
    host, guest = friends
    rings = len(host.asked("bell.ring"))
    world.wait(49)
    assert not host.view["bottom"]["clock"]["low"]
    world.wait(5)
    assert host.view["bottom"]["clock"]["low"]
    assert not host.view["top"]["clock"]["running"]
    assert guest.view["top"]["clock"]["low"]
    assert len(host.asked("bell.ring")) == rings + 1


def test_silence_is_shown_and_review_waits_for_the_result(world, friends):
    host, guest = friends
    host.move("e3-e4")
    world.tabs.remove(guest)
    world.wait(10)
    assert (host.says, host.view["away"], host.view["review"]) == ("online.silent", True, None)
    assert not host.asked("archive.keep")[-1]["entry"]["ended"]
    world.wait(60)
    assert host.says == "online.overtime"
    world.wait(30)
    assert host.view["result"]["headline"]["key"] == "result.you_win"
    assert host.view["review"]
    assert host.asked("archive.keep")[-1]["entry"]["result"] == "1-0"


def test_a_player_who_cannot_know_is_told_that_there_is_no_result(world, friends):
    host, guest = friends
    world.tabs.remove(guest)
    host.move("e3-e4")
    host.send("network")
    world.wait(100)
    assert host.view["result"]["reason"]["key"] == "reason.cut_off"
    assert (host.says, host.view["over"]) == ("online.may_resume", False)
    kept = host.asked("archive.keep")[-1]["entry"]
    assert (kept["result"], kept["ended"]) == ("*", True)


def test_the_newest_tab_has_the_seat_and_the_older_can_take_it_back(world, friends):
    host, guest = friends
    second = world.open(host.fragment.replace("friend=", "join="), host.storage)
    assert host.says == "online.elsewhere_title"
    host.move("a3-a4")
    second.move("e3-e4")
    guest.move("a6-a5")
    host.send("play_here")
    assert second.says == "online.elsewhere_title"
    host.move("h3-h4")
    assert guest.view["moves"]["written"] == ["e3-e4", "a6-a5", "h3-h4"]


def test_opening_one_s_own_invite_takes_no_seat_unless_asked(world):
    host = world.open("friend")
    second = world.open(host.view["link"], host.storage)
    assert (second.says, host.view["screen"]) == ("online.own_invite_title", "invite")
    second.go(second.view["choices"][1]["fragment"])
    assert host.says == "game.your_turn"


def test_the_host_s_address_bar_works_as_an_invite_too(world):
    host = world.open("friend")
    assert world.open(host.fragment).says == "online.their_turn"


def test_an_invite_that_was_left_can_be_found_again(world):
    host = world.open("friend")
    address = host.fragment
    host.go("friend")
    assert host.view["earlier"] == address != host.fragment


def test_a_link_that_the_service_does_not_know_says_so_and_still_works_if_the_host_returns(world):
    host = world.open("friend")
    link, address = host.view["link"], host.fragment
    host.go("")
    guest = world.open(link)
    guest.hear(type="room", state="unknown")
    world.deliver()
    assert guest.says == "online.dead_title"
    host.go(address)
    world.wait(4)
    assert host.says == "game.your_turn"


def test_another_version_gets_please_update(world, friends):
    host, guest = friends
    world.tabs.remove(guest)
    host.hear(type="mail", by=guest.address, data=json.dumps({"v": wire.VERSION + 1}))
    waiting = world.open("random")
    waiting.hear(type="bye", reason="version")
    world.wait(9)
    assert host.says == waiting.says == "online.update_title"


@pytest.mark.parametrize("damage", [("e3-e4", "e3-e7"), ('"received":', '"recieved":'), ("{", "")])
def test_a_damaged_seat_is_set_aside(world, friends, damage):
    host, _ = friends
    host.move("e3-e4")
    name = shelf.SEAT + host.fragment
    storage = {name: host.storage[name].replace(*damage)}
    world.tabs.clear()
    assert world.open(host.fragment, storage).asked("page.notify")
    assert f"damaged:{name}" in storage


def test_old_seats_are_forgotten_but_not_before_finished_ones(world, friends):
    host, _ = friends
    address = host.fragment
    for _ in range(shelf.KEPT + 5):
        world.wait(1)
        host.go("random")
        host.hear(type="paired", peer=wire.digest("nobody"), first=True)
        world.deliver()
        host.go("")
    assert shelf.SEAT + address in host.storage
    assert sum(name.startswith(shelf.SEAT) for name in host.storage) <= shelf.KEPT


def test_a_stranger_who_never_comes_sends_us_back_to_the_queue(world):
    seeker = world.open("random")
    seeker.hear(type="paired", peer=wire.digest("nobody"), first=True)
    world.wait(5)
    assert seeker.says == "online.found"
    world.wait(10)
    assert (seeker.fragment, seeker.says) == ("random", "online.searching")


def test_a_search_leaves_the_queue_when_hidden_cancelled_or_in_vain(world):
    hidden, cancelled, patient = (world.open("random") for _ in range(3))
    hidden.send("visibility", visible=False)
    cancelled.go("")
    world.wait(19)
    assert [bool(tab.socket) for tab in world.tabs] == [False, False, True]
    hidden.send("visibility", visible=True)
    world.wait(2)
    assert [bool(tab.socket) for tab in world.tabs] == [True, False, False]
    assert patient.says == "online.nobody_title"


def test_turn_links_carry_the_rules_and_tell_old_and_altered_links_from_replies(world):
    white = world.open("turns&rules=tournament")
    white.move("e3-e4")
    first = white.view["link"]
    black = world.open(first)
    assert (black.view["rules"], black.view["bottom"]["color"]) == ("tournament", "black")
    black.move("h6-h5")
    black.send("undo")
    black.move("a6-a5")
    white.go(black.view["link"])
    white.go(first)
    assert (white.view["moves"]["written"], white.says) == (["e3-e4", "a6-a5"], "game.your_turn")

    altered = Game.replay(None, ["d3-d4", "a6-a5"], Rules.TOURNAMENT)
    white.go(f"turns={encode_game(altered)}&{first.partition('&')[2]}")
    assert white.says == "online.turns_fork_title"
    white.go(white.view["choices"][0]["fragment"])
    white.send("resign")
    black.go(white.view["link"])
    assert black.view["result"]["headline"]["key"] == "result.you_win"
    assert black.asked("archive.keep")[-1]["entry"]["result"] == "0-1"
    black.go(first[:-3])
    assert black.says == "error.link.damaged"
