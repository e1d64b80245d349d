"""Bringing PDN into the archive: a game at a time, skipping those that are already there."""

from dataclasses import dataclass, field

from dama.app.archive.catalogue import Catalogue, Summary
from dama.app.archive.entry import entry_of
from dama.app.core.context import Context, Job
from dama.app.core.text import Json, Text
from dama.errors import DamaError, excerpt
from dama.notation.pdn import PdnError, Record, scan_pdn
from dama.notation.pdn.tokens import check_size

#: Games that go to storage together.
BATCH = 50
MAX_PROBLEMS_SHOWN = 50


@dataclass
class ImportFile:
    """A file, or pasted text. Of a file that is too large, only the size is known."""

    name: str
    size: int
    content: str | bytes


@dataclass
class Importer:
    context: Context
    sources: list[ImportFile]
    reading: bool = True
    read: int = 0
    #: Sent to storage, and not yet answered for.
    pending: int = 0
    added: int = 0
    duplicates: int = 0
    failed: int = 0
    problems: list[Json] = field(default_factory=list)
    #: The first game, which can be opened even if storage refuses it.
    first: Record | None = None
    _batch: list[Json] = field(default_factory=list)

    @property
    def busy(self) -> bool:
        return self.reading or self.pending > 0

    def run(self, catalogue: Catalogue) -> Job:
        known = catalogue.fingerprints()
        while self.sources:
            source = self.sources.pop(0)
            try:
                check_size(source.size)
                for found in scan_pdn(source.content):
                    if isinstance(found, PdnError):
                        self._note(source, _place(found), found)
                    else:
                        self._take(found, known)
                    self.read += 1
                    yield self.read % BATCH == 0
            except DamaError as error:
                self._note(source, None, error)
        self.stop()

    def stop(self) -> None:
        """Read no more, and keep what has been read."""
        self._flush()
        self.reading = False

    def stored(self, added: int, skipped: int) -> None:
        self.pending -= added + skipped
        self.added += added
        self.duplicates += skipped

    def abandon(self) -> None:
        """Storage has failed, so nothing more will arrive there."""
        self.reading, self.pending, self._batch = False, 0, []

    def view(self) -> Json:
        return {
            "busy": self.busy,
            "read": self.read,
            "added": self.added,
            "duplicates": self.duplicates,
            "failed": self.failed,
            "problems": self.problems,
            "canOpen": self.first is not None,
        }

    def _take(self, record: Record, known: set[str]) -> None:
        entry = entry_of(self.context, record)
        if not self.first and (game := Summary.read(entry)) and not game.is_live(self.context.wall):
            self.first = record
        if entry["fingerprint"] in known:
            self.duplicates += 1
            return
        known.add(entry["fingerprint"])
        if not entry["opponent"]:
            entry["when"] += f" {self.read:06}"  # games from elsewhere keep their file's order
        self._batch.append(entry)
        if len(self._batch) == BATCH:
            self._flush()

    def _flush(self) -> None:
        if self._batch:
            self.context.effect("archive.add", entries=self._batch, reply="imported")
            self.pending += len(self._batch)
            self._batch = []

    def _note(self, source: ImportFile, place: Text | None, error: DamaError) -> None:
        self.failed += 1
        if len(self.problems) < MAX_PROBLEMS_SHOWN:
            players = error.players if isinstance(error, PdnError) else ""
            label = " · ".join(filter(None, (excerpt(source.name, 60), players)))
            self.problems.append({"label": label, "place": place, "cause": Text.of(error)})


def _place(error: PdnError) -> Text:
    if error.move:
        return Text("import.at_move", game=error.game, line=error.line, move=error.move)
    return Text("import.at_line", game=error.game, line=error.line)
