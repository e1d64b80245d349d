"""The analysis board: move either side through a tree of variations, with the engine's opinion."""

from dama.app.analysis import drafts
from dama.app.analysis.drafts import Draft, Origin
from dama.app.analysis.engine_panel import EnginePanel
from dama.app.analysis.links import game_link, play_links, position_link
from dama.app.analysis.movetext import Movetext
from dama.app.analysis.tree import MARKS, Tree
from dama.app.archive.entry import PLAYER, entry_of
from dama.app.archive.screen import file_date
from dama.app.board import panel
from dama.app.board.controller import BoardController
from dama.app.core.context import Context
from dama.app.core.screen import Screen
from dama.app.core.text import Json, Text
from dama.notation.pdn import Node, Record, read_pdn, write_pdn
from dama.rules.game import Game
from dama.rules.move import Move
from dama.rules.position import Position
from dama.rules.squares import NAMES


class AnalysisScreen(Screen):
    def __init__(self, context: Context, draft: Draft) -> None:
        super().__init__(context)
        self._adviser = EnginePanel(context)
        self._table = BoardController(context, draft.tree.node.position)
        self._load(draft)

    def _load(self, draft: Draft) -> None:
        self._draft = draft
        #: The board as it was before moves were deleted, until the next edit.
        self._before_cut: tuple[str, list[int]] | None = None
        self._lay_out()
        self._go_to(draft.tree.node)

    @property
    def _tree(self) -> Tree:
        return self._draft.tree

    def view(self) -> Json:
        node, record, bottom = self._tree.node, self._tree.record, self._draft.bottom
        outcome = self._game.outcome()
        arrows = [(line.moves[0], "good") for line in self._adviser.lines[:1]]
        return {
            "screen": "analysis",
            "board": self._table.view(bottom=bottom, arrows=arrows),
            "status": self._table.prompt()
            or (None if outcome else panel.turn_text(self._game, None)),
            "result": outcome and panel.result_view(outcome, None),
            "engine": self._adviser.view(record, node, self._write),
            "heading": _heading(record),
            "details": self._tree.details(),
            "recordResult": record.result,
            "rules": record.rules,
            "opening": record.root.comment,
            "moves": self._movetext.view,
            "current": self._movetext.nodes.index(node),
            "canGoOn": bool(node.children),
            "inVariation": not self._tree.on_main_line(),
            "canUndoCut": self._before_cut is not None,
            "notes": {
                "mark": node.mark,
                "marks": MARKS,
                "comment": node.comment,
                "limit": self._tree.comment_limit(),
            },
            "fen": node.position.fen(),
            "links": self._links,
        }

    def close(self) -> None:
        if self._draft.name:
            self._draft.save(self.context)

    def on_tap(self, square: int | None) -> None:
        if move := self._table.tap(square):
            self._play(move)

    def on_line(self, index: int) -> None:
        """Play the first move of one of the engine's lines."""
        if index < len(self._adviser.lines):
            self._play(self._adviser.lines[index].moves[0])

    def on_step(self, way: str) -> None:
        node = self._tree.node
        if way == "next" and node.children:
            self._advance(node.children[0])
            return
        target = {
            "first": self._tree.record.root,
            "back": node.parent,
            "last": node.end(),
            "up": self._tree.beside(-1),
            "down": self._tree.beside(1),
        }.get(way)
        if target and target is not node:
            self._go_to(target)

    def on_pick(self, id: int) -> None:
        if 0 <= id < len(self._movetext.nodes):
            self._go_to(self._movetext.nodes[id])

    def on_flip(self) -> None:
        self._draft.bottom = self._draft.bottom.opponent
        self._make_links()

    def on_promote(self) -> None:
        self._tree.promote()
        self._edited()

    def on_cut(self) -> None:
        before = write_pdn(self._tree.record), self._tree.branches()
        self._tree.cut()
        self._go_to(self._tree.node)
        self._edited()
        self._before_cut = before

    def on_undo_cut(self) -> None:
        if self._before_cut:
            pdn, branches = self._before_cut
            self._draft.tree = Tree(read_pdn(pdn)[0], branches)
            self._load(self._draft)
            self._edited()

    def on_mark(self, mark: str) -> None:
        self._tree.toggle_mark(mark)
        self._edited()

    def on_comment(self, text: str) -> None:
        self._tree.set_comment(text)
        self._edited()

    def on_engine(self, on: bool) -> None:
        self._adviser.switch(on)

    def on_deeper(self) -> None:
        self._adviser.go_deeper()

    def on_visibility(self, visible: bool) -> None:
        if visible:
            self._adviser.resume()
        else:
            self._adviser.rest()
            self.close()

    def on_settings(self) -> None:
        self._lay_out()

    def on_stored(self, name: str) -> None:
        """A copy of this tab has taken over our draft, so we go on under another name."""
        if name == drafts.PREFIX + self._draft.name:
            self._draft.name = ""
            self.on_keep_draft()

    def on_keep_draft(self) -> None:
        self._draft.save(self.context)
        self.context.rename(f"{self._links['game'] or 'analysis'}&draft={self._draft.name}")

    def on_download(self) -> None:
        record = self._tree.record
        name = f"dama-{file_date(record.tags.get('Date', ''))}.pdn"
        self.context.effect("archive.offer", text=write_pdn(record), name=name)

    def on_save(self, details: dict[str, str] | None = None) -> None:
        """Into the archive: in place of the entry that it came from, if that loses no game."""
        if details:
            self._tree.set_details(details)
            self._edited()
        entry, origin = entry_of(self.context, self._tree.record), self._draft.origin
        if origin and origin.gives_way_to(entry):
            entry["key"] = origin.key
        self.context.effect("archive.save", entry=entry, replaces=origin and origin.fingerprint)

    def on_saved(self, entry: Json) -> None:
        self._draft.origin = Origin.of(entry)
        self.context.notify(Text("analysis.saved"))
        self.close()

    def _play(self, move: Move) -> None:
        if known := self._tree.find(move):
            self._advance(known, move)
        else:
            self._tree.add(move)
            self._advance(self._tree.node, move)
            self._edited()

    def _advance(self, child: Node, move: Move | None = None) -> None:
        """Step forward, showing the route that was entered if there are several to this result."""
        assert child.move
        self._table.play(move or child.move)
        self._arrive(child)

    def _go_to(self, node: Node) -> None:
        self._table.show(node.position, node.move)
        if node.move and node.parent:
            move = self._write(node.parent.position, node.move)
            number = self._tree.record.number(node.ply)
            self.context.announce(Text("analysis.after", move=f"{number} {move}"))
        self._arrive(node)

    def _arrive(self, node: Node) -> None:
        record = self._tree.record
        self._tree.node = node
        self._game = record.game() if node is record.root.end() else node.game(record.rules)
        self._make_links()
        self._adviser.consider(self._game.until(node.ply))

    def _edited(self) -> None:
        self._before_cut = None
        self._lay_out()
        self._make_links()
        if self._draft.name:
            self.context.wake("keep_draft", 0.4)  # Safari limits how often an address may change
        else:
            self.on_keep_draft()

    def _lay_out(self) -> None:
        self._movetext = Movetext(self._tree.record, self._write)

    def _make_links(self) -> None:
        node, record, bottom = self._tree.node, self._tree.record, self._draft.bottom
        fen, rules = node.position.fen(), record.rules
        line = record.game() if self._tree.on_main_line() else node.end().game(rules)
        link = game_link("game", line, bottom)
        self._links: Json = {
            "position": position_link("fen", fen, rules),
            "game": link and f"{link}&ply={node.ply}",
            "review": game_link("review", line, bottom) if line.moves else None,
            "editor": position_link("editor", fen, rules),
            "play": None if Game(node.position, rules).outcome() else play_links(fen, rules),
        }

    def _write(self, position: Position, move: Move) -> str:
        """Federation style leaves out where a king lands, which variations must tell apart."""
        settings = self.context.settings
        if settings.federation_notation and move.taken and position.kings >> move.start & 1:
            return f"{settings.write(move)}-{NAMES[move.end]}"
        return settings.write(move)


def _heading(record: Record) -> list[str]:
    """Who played and where. In a game that was played here the names are only placeholders."""
    names = [record.tags.get(side, "?") for side in ("White", "Black")]
    players = "" if PLAYER in names or names == ["?", "?"] else " – ".join(names)
    return [words for words in (players, record.tags.get("Event", "")) if words.strip("?")]
