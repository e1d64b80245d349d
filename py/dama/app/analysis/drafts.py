"""Analysis boards that have been changed, kept so that a reload or a step back loses nothing.

Each board has a draft of its own, named in its address, so two tabs never write the same one.
"""

from __future__ import annotations

from dataclasses import asdict, dataclass

from dama.app.analysis.tree import Tree
from dama.app.core.context import Context
from dama.app.core.text import Json
from dama.notation.pdn import read_pdn, write_pdn
from dama.rules.pieces import Color

VERSION = 1
PREFIX = "analysis:"
MAX_DRAFTS = 20


@dataclass(frozen=True)
class Origin:
    """The archive's entry that a board came from, as it then was."""

    key: str
    fingerprint: str
    opponent: str
    result: str

    @classmethod
    def of(cls, entry: Json) -> Origin:
        return cls(entry["key"], entry["fingerprint"], entry["opponent"], entry["result"])

    def gives_way_to(self, entry: Json) -> bool:
        """Not if the main line has changed under a game that was played here, or had a result."""
        result_lost = self.result != "*" and entry["result"] == "*"
        return self.opponent == entry["opponent"] and not result_lost


@dataclass
class Draft:
    tree: Tree
    bottom: Color = Color.WHITE
    origin: Origin | None = None
    #: Empty until the board is first changed.
    name: str = ""

    @classmethod
    def load(cls, context: Context, name: str) -> Draft | None:
        def read(stored: Json) -> Draft:
            tree = Tree(read_pdn(stored["pdn"])[0], stored["branches"])
            origin = Origin(**stored["origin"]) if stored["origin"] else None
            return cls(tree, Color(stored["bottom"]), origin, name)

        return context.store.load(PREFIX + name, VERSION, read)

    def save(self, context: Context) -> None:
        if not self.name:
            # Names begin with the time, so the oldest come first.
            for old in sorted(context.store.names(PREFIX))[: 1 - MAX_DRAFTS]:
                context.store.remove(old)
            self.name = f"{int(context.wall):010d}{context.new_id()[:6]}"
        stored = {
            "pdn": write_pdn(self.tree.record),
            "branches": self.tree.branches(),
            "bottom": self.bottom,
            "origin": self.origin and asdict(self.origin),
        }
        context.store.save(PREFIX + self.name, VERSION, stored)
