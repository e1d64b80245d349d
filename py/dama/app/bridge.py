"""The one door for JavaScript: a JSON event comes in; a view and effects go out.

The reply is `{"view": …, "effects": [[name, fields], …], "wait": …}`. The view is null when it has
not changed. `wait` is the number of seconds after which we want a "tick" event: 0 while a job is
running, and null when there is nothing to wait for.
"""

import json
from collections.abc import Callable
from importlib import import_module
from random import SystemRandom

from dama.app.core.context import Context
from dama.app.core.screen import Route, Screen
from dama.app.core.settings import Settings
from dama.app.core.text import Json, Text
from dama.app.home.screen import HomeScreen, interrupted_game
from dama.errors import DamaError, LinkError

#: Which package opens which addresses. A package is imported when it is first needed.
ROUTES = {
    "dama.app.home.screen": ("",),
    "dama.app.game.screens": ("play", "match"),
    "dama.app.game.online": ("friend", "join", "random", "turns"),
    "dama.app.analysis.screens": ("archive", "analysis", "fen", "game", "editor", "import"),
    "dama.app.lessons.screens": ("lessons", "lesson"),
    "dama.app.review.screens": ("review", "puzzles", "puzzle"),
}


class ProblemScreen(Screen):
    """Stands in for a screen whose address is no good."""

    def __init__(self, context: Context, error: DamaError) -> None:
        super().__init__(context)
        self._cause = Text.of(error)

    def view(self) -> Json:
        return {"screen": "problem", "cause": self._cause}


class Bridge:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.screen: Screen = HomeScreen(context)
        self._shown = ""

    def handle(self, event: str, now: float, wall: float) -> str:
        context = self.context
        context.now, context.wall = now, wall
        fields = json.loads(event)
        kind = fields.pop("type")
        try:
            may_have_changed = self._tick() if kind == "tick" else self._dispatch(kind, fields)
        except DamaError as error:
            context.notify(Text.of(error))
            may_have_changed = True
        view = self._changed_view() if may_have_changed else "null"
        effects, context.effects = context.effects, []
        return f'{{"view":{view},"effects":{_encode(effects)},"wait":{_encode(self._wait())}}}'

    def _dispatch(self, kind: str, fields: Json) -> bool:
        match kind:
            case "start":
                for name, text in fields["stored"].items():
                    self.context.store.mirror(name, text)
                self.context.settings = Settings.from_page(fields["settings"])
                return False
            case "open":
                self._open(**fields)
            case "settings":
                self.context.settings = Settings.from_page(fields["settings"])
                self._tell_screen(kind)
            case "stored":
                self.context.store.mirror(fields["name"], fields["text"])
                self._tell_screen(kind, name=fields["name"])
            case _:
                self._tell_screen(kind, **fields)
        return True

    def _tell_screen(self, kind: str, /, **fields: object) -> None:
        # An event with no handler was meant for a screen that has since been left.
        if handler := getattr(self.screen, f"on_{kind}", None):
            handler(**fields)

    def _open(self, fragment: str, launch: bool = False) -> None:
        self.screen.close()
        self.context.stop_work()
        self.context.alarms.clear()
        self._shown = ""
        try:
            resumed = interrupted_game(self.context) if launch and not fragment else None
            self.screen = _open_screen(self.context, resumed or Route.parse(fragment))
        except DamaError as error:
            self.screen = ProblemScreen(self.context, error)

    def _tick(self) -> bool:
        """Ring the earliest alarm that is due, or else run one slice of the job."""
        context = self.context
        if due := [name for name, at in context.alarms.items() if at <= context.now]:
            name = min(due, key=context.alarms.__getitem__)
            del context.alarms[name]
            self._tell_screen(name)
            return True
        if (job := context.job) is None:
            return False
        try:
            return bool(next(job)) or context.job is not job
        except StopIteration:
            if context.job is job:  # its last step may have started another
                context.stop_work()
            return True

    def _wait(self) -> float | None:
        if self.context.job:
            return 0
        return min(
            (max(0, at - self.context.now) for at in self.context.alarms.values()), default=None
        )

    def _changed_view(self) -> str:
        view, shown = _encode(self.screen.view()), self._shown
        self._shown = view
        return "null" if view == shown else view


def connect() -> Callable[[str, float, float], str]:
    """The function that the worker calls with each event."""
    return Bridge(Context(SystemRandom())).handle


def _open_screen(context: Context, route: Route) -> Screen:
    for package, names in ROUTES.items():
        if route.name in names:
            screen: Screen = import_module(package).open_screen(context, route)
            return screen
    raise LinkError("there is no such page", "error.link.unknown")


def _encode(value: object) -> str:
    return json.dumps(value, default=_encode_text, separators=(",", ":"))


def _encode_text(text: Text) -> Json:
    return {"key": text.key, "args": text.args}
