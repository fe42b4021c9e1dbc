"""The moves of a record with hidden hands, in the text notation."""

import re

from scout_rules.analysis.partial_position import NamedCard
from scout_rules.formats.errors import FormatError
from scout_rules.formats.named_moves import NamedMove, NamedScout, NamedShow, value_of
from scout_rules.formats.notation.grammar import (
    card_scouted,
    cards_shown,
    end_scouted,
    is_turned,
    is_turned_to,
    match_move,
)
from scout_rules.formats.notation.words import read_card, read_integer
from scout_rules.rules.cards import NUMBERS, Card
from scout_rules.rules.moves import Flip


def read_named_move(words: str) -> NamedMove | Flip:
    if words == "flip":
        return Flip()
    move = match_move("show nothing" if words == "pass" else words)
    if move["index"] or move["indices"] or move["count"]:
        raise FormatError('with hidden hands, name the cards, as in "scout 9" or "show 5 4 3"')
    start = read_integer(move["start"]) if move["start"] else None
    show = NamedShow(cards_shown(move), start) if move["show"] else None
    return NamedMove(_read_scout(move) if move["scout"] else None, show)


def _read_scout(move: re.Match[str]) -> NamedScout:
    card = card_scouted(move)
    other, at = (read_integer(move[key]) if move[key] else None for key in ("other", "at"))
    if is_turned_to(move) and at is not None and _may_turn_to(card, at):
        other, at = at, None  # At a table people say numbers, and seldom count places.
    if other is not None:
        if card is None or not _may_turn_to(card, other):
            raise FormatError(f'name a card that turns to {other}, or write "to {other} turned"')
        card = read_card(f"{value_of(card)}/{other}")
    return NamedScout(card, end_scouted(move), is_turned(move), at)


def _may_turn_to(card: NamedCard | None, number: int) -> bool:
    return number == card.down if isinstance(card, Card) else number in NUMBERS and number != card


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
