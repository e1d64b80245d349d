import json
from random import Random

import pytest

from dama.app.bridge import Bridge
from dama.app.core.context import Context
from dama.rules.squares import NUMBERS


class Page:
    """The bridge in memory, as the page sees it: the latest view, and every effect so far."""

    def __init__(self, fragment, stored=None):
        self.host = Context(Random(1), stored)
        self.bridge = Bridge(self.host)
        self.now = 0.0
        self.effects = []
        self.send("open", fragment=fragment)

    def send(self, kind, /, **fields):
        event = json.dumps({"type": kind, **fields})
        reply = json.loads(self.bridge.handle(event, self.now, 1_700_000_000 + self.now))
        self.view = reply["view"] or self.view
        self.effects += reply["effects"]

    def tick_until(self, done):
        for _ in range(100_000):
            if done():
                return
            self.send("tick")
        raise AssertionError("it never happened")

    def ring_alarms(self):
        self.now += 1
        self.tick_until(lambda: not self.host.alarms)

    def move(self, *moves):
        for move in moves:
            for name in (move[:2], move[3:5]):
                self.send("tap", square=NUMBERS[name])

    def asked(self, name):
        return [fields for effect, fields in self.effects if effect == name]


@pytest.fixture
def page():
    def open_page(fragment, like=None):
        """With `like`, as after a reload of that page."""
        writes = like.asked("storage.write") if like else ()
        stored = {write["name"]: write["text"] for write in writes}
        return Page(fragment, {name: text for name, text in stored.items() if text})

    return open_page
