"""Runs inside Pyodide: install the wheel, then write our code, its data and the standard library.

Compiling at every start would cost more than all the rest of the start, and most of the standard
library is never used. The archives are reproducible, so an unchanged one keeps its address.
"""

import ast
import json
import marshal
import sys
import sysconfig
from collections.abc import Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import ModuleType
from typing import cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from builder.packer import stand_ins

NOT_FOR_THE_BROWSER = {"arena", "cli", "signaling", "hosting.py", "__main__.py", "py.typed"}
#: Modules that the standard library itself imports only once they are needed.
IMPORTED_LATE = [
    "encodings.ascii",
    "encodings.cp437",
    "encodings.cp1254",
    "encodings.latin_1",
    "encodings.utf_8_sig",
    "encodings.utf_16",
    "encodings.utf_16_be",
    "encodings.utf_16_le",
]

ENGINE_DATA = "dama/engine/data/"
UNUSED_PARTS = Path(__file__).parents[1] / "trimmer" / "unused.json"

SITE_PACKAGES = Path(sysconfig.get_path("purelib"))
STDLIB = next(path for path in sys.path if path.endswith(".zip"))


async def install(wheel: str, at_boot: set[str]) -> None:
    """Install the wheel; then leave in `sys.modules` what booting and our code import, alone."""
    await import_module("micropip").install(wheel, deps=False)
    for name in list(sys.modules):
        if name not in at_boot or name.partition(".")[0] in stand_ins.THEIR_IMPORTS:
            del sys.modules[name]
    # The browser's Pyodide lacks these, so importing one must fail here, and not on a phone.
    parts = json.loads(UNUSED_PARTS.read_bytes())["parts"].values()
    trimmed = [name for part in parts for name in part.get("modules", [])]
    sys.modules.update(dict.fromkeys(trimmed, cast(ModuleType, None)))
    for path in _shipped():
        try:
            exec(_imports_of(path) if path.suffix == ".py" else "", {})
        except ModuleNotFoundError as error:
            if error.name not in trimmed:
                raise
            raise ImportError(f"{path} needs {error.name}: see trimmer/unused.json") from None
    for name in IMPORTED_LATE:
        import_module(name)


def pack(folder: str) -> None:
    ours = {str(path.relative_to(SITE_PACKAGES)): path.read_bytes() for path in _shipped()}
    data = {Path(name).name: ours.pop(name) for name in list(ours) if name.startswith(ENGINE_DATA)}
    _write(Path(folder, "dama.zip"), ours)
    _write(Path(folder, "engine-data.zip"), data, ZIP_DEFLATED)

    # A module that is frozen into the interpreter has a file too, but that is not its origin.
    used = {spec.origin for m in sys.modules.values() if (spec := getattr(m, "__spec__", None))}
    with ZipFile(STDLIB) as whole:
        names = [n for n in whole.namelist() if f"{STDLIB}/{n}" in used and n.endswith(".py")]
        stamp, inputs = Path(folder, "stdlib.inputs"), repr((sys.version, names, _recipe()))
        if not stamp.exists() or stamp.read_text() != inputs:
            files = {name: whole.read(name) for name in names}
            files |= {name: source.encode() for name, source in stand_ins.SOURCES.items()}
            _write(Path(folder, "stdlib.zip"), files)
            stamp.write_text(inputs)


def _recipe() -> list[bytes]:
    return [path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.*"))]


def _shipped() -> Iterator[Path]:
    package = SITE_PACKAGES / "dama"
    for path in sorted(package.rglob("*")):
        if path.is_file() and not NOT_FOR_THE_BROWSER & set(path.relative_to(package).parts):
            yield path


def _imports_of(path: Path) -> str:
    """The import statements of a module, those inside functions too."""
    nodes = ast.walk(ast.parse(path.read_bytes()))
    imports = [ast.unparse(n) for n in nodes if isinstance(n, ast.Import | ast.ImportFrom)]
    for statement in imports:
        if statement.split()[1] in stand_ins.MODULES:
            raise ImportError(f"{path}: `{statement}` would get a stand-in: see stand_ins.py")
    return "\n".join(imports)


def _write(archive: Path, files: dict[str, bytes], method: int = ZIP_STORED) -> None:
    """Code is stored as it is, to be compressed whole on its way and read quickly."""
    with ZipFile(archive, "w") as out:
        for name, content in sorted(files.items()):
            if name.endswith(".py"):
                name, content = name + "c", _bytecode(name, content)
            out.writestr(ZipInfo(name), content, method, compresslevel=9)


def _bytecode(name: str, source: bytes) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=2)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
