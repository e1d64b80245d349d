"""All that a screen may ask of the world. It only takes notes, so tests can run it in memory."""

from __future__ import annotations

from collections.abc import Generator
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from dama.app.core.documents import Documents
from dama.app.core.settings import Settings
from dama.app.core.text import Json, Text

if TYPE_CHECKING:
    from dama.engine import Engine

#: Long work, cut into slices of about 10 ms. It yields True when the view has changed.
Job = Generator[bool | None, None, None]


class Context:
    def __init__(self, rng: Random | None = None, stored: dict[str, str] | None = None) -> None:
        #: Seconds on a steady clock, which starts with the page and may stand still in sleep.
        self.now = 0.0
        #: Seconds since 1970 by the device's clock, which may be wrong or jump.
        self.wall = 0.0
        #: In the app this is the system's generator, fit for secrets.
        self.rng = rng or Random()
        self.settings = Settings()
        self.store = Documents(stored or {}, self._write_to_storage, self.notify)
        self.effects: list[tuple[str, Json]] = []
        self.alarms: dict[str, float] = {}
        self.job: Job | None = None

    @cached_property
    def engine(self) -> Engine:
        """The one engine, whose hash table all screens share. It loads when first needed."""
        from dama.engine import Engine

        return Engine()

    def new_id(self) -> str:
        return f"{self.rng.getrandbits(64):016x}"

    def effect(self, name: str, /, **fields: object) -> None:
        """Have the page call a function: "socket.open" is `open` in web/effects/socket.js."""
        self.effects.append((name, fields))

    def notify(self, text: Text) -> None:
        """Show a passing notice."""
        self.effect("page.notify", text=text)

    def announce(self, text: Text) -> None:
        """Say something to a screen reader alone."""
        self.effect("page.announce", text=text)

    def go(self, fragment: str, *, replace: bool = False) -> None:
        """Open another screen. With `replace`, Back does not return to this one."""
        self.effect("page.go", fragment=fragment, replace=replace)

    def rename(self, fragment: str) -> None:
        """Change the address of this screen, so that a reload finds it again."""
        self.effect("page.rename", fragment=fragment)

    def wake(self, name: str, seconds: float) -> None:
        """Call the screen's `on_<name>` later, in place of any such call that is still due."""
        self.alarms[name] = self.now + seconds

    def cancel_wake(self, name: str) -> None:
        self.alarms.pop(name, None)

    def work(self, job: Job) -> None:
        """Run a job between events, in place of any that is running."""
        self.job = job

    def stop_work(self) -> None:
        self.job = None

    def _write_to_storage(self, name: str, text: str | None) -> None:
        self.effect("storage.write", name=name, text=text)
