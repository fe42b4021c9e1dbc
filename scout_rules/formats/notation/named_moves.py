"""The moves of a record with hidden hands, in the text notation."""

import re

from scout_rules.formats.errors import FormatError
from scout_rules.formats.named_moves import NamedMove, NamedScout, NamedShow
from scout_rules.formats.notation.grammar import (
    ONLY_CARDS,
    PASS_WORDS,
    card_scouted,
    cards_shown,
    end_scouted,
    match_scout,
    match_show,
    not_a_move,
)
from scout_rules.formats.notation.phrasing import standard_words
from scout_rules.formats.notation.words import read_position
from scout_rules.rules.moves import Flip

_NO_CARDS = re.compile(r"show nothing(?: at (?P<at>\S+))?")


def read_named_move(folded: str) -> NamedMove | Flip:
    words = standard_words(f"show {folded}" if ONLY_CARDS.fullmatch(folded) else folded)
    verb = words.partition(" ")[0]
    if words in ("flip", "flips", "flipped"):
        return Flip()
    if words in PASS_WORDS:
        return NamedMove(show=NamedShow(()))
    if verb == "show":
        return NamedMove(show=_read_show(words))
    if verb != "scout":
        raise not_a_move(words)
    match = match_scout(words)
    return NamedMove(_read_scout(match), _read_show(match["show"]) if match["show"] else None)


def _read_show(words: str) -> NamedShow:
    if match := _NO_CARDS.fullmatch(words):
        return NamedShow((), _position(match))
    match = match_show(words)
    if not match["cards"]:
        raise FormatError('with hidden hands, name the cards, as in "show 5 4 3"')
    return NamedShow(cards_shown(match), _position(match))


def _read_scout(match: re.Match[str]) -> NamedScout:
    if match["index"]:
        raise FormatError('with hidden hands, name the card or its end, as in "scout 9"')
    is_turned = bool(match["flip"] or match["flip_after"])
    # "turned to 4" may give the other number or the position, so it is taken for neither.
    is_unclear = match["flip"] and not match["up"] and match["to"] == "to"
    at = None if is_unclear else _position(match)
    return NamedScout(card_scouted(match), end_scouted(match), is_turned, at)


def _position(match: re.Match[str]) -> int | None:
    return read_position(match["at"]) if match["at"] else None


def write_named_move(move: NamedMove) -> str:
    """Words that `read_named_move` turns back into this move."""
    halves = [move.scout and _write_scout(move.scout), move.show and _write_show(move.show)]
    return " and ".join(half for half in halves if half)


def _write_scout(scout: NamedScout) -> str:
    place = None if scout.at is None else f"to {scout.at}"
    words = ["scout", scout.end, scout.card, place, "turned" if scout.flip else None]
    return " ".join(str(word) for word in words if word)


def _write_show(show: NamedShow) -> str:
    cards = " ".join(map(str, show.cards)) or "nothing"
    return f"show {cards}" if show.start is None else f"show {cards} at {show.start}"
