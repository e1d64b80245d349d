"""One game of the archive, fetched by its key and opened for analysis or review."""

from typing import Any

from dama.app.analysis.drafts import Draft, Origin
from dama.app.analysis.links import game_link, side_of
from dama.app.analysis.screen import AnalysisScreen
from dama.app.analysis.tree import Tree
from dama.app.archive.catalogue import Summary, is_newer
from dama.app.core.context import Context
from dama.app.core.text import Json, Text
from dama.errors import DamaError
from dama.notation.pdn import Record, read_pdn


class KeptGameScreen(AnalysisScreen):
    """The analysis board, once storage has answered."""

    def __init__(self, context: Context, key: str, review: bool) -> None:
        super().__init__(context, Draft(Tree(Record())))
        context.stop_work()
        self._key, self._review = key, review
        self._waiting = True
        self._cause: Text | None = None
        context.effect("archive.fetch", key=key)

    def view(self) -> Json:
        if self._cause:
            return {"screen": "problem", "cause": self._cause}
        return {"screen": "fetching"} if self._waiting else super().view()

    def on_fetched(self, key: str, entry: Any) -> None:
        if key != self._key or not self._waiting:
            return  # the answer to an earlier screen's question
        try:
            draft = _open(entry, self.context.wall)
            if self._review:
                self._go_to_review(draft)
            else:
                self._waiting = False
                self._load(draft)
        except DamaError as error:
            self._cause = Text.of(error)

    def on_visibility(self, visible: bool) -> None:
        if not self._waiting:
            super().on_visibility(visible)

    def on_archive_failed(self, cause: str) -> None:
        if self._waiting:
            self._cause = Text("archive.unreachable")

    def _go_to_review(self, draft: Draft) -> None:
        link = game_link("review", draft.tree.record.game(), draft.bottom)
        if link is None:
            raise DamaError("the game is too long to review", "archive.too_long")
        self.context.go(link, replace=True)


def _open(entry: Any, wall: float) -> Draft:
    if entry is None:
        raise DamaError("no such game is kept on this device", "archive.missing")
    if is_newer(entry):
        raise DamaError("the game was kept by a newer release", "archive.game_newer")
    summary = Summary.read(entry)
    if summary is None or not isinstance(entry.get("pdn"), str):
        raise DamaError("the kept game is damaged", "archive.game_damaged")
    if summary.is_live(wall):
        raise DamaError("the game is still being played", "archive.still_live")
    try:
        record = read_pdn(entry["pdn"])[0]
    except DamaError as error:
        raise DamaError("the kept game is damaged", "archive.game_damaged") from error
    return Draft(Tree(record), side_of(summary.side), Origin.of(entry))
