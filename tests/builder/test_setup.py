"""Setting up on machines that are not as ours is."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from hatchling.builders.wheel import WheelBuilder

from builder.npm import install_packages
from builder.tools import ROOT


@pytest.fixture
def project(tmp_path, monkeypatch):
    """One whose only package is a tool for development, on a machine set up for production."""
    (tmp_path / "tool").mkdir()
    (tmp_path / "tool" / "package.json").write_text('{"name": "tool", "version": "1.0.0"}')
    (tmp_path / "package.json").write_text(json.dumps({"devDependencies": {"tool": "file:tool"}}))
    monkeypatch.setenv("NPM_CONFIG_OFFLINE", "true")
    subprocess.run(["npm", "install", "--package-lock-only"], cwd=tmp_path, check=True)
    monkeypatch.setenv("NODE_ENV", "production")
    return tmp_path


def test_the_builder_installs_its_tools_even_for_production(project):
    install_packages(project)
    assert (project / "node_modules" / "tool").exists()


def test_build_sh_installs_its_tools_even_for_production(project):
    shutil.copy(ROOT / "build.sh", project)
    (project / "py" / "lab").mkdir(parents=True)
    (project / "py" / "lab" / "hub.mjs").touch()
    subprocess.run([project / "build.sh", "hub"], check=True)
    assert (project / "node_modules" / "tool").exists()


@pytest.mark.parametrize("obstacle", ["Windows", "Node 20+"])
def test_where_the_site_cannot_be_built_a_wheel_goes_without(
    obstacle, tmp_path, monkeypatch, capsys
):
    [hook] = WheelBuilder(str(ROOT)).get_build_hooks(str(tmp_path)).values()
    if obstacle == "Windows":
        monkeypatch.setattr(sys, "platform", "win32")
    else:
        (tmp_path / "node").symlink_to(shutil.which("false"))
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    build_data = {"force_include": {}}
    hook.initialize("standard", build_data)
    assert build_data == {"force_include": {}}
    assert obstacle in capsys.readouterr().err
