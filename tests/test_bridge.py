import ast
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dama
from builder.tools import WEB
from dama.app.bridge import ROUTES
from dama.app.core.screen import Route, Screen
from tests.app import App

#: A package may import only from those in earlier rows, and from itself.
LAYERS = [
    {"errors", "level"},
    {"rules"},
    {"notation", "engine"},
    {"online"},
    {"app", "signaling", "hosting"},
    {"cli"},
]


def test_imports_point_one_way():
    level = {name: at for at, row in enumerate(LAYERS) for name in row}
    root, wrong = Path(dama.__file__).parent, []
    for path in root.rglob("*.py"):
        own = path.relative_to(root).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("dama."):
                other = node.module.split(".")[1]
                if not own.startswith("__") and other != own and level[other] >= level[own]:
                    wrong.append(f"{path.relative_to(root)} imports {node.module}")
    assert wrong == []


@pytest.mark.parametrize("folder", ["screens", "effects"])
def test_the_page_can_reach_every_screen_and_effect(folder):
    """It has those that display.js imports, and those that the folder's others.js lists."""
    at_once = re.findall(rf'as \w+ from "./{folder}/(\w+).js"', (WEB / "display.js").read_text())
    later = re.findall(r'as (\w+) from "./\1.js"', (WEB / folder / "others.js").read_text())
    assert {*at_once, *later, "others"} == {path.stem for path in (WEB / folder).iterdir()}


def test_a_fragment_is_a_name_a_value_and_parameters():
    route = Route.parse("fen=W%3AWa2,%20Kc4%C3%BC%ff%&side=black&flag")
    assert route == Route("fen", "W:Wa2, Kc4ü\ufffd%", {"side": "black", "flag": ""})


@pytest.mark.parametrize(
    "fragment, key",
    [
        ("nowhere", "error.link.unknown"),
        ("play=grandmaster", "error.link.damaged"),
        ("play=easy&rules=mine", "error.link.damaged"),
        ("play=easy&fen=W:Wa9", "error.fen.square"),
        ("match=nothing", "error.link.no_match"),
        pytest.param("x" * 30_000, "error.link.too_long", id="long"),
    ],
)
def test_a_bad_address_says_why(fragment, key):
    view = App(fragment).view
    assert (view["screen"], view["cause"]["key"]) == ("problem", key)


@pytest.mark.parametrize("name", [name for names in ROUTES.values() for name in names])
@given(
    st.text("1.&=sW:a2,B%-é²", max_size=16),
    st.sampled_from(["side", "fen", "rules", "ply"]),
    st.text("1-wé²", max_size=3),
)
def test_any_address_opens_some_screen(name, value, key, setting):
    assert App(f"{name}={value}&{key}={setting}").view["screen"]


def test_an_unchanged_view_is_not_sent_again_and_a_stray_event_is_ignored():
    assert App("play=two").send("offer_draw") == {"view": None, "effects": [], "wait": None}


def test_alarms_ring_in_order_and_end_with_their_screen():
    class Sleeper(Screen):
        rung = ""

        def view(self):
            return {"screen": "sleeper", "rung": self.rung}

        def on_a(self):
            self.rung += "a"

        def on_b(self):
            self.rung += "b"

    app = App()
    host = app.bridge.context
    app.bridge.screen = Sleeper(host)
    for name, seconds in (("a", 5), ("b", 2), ("never", 60)):
        host.wake(name, seconds)
    assert app.send("tick")["wait"] == pytest.approx(2, abs=0.01)
    app.now += 10
    app.send("tick")
    app.finish_work()
    assert app.view["rung"] == "ba"
    assert app.send("open", fragment="")["wait"] is None
