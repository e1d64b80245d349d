"""Update from a released commit to today's build in Chromium, and play one against the other."""

import argparse
import os
import subprocess
import sys

from builder import check
from lab.released.release import RELEASES, Release


def main() -> int:
    parser = argparse.ArgumentParser(prog="./build.sh released", description=__doc__)
    parser.add_argument("commit", nargs="?", default=RELEASES[-1], help="default: %(default)s")
    instead = parser.add_mutually_exclusive_group().add_argument
    instead("--bench", action="store_true", help="compare size, cached start and tap response")
    instead("--pin", action="store_true", help="write what it produces to tests/released/")
    parser.add_argument("--runs", type=int, default=9, help="turns in --bench (default: 9)")
    args = parser.parse_args()
    try:
        release = Release.named(args.commit)
    except subprocess.CalledProcessError:
        parser.error(f"this clone has no commit {args.commit}")
    release.build()  # now, because the browser's network has no way to the package registries
    if args.bench:
        return check.main("browse", "lab.released.bench", release.commit, str(args.runs))
    if args.pin:
        os.environ["PYTHONPATH"] = os.pathsep.join([str(release.library), *sys.path])
        return check.main("browse", "lab.released.pin", release.commit)
    return check.main("browse", "lab.released.trial", release.commit)


if __name__ == "__main__":
    sys.exit(main())
