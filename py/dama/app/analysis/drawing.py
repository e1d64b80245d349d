"""Drawing on the analysis board: the pen in hand, and how drawings are shown."""

from typing import TypedDict

from dama.app.board.view import Arrow, Tone
from dama.app.core.text import Text
from dama.notation.pdn import Node
from dama.notation.pdn.drawings import Pen, annotate, drawings_at, without_drawings
from dama.rules.squares import NAMES

TONES: dict[Pen, Tone] = {"G": "good", "R": "bad", "B": "hint", "Y": "warn"}


class DrawingView(TypedDict):
    """While `isOn`, a tap draws instead of moving."""

    isOn: bool
    pen: Pen
    tones: dict[Pen, Tone]
    canClear: bool


class Drawing:
    def __init__(self) -> None:
        self.is_on = False
        self.pen: Pen = "G"
        #: The first of the two taps that make an arrow or a ring.
        self.start: int | None = None

    def view(self, node: Node) -> DrawingView:
        can_clear = bool(drawings_at(node))
        return {"isOn": self.is_on, "pen": self.pen, "tones": TONES, "canClear": can_clear}

    def prompt(self) -> Text | None:
        if not self.is_on:
            return None
        return Text("draw.start") if self.start is None else Text("draw.end")


def toggle(node: Node, start: int, end: int, pen: Pen) -> Text:
    """Draw a shape, or rub it out if it is there in this colour. Returns what to say of that."""
    drawings = drawings_at(node)
    if drawings.pop((start, end), None) != pen:
        drawings[start, end] = pen
    annotate(node, without_drawings(node.comment), drawings)
    if (start, end) not in drawings:
        return Text("draw.rubbed_out")
    if start == end:
        return Text("draw.ring", square=NAMES[start])
    return Text("draw.arrow", start=NAMES[start], end=NAMES[end])


def arrows_at(node: Node) -> list[Arrow]:
    shapes = drawings_at(node).items()
    return [{"route": ends, "kind": TONES[pen]} for ends, pen in shapes if ends[0] != ends[1]]


def rings_at(node: Node) -> dict[int, Tone]:
    return {start: TONES[pen] for (start, end), pen in drawings_at(node).items() if start == end}
