"""The moves of a record with hidden hands, in the text notation."""

from attrs import evolve

from scout_rules.analysis.partial_position import NamedCard
from scout_rules.formats.errors import FormatError
from scout_rules.formats.named_moves import NamedMove, NamedScout, value_of
from scout_rules.formats.notation.grammar import is_turned_to, match_move, named_parts
from scout_rules.formats.notation.words import read_integer
from scout_rules.rules.cards import NUMBERS, Card
from scout_rules.rules.moves import Flip


def read_named_move(words: str) -> NamedMove | Flip:
    if words == "flip":
        return Flip()
    move = match_move("show nothing" if words == "pass" else words)
    if move["index"] or move["indices"] or move["count"]:
        raise FormatError('with hidden hands, name the cards, as in "scout 9" or "show 5 4 3"')
    named = named_parts(move)
    if named.scout and is_turned_to(move) and _may_turn_to(named.scout.card, int(move["at"])):
        # At a table people say numbers, and seldom count places.
        return evolve(named, scout=_turned_to(evolve(named.scout, at=None), int(move["at"])))
    if named.scout and move["other"]:
        return evolve(named, scout=_turned_to(named.scout, read_integer(move["other"])))
    return named


def _turned_to(scout: NamedScout, number: int) -> NamedScout:
    if scout.card is None or not _may_turn_to(scout.card, number):
        raise FormatError(f'name a card that turns to {number}, or write "to {number} turned"')
    return evolve(scout, card=Card(value_of(scout.card), number))


def _may_turn_to(card: NamedCard | None, number: int) -> bool:
    return number == card.down if isinstance(card, Card) else number in NUMBERS and number != card


def write_named_move(move: NamedMove) -> str:
    """Words that `read_named_move` turns back into this move."""
    halves = []
    if scout := move.scout:
        place = None if scout.at is None else f"to {scout.at}"
        words = ["scout", scout.end, scout.card, place, "turned" if scout.flip else None]
        halves.append(" ".join(str(word) for word in words if word))
    if show := move.show:
        place = "" if show.start is None else f" at {show.start}"
        halves.append(f"show {' '.join(map(str, show.cards)) or 'nothing'}{place}")
    return " and ".join(halves)
