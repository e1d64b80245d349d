"""The JavaScript half of the site: scripts, styles and message catalogues."""

import json
from pathlib import Path
from typing import Any

from builder.tools import CACHE, NODE_MODULES, WEB, BuildError, run, write_hashed

BROWSERS = "chrome112,firefox114,safari16.4"
#: The catalogues that the page needs before Python has loaded.
FIRST_AREAS = ("common", "game", "offline")


def bundle(entry: Path, folder: Path, config: object, *options: str) -> list[str]:
    """Bundle with esbuild. Returns the entry's file name, then those that it imports at once."""
    report = CACHE / "esbuild.json"
    run(
        NODE_MODULES / ".bin" / "esbuild",
        entry,
        "--bundle",
        "--minify",
        "--charset=utf8",
        "--legal-comments=none",  # licences.txt carries them in full
        "--entry-names=[name]-[hash]",
        f"--target={BROWSERS}",
        f"--outdir={folder}",
        f"--metafile={report}",
        f"--define:BUILD_CONFIG={json.dumps(config)}",
        *options,
    )
    outputs: dict[str, Any] = json.loads(report.read_bytes())["outputs"]
    main = next(
        path
        for path, output in outputs.items()
        if entry.as_posix().endswith("/" + output.get("entryPoint", "?"))
    )
    needed = [i["path"] for i in outputs[main]["imports"] if i["kind"] == "import-statement"]
    return [Path(path).name for path in (main, *needed)]


def bundle_styles(assets: Path) -> str:
    entry = CACHE / "styles.css"
    sheets = [*sorted(WEB.glob("styles/*.css")), *sorted(WEB.glob("screens/*/*.css"))]
    entry.write_text(
        "".join(f'@import "../web/{sheet.relative_to(WEB).as_posix()}";\n' for sheet in sheets)
    )
    return bundle(entry, assets, {})[0]


def bundle_messages(assets: Path) -> dict[str, list[str]]:
    """Join each language's catalogues into two files: the first screen's words, and the rest."""
    names: dict[str, list[str]] = {}
    for language in sorted((WEB / "messages").iterdir()):
        parts: dict[str, dict[str, object]] = {"first": {}, "rest": {}}
        for area in sorted(language.glob("*.json")):
            more = json.loads(area.read_bytes())
            if twice := more.keys() & {key for part in parts.values() for key in part}:
                raise BuildError(f"{area} repeats the messages {sorted(twice)}")
            parts["first" if area.stem in FIRST_AREAS else "rest"] |= more
        for name, part in parts.items():
            text = json.dumps(part, ensure_ascii=False, separators=(",", ":"))
            path = write_hashed(assets, f"{language.name}-{name}.json", text.encode())
            names.setdefault(language.name, []).append(path.name)
    return names
