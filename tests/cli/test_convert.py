import subprocess
import sys
from pathlib import Path

import pytest

from dama.cli.main import main

SAMPLE = Path(__file__).parents[1] / "notation/samples/annotated.pdn"


def test_standard_input_in_any_encoding_comes_out_as_canonical_utf_8():
    windows = SAMPLE.read_text(encoding="utf-8").replace("\n", "\r\n").encode("cp1254")
    command = [sys.executable, "-m", "dama", "convert", "-"]
    done = subprocess.run(command, input=windows, capture_output=True, check=True)
    assert done.stdout == SAMPLE.read_bytes()
    assert done.stderr.startswith(
        b"dama convert: the file is not UTF-8, and was read as Windows-1254"
    )


@pytest.mark.parametrize("command", [["convert"], ["analyse", "--depth=1"]])
def test_no_control_character_reaches_the_terminal(capsys, command):
    assert main([*command, str(SAMPLE.with_name("terminal-escapes.pdn"))]) == 1
    out, err = capsys.readouterr()
    assert "a3-a4" in out and "a3-a9" in err
    assert (out + err).replace("\n", "").isprintable()


def test_a_bad_game_is_named_and_the_rest_are_written(tmp_path, capsys):
    file = tmp_path / "club.pdn"
    file.write_text("1. e3-e5 *\n1. A3A4 2-0\n")
    assert main(["convert", str(file)]) == 1
    out, err = capsys.readouterr()
    assert out == '[Result "1-0"]\n[GameType "30,W,8,8,A0,0"]\n\n1. a3-a4 *\n'
    assert err == (
        "dama convert: game 1, line 1, move 1. e3-e5: the piece on e3 cannot go that way\n"
    )


@pytest.mark.parametrize(("name", "cause"), [("missing", "No such file"), ("empty", "no game")])
def test_a_file_that_is_no_good_gets_one_line(tmp_path, capsys, name, cause):
    (tmp_path / "empty").touch()
    assert main(["convert", str(tmp_path / name)]) == 1
    out, err = capsys.readouterr()
    assert not out and cause in err and err.count("\n") == 1


def test_a_game_can_be_written_up_to_its_bad_move_with_repairs_beside_it(tmp_path, capsys):
    file = tmp_path / "club.pdn"
    file.write_text("1. a3-a4 (1. a3-a6) h6-h5 2. a4-a6 h5-h4 3. h3xh5 1-0")
    assert main(["convert", "--partial", str(file)]) == 1
    out, err = capsys.readouterr()
    assert out.endswith("1. a3-a4 {1. a3-a6} h6-h5 {2. a4-a6 h5-h4 3. h3xh5} *\n")
    assert "also move 2. a4-a6" in err and "perhaps 2. a4-b4 instead of a4-a6 (reads 3 of 3)" in err
