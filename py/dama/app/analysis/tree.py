"""A record being studied: a cursor in its tree of moves, and the edits that a player can make.

A result belongs to the main line that earned it. Playing on at the end of a real game opens a
variation, and an edit that changes the main line takes the result away until that line is back.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from dama.errors import DamaError
from dama.notation.pdn import Node, Record
from dama.notation.pdn.drawings import annotate, drawings_at, without_drawings
from dama.notation.pdn.limits import MAX_NESTING, MAX_PLIES, MAX_TAG_LENGTH
from dama.notation.pdn.reader import read_stored
from dama.notation.pdn.tags import gather, plain_result
from dama.rules.game import Game
from dama.rules.move import Move
from dama.rules.position import Position

MARKS = ("!!", "!", "!?", "?!", "?", "??")
MAX_COMMENT_LENGTH = 2_000
DETAILS = ("White", "Black", "Event", "Date", "Result")
_TAGS_OF_THE_MAIN_LINE = ("Result", "Termination", "PlyCount", "Opponent", "Side")


class Tree:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.node = record.root
        self._results: dict[tuple[Position, ...], dict[str, str]] = {}

    def descend(self, branches: list[int]) -> None:
        """Put the cursor where these branches lead from the root, as far as they do."""
        self.node = self.record.root
        for branch in branches:
            if not 0 <= branch < len(self.node.children):
                return
            self.node = self.node.children[branch]

    def follow(self, game: Game, ply: int) -> bool:
        """Put the cursor so many plies along this line. False if the tree does not hold it."""
        ends = [self.record.root] if self.record.root.position == game.start else []
        for position in game.positions[1:]:
            ends = [child for end in ends for child in end.children if child.position == position]
        if ends:
            self.node = ends[0].path()[min(ply, len(game.moves))]
        return bool(ends)

    def restore(self, pdn: str, branches: list[int]) -> None:
        self.record = read_stored(pdn)
        self.descend(branches)

    def line(self) -> Game:
        """The whole line that the cursor is on."""
        return (
            self.record.game() if self.on_main_line() else self.record.game_until(self.node.end())
        )

    def remember_result(self, record: Record) -> None:
        """If this record's main line becomes ours, so does its result."""
        tags = {name: record.tags[name] for name in _TAGS_OF_THE_MAIN_LINE if name in record.tags}
        if tags not in ({}, {"Result": "*"}):
            self._results[_main_line(record)] = tags

    def branches(self) -> list[int]:
        """Which child to take at each step from the root to the cursor."""
        return [node.parent.children.index(node) for node in self.node.path() if node.parent]

    def turns(self) -> str:
        """Each ply at which the cursor's line takes a variation, and which one: `4-1.9-2`."""
        return ".".join(
            f"{ply}-{branch}" for ply, branch in enumerate(self.branches(), 1) if branch
        )

    def take_turns(self, turns: str, ply: int) -> None:
        """Put the cursor so many plies along the line that `turns` names."""
        branches = {int(at): int(n) for at, n in re.findall("([0-9]{1,5})-([0-9]{1,5})", turns)}
        self.descend([branches.get(at, 0) for at in range(1, ply + 1)])

    def on_main_line(self) -> bool:
        return not any(self.branches())

    def beside(self, step: int) -> Node:
        """The next or previous alternative to the move at the cursor."""
        siblings = self.node.parent.children if self.node.parent else [self.node]
        return siblings[(siblings.index(self.node) + step) % len(siblings)]

    def find(self, move: Move) -> Node | None:
        """The node that a move leads to, if it has been tried before."""
        after = self.node.position.after(move)
        return next((child for child in self.node.children if child.position == after), None)

    def add(self, move: Move) -> None:
        node = self.node
        if self._size() + 2 > MAX_PLIES or sum(map(bool, self.branches())) >= MAX_NESTING:
            raise DamaError("the game can hold no more variations", "analysis.too_large")
        played = self.record.result != "*" or "Opponent" in self.record.tags
        if played and node is self.record.root.end() and node.parent and node.move:
            self.node = self._twin(node) or node.parent.add(node.move)
        self.node = self.find(move) or self.node.add(move)

    def promote(self) -> None:
        """Make the line to the cursor the main line."""
        with self._minding_the_result():
            for node in self.node.path():
                if node.parent:
                    node.parent.children.remove(node)
                    node.parent.children.insert(0, node)

    def cut(self) -> None:
        """Remove the move at the cursor and all that follows it."""
        if parent := self.node.parent:
            with self._minding_the_result():
                parent.children.remove(self.node)
            self.node = parent

    def toggle_mark(self, mark: str) -> None:
        if self.node.move and mark in MARKS:
            self.node.mark = "" if self.node.mark == mark else mark

    def comment_limit(self) -> int:
        """An imported comment may be longer than we would take, and must not be cut."""
        return max(MAX_COMMENT_LENGTH, len(without_drawings(self.node.comment)))

    def set_comment(self, text: str) -> None:
        annotate(self.node, text[: self.comment_limit()], drawings_at(self.node))

    def details(self) -> dict[str, str] | None:
        """The tags that the player may fill in. A game that was played here has its own."""
        tags = self.record.tags
        return None if "Opponent" in tags else {name: tags.get(name, "") for name in DETAILS}

    def set_details(self, details: dict[str, str]) -> None:
        if self.details() is None:
            return
        given = gather([(name, details.get(name, "").strip()[:MAX_TAG_LENGTH]) for name in DETAILS])
        given["Result"] = plain_result(given.get("Result", "")) or "*"
        stale = DETAILS if given["Result"] == self.record.result else (*DETAILS, "Termination")
        kept = {name: value for name, value in self.record.tags.items() if name not in stale}
        self.record.tags = kept | given

    @staticmethod
    def _twin(node: Node) -> Node | None:
        """A variation that repeats the last move, and can carry what might have followed it."""
        others = node.parent.children[1:] if node.parent else []
        return next((other for other in others if other.position == node.position), None)

    def _size(self) -> int:
        size, waiting = 0, [self.record.root]
        while waiting:
            size += 1
            waiting += waiting.pop().children
        return size

    @contextmanager
    def _minding_the_result(self) -> Iterator[None]:
        end = self.record.root.end()
        self.remember_result(self.record)
        yield
        if self.record.root.end() is not end:
            for name in _TAGS_OF_THE_MAIN_LINE:
                self.record.tags.pop(name, None)
            self.record.tags |= self._results.get(_main_line(self.record), {})


def _main_line(record: Record) -> tuple[Position, ...]:
    return tuple(node.position for node in record.root.main_line())
