"""The stored rating. Screens share one: `context.shared(RatingStore)`."""

from dama.app.core.context import Context
from dama.app.core.tasks import sleep
from dama.app.rating.history import NAME, VERSION, RatedGame, RatingChange, RatingHistory
from dama.rating import LEVEL_RATINGS

#: By then the page has said whether another tab wrote first.
CONFIRM_SECONDS = 1


class RatingStore:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._history = RatingHistory()
        #: The document as it stood when `_history` was read or written.
        self._text: str | None = None

    @property
    def history(self) -> RatingHistory:
        """The rating as it stands, with its games and "My level"."""
        documents = self._context.documents
        if documents.texts.get(NAME) != self._text:
            self._history = documents.load(NAME, VERSION, RatingHistory.read) or RatingHistory()
            self._text = documents.texts.get(NAME)
        return self._history

    def record(self, game_id: str, level: int, points: float) -> RatingChange:
        """Rate a game that has just ended, with 1, 0.5 or 0 points for the player. To do so again,
        here or in another tab, changes nothing and gives the same answer."""
        if not self.history.change(game_id):
            game = RatedGame(game_id, self._context.wall, level, LEVEL_RATINGS[level], points)
            self._context.tasks.start(self._add(game), lasting=True)
        change = self.history.change(game_id)
        assert change
        return change

    def merge(self, other: RatingHistory) -> None:
        self._save(self.history.merged(other))

    async def _add(self, game: RatedGame) -> None:
        """A write is lost if another tab's came first, so this goes on until it has stuck."""
        while not self.history.change(game.id):
            self._save(self.history.with_game(game))
            await sleep(CONFIRM_SECONDS)

    def _save(self, history: RatingHistory) -> None:
        if history != self.history:
            documents = self._context.documents
            documents.save(NAME, VERSION, history.to_json())
            self._history, self._text = history, documents.texts.get(NAME)
