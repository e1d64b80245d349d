from base64 import b64encode
from pathlib import Path

import pytest

from dama import Color, Game, Outcome, Reason, Rules
from dama.app.archive.entry import entry_of, keep
from dama.app.archive.screen import PAGE
from dama.app.core.context import Context
from dama.app.core.screen import Route
from dama.notation.link import decode_game
from dama.notation.pdn import read_pdn

ANNOTATED = (Path(__file__).parents[1] / "notation/samples/annotated.pdn").read_text("utf-8")


def kept(name, opponent="easy", winner=Color.WHITE, side=Color.WHITE, reason=Reason.RESIGNATION):
    host = Context()
    host.wall = 1_700_000_000 + name
    game = Game.replay(None, ["a3-a4", "h6-h5"], Rules.TOURNAMENT)
    if reason:
        game.end(Outcome(winner, reason))
    keep(host, f"game {name}", game, opponent, side)
    return host.effects[0][1]["entry"]


def listed(entry):
    return {**entry, "pdn": None, "whole": True}


def archive_with(page, entries):
    archive = page("archive")
    archive.send("entries", entries=[[e["key"], listed(e)] for e in entries], first=True, last=True)
    return archive


def finish_import(archive):
    """Let the import run, with a store that takes whatever it is given."""
    archive.tick_until(lambda: not archive.host.job)
    for asked in archive.asked("archive.add"):
        archive.send(asked["reply"], added=list(map(listed, asked["entries"])), skipped=0)
    archive.effects.clear()
    return archive.view["report"]


def opened(page, entry, more=""):
    board = page(f"archive=k{more}")
    board.send("fetched", key="k", entry=entry)
    return board


def test_a_kept_game_is_its_pdn_and_comes_back_as_the_same_entry():
    entry = kept(1, "hard", side=Color.BLACK)
    (record,) = read_pdn(entry["pdn"])
    assert (record.tags["White"], record.tags["Black"]) == ("Dama (hard)", "Player")
    assert record.game().rules is Rules.TOURNAMENT
    assert record.game().outcome() == Outcome(Color.WHITE, Reason.RESIGNATION)
    assert entry_of(Context(), record) | {"key": entry["key"], "moves": "a3-a4 h6-h5"} == entry


def test_a_game_with_no_moves_is_not_kept():
    host = Context()
    keep(host, "id", Game(), "easy", Color.WHITE)
    assert host.effects == []


def test_the_list_is_newest_first_with_totals_for_each_level(page):
    games = [
        kept(1),
        kept(2, side=Color.BLACK),
        kept(3, "hard", None, reason=Reason.AGREEMENT),
        kept(4, "hard", reason=None),
        kept(5, "device", side=None),
    ]
    archive = archive_with(page, games)
    assert [row["verdict"] for row in archive.view["rows"]] == [None, None, "drawn", "lost", "won"]
    assert archive.view["totals"] == [
        {"opponent": "easy", "counts": [1, 0, 1]},
        {"opponent": "hard", "counts": [0, 1, 0]},
    ]
    archive.send("filter", kind="hard")
    assert len(archive.view["rows"]) == 2


