"""Whatever text a record holds, what is written can be read, and ordinary text is unchanged."""

import pytest
from draughts.PDN import PDNReader
from hypothesis import example, given, settings
from hypothesis import strategies as st

from dama import DamaError, Game, Position
from dama.notation.pdn import Record, read_pdn, write_pdn
from dama.notation.pdn.limits import MAX_TAG_LENGTH
from dama.notation.pdn.writer import clean_comment, clean_tag

SCRAPS = [
    *"[]{}()\"'\\“”„;%*$ \n\r\t\0\x1a\x1b\x1c\x85\xa0\xad\u200b\u200f\u2028\ufeff\ud83d\ude00aş",
    *('"]', "”]", "']", '\n[Event "x"]\n', "\n\n", "\n%", "1-0", "\n1. e3-e4 ", "\nW:Wa2:Bh7\n"),
    *("2024-3-1", "tournament", "x" * (MAX_TAG_LENGTH - 2), '\\"' * (MAX_TAG_LENGTH // 2)),
]
ANY_TEXT = st.lists(st.sampled_from(SCRAPS) | st.characters(exclude_categories=()), max_size=8).map(
    "".join
)
TAG_NAMES = [
    "Event",
    "Title",
    "White",
    "Date",
    "Result",
    "Rules",
    "Variant",
    "FEN",
    "SetUp",
    "SITE",
]
ORDINARY = [
    "Kupa [“Final”]",
    'He said "no"] and left',
    "C:\\games\\",
    '\\"',
    "Işık's (2.) [a] „b” ; 100% $1",
    "بطولة الداما ٢٠٢٤",
    "می\u200cخواهم",
    "跳棋 👨\u200d👩\u200d👧",
]


def annotated(text):
    """A game with this text in every place that holds a comment."""
    record = Record.from_game(Game.replay(None, ["a3-a4", "h6-h5", "b3-b4"]))
    first, second, _ = record.root.main_line()
    variation = first.add("g6-g5")
    record.root.glyphs = (10,)
    record.root.comment = first.comment = variation.comment = text
    for node in (*record.root.main_line(), variation):
        node.preface = text
    assert second.comment == ""
    return record


def notes(node):
    return [node.preface, node.comment, *(text for child in node.children for text in notes(child))]


def read_back(record):
    """It is written between two other games, which it must not disturb."""
    other = Record.from_game(Game.replay(None, ["e3-e4"]))
    text = write_pdn([other, record, other])
    copies = read_pdn(text.encode())
    assert write_pdn(copies) == write_pdn(read_pdn(text)) == text
    return copies[1]


@settings(max_examples=300)
@given(ANY_TEXT)
@example('a\n[Event "x"]\n\n1. e3-e4')
def test_any_comment_comes_back_as_it_was_cleaned(text):
    assert notes(read_back(annotated(text)).root) == notes(annotated(clean_comment(text)).root)


@settings(max_examples=300)
@given(ANY_TEXT)
@example("x" * (MAX_TAG_LENGTH - 1) + " y")
def test_any_tag_comes_back_as_it_was_cleaned(text):
    copy = read_back(Record(tags={"Event": "Cup", "White": text}, title=text))
    assert copy.tags.get("White", "") == copy.title == clean_tag(text)


@settings(max_examples=300)
@given(st.dictionaries(st.sampled_from(TAG_NAMES), ANY_TEXT), ANY_TEXT, st.booleans())
def test_any_text_in_tags_that_have_a_meaning_is_read_back(tags, title, won):
    record = Record.from_game(Game.replay(Position.from_fen("W:Wa2:Ba3"), ["a2xa4"][:won]))
    record.tags, record.title = tags, title
    copy = read_back(record)
    assert copy.game().positions == record.game().positions
    assert clean_tag(title) in ("", copy.title, *copy.tags.values())


@pytest.mark.parametrize("text", ORDINARY)
def test_ordinary_text_is_unchanged(text):
    lines = f'{text}\n\n[Event "{text}"]\n% {text}'
    record = annotated(lines)
    record.tags["Event"] = text
    copy = read_back(record)
    assert (copy.tags["Event"], notes(copy.root)) == (text, notes(record.root))


def test_what_cleaning_changes():
    text = " a\0b\u200f \t{c}\r\n\ud800 "
    assert (clean_tag(text), clean_comment(text)) == ("ab {c} \ufffd", "ab (c)\n\ufffd")
    assert clean_tag("x" * 2 * MAX_TAG_LENGTH) == "x" * MAX_TAG_LENGTH


@pytest.mark.parametrize("tags", [{}, {"Event": "A"}, {"Event": "A", "Title": "B"}])
def test_games_that_differ_only_in_title_are_written_differently(tags):
    written = {write_pdn(read_back(Record(tags=tags, title=title))) for title in ("", "A", "B")}
    assert len(written) == 3


def test_two_spellings_of_one_tag_must_agree():
    with pytest.raises(DamaError, match="two different Event tags"):
        write_pdn(Record(tags={"Event": "A", "EVENT": "B"}))


def test_a_string_with_a_nul_in_it_is_read():
    assert read_pdn('[White "a\0b"] 1. e3-e4 *')[0].tags["White"] == "ab"


def test_pydraughts_reads_comments_of_several_lines():
    record = Record.from_game(Game.replay(None, ["a3-a4", "h6-h5", "b3-b4"]), Event=ORDINARY[0])
    for node in (record.root, *record.root.main_line()):
        node.comment = 'One.\n\n[Event "Two"]\n3. c3-c4'
    games = PDNReader(pdn_text=write_pdn([record, record])).games
    assert [game.moves for game in games] == [["a3-a4", "h6-h5", "b3-b4"]] * 2
