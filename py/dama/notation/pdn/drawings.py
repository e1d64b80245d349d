"""Arrows and rings, which chess programs keep in comments: `[%csl Ra4][%cal Ge3e4,Bd3d4]`."""

import re
from typing import Literal, cast

from dama.notation.pdn.record import Node
from dama.rules.squares import NAMES, NUMBERS

#: Green, red, yellow or blue.
Pen = Literal["G", "R", "Y", "B"]
#: Each drawing's pen, by its two ends. Those of a ring are the same square.
Drawings = dict[tuple[int, int], Pen]

_SHAPE = "([GRYB])([a-h][1-8])([a-h][1-8])?"
_COMMAND = r"\[%c(?:al|sl)(?:[\s,]++[GRYB](?:[a-h][1-8]){1,2})++[\s,]*+\]"


def without_drawings(comment: str) -> str:
    """A command that we cannot read, such as one with another colour, stays as text."""
    return re.sub(f" ?{_COMMAND}", "", comment).strip() if "[%c" in comment else comment


def drawings_at(node: Node) -> Drawings:
    """They may be in a second comment after the move, which is read as the next one's preface."""
    comments = [node.comment, *(child.preface for child in node.children[:1])]
    return {
        (NUMBERS[start], NUMBERS[end or start]): cast(Pen, pen)
        for command in re.findall(_COMMAND, " ".join(comments))
        for pen, start, end in re.findall(_SHAPE, command)
    }


def annotate(node: Node, text: str, drawings: Drawings) -> None:
    """Give a node this comment and these drawings."""
    rings = [pen + NAMES[start] for (start, end), pen in drawings.items() if start == end]
    arrows = [pen + NAMES[a] + NAMES[b] for (a, b), pen in drawings.items() if a != b]
    commands = {"csl": rings, "cal": arrows}
    drawn = "".join(f"[%{name} {','.join(shapes)}]" for name, shapes in commands.items() if shapes)
    node.comment = " ".join(filter(None, (text, drawn)))
    for child in node.children[:1]:
        child.preface = without_drawings(child.preface)