def test_a_large_archive_is_shown_a_page_at_a_time(page):
    entry = kept(0)
    archive = archive_with(page, [entry | {"key": f"{n:04}"} for n in range(5_000)])
    archive.send("page", page=500)
    assert (len(archive.view["rows"]), archive.view["page"]) == (PAGE, 5_000 // PAGE - 1)
    assert archive.view["rows"][-1]["key"] == "0000"


def test_an_import_names_what_failed_and_adds_nothing_twice(page):
    played = kept(1)
    archive = archive_with(page, [played])
    text = f'{ANNOTATED}\n[White "A"]\n[Black "B"]\n1. e3-e5 *\n{played["pdn"]}{ANNOTATED}'
    content = b64encode(text.encode("cp1254")).decode()
    files = [
        {"name": "film.mp4", "size": 2**30, "base64": ""},
        {"name": "club.pdn", "size": len(text), "base64": content},
    ]
    archive.send("files", files=files)
    report = finish_import(archive)
    assert (report["added"], report["duplicates"], report["failed"]) == (2, 3, 2)
    too_large, illegal = report["problems"]
    assert too_large["cause"]["key"] == "pdn.too_large"
    assert (illegal["label"], illegal["cause"]["key"]) == ("club.pdn · A – B", "error.move.no_way")
    assert illegal["place"]["args"] == {"game": 3, "line": 21, "move": "1. e3-e5"}
    archive.send("filter", search="KIS acik")
    assert [row["white"] for row in archive.view["rows"]] == ["Beyaz taşlar"]


def test_an_import_waits_for_the_list_and_knows_a_games_former_states(page):
    played = kept(1)
    annotated_since = played | {"fingerprint": "new", "formerly": [played["fingerprint"]]}
    archive = page("import")
    archive.send("text", text=played["pdn"])
    archive.send(
        "entries", entries=[[played["key"], listed(annotated_since)]], first=True, last=True
    )
    assert finish_import(archive)["duplicates"] == 1


def test_a_game_that_storage_refuses_can_still_be_studied(page):
    archive = page("import")
    archive.send("archive_failed", cause="denied")
    archive.send("text", text=ANNOTATED)
    archive.tick_until(lambda: not archive.host.job)
    archive.send("archive_failed", cause="denied")
    assert (archive.view["report"]["busy"], archive.view["report"]["added"]) == (False, 0)
    archive.send("open_imported")
    archive.send("open", fragment=archive.asked("page.go")[0]["fragment"])
    assert archive.view["moves"][2]["comment"] == "Gives up two men."


@pytest.mark.parametrize("text", [" w: Bh7 : Wa2.\n", "https://example.org/dama/#fen=W:Wa2:Bh7"])
def test_a_pasted_position_or_link_opens_at_once(page, text):
    archive = archive_with(page, [])
    archive.send("text", text=text)
    assert archive.asked("page.go")[0]["fragment"] == "fen=W:Wa2:Bh7"


def test_entries_that_cannot_be_read_are_counted(page):
    entry = listed(kept(1))
    changes = [{"format": 2}, {"plies": "2"}, {"whole": False}, {"side": []}, {"formerly": 3}]
    odd = [entry | change | {"key": str(n)} for n, change in enumerate(changes)]
    archive = page("archive")
    entries = [[e["key"], e] for e in (*odd, entry)] + [["x", None], ["y", "text"]]
    archive.send("entries", entries=entries, first=True, last=True)
    assert [archive.view[count] for count in ("kept", "newer", "damaged")] == [1, 1, 6]


@pytest.mark.parametrize("more", ["", "&review"])
@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        (None, "archive.missing"),
        (kept(1) | {"format": 2}, "archive.game_newer"),
        (kept(1) | {"pdn": "1. e3-e9"}, "archive.game_damaged"),
        (kept(1, "friend", reason=None), "archive.still_live"),
    ],
)
def test_a_game_that_must_not_be_opened(page, entry, cause, more):
    board = opened(page, entry, more)
    assert board.view["cause"]["key"] == cause
    assert not board.host.job and not board.asked("page.go")


def test_an_online_game_is_live_until_it_ends_even_with_no_result(page):
    games = [kept(1, "friend", reason=None), kept(2, "stranger", None, reason=Reason.CUT_OFF)]
    assert [row["live"] for row in archive_with(page, games).view["rows"]] == [False, True]


def test_an_online_game_that_nobody_came_back_to_is_given_up(page):
    archive = archive_with(page, [kept(1, "friend", reason=None), kept(2, "stranger", reason=None)])
    archive.now += 2 * 86_400
    archive.send("page", page=0)
    assert [row["live"] for row in archive.view["rows"]] == [False, True]


def test_review_is_from_the_players_side(page):
    (went,) = opened(page, kept(1, side=Color.BLACK), "&review").asked("page.go")
    route = Route.parse(went["fragment"])
    assert (route.name, route.params["side"]) == ("review", "black")
    assert len(decode_game(route.value).moves) == 2


def test_notes_replace_a_kept_game_but_another_main_line_does_not(page):
    entry = kept(1)
    board = opened(page, entry)
    board.move("e3-e4")
    board.send("save")
    board.send("promote")
    board.send("save")
    annotated, rewritten = (asked["entry"] for asked in board.asked("archive.save"))
    assert (annotated["key"], annotated["when"]) == (entry["key"], entry["when"])
    assert rewritten["key"] != entry["key"] and rewritten["opponent"] == ""
