"""An address for each screen of the app."""

from dama import Game
from dama.notation.link import encode_game

GAME = encode_game(Game.replay(None, ["a3-a4", "b6-b5", "b3-b4", "b5xb3xb1", "h3-h4"]))
SCREENS = [
    "",
    "new",
    "new=two",
    "play=easy&clock=3+2&odds=1",
    "play=two&fen=W:Wa2,d2:Bd3,c4,e4,h7",
    "play=medium&fen=W:Wa2:B",
    "friend",
    "random",
    "turns",
    "join=mangled",
    "archive",
    "import",
    "backup",
    "rating",
    "analysis",
    f"game={GAME}",
    "editor",
    "lessons",
    "lesson=capture",
    "puzzles",
    "puzzle",
    "mistakes",
    "drills",
    "drill=t2",
    "progress",
    f"review={GAME}&side=white",
    "nowhere",
]
