"""A hatchling hook that puts the built site into the wheel, for `dama serve`."""

import shutil
import subprocess
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface):  # type: ignore[type-arg]  # its parameters vary by release
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        if obstacle := _obstacle():
            self.app.display_warning(f"{obstacle}: this wheel holds no site to serve.")
            return
        sys.path.insert(0, f"{self.root}/py")
        from builder.npm import install_packages
        from builder.site import build_site, urls_from_environment
        from builder.tools import CACHE, ROOT

        install_packages(ROOT)
        site = CACHE / "wheel-site"
        build_site(site, *urls_from_environment())
        build_data["force_include"][str(site)] = "dama/site"


def _obstacle() -> str | None:
    """Why the site cannot be built here. The library and the service are installed all the same."""
    if sys.platform == "win32":
        return "The site is built on Linux, macOS or WSL, not on Windows itself"
    recent = "process.exit(+(parseInt(process.versions.node) < 20))"
    installed = shutil.which("node") and shutil.which("npm")
    if not installed or subprocess.run(["node", "-e", recent]).returncode:
        return "Node 20+ is missing"
    return None
