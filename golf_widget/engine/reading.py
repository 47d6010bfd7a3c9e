"""Read a position from text or a file, in whichever format and encoding it came."""

import re
import unicodedata
from typing import Final

from .board_format import has_heading, read_board
from .errors import GolfError, ParseError
from .files import FileName, decode_text, read_file
from .game import Game
from .round import Round
from .rules import rules_name
from .solvitaire_format import read_solvitaire
from .state import State

MAX_SIZE: Final = 65_536

_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\x1a"))
_RECORD_START = re.compile(r"""^[^\S\n]*["'`“‘]?(golf|round)[0-9]+\s""", re.I | re.M)  # noqa: RUF001
_JSON_START = re.compile(r'^[^\S\n]*\{\s*["}]', re.M)
# What may stand around a game: a Markdown fence, and black-hole-solve's markers.
_WRAPPERS = (
    re.compile(r"^[ \t]*(```|~~~)[^`\n]*\n(?P<inside>.*?)^[ \t]*\1", re.M | re.S),
    re.compile(r"\[START BOARD\](?P<inside>(?:(?!\[START ).)*?)\[END BOARD\]", re.I | re.S),
)


def parse(text: str | bytes, rules: str | None = None) -> State:
    """The position in a black-hole-solve or PySolFC board, Solvitaire's JSON, or a game record.

    A board does not name its rules, so they are "easy" unless given. A record does, and gives
    the position after its last move.
    """
    rules = None if rules is None else rules_name(rules)
    played = read_any(text, rules or "easy")
    if rules not in (None, played.rules):
        raise ParseError(f"this record was played under {played.rules} rules, not {rules}")
    return played.game.state if isinstance(played, Round) else played.state


def read_any(text: str | bytes, board_rules: str) -> Game | Round:
    """The game or round in a record, or a new game from a board."""
    if not isinstance(text, str | bytes):
        raise ParseError(f"parse needs text, but got {type(text).__name__}: load reads a file")
    if len(text) > MAX_SIZE:
        raise ParseError(f"this is too large for a board: the limit is {MAX_SIZE // 1024} kB")
    text = _tidy(decode_text(text) if isinstance(text, bytes) else text)
    if not text.strip():
        raise ParseError("there is no board or record here: the text is empty")
    for wrapper in _WRAPPERS:
        text = _unwrapped(text, wrapper)
    if json_start := _JSON_START.search(text):
        return Game(read_solvitaire(text, json_start.start(), board_rules))
    if has_heading(text):
        return Game(read_board(text, board_rules))
    if record_start := _RECORD_START.search(text):
        kind = Round if record_start[1].lower() == "round" else Game
        return kind.from_record(text[record_start.start() :])
    raise ParseError(
        'this is neither a record (which starts with "golf1" or "round1") '
        'nor a board (which has a "Foundations:" line)'
    )


def load(path: FileName, rules: str | None = None) -> State:
    """The position in a file, in any format that `parse` reads."""
    if isinstance(path, str) and "\n" in path:
        raise GolfError("load needs a file's path, but got several lines: parse reads text")
    return read_file(path, MAX_SIZE, lambda text: parse(text, rules))


def _unwrapped(text: str, wrapper: re.Pattern[str]) -> str:
    """The game inside a wrapper, on the lines that it had, without the talk around it."""
    for block in wrapper.finditer(text):
        start, end = block.span("inside")
        if _holds_a_game(block["inside"]):
            if _holds_a_game(text[:start]) or _holds_a_game(text[end:]):
                line = text.count("\n", 0, end) + 1
                raise ParseError(
                    f"line {line}: a game ends here, but there is more outside it: give just one"
                )
            return "\n" * text.count("\n", 0, start) + block["inside"]
    return text


def _holds_a_game(text: str) -> bool:
    return bool(_JSON_START.search(text) or has_heading(text) or _RECORD_START.search(text))


def _tidy(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).translate(_INVISIBLE)
    return re.sub(r"\r{0,2}\n|\r", "\n", text)  # CR CR LF is a line end converted twice
