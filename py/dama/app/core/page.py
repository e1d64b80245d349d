"""What Python may ask of the page. The JavaScript types are generated from these signatures."""

from typing import Protocol, TypedDict

from dama.app.core.controls import BannerView
from dama.app.core.text import Text
from dama.online.transport import Transport


class Effects(Transport, Protocol):
    """The page does these in order, and does not answer."""

    def notify(self, *, text: Text) -> None:
        """Show a passing notice."""

    def announce(self, *, text: Text) -> None:
        """Say something to a screen reader alone."""

    def ring(self) -> None:
        """Call the player's attention with a sound."""

    def vibrate(self, *, pattern: list[int]) -> None:
        """Milliseconds of vibration and of rest, in turn, on a device that can."""

    def show_banner(self, *, banner: BannerView | None) -> None:
        """Its controls come back as "banner_press" events."""

    def keep_awake(self, *, on: bool) -> None:
        """Keep the device's screen from locking."""

    def go(self, *, address: str, replace: bool, visit: int) -> None:
        """Open another screen, unless the player has opened one since that visit."""

    def rename(self, *, address: str, visit: int) -> None:
        """Change the address of that visit, if it is still the latest."""

    def write_document(self, *, name: str, text: str | None, expected: str | None) -> None:
        """Store a document in localStorage, or remove it. If it is not as expected, another tab
        has been quicker, and a "stored" event says how it stands."""

    def persist_storage(self) -> None:
        """Ask the browser not to clear our storage when space runs short."""

    def download(self, *, name: str, text: str, mime: str) -> None:
        """Hand the player a file."""

    def update_app(self) -> None:
        """Move to the newest release."""


class EntryWrite(TypedDict):
    """`expected` is the entry as it was read. None stands for no entry."""

    key: str
    expected: str | None
    text: str | None


class Requests(Protocol):
    """The page answers each to the task that asked, or it fails there with a `RequestError`.

    An entry of the archive's database travels as JSON text.
    """

    async def read_entries(self, *, keys: list[str]) -> list[str | None]: ...

    async def list_entries(self, *, after: str | None, limit: int) -> list[tuple[str, str]]:
        """Keys and their entries, in the order of the keys."""

    async def write_entries(self, *, writes: list[EntryWrite]) -> bool:
        """Make all the writes in one transaction, or none if any entry is not as expected."""

    async def fetch_puzzles(self) -> str: ...

    async def load_engine_data(self) -> None: ...
