"""The whole Python side of the app, in memory, driven as the page drives it."""

import json
from random import Random

from dama.app.bridge import Bridge
from dama.app.core.context import Context
from dama.rules.squares import NUMBERS

SETTINGS = {"notation": "pdn", "rules": "standard", "aid": False}


class App:
    def __init__(self, fragment="", storage=None, seed=1, **settings):
        self.bridge = Bridge(Context(Random(seed)))
        self.storage = {} if storage is None else storage
        self.fragment, self.effects, self.now = fragment, [], 1000.0 * seed
        self.send("start", stored=self.storage, settings=SETTINGS | settings)
        self.send("open", fragment=fragment, launch=True)

    def send(self, kind, **fields):
        self.now += 0.001
        reply = json.loads(
            self.bridge.handle(json.dumps({"type": kind, **fields}), self.now, self.now)
        )
        self.view, self.wait = reply["view"] or getattr(self, "view", None), reply["wait"]
        for name, details in reply["effects"]:
            self.effects.append((name, details))
            if name == "page.rename":
                self.fragment = details["fragment"]
            elif name == "storage.write" and details["text"] is None:
                del self.storage[details["name"]]
            elif name == "storage.write":
                self.storage[details["name"]] = details["text"]
        return reply

    def tap(self, *names):
        for name in names:
            self.send("tap", square=NUMBERS[name])

    def finish_work(self):
        while self.wait == 0:
            self.send("tick")

    @property
    def moves(self):
        return self.view["moves"]["written"]

    @property
    def notices(self):
        return [details["text"]["key"] for name, details in self.effects if name == "page.notify"]
