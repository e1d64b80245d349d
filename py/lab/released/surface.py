"""The names and signatures that docs/library.md and docs/deploy.md promise."""

import inspect
from collections.abc import Callable
from enum import Enum
from functools import cached_property
from pkgutil import resolve_name
from typing import Any

from dama import Game
from dama.engine import Engine, Limits
from dama.notation.pdn import Record, scan_pdn

Json = dict[str, Any]

_ERRORS = "DamaError FenError MalformedMoveError IllegalMoveError GameOverError AmbiguousMoveError"
#: Each module's names. After a class come its members; `()` stands for its constructor.
DOCUMENTED = {
    "dama": {
        "Position": "initial from_fen from_pieces fen turn pieces piece_at count legal_moves"
        " parse_move play _repr_svg_",
        "Move": "route taken start end",
        "Game": "() position positions moves start rules quiet_plies play undo outcome end until"
        " replay",
        "Outcome": "() winner reason result",
        "Reason": "",
        "Rules": "",
        "Color": "opponent",
        "Piece": "() color king",
        **dict.fromkeys(_ERRORS.split(), ""),
    },
    "dama.errors": {"LinkError": ""},
    "dama.rules.squares": {"NAMES": "", "parse_square": ""},
    "dama.notation.pdn": {
        **dict.fromkeys(("read_pdn", "scan_pdn", "write_pdn"), ""),
        "Record": "() tags root rules result game from_game",
        "Node": "position move parent children ply mark glyphs comment preface add main_line end"
        " path game",
        "PdnError": "game line players move cause",
    },
    "dama.notation.link": {"encode_game": "", "decode_game": ""},
    "dama.notation.federation": {"write_federation": ""},
    "dama.engine": {
        "Engine": "() analyse think forget",
        "Limits": "() seconds depth nodes",
        "Report": "lines depth nodes seconds",
        "Line": "moves score plies_to_end",
        "Level": "",
        "choose_move": "",
    },
    "dama.signaling": {"create_app": "", "Settings": "()", "Limits": "()"},
}
#: Instances, for the attributes that a class does not show.
_SAMPLES: dict[str, Callable[[], object]] = {
    "dama:Game": Game,
    "dama:Position": lambda: Game().position,
    "dama.engine:Report": lambda: Engine().analyse(Game(), Limits(depth=1)),
    "dama.notation.pdn:Record": Record,
    "dama.notation.pdn:PdnError": lambda: next(scan_pdn("1. e3-e5")),
}


def documented_names() -> list[str]:
    """As `dama:Game`, `dama:Game()` and `dama:Game.play`."""
    return [
        f"{module}:{name}{member if member in ('', '()') else f'.{member}'}"
        for module, names in DOCUMENTED.items()
        for name, members in names.items()
        for member in ("", *members.split())
    ]


def describe(name: str) -> Json:
    """What kind of thing has this name now. Raises an error if nothing has."""
    if name.endswith("()"):
        return {"kind": "constructor", "parameters": _parameters(resolve_name(name[:-2]))}
    if "." in name.partition(":")[2]:
        return _describe_member(*name.rsplit(".", 1))
    found = resolve_name(name)
    if not inspect.isclass(found):
        return _describe_value(found)
    bases = [base.__name__ for base in found.__mro__[1:] if base in (str, int, ValueError)]
    bases += [base.__name__ for base in found.__mro__[1:] if base.__name__ in _ERRORS.split()]
    members = {member.name: member.value for member in found} if issubclass(found, Enum) else {}
    return {"kind": "class", "bases": bases, "members": members}


def _describe_member(owner: str, member: str) -> Json:
    found = resolve_name(owner)
    if member in getattr(found, "__dataclass_fields__", ()):
        return {"kind": "value"}
    if not hasattr(found, member) and owner in _SAMPLES:
        found = _SAMPLES[owner]()
    return _describe_value(getattr(found, member))


def _describe_value(value: Any) -> Json:
    if isinstance(value, cached_property) or not callable(value):
        return {"kind": "value"}
    return {"kind": "function", "parameters": _parameters(value)}


def _parameters(function: Callable[..., object]) -> list[Json]:
    return [
        {"name": name, "kind": parameter.kind.name}
        | ({} if parameter.default is parameter.empty else {"default": repr(parameter.default)})
        for name, parameter in inspect.signature(function).parameters.items()
        if name != "self"
    ]
