"""The app in memory, driven through the bridge as the page drives it."""

import json
from random import Random

from dama.app.bridge import Bridge
from dama.app.core.context import Context
from tests.coach.samples import PUZZLE_FILE


class App:
    def __init__(self, fragment, *, stored=None, puzzles=PUZZLE_FILE, wall=0.0, seed=1):
        self.host = Context(Random(seed), stored)
        self.bridge = Bridge(self.host)
        self.puzzles, self.wall, self.now = puzzles, wall, 0.0
        self.notices = []
        self.open(fragment)

    def open(self, fragment):
        self.fragment = fragment
        self.send("open", fragment=fragment)

    def send(self, kind, /, **fields):
        event = json.dumps({"type": kind, **fields})
        reply = json.loads(self.bridge.handle(event, self.now, self.wall))
        self.view = reply["view"] or self.view
        self.wait = reply["wait"]
        for name, fields in reply["effects"]:
            if name == "page.rename":
                self.fragment = fields["fragment"]
            elif name == "page.notify":
                self.notices.append(fields["text"]["key"])
            elif name == "puzzles.load" and self.puzzles is not None:
                self.send("puzzles", text=self.puzzles)

    def tick(self):
        self.now += self.wait
        self.send("tick")

    def rest(self):
        """Let all work finish and all alarms ring."""
        while self.wait is not None:
            self.tick()

    def move(self, move):
        """Tap a route, but for the squares that the board goes on to by itself."""
        self.send("tap", square=move.start)
        self.send("tap", square=move.route[1])
        while self.view["board"]["atFork"]:
            self.send("tap", square=move.route[len(self.view["board"]["trail"]["route"])])

    @property
    def said(self):
        remark = self.view["remark"]
        return [words["key"] for words in (remark["headline"], *remark["details"])]
