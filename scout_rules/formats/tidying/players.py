"""Tidying the lines that list the players. They come first, as every other line needs the names."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from scout_rules.formats.errors import FormatError
from scout_rules.formats.folding import fold
from scout_rules.formats.notation.grammar import is_move
from scout_rules.formats.notation.headings import typed_names
from scout_rules.formats.notation.lines import HASH, Line, is_keyword, split_line
from scout_rules.formats.notation.reader import TextReader
from scout_rules.formats.record import MOST_SEATS

# Unlike a phrase, this is matched with the text as typed, so that names keep their letters.
_PLAYERS = re.compile(
    r"\s*+(?:(?P<count>[2-5]) )?players?(?: \([a-z ]*\))?"
    r"(?: ?[:\uff1a]|(?: ?=| -| )(?=[^:]*,))(?P<names>[^:]*)",
    re.IGNORECASE,
)
_AND = re.compile(r"[;\uff1b&/|]|(?:^| )and |[.\u3002]$", re.IGNORECASE)


def names_in(line: Line) -> list[str] | None:
    """As a `players` line gives them, valid or not; `None` for any other line."""
    if line.label != "players" or line.value is None or is_move(line.value):
        return None
    names = typed_names(line)[:MOST_SEATS]
    return [name for name in names if fold(name) and not fold(name).isdecimal()]


def with_players_tidied(page: Sequence[Line]) -> list[Line]:
    lines = [*_with_plain_labels(page)]
    tidied = lines.copy()
    lists = [index for index, line in enumerate(lines) if names_in(line)]
    for index, stop in pairwise([*lists, len(lines)]):
        later = "\n".join(line.code for line in lines[index + 1 : stop])
        typed = typed_names(lines[index])
        names = [name for each in typed[:MOST_SEATS] for name in _as_used(each, later)]
        if names != typed[:MOST_SEATS]:
            tidied[index] = split_line(lines[index].number, f"players: {', '.join(names)}")
    return lines if tidied == lines or _is_record(lines) else tidied


def _is_record(lines: Sequence[Line]) -> bool:
    """Then no line needs other names, even if a word in it looks like part of one."""
    try:
        TextReader(lines, "ends").read()
    except FormatError:
        return False
    return True


def _with_plain_labels(page: Sequence[Line]) -> Iterator[Line]:
    """`3 players: Ann, Bo, Cy` gives both the count and the names."""
    labels = ["players"]
    for line in page:
        found = line.label not in labels and _PLAYERS.fullmatch(HASH.split(line.text)[0])
        parts = [part.strip() for part in found.groups() if part] if found else []
        own = [split_line(line.number, f"players: {part}") for part in parts] or [line]
        if names := names_in(own[-1]):
            labels = ["players", *map(fold, names)]  # Someone may be called Player.
        yield from own


def _as_used(typed: str, later: str) -> list[str]:
    """`Bo and Cy` may be one name or two. The later lines decide."""

    def is_used(name: str) -> bool:
        word = re.escape(fold(name))
        return not name.isdecimal() and bool(re.search(rf"(?<![a-z]){word}(?![a-z])", later))

    for pieces in (_AND.split(typed), typed.split()):
        parts = [piece.strip() for piece in pieces if fold(piece) not in ("", "and")]
        if 0 < len(parts) <= MOST_SEATS and parts != [typed] and not is_used(typed):
            are_most_used = 2 * sum(map(is_used, parts)) > len(parts)
            if are_most_used and not any(is_keyword(fold(part)) for part in parts):
                return parts
    return [typed]
