"""web/bridge.d.ts: the views, events, effects and requests that Python declares, for tsc.

`python -m builder.bridge_types` writes the file, and with `--check` fails if it is stale.
"""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from importlib import import_module
from json import dumps
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from builder.tools import WEB
from dama.app.bridge import SCREENS, Bridge
from dama.app.core.page import Effects, Requests
from dama.app.core.screen import Screen
from dama.app.core.text import Text
from dama.online.transport import NetworkListener

PATH = WEB / "bridge.d.ts"
COMMAND = "./build.sh types"
_PLAIN: dict[object, str] = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    object: "unknown",
    NoneType: "null",
}


class Declarations:
    """Turns Python's types into TypeScript's, and notes those that have a name."""

    def __init__(self) -> None:
        self.named: dict[str, str] = {}

    def of(self, hint: Any) -> str:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is None:
            return _PLAIN.get(hint) or self._name(hint)
        if origin is Literal:
            return " | ".join(map(dumps, arguments))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.of, arguments)))
        if origin in (dict, Mapping):
            return f"Record<{self.of(arguments[0])}, {self.of(arguments[1])}>"
        if origin is list or arguments[-1] is ...:
            return f"Array<{self.of(arguments[0])}>"
        if origin is tuple:
            return f"[{', '.join(map(self.of, arguments))}]"
        raise TypeError(f"{hint} cannot cross the bridge")

    def fields(self, method: Callable[..., object]) -> list[str]:
        hints, (_, *parameters) = (
            get_type_hints(method),
            inspect.signature(method).parameters.values(),
        )
        return [
            f"{each.name}{'?' * (each.default is not each.empty)}: {self.of(hints[each.name])}"
            for each in parameters
        ]

    def events(self, owner: type, besides: type = object) -> list[str]:
        return [
            _object([f'type: "{name.removeprefix("on_")}"', *self.fields(method)])
            for name, method in _methods(owner)
            if name.startswith("on_") and not hasattr(besides, name)
        ]

    def _name(self, hint: type) -> str:
        name = hint.__name__
        if name not in self.named:
            self.named[name] = ""  # so that a type can hold itself
            if issubclass(hint, Enum):
                body = " | ".join(dumps(member.value) for member in hint)
                self.named[name] = f"type {name} = {body};"
            elif is_typeddict(hint) or hint is Text:
                fields = (f"{key}: {self.of(each)}" for key, each in get_type_hints(hint).items())
                self.named[name] = _interface(name, list(fields))
            else:
                raise TypeError(f"{hint} cannot cross the bridge")
        return name


def render() -> str:
    types = Declarations()
    views: dict[str, str] = {}
    events: dict[str, dict[str, None]] = {}
    for screen in _screens():
        shown = get_type_hints(screen.view)["return"]
        own = [e for e in types.events(screen, Bridge) if e not in types.events(NetworkListener)]
        for view in get_args(shown) or (shown,):
            [name] = get_args(get_type_hints(view)["screen"])
            views[name] = types.of(view)
            events.setdefault(name, {}).update(dict.fromkeys(own))

    def call(name: str, method: Callable[..., object], result: str, more: str = "") -> str:
        return f"{name}: (fields: {_object(types.fields(method))}{more}) => {result}"

    def answer(method: Callable[..., object]) -> str:
        result = get_type_hints(method)["return"]
        return f"Promise<{'void' if result is NoneType else types.of(result)}>"

    page_events = types.events(Bridge) + types.events(NetworkListener)
    parts = [
        _interface("Views", [f"{name}: {views[name]}" for name in sorted(views)]),
        _interface(
            "ScreenEvents", [f"{name}:{_union(list(events[name]), 4)}" for name in sorted(events)]
        ),
        f"type PageEvent ={_union(page_events, 2)};",
        _interface(
            "Effects", [call(*pair, "unknown", ", tell: Tell") for pair in _methods(Effects)]
        ),
        _interface("Requests", [call(name, m, answer(m)) for name, m in _methods(Requests)]),
    ]
    body = "\n\n".join(parts + [types.named[name] for name in sorted(types.named)])
    indented = "\n".join(line and f"  {line}" for line in body.splitlines())
    return f"// Made from py/dama/app by `{COMMAND}`.\n\ndeclare namespace Py {{\n{indented}\n}}\n"


def _screens() -> Iterator[type[Screen]]:
    for module in SCREENS:
        import_module(module)
    waiting = Screen.__subclasses__()
    while waiting:
        screen = min(waiting, key=lambda each: each.__name__)
        waiting = [each for each in waiting if each is not screen] + screen.__subclasses__()
        if screen.__module__.startswith("dama.") and not inspect.isabstract(screen):
            yield screen


def _methods(owner: type) -> list[tuple[str, Callable[..., object]]]:
    found = inspect.getmembers(owner, inspect.isfunction)
    return [(name, method) for name, method in found if not name.startswith("_")]


def _object(fields: list[str]) -> str:
    return f"{{ {'; '.join(fields)} }}" if fields else "object"


def _union(members: list[str], indent: int) -> str:
    return "".join(f"\n{' ' * indent}| {member}" for member in members)


def _interface(name: str, members: list[str]) -> str:
    return "\n".join([f"interface {name} {{", *(f"  {member};" for member in members), "}"])


if __name__ == "__main__":
    if "--check" not in sys.argv:
        PATH.write_text(render(), encoding="utf-8")
    elif PATH.read_text(encoding="utf-8") != render():
        sys.exit(f"web/{PATH.name} no longer says what Python declares: run {COMMAND}")
