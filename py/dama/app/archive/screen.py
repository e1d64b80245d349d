"""The list of kept games: search, totals, import, export, and delete with undo."""

import re
from binascii import a2b_base64
from typing import Any

from dama.app.analysis.drafts import Draft
from dama.app.analysis.tree import Tree
from dama.app.archive.catalogue import Catalogue, Summary, fold
from dama.app.archive.importer import Importer, ImportFile
from dama.app.core.context import Context, Job
from dama.app.core.screen import MAX_FRAGMENT_LENGTH, Screen
from dama.app.core.text import Json
from dama.errors import FenError
from dama.notation.pdn.limits import MAX_BYTES
from dama.rules.position import Position

PAGE = 50
_SHARED_LINK = re.compile(r"\s*\S*#((?:fen|game)=\S+)\s*")


class ArchiveScreen(Screen):
    def __init__(self, context: Context, importing: bool = False) -> None:
        super().__init__(context)
        self._import_shown = importing
        self._catalogue: Catalogue | None = None
        self._arriving = Catalogue()
        self._trouble: str | None = None
        self._importer: Importer | None = None
        #: Games deleted on this visit, each with its whole entry, so that it can come back.
        self._deleted: dict[str, tuple[Summary, Json]] = {}
        self._kind = self._search = ""
        self._page = 0
        self._listed: list[Summary] = []
        self._totals: list[Json] = []
        self.on_reload()

    def view(self) -> Json:
        catalogue = self._catalogue or Catalogue()
        first = self._page * PAGE
        return {
            "screen": "archive",
            "loading": self._catalogue is None,
            "trouble": self._trouble,
            "newer": len(catalogue.newer),
            "damaged": len(catalogue.damaged),
            "kept": len(catalogue.games),
            "totals": self._totals,
            "kind": self._kind,
            "rows": [self._row(game) for game in self._listed[first : first + PAGE]],
            "page": self._page,
            "pages": self._pages(),
            "importShown": self._import_shown,
            "maxBytes": MAX_BYTES,
            "report": self._importer and self._importer.view(),
        }

    def close(self) -> None:
        if self._importer:
            self._importer.stop()

    def on_reload(self) -> None:
        self.context.effect("archive.list")

    def on_archive_changed(self) -> None:
        """Another tab has written. It may be about to write much more."""
        self.context.wake("reload", 0.5)

    def on_entries(self, entries: list[tuple[str, Any]], first: bool, last: bool) -> None:
        if first:
            self._arriving = Catalogue()
        for key, entry in entries:
            self._arriving.add(key, entry)
        if last:
            self._take_catalogue(self._arriving)

    def on_archive_failed(self, cause: str) -> None:
        self._trouble = cause
        if self._catalogue is None:
            self._take_catalogue(Catalogue())
        elif self._importer:
            self.context.stop_work()
            self._importer.abandon()
            self._relist()

    def on_filter(self, kind: str | None = None, search: str | None = None) -> None:
        self._kind = self._kind if kind is None else kind
        self._search = self._search if search is None else search
        self._page = 0
        self._relist()

    def on_page(self, page: int) -> None:
        self._page = max(0, min(page, self._pages() - 1))

    def on_delete(self, key: str) -> None:
        if self._catalogue and key in self._catalogue.games:
            self.context.effect("archive.remove", key=key)

    def on_removed(self, key: str, entry: Json | None) -> None:
        self._trouble = None
        if self._catalogue and (game := self._catalogue.games.pop(key, None)) and entry:
            self._deleted[key] = game, entry
        self._relist()

    def on_restore(self, key: str) -> None:
        if key in self._deleted:
            self.context.effect("archive.add", entries=[self._deleted[key][1]], reply="restored")

    def on_restored(self, added: list[Json], skipped: int) -> None:
        self._enter(added)
        self._relist()

    def on_export(self, key: str | None = None) -> None:
        """One game, or all of them, oldest first."""
        games = self._catalogue.games.values() if self._catalogue else ()
        chosen = sorted((game for game in games if key in (None, game.key)), key=_age)
        if chosen:
            name = f"dama-{file_date(chosen[0].date)}.pdn" if key else "dama-games.pdn"
            self.context.effect("archive.download", keys=[game.key for game in chosen], name=name)

    def on_show_import(self, shown: bool) -> None:
        self._import_shown = shown

    def on_files(self, files: list[Json]) -> None:
        self._import([ImportFile(f["name"], f["size"], a2b_base64(f["base64"])) for f in files])

    def on_text(self, text: str) -> None:
        if len(text) <= MAX_FRAGMENT_LENGTH and (link := _SHARED_LINK.fullmatch(text)):
            self.context.go(link[1])
        elif position := _position_in(text):
            self.context.go(f"fen={position.fen()}")
        else:
            self._import([ImportFile("", len(text), text)])

    def on_imported(self, added: list[Json], skipped: int) -> None:
        self._enter(added)
        if self._importer:
            self._importer.stored(len(added), skipped)
        if not self._importer or not self._importer.busy:
            self._relist()

    def on_stop_import(self) -> None:
        if self._importer:
            self.context.stop_work()
            self._importer.stop()
            self._relist()

    def on_open_imported(self) -> None:
        if self._importer and self._importer.first:
            draft = Draft(Tree(self._importer.first))
            draft.save(self.context)
            self.context.go(f"analysis&draft={draft.name}")

    def _import(self, sources: list[ImportFile]) -> None:
        self._import_shown = True
        if self._importer and self._importer.reading:
            self._importer.sources += sources
            return
        pending = self._importer.pending if self._importer else 0
        self._importer = Importer(self.context, sources, pending=pending)
        if self._catalogue is not None:
            self._start_import(self._importer, self._catalogue)

    def _start_import(self, importer: Importer, catalogue: Catalogue) -> None:
        def job() -> Job:
            yield from importer.run(catalogue)
            self._relist()

        self._kind, self._page = "", 0
        self.context.work(job())

    def _take_catalogue(self, catalogue: Catalogue) -> None:
        if self._catalogue is None and self._importer and self._importer.reading:
            self._start_import(self._importer, catalogue)  # it has waited to know the duplicates
        self._catalogue = catalogue
        self._relist()

    def _enter(self, entries: list[Json]) -> None:
        if self._catalogue:
            for entry in entries:
                self._catalogue.add(entry["key"], entry)

    def _relist(self) -> None:
        catalogue = self._catalogue or Catalogue()
        for key in self._deleted.keys() & catalogue.games.keys():
            del self._deleted[key]
        games = [*catalogue.games.values(), *(game for game, _ in self._deleted.values())]
        words = fold(self._search).split()
        found = (game for game in games if game.matches(self._kind, words))
        self._listed = sorted(found, key=_age, reverse=True)
        self._totals = catalogue.totals()
        self.on_page(self._page)

    def _pages(self) -> int:
        return -(-len(self._listed) // PAGE)

    def _row(self, game: Summary) -> Json:
        shown = ("key", "date", "opponent", "side", "white", "black", "event", "result")
        return {name: getattr(game, name) for name in shown} | {
            "live": game.is_live(self.context.wall),
            "verdict": game.verdict,
            "moves": (game.plies + 1) // 2,
            "deleted": game.key in self._deleted,
        }


def _position_in(text: str) -> Position | None:
    try:
        return Position.from_fen(text)
    except FenError:
        return None


def _age(game: Summary) -> tuple[str, str]:
    return game.when, game.key


def file_date(date: str) -> str:
    return "-".join(re.findall("[0-9]+", date)[:3]) or "game"
