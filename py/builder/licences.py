"""licences.txt: our licence, and those of everything that the site carries."""

import json
from pathlib import Path

from builder.tools import ROOT, BuildError

#: Texts for what is compiled into Pyodide, whose npm package comes with none.
CARRIED = ROOT / "licences"
#: Dependencies of Pyodide's package that run only under Node, or not at all.
NOT_SHIPPED = ("pyodide", "ws", "@types/")
CHANGES = """This site carries Pyodide, whose source is at https://github.com/pyodide/pyodide.
Parts of Pyodide and of Python that the app does not use are left out, and a few are replaced
by empty stand-ins. The source of Dama makes these changes, in py/builder.

"""


def render_licences() -> str:
    texts = {"Dama": ROOT / "LICENSE"} | {path.stem: path for path in sorted(CARRIED.iterdir())}
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    for folder, package in packages.items():
        name = folder.rpartition("node_modules/")[2]
        if name and not package.get("dev") and not name.startswith(NOT_SHIPPED):
            texts[f"{name} {package['version']}"] = _licence_in(ROOT / folder)
    return CHANGES + "\n\n".join(
        f"{name}\n{'=' * len(name)}\n\n{path.read_text(encoding='utf-8')}"
        for name, path in texts.items()
    )


def _licence_in(folder: Path) -> Path:
    for path in sorted(folder.glob("LICEN[CS]E*")):
        return path
    raise BuildError(f"{folder} holds no licence")
