"""Files as clubs, keyboards and other programs make them."""

import re
from pathlib import Path
from random import Random

import pytest

from dama import Game, Position, Reason
from dama.notation.federation import write_federation
from dama.notation.pdn import PdnError, read_pdn, scan_pdn, write_pdn
from dama.notation.pdn.reader import read_stored
from dama.rules.squares import NUMBERS

SAMPLES = Path(__file__).with_name("samples")


def sample(name):
    return (SAMPLES / f"{name}.pdn").read_bytes()


def moves(source):
    return [" ".join(map(str, record.game().moves)) for record in read_pdn(source)]


def numbered(text):
    return re.sub("[a-h][1-8]", lambda name: str(NUMBERS[name[0]] + 1), text)


@pytest.mark.parametrize(
    "source",
    [
        sample("checkers-problem"),
        sample("checkers-endings"),
        '[FEN "W:W31-50:B1-20"] 1. 32-28',
        '[FEN "W:W28,33,K46:B12,19,K48"] *',
        '[FEN "W:W43-72:B1-30"] *',
        '[Variant "From Position"] [FEN "W:W28,33:B12,19:H0:F1"] *',
        '[FEN "W:WK27:BK10"] 1. 27-31 10-14',  # both are legal slides of ours
        "W:W22,K27:B10,K15",
        '/FEN "W:W22,K27:B10,K15"/ *',
    ],
)
def test_other_draughts_are_refused_with_the_way_to_say_otherwise(source):
    for error in scan_pdn(source):
        assert isinstance(error, PdnError) and not error.move
        assert "other draughts" in str(error) and '[GameType "30"]' in str(error)


@pytest.mark.parametrize(
    "source",
    [
        '[GameType "30"] [FEN "W:W22,K27:B10,K15"] *',
        '[Variant "Turkish"] [FEN "W:W22,K27:B10,K15"] *',
        '[FEN "W:W22:B55"] *',
        '[FEN "W:W22:B30,47"] *',
        '[FEN "W:W22:B30,44"] 1. 22x38',
        '[FEN "W:WK27:BK10"] 1. 27-31 10-2',
        '[FEN "W:WK27:BK10"] 1. c4-g4',
        '[FEN "W:Wb2:Bb5"] *',
    ],
)
def test_a_numbered_set_up_that_shows_itself_to_be_ours_is_read(source):
    assert len(read_pdn(source)) == 1


def test_every_stretch_of_a_numbered_game_is_read_and_every_style_is_played():
    rng = Random(4)
    for _ in range(10):
        game = Game()
        while not game.outcome() and len(game.moves) < 150:
            before, move = game.position, game.play(rng.choice(game.position.legal_moves()))
            landing = f"→{str(move)[-2:]}" * bool(move.taken)
            for style in (write_federation(move) + landing, numbered(str(move)), f"{move}=K!"):
                assert before.play(style) == game.position
        for ply in range(0, len(game.moves) - 4, 5):
            line = " ".join(map(str, game.moves[ply : ply + 4]))
            text = numbered(f'[FEN "{game.positions[ply].fen()}"] {line}')
            assert read_pdn(text)[0].game().position == game.positions[ply + 4]


def test_a_bad_move_in_a_game_that_has_shown_itself_ours_is_named():
    with pytest.raises(PdnError, match=r"move 1\.\.\. 44-35: the piece on d6"):
        read_pdn('[FEN "W:W9:B44"] 1. 9-17 44-35')


@pytest.mark.parametrize(
    ("source", "games"),
    [
        (sample("numbered-from-zero"), ["a3-a4 h6-h5 b3-b4 g6-g5 c3-c4 f6-f5"]),
        ("0. a3-a4 0... h6-h5 1. b3-b4 1... g6-g5", ["a3-a4 h6-h5 b3-b4 g6-g5"]),
        ("0. a3-a4 h6-h5 1. b3-b4\n0. e3-e4", ["a3-a4 h6-h5 b3-b4", "e3-e4"]),
        ("Friday: 0) a3-a4 h6-h5 1) b3-b4", ["a3-a4 h6-h5 b3-b4"]),
        (sample("arabic-digits"), ["a3-a4 h6-h5 b3-b4"]),
        ("۱. a۳-a۴، h٦-h٥؟ ١-٠\n١. ٢١-٢٩", ["a3-a4 h6-h5", "e3-e4"]),
        (sample("arrow-landing"), ["b1xb7"]),
        ('[FEN "W:WKb1:Bb5,h6"] 1. b1xb5 -> b8 h6→h5', ["b1xb8 h6-h5"]),
        (sample("fen-counters"), ["c2-c3"]),
        ('[GameType "30,W,8,8,N2,0"] [FEN "W:W49:B16:H3:F9"] 49-41', ["a2-a3"]),
    ],
)
def test_the_moves_of_a_file(source, games):
    assert moves(source) == games


