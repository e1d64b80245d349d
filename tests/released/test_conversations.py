"""Today's seat and service, told what a release was told, answer as a release can understand."""

import json

import pytest

from lab.released import seats, service
from tests.released.subset import cut_to

#: A frame's fields that may differ with the moment at which it is sent.
TIMING = ("stamp", "echo", "ask", "first", "entries", "least", "most")


class Hearer:
    """What the other seat and the service can learn from all that one seat has sent."""

    def __init__(self):
        self.entries = {}
        #: The latest message of each kind, with types in place of the values that depend on timing.
        self.latest = {}

    def take(self, said):
        for path, text in said:
            message = json.loads(text)
            kind = message.get("type", "hello") if path == "socket" else "frame"
            if kind == "send":
                self.latest[kind] = message | {"data": str}
                message = json.loads(message["data"])
                kind = "signal" if "signal" in message else "frame"
            if kind == "frame":
                self.entries |= dict(enumerate(message["entries"], message["first"]))
                kind = "first frame" if "ticket" in message else kind
            types = {name: type(message[name]) for name in (*TIMING, "try") if name in message}
            self.latest[kind] = message | types


@pytest.mark.parametrize("seat", ["host", "guest"])
@pytest.mark.parametrize("pair", ["friends", "strangers"])
def test_a_seat_plays_a_match_against_a_released_one(release, pair, seat):
    released, today = Hearer(), Hearer()
    for step in release.read("seats")[pair]:
        if step["seat"] != seat:
            continue
        if "record" in step:
            driver = seats.drive(step["record"], step["at"])
        effects, game, _ = driver(step["at"], step["event"])
        released.take(step["said"])
        today.take(seats.sent(effects))
        assert (game, today.entries) == (step["game"], released.entries), step
    assert game["outcome"] and game["round"] == 2
    # A released service hangs up on a kind of message that it does not know.
    assert today.latest.keys() == released.latest.keys()
    assert cut_to(released.latest, today.latest) == released.latest


def test_the_service_answers_released_pages(release):
    conversation = release.read("service")
    with service.serving(conversation["flags"]) as clients:
        assert cut_to(conversation["health"], clients.health()) == conversation["health"]
        for step in conversation["steps"]:
            clients.say(step["client"], step["says"])
            heard = {client: clients.hear(client) for client in step["heard"]}
            assert cut_to(step["heard"], heard) == step["heard"], step
