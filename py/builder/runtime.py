"""The Python half of the site: Pyodide, a trimmed standard library, and our compiled wheel."""

import hashlib
import json
import shutil
import ssl
import sys
import tomllib
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import certifi

from builder.compress import brotli_of
from builder.tools import (
    CACHE,
    NODE_MODULES,
    ROOT,
    BuildError,
    digest,
    files_in,
    fingerprint,
    run,
    write_hashed,
)

PYODIDE = NODE_MODULES / "pyodide"
PACKER = Path(__file__).with_name("packer")
TRIMMER = Path(__file__).with_name("trimmer")


def build_runtime(assets: Path) -> dict[str, Any]:
    """Write the files, and return what the worker needs to know of them (see worker/load.js)."""
    trimmed = _trim()
    # Pyodide asks for its WebAssembly by a fixed name, so the folder carries the hash.
    folder = assets / f"pyodide-{digest(path.read_bytes() for path in files_in(trimmed))}"
    shutil.copytree(trimmed, folder)
    with ThreadPoolExecutor() as pool:  # Brotli takes longer over the first than all the rest do
        wasm = pool.submit(_describe, assets, folder / "pyodide.asm.wasm")
        packed = _pack()
        downloads = {"script": _describe(assets, folder / "pyodide.asm.js")}
        for key, name in ("stdlib", "stdlib"), ("app", "dama"):
            archive = _as_webassembly((packed / f"{name}.zip").read_bytes())
            downloads[key] = _describe(assets, write_hashed(assets, f"{name}.wasm", archive))
    engine = write_hashed(assets, "engine-data.zip", (packed / "engine-data.zip").read_bytes())
    return {
        "downloads": {"wasm": wasm.result(), **downloads},
        "engineData": {"name": engine.name, "size": engine.stat().st_size},
        "lock": {**json.loads((PYODIDE / "pyodide-lock.json").read_bytes()), "packages": {}},
    }


def _describe(assets: Path, path: Path) -> dict[str, object]:
    content, name = path.read_bytes(), path.relative_to(assets).as_posix()
    return {"name": name, "size": len(content), "weight": len(brotli_of(content))}


def _as_webassembly(archive: bytes) -> bytes:
    """An empty WebAssembly module that carries the archive in a custom section.

    An archive is far smaller compressed whole than file by file, but hosts choose what to compress
    by type, and pass over a zip. Any that is fit for Pyodide compresses WebAssembly. Python reads
    the result as it is, since a zip may have anything in front of it.
    """
    section = b"\x03zip" + archive
    length = [len(section) >> shift & 0x7F | 0x80 for shift in (0, 7, 14, 21)]  # padded LEB128
    return b"\0asm\x01\0\0\0" + bytes([0, *length, 0]) + section


def _trim() -> Path:
    """Pyodide's WebAssembly and script, without what we never call."""
    folder, stamp = CACHE / "pyodide", CACHE / "pyodide.inputs"
    inputs = fingerprint(TRIMMER, PYODIDE / "package.json")
    if not stamp.exists() or stamp.read_text() != inputs or not folder.exists():
        folder.mkdir(exist_ok=True)
        run("node", TRIMMER / "run.mjs", PYODIDE, folder)
        stamp.write_text(inputs)
    return folder


def _pack() -> Path:
    """Have micropip install our wheel in Pyodide under Node, and compile the result there."""
    folder = CACHE / "python"
    stamp = folder / "inputs"
    inputs = fingerprint(ROOT / "py" / "dama", PACKER, TRIMMER, PYODIDE / "package.json")
    if not stamp.exists() or stamp.read_text() != inputs:
        shutil.rmtree(wheels := folder / "wheels", ignore_errors=True)
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "--no-hooks", "-d", wheels)
        run("node", PACKER / "run.mjs", _micropip(), folder)
        stamp.write_text(inputs)
    return folder


def _micropip() -> Path:
    """The wheel that uv.lock pins. It is for Pyodide's Python, so uv does not install it."""
    packages = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    [pin] = next(package["wheels"] for package in packages if package["name"] == "micropip")
    path = CACHE / str(pin["url"]).rpartition("/")[2]
    if not path.exists():
        trust = ssl.create_default_context()
        trust.load_verify_locations(certifi.where())  # Python on macOS may come with none
        try:
            with urllib.request.urlopen(pin["url"], timeout=120, context=trust) as response:
                wheel = response.read()
        except OSError as error:
            raise BuildError(f"could not download {pin['url']}: {error}") from error
        if f"sha256:{hashlib.sha256(wheel).hexdigest()}" != pin["hash"]:
            raise BuildError(f"{path.name} does not match its hash in uv.lock")
        path.write_bytes(wheel)
    return path
