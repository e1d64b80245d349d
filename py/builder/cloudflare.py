"""What `./build.sh function` and `./build.sh deploy` run."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from builder.function import (
    DEFAULT_NAME,
    WRANGLER_ENVIRONMENT,
    deploy_command,
    local_command,
    prepare_deployment,
)
from builder.site import build_function_site, urls_from_environment
from builder.tools import CACHE, BuildError
from dama.cli.serve import listen
from dama.cli.service_options import add_service_options, port_number, read_settings
from dama.errors import DamaError
from dama.signaling import ServiceSettings


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="./build.sh")
    commands = parser.add_subparsers(dest="command", required=True)
    local = commands.add_parser("function", description="Run the site and the function here.")
    local.add_argument("--port", type=port_number, default=8000, help="default: 8000; 0 takes any")
    deploy = commands.add_parser("deploy", description="Publish the site and the function.")
    deploy.add_argument(
        "--name",
        type=_worker_name,
        default=DEFAULT_NAME,
        help=f"the site is at NAME.ACCOUNT.workers.dev (default: {DEFAULT_NAME})",
    )
    deploy.add_argument("--dry-run", action="store_true", help="check everything, and send nothing")
    for command in (local, deploy):
        add_service_options(command.add_argument_group("signaling service"))
    return parser


def _worker_name(text: str) -> str:
    if not re.fullmatch(r"[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?", text):
        rule = "up to 63 small letters, digits and inner hyphens"
        raise argparse.ArgumentTypeError(f"a name is {rule}, not {text!r}")
    return text


def _run_locally(settings: ServiceSettings, port: int) -> int:
    listen("127.0.0.1", port).close()  # A port that is taken is named before the long build.
    folder = CACHE / "function" / str(port)
    prepare_deployment(folder, build_function_site(), settings, DEFAULT_NAME)
    command = local_command(folder, port)
    os.execvpe(command[0], command, os.environ | WRANGLER_ENVIRONMENT)


def _deploy(settings: ServiceSettings, name: str, dry_run: bool) -> int:
    """A link's picture needs the site's address, which is known only once it has been published."""
    remembered = CACHE / f"deploy-{name}.txt"
    assumed = remembered.read_text() if remembered.exists() else ""
    status, address = _publish(settings, name, assumed, dry_run)
    if status == 0 and address not in ("", assumed) and not urls_from_environment()[1]:
        remembered.write_text(address)
        print(f"Publishing once more, so that links to {address} show a picture.", flush=True)
        status, _ = _publish(settings, name, address, dry_run)
    return status


def _publish(settings: ServiceSettings, name: str, site_url: str, dry_run: bool) -> tuple[int, str]:
    """Wrangler's exit status, and the site's address if wrangler gave one."""
    folder = CACHE / "deploy"
    prepare_deployment(folder, build_function_site(site_url), settings, name)
    shutil.rmtree(folder / "uploaded", ignore_errors=True)
    command = [*deploy_command(folder), "--outdir", str(folder / "uploaded")]
    if dry_run:
        command.append("--dry-run")
    with TemporaryDirectory() as private:
        if settings.turn_urls:
            secrets = Path(private) / "secrets.json"
            secrets.write_text(json.dumps({"TURN_SECRET": settings.turn_secret}))
            command += ["--secrets-file", str(secrets)]
        report = Path(private) / "report.jsonl"
        report.touch()
        environment = os.environ | WRANGLER_ENVIRONMENT | {"WRANGLER_OUTPUT_FILE_PATH": str(report)}
        status = subprocess.call(command, cwd=folder, env=environment)
        records = map(json.loads, report.read_text(encoding="utf-8").splitlines())
        targets = (target for record in records for target in record.get("targets", ()))
        return status, next((target for target in targets if target.startswith("https://")), "")


def main(words: list[str]) -> int:
    args = _parser().parse_args(words)
    try:
        settings = read_settings(args)
        if args.command == "function":
            return _run_locally(settings, args.port)
        return _deploy(settings, args.name, args.dry_run)
    except (BuildError, DamaError) as error:
        sys.exit(f"{args.command} failed: {error}")
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
