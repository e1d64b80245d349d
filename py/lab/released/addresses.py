"""The addresses that the docs and the guide give, and what a release shows at each."""

import html
import re
from pathlib import Path

from dama import Color, Game
from dama.notation.link import encode_game
from lab.released.device import Json, RecordingDevice
from lab.released.usage import ENDING

#: Screens whose board is the same at every visit.
FIXED_BOARDS = ("play", "analysis", "editor", "turns", "lesson", "live")
#: What the address of each kind of document opens.
SCREENS = {"match": "play", "seat": "live", "turns": "turns", "analysis": "analysis"}


def note_documented(me: RecordingDevice, site: Path) -> None:
    note = me.note_link
    note("", "home", "the first screen")
    for way in ("easy", "medium", "hard", "two"):
        note(f"play={way}", "play", "a new match", opponent="device" if way == "two" else way)
    set_up = {"fen": ENDING, "rules": "tournament"}
    address = f"play=hard&fen={ENDING}&rules=tournament"
    note(address, "play", "a new match from a FEN", opponent="hard", side="black", **set_up)
    for rules in ("", "&rules=tournament"):
        chosen = "tournament" if rules else "standard"
        note(f"friend{rules}", "invite", "a new invite", rules=chosen)
        note(f"turns{rules}", "turns", "a new game by links", rules=chosen, side="white")
        note(f"fen={ENDING}{rules}", "analysis", "a position", fen=ENDING, rules=chosen)
        note(f"editor={ENDING}{rules}", "editor", "a position", fen=ENDING, rules=chosen)
    note("random", "random", "the wait for a stranger")
    note(f"fen={ENDING.replace(':', '%3A').replace(',', '%2C')}", "analysis", "escaped", fen=ENDING)
    note("editor=W:Wa8:B", "editor", "an impossible position")
    for name in ("archive", "import", "analysis", "editor", "lessons", "puzzles"):
        note(name, name, "the screen itself")

    moves = ["a3-a4", "b6-b5", "b3-b4", "b5xb3xb1"]
    code = encode_game(Game.replay(None, moves))
    note(f"game={code}", "analysis", "a game, at its end", moves=moves)
    note(f"game={code}&ply=2&side=black", "analysis", "a game", moves=moves, ply=2, side="black")
    note(f"review={code}", "review", "a game's review", moves=moves)
    note("lesson=shield", "lesson", "one lesson")
    for rest in ("", "=daily", "&from=3", "&from=decoy", "&from=missed"):
        note(f"puzzle{rest}", "puzzle", "a puzzle that the app chooses")

    guide = (site / "guide" / "en" / "index.html").read_text("utf-8")
    found = map(html.unescape, re.findall(r'href="\.\./\.\./#([^"]+)"', guide))
    for kind, address in {address.partition("=")[0]: address for address in found}.items():
        note(address, "analysis" if kind == "fen" else kind, "a link in the guide")


def note_private(me: RecordingDevice) -> None:
    """Addresses that mean something only on the device whose storage is pinned."""
    last_of_each_kind = {re.sub(r"(?<=[:=])[^:=]*$", "", name): name for name in me.documents}
    for name in last_of_each_kind.values():
        document, kind = me.documents[name], name.partition(":")[0]
        if ":" in name and kind in SCREENS:
            opens = "invite" if "invite" in document else SCREENS[kind]
            me.note_link(document["address"], opens, document["what"], document=name)
    key = next(iter(me.entries))
    me.note_link(f"archive={key}", "analysis", "a kept game", entry=key)
    me.note_link(f"archive={key}&review", "review", "a kept game's review", entry=key)


def visit(device: RecordingDevice, link: Json) -> Json:
    """The link, with the heading that it leads to, and the board's pieces if they never vary."""
    device.go("lessons")
    device.go(link["address"])
    device.page.wait_for_timeout(1000)
    device.settle()
    shown = {"heading": device.page.get_by_role("heading", level=1).inner_text().split("\n")[0]}
    assert shown["heading"] != "This link does not open", link
    if link["opens"] in FIXED_BOARDS and "impossible" not in link["what"]:
        shown["pieces"] = device.position(Color.WHITE).fen().partition(":")[2]
    return link | shown
