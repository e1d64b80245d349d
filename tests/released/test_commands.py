"""Every released command and flag is still taken, and prints what it printed."""

import pytest

from builder.check import BENCHMARKS
from builder.tools import ROOT
from lab.released import commands
from lab.released.release import RELEASES, Release
from tests.released.subset import cut_to

RUNS = [run for commit in RELEASES for run in Release(commit).read("commands")["runs"]]


@pytest.mark.parametrize("run", RUNS, ids=[run["arguments"] for run in RUNS])
def test_a_command_prints_what_it_printed(run):
    today = commands.run(run["arguments"], run["input"], run["held"])
    assert cut_to(run, today) == run


def test_no_flag_is_gone(release):
    for subcommand, flags in release.read("commands")["flags"].items():
        assert set(flags) <= set(commands.flags(subcommand))


def test_no_command_of_the_build_script_is_gone(release):
    released = release.read("commands")["build.sh"]
    assert set(released) <= set(commands.build_commands(ROOT))
    assert {words[6:] for words in released if words.startswith("bench ")} <= BENCHMARKS.keys()
