"""`./build.sh deploy` and `./build.sh function`, as far as they go without Cloudflare."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from builder import cloudflare
from builder.cloudflare import main
from builder.function import CLOUDFLARE, SCRIPT
from builder.release import served_files
from builder.site import FUNCTION_SITE
from builder.tools import CACHE, ROOT, files_in

#: Loaded into every Node process. It notes each host that is asked for, and connects to no other.
WATCH_CONNECTIONS = """
const { appendFileSync } = require("node:fs");
const { Socket } = require("node:net");
const { connect } = Socket.prototype;
appendFileSync(process.env.HOSTS_FILE, "");
Socket.prototype.connect = function (...given) {
  const [options] = given.flat();
  const host = options?.host ?? given[1] ?? "127.0.0.1";
  if (host === "127.0.0.1") return connect.apply(this, given);
  appendFileSync(process.env.HOSTS_FILE, `${host}\\n`);
  throw new Error("no other machine may be asked");
};
"""


@pytest.fixture
def environment(tmp_path):
    """That of a new user, with no account. The test fails if Node asks for another machine."""
    (tmp_path / "watch.cjs").write_text(WATCH_CONNECTIONS)
    yield {
        "PATH": os.environ["PATH"],
        "PYTHONPATH": str(ROOT / "py"),
        "HOME": str(tmp_path),
        "TMPDIR": str(tmp_path),
        "HOSTS_FILE": str(tmp_path / "hosts"),
        "NODE_OPTIONS": f"--require {tmp_path / 'watch.cjs'}",
        "DAMA_TURN_SECRET": "hush-hush",
    }
    assert (tmp_path / "hosts").read_text() == ""


def test_a_dry_run_would_publish_the_very_script_and_site_that_run_here(environment):
    command = [sys.executable, "-m", "builder.cloudflare"]
    options = ["--turn", "turn:127.0.0.1", "--origin", "https://me.example/", "--max-per-ip", "7"]
    dry_run = [*command, "deploy", "--dry-run", "--name", "our-club", *options]
    said = subprocess.check_output(dry_run, env=environment, text=True, stderr=subprocess.STDOUT)
    assert "env.TURN_SECRET" in said
    assert "WARNING" not in said

    published, local = CACHE / "deploy", CACHE / "function" / "0"
    run = [*command, "function", "--port", "0", *options]
    with subprocess.Popen(run, env=environment, stdout=subprocess.PIPE, text=True) as function:
        try:
            url = function.stdout.readline().removeprefix("Dama is at ").strip()
            with httpx.Client(base_url=url, trust_env=False, follow_redirects=True) as client:
                client.timeout = 60
                assert client.get("health").json()["healthy"]
                for path in served_files(FUNCTION_SITE):
                    name = path.relative_to(FUNCTION_SITE).as_posix()
                    content = (published / "site" / name).read_bytes()
                    assert client.get(name).content == content == path.read_bytes()
        finally:
            function.terminate()

    uploaded = {path.name: path for path in files_in(published / "uploaded")}
    assert uploaded.keys() == {SCRIPT.name, "README.md"}  # Wrangler's note on the folder
    assert uploaded[SCRIPT.name].read_bytes() == (local / SCRIPT).read_bytes()
    config = json.loads((published / "wrangler.json").read_text())
    assert config == json.loads((local / "wrangler.json").read_text()) | {"name": "our-club"}
    settings = config["vars"]["SETTINGS"]
    assert settings["origins"] == ["https://me.example"]
    assert settings["limits"]["connections_per_ip"] == 7
    assert "hush-hush" not in said
    assert not any(b"hush-hush" in path.read_bytes() for path in files_in(published))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["deploy", "--dry-run", "--name", "My Club"], "small letters"),
        (["deploy", "--dry-run", "--stun", "stun://127.0.0.1"], "stun:HOST:PORT"),
        (["deploy", "--dry-run", "--turn", "turn:127.0.0.1"], "DAMA_TURN_SECRET"),
        (["function", "--port", "TAKEN"], "Address already in use"),
    ],
)
def test_a_bad_setting_is_named(words, cause, capsys, monkeypatch):
    monkeypatch.delenv("DAMA_TURN_SECRET", raising=False)
    with socket.create_server(("127.0.0.1", 0)) as holder, pytest.raises(SystemExit) as leaving:
        main([word.replace("TAKEN", str(holder.getsockname()[1])) for word in words])
    assert cause in f"{leaving.value.code}{capsys.readouterr().err}"


def test_the_function_s_tools_are_no_part_of_a_plain_build():
    assert "node_modules/workerd" in (CLOUDFLARE / "package-lock.json").read_text()
    assert "workerd" not in (ROOT / "package-lock.json").read_text()


def test_a_first_deployment_is_repeated_once_with_its_own_address(monkeypatch, tmp_path):
    """Wrangler is a stand-in here, which reports as the real one does after an upload."""
    address, built_for = "https://dama.example.workers.dev", []

    def wrangler(command, cwd, env):
        records = [{"type": "wrangler-session"}, {"type": "deploy", "targets": [address]}]
        Path(env["WRANGLER_OUTPUT_FILE_PATH"]).write_text("\n".join(map(json.dumps, records)))
        return 0

    monkeypatch.delenv("DAMA_SITE_URL", raising=False)
    monkeypatch.setattr(cloudflare, "CACHE", tmp_path)
    monkeypatch.setattr(cloudflare, "build_function_site", built_for.append)
    monkeypatch.setattr(cloudflare, "prepare_deployment", lambda *_: None)
    monkeypatch.setattr(cloudflare.subprocess, "call", wrangler)
    assert [main(["deploy"]) for _ in range(2)] == [0, 0]
    assert built_for == ["", address, address]
