"""Installs what a package-lock.json lists. `python -m builder.npm FOLDER` does so for build.sh."""

import shutil
import sys
from pathlib import Path

from filelock import FileLock

from builder.tools import CACHE, BuildError, run


def install_packages(folder: Path) -> None:
    """Does nothing if `folder`'s packages were installed from this very lock file."""
    lock, stamp = folder / "package-lock.json", folder / "node_modules" / ".installed-from"
    CACHE.mkdir(exist_ok=True)
    with FileLock(CACHE / "npm.lock"):
        if stamp.exists() and stamp.read_bytes() == lock.read_bytes():
            return
        print(f"Installing the npm packages of {folder.name}/", file=sys.stderr)
        # NODE_ENV=production would leave the build's own tools out.
        run("npm", "ci", "--prefix", folder, "--include=dev", "--ignore-scripts", "--no-audit")
        shutil.copyfile(lock, stamp)


if __name__ == "__main__":
    try:
        install_packages(Path(sys.argv[1]).resolve())
    except BuildError as error:
        sys.exit(str(error))
