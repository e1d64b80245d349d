"""What every screen is, and the few that only say how things stand."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

from dama.app.core.context import Context
from dama.app.core.controls import Control, ControlView, find
from dama.app.core.routes import HOME
from dama.app.core.text import Text
from dama.errors import DamaError

GO_HOME = Control(Text("problem.go_home"), HOME)


class Screen(ABC):
    """A screen's `on_` methods are its events: `{"type": "tap", "square": 20}` calls
    `on_tap(square=20)`. A `DamaError` from one is shown to the player.

    The JavaScript types are generated from those signatures, and from the type of `view`.
    """

    def __init__(self, context: Context) -> None:
        self.context = context

    @abstractmethod
    def view(self) -> Mapping[str, object]:
        """What to show, as a TypedDict whose "screen" names the template."""

    def controls(self) -> Sequence[Control]:
        return ()

    def on_press(self, name: str) -> None:
        if action := find(self.controls(), name):
            action()

    def update(self) -> None:
        """Called after each event that may have changed something, before `view`."""

    def close(self) -> None:
        """The player is leaving. The screen's tasks end without being asked."""

    def on_visibility(self, visible: bool) -> None: ...

    def on_touch(self) -> None:
        """The page has been touched for the first time."""

    def on_settings(self) -> None: ...

    def on_stored(self, name: str) -> None:
        """Another tab has changed this document."""


class NoticeView(TypedDict):
    screen: Literal["notice"]
    title: Text
    text: Text
    choices: list[ControlView]
    waiting: bool
    progress: float | None


class Notice:
    """How things stand, and what can be done about it. The first choice is the one we recommend."""

    def __init__(
        self,
        title: Text,
        text: Text,
        *choices: Control,
        waiting: bool = False,
        progress: float | None = None,
    ) -> None:
        self.controls = choices
        self.view: NoticeView = {
            "screen": "notice",
            "title": title,
            "text": text,
            "choices": [choice.view() for choice in choices],
            "waiting": waiting,
            "progress": progress,
        }


class NoticeScreen(Screen):
    def __init__(self, context: Context, notice: Notice) -> None:
        super().__init__(context)
        self._notice = notice

    def view(self) -> NoticeView:
        return self._notice.view

    def controls(self) -> Sequence[Control]:
        return self._notice.controls


class ProblemView(TypedDict):
    screen: Literal["problem"]
    cause: Text


class ProblemScreen(Screen):
    """Stands in for a screen whose address is no good."""

    def __init__(self, context: Context, error: DamaError) -> None:
        super().__init__(context)
        self._cause = Text.of(error)

    def view(self) -> ProblemView:
        return {"screen": "problem", "cause": self._cause}


class OpeningView(TypedDict):
    screen: Literal["opening"]


class OpeningScreen(Screen):
    """Stands in for a screen that is waiting for storage or a download."""

    def view(self) -> OpeningView:
        return {"screen": "opening"}