def test_names_and_comments_keep_their_own_digits():
    (record,) = read_pdn('كأس ٢٠٢٤\n[White "٧"] [Result "١-٠"] ١. a3-a4 {٣، ٤؟}')
    assert (record.title, record.tags["White"], record.result) == ("كأس ٢٠٢٤", "٧", "1-0")
    assert record.root.end().comment == "٣، ٤؟"


@pytest.mark.parametrize(
    "source",
    [
        sample("turkish-tags"),
        '[BEYAZ "Oyuncu A"] [siyah "Oyuncu B"] [SONUÇ "2-0"] [TARİH "5/4/2023"] a3-a4',
        '[الأبيض "Oyuncu A"] [الأسود "Oyuncu B"] [النتيجة "١-٠"] [التاريخ "٥/٤/٢٠٢٣"] a3-a4',
        '[White "?"] [Beyaz "Oyuncu A"] [Siyah "Oyuncu B"] [Black "?"] [Date "05.04.2023"] 1-0',
    ],
)
def test_tags_in_turkish_and_arabic(source):
    wanted = {"White": "Oyuncu A", "Black": "Oyuncu B", "Result": "1-0", "Date": "2023.04.05"}
    assert read_pdn(source)[0].tags == wanted


def test_a_translated_tag_never_overrules_or_spoils_a_stored_game():
    stored = '[White "A"]\n[Result "*"]\n[GameType "30"]\n[Beyaz "B"]\n[Sonuc "0-1"]\n\n*\n'
    assert read_stored(stored).tags == {"White": "A", "Beyaz": "B", "Result": "0-1"}


def test_unknown_tags_in_another_script_are_all_kept():
    assert {"a", "b"} < set(read_pdn('[الحكم "a"] [الوقت "b"] e3-e4')[0].tags.values())


@pytest.mark.parametrize(
    ("written", "read"),
    [("05/04/2023", "05/04/2023"), ("25/04/2023", "2023.04.25"), ("4.25.2023", "4.25.2023")],
)
def test_a_date_is_turned_round_only_where_it_is_clear(written, read):
    assert read_pdn(f'[Date "{written}"] e3-e4')[0].tags["Date"] == read


def test_a_fen_counts_towards_the_draw_and_numbers_the_moves():
    written = write_pdn(read_pdn('[FEN "W:Wc2,Kd1:Bf6,g7:H98:F60"] c2-c3 f6-f5'))
    assert "60. c2-c3" in written and '[FEN "W:WKd1,c2:Bf6,g7"]' in written
    (record,) = read_pdn(written)
    assert (record.result, record.game().outcome().reason) == ("1/2-1/2", Reason.NO_CAPTURES)
    assert record.game().until(1).outcome() is None
    assert read_pdn('[FEN "W:Wc2,d2:Bc3,g7:H99"] c2xc4 g7-g6')[0].result == "*"
    assert Position.from_fen("W:Wh2:Bh7:H0:F1") == Position.from_fen("W:Wh2:Bh7")


@pytest.mark.parametrize("notation", ["A1", "A3", "S0"])
def test_a_notation_that_is_not_read_is_named(notation):
    with pytest.raises(PdnError, match=f"named in notation {notation}"):
        read_pdn(f'[GameType "30,W,8,8,{notation},0"] 1. e3-e4')


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (sample("two-encodings"), ["pdn.not_utf_8"]),
        (b"\xef\xbb\xbf1. e3-e4 {\xff}", ["pdn.damaged_characters"]),
        (sample("turkish-tags"), []),
    ],
)
def test_a_doubt_about_the_encoding_is_told(source, said):
    doubts = []
    assert read_pdn(source, warn=doubts.append)
    assert [doubt.key for doubt in doubts] == said


def test_no_control_character_is_written():
    (record,) = read_pdn("1. e3-e4")
    record.tags["White"] = record.root.comment = "".join(map(chr, range(0xA0)))
    assert write_pdn(record).replace("\n", "").isprintable()
