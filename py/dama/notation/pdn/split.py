"""Cut a text into games, knowing nothing of the rules, so that a bad game spoils no other.

A game ends at its result, at the next game's tags, or where the moves are counted afresh.
Prose is passed over only where it stands between games; inside a game it is left to be refused.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from dama.notation.pdn.limits import MAX_COMMENT_LENGTH, MAX_TAG_LENGTH, MAX_TOKENS
from dama.notation.pdn.tokens import (
    MOVE_NUMBER,
    NAMED_MOVE,
    NUMBERED_MOVE,
    RESULT,
    RUN_TOGETHER_MOVE,
    SPACE,
    TAG,
    TAG_START,
    Token,
    before_next_tags,
    comment_end,
    compiled,
    next_token,
    with_latin_signs,
)
from dama.rules.steps import Pace, Steps

_DOTS = "[ .…]{0,12}"
_FIRST_MOVE = rf"[01][ ]?[.)…]{_DOTS}(?:{NAMED_MOVE}|{NUMBERED_MOVE})"
# Loose on purpose: a line that opens with a mistyped move must be refused, not taken for a title.
_PDN_LINE = rf"""{TAG_START} | [{{%] | /FEN
    | (?:{MOVE_NUMBER})?{_DOTS}(?:k?[a-z][0-9]\W{{0,3}}x?[a-z][0-9]|{NUMBERED_MOVE})
    | (?:{MOVE_NUMBER})?{_DOTS}(?:{RESULT})[ ]*$
    | \$[0-9]{{1,3}}[ ](?:[${{*]|{MOVE_NUMBER})
    | (?:{MOVE_NUMBER}){_DOTS}(?:[a-z]{{1,3}}[0-9]|[a-z]\W[a-z]|\{{|$)
    | (?:[01][.)]{_DOTS}|{RUN_TOGETHER_MOVE}[ ]){RUN_TOGETHER_MOVE}"""
_FEN_LINE = r"(?:fen\W{1,3})?([wb][ ]?:[ ]?[wb][^:\n]*+:[ ]?[wb].*)"
_MOVES_IN_TITLE = rf"(?<![\w.])(?:{_FIRST_MOVE}|{NAMED_MOVE}[ ]{{1,8}}{NAMED_MOVE})"
_GAME_FOLLOWS = rf"{SPACE}(?:{TAG_START}|{_FIRST_MOVE})"
#: Tokens whose text is the author's own, and keeps its digits.
_PROSE = ("comment", "remark", "tag", "broken_tag")
#: No more of a token is copied. A comment may be tidied down to half of this, and still be read.
LONGEST_TOKEN = 2 * MAX_COMMENT_LENGTH


@dataclass
class GameText:
    """One game's share of the text, which begins on `line`."""

    #: False for a game that the app has stored, which the limits do not bind.
    limited: bool = True
    line: int = 0
    #: Where it lies in the plain text.
    span: slice = field(default_factory=lambda: slice(0))
    title: str = ""
    tags: list[tuple[str, str]] = field(default_factory=list)
    #: The line of each tag, by its name in lower case.
    tag_lines: dict[str, int] = field(default_factory=dict)
    body: list[Token] = field(default_factory=list)
    result: str = ""
    #: Moves of the main line so far, mistyped ones too.
    plies: int = 0
    #: Variations that are still open.
    depth: int = 0
    #: The main line's first and latest move numbers.
    numbers: tuple[int, int] | None = None

    @property
    def is_full(self) -> bool:
        return self.limited and len(self.tags) + len(self.body) > MAX_TOKENS

    def take(self, token: Token) -> None:
        kind = token.kind
        self.line = self.line or token.line
        if kind == "result" and not self.depth:
            self.result = token.text
        elif kind == "tag" and not self.plies:
            self.add_tag(*_name_and_value(token.text), token.line)
        elif kind != "filler":
            self.body.append(token)
            if kind == "number" and not self.depth:
                number = number_in(token.text)
                self.numbers = self.numbers[0] if self.numbers else number, number
            self.plies += kind in ("move", "word") and not self.depth
            self.depth = max(0, self.depth + (kind == "open") - (kind == "close"))

    def add_tag(self, name: str, value: str, line: int) -> None:
        self.line = self.line or line
        self.tags.append((name, value))
        if value:
            self.tag_lines.setdefault(name.lower(), line)

    def ends_before(self, kind: str, word: str, breaks: int) -> bool:
        """Whether a token, after so many line breaks, opens the next game."""
        if kind == "number":
            return self.plies >= 2 and not self.depth and self._counts_afresh(number_in(word))
        if kind not in ("tag", "broken_tag"):
            return False
        if self.plies:
            return breaks > 0 or (kind == "tag" and '"' in word)
        if kind == "tag" and breaks > 1:
            # After a game with no moves and no result, only a repeated tag shows the next one.
            name = _name_and_value(word)[0].lower()
            return any(name == known.lower() for known, _ in self.tags[:32])
        return False

    def _counts_afresh(self, number: int) -> bool:
        """A game that is numbered from 0 has a move 1 of its own."""
        first, latest = self.numbers or (1, 1)
        return number == 0 or (number == 1 and (first > 0 or latest > 1))

    def __bool__(self) -> bool:
        return bool(self.tags) or any(
            token.kind not in ("comment", "remark") for token in self.body
        )


def number_in(move_number: str) -> int:
    return int(re.sub(r"\D", "", move_number))


def split_games(text: str, *, limited: bool = True) -> Iterator[GameText | None]:
    """Each game in turn, and None every few milliseconds."""
    return _Splitter(text, limited).games()


class _Splitter:
    def __init__(self, text: str, limited: bool) -> None:
        #: The patterns see `text`, whose digits are Latin. Prose is taken from `_written`.
        self.text = self._written = text
        self.limited = limited
        self.offset = 0
        self.line = 1
        self._pace = Pace()
        #: Line breaks in the white space that has been passed over just before `offset`.
        self._breaks = 0

    def games(self) -> Iterator[GameText | None]:
        compiled(_PDN_LINE)  # the first time, this is a step's work, and so is the first token
        yield None
        self.text = yield from with_latin_signs(self._written)
        while self.offset < len(self.text):
            start = self.offset
            if game := (yield from self._next_game()):
                game.span = slice(start, self.offset)
                yield game

    def _next_game(self) -> Steps[GameText]:
        game = GameText(self.limited)
        while not game.is_full:
            kind, start, end = next_token(self.text, self.offset)
            if kind == "comment":
                end = yield from comment_end(self.text, start)
            if self._pace.is_due(1 + (end - self.offset) // 100):
                yield
            word = self._word(start, end, kind in _PROSE)
            breaks = self._breaks + self.text.count("\n", self.offset, start)
            if kind == "blank":
                breaks = breaks if self.offset else max(breaks, 1)  # the text's start opens a line
                self._advance(start)
                self._breaks = breaks
                continue
            if kind == "end":
                self._advance(end)
                return game
            if kind != "tag" and self._is_heading(game, start, breaks):
                if game.plies:
                    return game
                self._read_heading(game, start)
                if self._pace.is_due(2 + (self.offset - start) // 20):
                    yield
                continue
            if game.ends_before(kind, word, breaks):
                return game
            self._advance(start)
            game.take(Token(kind, word, self.line, start))
            self._advance(end)
            if game.result:
                yield from self._read_last_words(game)
                break
        if game.is_full:
            # Leap to the next game's tags, without reading what lies between.
            self._advance((yield from before_next_tags(self.text, self.offset)))
        return game

    def _word(self, start: int, end: int, is_prose: bool = True) -> str:
        text = self._written if is_prose else self.text
        return text[start : min(end, start + LONGEST_TOKEN) if self.limited else end]

    def _is_heading(self, game: GameText, start: int, breaks: int) -> bool:
        """Whether a line of prose begins here, between games."""
        if (self.offset and not breaks) or compiled(_PDN_LINE).match(self.text, start):
            return False
        if not game.plies and not game.tags:
            return True
        return breaks > 1 and self._game_follows(self._line_end(start))

    def _game_follows(self, offset: int) -> bool:
        return bool(compiled(_GAME_FOLLOWS).match(self.text, offset))

    def _read_heading(self, game: GameText, start: int) -> None:
        """Take a line above the moves as a bare FEN, or as a title that moves may follow."""
        end = self._line_end(start)
        if fen := compiled(_FEN_LINE).match(self._word(start, end)):
            self._advance(start)
            game.add_tag("FEN", fen[1].strip(' "'), self.line)
        else:
            moves = compiled(_MOVES_IN_TITLE).search(
                self.text, start + 1, min(end, start + MAX_TAG_LENGTH)
            )
            if moves and not self._game_follows(end):
                end = moves.start()
            words = self._word(start, end).strip(" #*=-_:;`")[:MAX_TAG_LENGTH]
            game.title = " ".join(words.split()) or game.title
        self._advance(end)

    def _read_last_words(self, game: GameText) -> Steps[None]:
        """Comments on the result's own line still belong to the game."""
        while not game.is_full:
            kind, start, _ = next_token(self.text, self.offset)
            if kind != "comment" or self.text.count("\n", self.offset, start):
                return
            end = yield from comment_end(self.text, start)
            if self._pace.is_due(1 + (end - self.offset) // 100):
                yield
            game.body.append(Token(kind, self._word(start, end), self.line, start))
            self._advance(end)

    def _line_end(self, start: int) -> int:
        end = self.text.find("\n", start)
        return len(self.text) if end < 0 else end

    def _advance(self, offset: int) -> None:
        self.line += self.text.count("\n", self.offset, offset)
        self.offset, self._breaks = offset, 0


def _name_and_value(tag: str) -> tuple[str, str]:
    parts = compiled(TAG).match(tag)
    assert parts is not None
    written = parts["strict"] or parts["double"] or parts["single"] or parts["bare"] or ""
    value = re.sub(r'\\(["\\])', r"\1", written)
    return parts["name"], " ".join(value.split())
