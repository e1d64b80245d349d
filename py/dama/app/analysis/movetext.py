"""A tree of moves laid out for the page: lines within lines, each move with a number to pick it."""

from collections.abc import Callable
from typing import TypedDict

from dama.notation.pdn import Node, Record
from dama.notation.pdn.drawings import without_drawings
from dama.rules.move import Move
from dama.rules.pieces import Color
from dama.rules.position import Position

_GLYPHS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!", 7: "□", 10: "=", 13: "∞"}
_GLYPHS |= {14: "+=", 15: "=+", 16: "±", 17: "∓", 18: "+−", 19: "−+"}


class MoveView(TypedDict):
    id: int
    number: str
    move: str
    preface: str
    comment: str
    variations: "list[list[MoveView]]"


class Movetext:
    """`nodes[n]` is the node of the move whose "id" is n. The root is number 0."""

    def __init__(self, record: Record, write: Callable[[Position, Move], str]) -> None:
        self._record, self._write = record, write
        self.nodes = [record.root]
        self.view = self._line(record.root.children[0]) if record.root.children else []

    def _line(self, first: Node) -> list[MoveView]:
        line, interrupted = [], True
        for node in (first, *first.main_line()):
            assert node.parent and node.move
            before = node.parent.position
            numbered = interrupted or before.turn is Color.WHITE
            siblings = node.parent.children
            item: MoveView = {
                "id": len(self.nodes),
                "number": self._record.number(node.ply) if numbered else "",
                "move": self._write(before, node.move) + _marks(node),
                "preface": without_drawings(node.preface),
                "comment": without_drawings(node.comment),
                "variations": [],
            }
            self.nodes.append(node)
            if node is siblings[0]:
                item["variations"] = [self._line(other) for other in siblings[1:]]
            interrupted = bool(item["variations"] or item["comment"])
            line.append(item)
        return line


def _marks(node: Node) -> str:
    return node.mark + "".join(f" {_GLYPHS.get(glyph, f'${glyph}')}" for glyph in node.glyphs)
