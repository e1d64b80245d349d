import json
from pathlib import Path
from random import Random

from dama.notation.link import decode_game
from lab.app.screens import SCREENS, STORED
from lab.online.service import ServiceProcess

IN_THE_PAGE, BY_DEVICE = 46, 4
KEYS = ["Tab", "Shift+Tab", "Escape", "ArrowLeft", "ArrowRight", "ArrowDown", "a"]


def test_random_taps_and_keys_on_every_screen(visit, site, thorough):
    """Most are events made in the page, which is quick; some come from the mouse and keyboard."""
    rng = Random(7)
    with ServiceProcess("--site", str(site)) as service:
        monkey = Path(__file__).with_name("monkey.js").read_text()
        visitor = visit(url=service.url, script=monkey, stored=STORED)
        page = visitor.page
        page.on("filechooser", lambda chooser: None)
        for screen in SCREENS * (5 if thorough else 1):
            visitor.go(screen)
            dice = [[rng.random() for _ in range(3)] for _ in range(IN_THE_PAGE)]
            page.evaluate("(dice) => monkey(dice)", dice)
            for _ in range(BY_DEVICE // 2):
                page.keyboard.press(rng.choice(KEYS))
                x, y = rng.randrange(360), rng.randrange(640)
                leaves_the_app = "([x, y]) => !!document.elementFromPoint(x, y)?.closest(`a`)"
                page.mouse.click(*((0, 639) if page.evaluate(leaves_the_app, [x, y]) else (x, y)))

        # Decoding replays a game under the rules, and the board must show where each one stands.
        visitor.go("")
        stored = page.evaluate("({ ...localStorage })")
        assert not [name for name in stored if "damaged" in name]
        matches = [json.loads(text) for name, text in stored.items() if ":match:" in name]
        games = {match["address"]: decode_game(match["game"]) for match in matches}
        assert any(game.moves for game in games.values())
        for match in matches:
            game = games[match["address"]]
            if game.position.turn == match["side"]:
                visitor.go(match["address"])
                assert visitor.position(game.position.turn) == game.position
