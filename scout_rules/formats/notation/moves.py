"""Moves in the text notation. People name cards, so reading a move needs the hand and table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from scout_rules.analysis.partial_position import NamedCard
from scout_rules.formats.errors import FormatError, excerpt
from scout_rules.formats.named_moves import end_or_index, may_be_same, value_of
from scout_rules.formats.notation.grammar import NO_PASS, is_turned_to, match_move, named_parts
from scout_rules.formats.notation.words import read_integer
from scout_rules.formats.steps import parts_of
from scout_rules.rules.cards import Card, Cards, spoken, written
from scout_rules.rules.errors import IllegalMove, RuleError
from scout_rules.rules.moves import (
    Attempt,
    Flip,
    GappedShow,
    MiddleScout,
    Scout,
    ScoutAndShow,
    Show,
)
from scout_rules.rules.position import End
from scout_rules.rules.scout import split


class HandAndTable(NamedTuple):
    """What a move's words refer to. After an illegal move or deal they are only a guess."""

    hand: Cards = ()
    table: Cards = ()
    are_known: bool = False


def read_move(words: str, cards: HandAndTable) -> tuple[Attempt, str | None]:
    """The move, and a remark if it names cards that are not there.

    Such a move is illegal. It becomes one that points past the end of the hand or table.
    """
    if words == "flip":
        return Flip(), None
    match = match_move(words)
    return _read_scout(match, cards) if match["scout"] else _read_show(match, cards)


def with_remark(refusal: RuleError, remark: str | None) -> RuleError:
    """The rules speak of positions. Where the cards named are not there, the remark says more."""
    if remark and refusal.clause in ("SET-2", "SCOUT-1"):
        return IllegalMove(refusal.clause, remark)
    return refusal


def _read_show(match: re.Match[str], cards: HandAndTable) -> tuple[Show | GappedShow, str | None]:
    if match["indices"]:
        indices = tuple(map(read_integer, match["indices"].split()))
        try:
            return GappedShow(indices), None
        except ValueError as error:
            raise FormatError(excerpt(str(error), 200)) from None
    if match["count"]:
        return Show(read_integer(match["start"]), read_integer(match["count"])), None
    show = named_parts(match).show
    if not show or not show.cards:
        raise FormatError(NO_PASS)

    names, chosen, said = show.cards, show.start, excerpt(match["cards"])
    starts = _starts(names, cards.hand)
    if chosen is not None and chosen in starts:
        return Show(chosen, len(names)), None
    if cards.are_known:
        if starts and chosen is not None:
            raise FormatError(f"{said} starts at position {_either(starts)}, counting from 0")
        if len(starts) > 1:
            places = _either(starts)
            raise FormatError(f'the hand holds {said} more than once: add "at" and {places}')
        if not starts and _starts(names[::-1], cards.hand):
            raise FormatError(f"the hand is {spoken(cards.hand)}: write the cards in that order")
    if starts:
        return Show(starts[0], len(names)), None
    return _show_of_missing_cards(names, said, cards.hand)


def _show_of_missing_cards(
    names: Sequence[NamedCard], said: str, hand: Cards
) -> tuple[Show | GappedShow, str]:
    remark = f"the hand is {written(hand)}, which does not hold {said}"
    found: list[int] = []
    for at, card in enumerate(hand):
        if len(found) < len(names) and may_be_same(names[len(found)], card):
            found.append(at)
    if len(found) < len(names):
        return Show(len(hand), len(names)), remark
    return GappedShow(found), f"{remark} side by side"


def _starts(names: Sequence[NamedCard], hand: Cards) -> list[int]:
    places = range(len(hand) - len(names) + 1)
    return [at for at in places if all(map(may_be_same, names, hand[at:]))]


def _either(starts: list[int]) -> str:
    return " or ".join(map(str, starts))


def _read_scout(match: re.Match[str], cards: HandAndTable) -> tuple[Attempt, str | None]:
    named = named_parts(match).scout
    if not named or named.at is None:
        raise FormatError('say where the card goes, as in "scout left to 0" for the first place')
    name, end, flip, at = named.card, named.end, named.flip, named.at
    if match["index"] and match["show"]:
        raise FormatError('Scout & Show takes the "left" or "right" end, or names the card')
    if match["index"]:
        return MiddleScout(read_integer(match["index"]), flip, at), None

    if cards.are_known:
        _check_card_is_clear(name, end, cards.table)
    source = end_or_index(name, end, cards.table)
    if isinstance(source, int):
        return MiddleScout(source, flip, at), why_not_scouted(name, source, cards.table)
    if match["turned"] and cards.are_known and cards.table:
        _check_turning(match, split(cards.table, source)[0])
    scout = Scout(source, flip, at)
    if not match["show"]:
        return scout, None

    after = _after(scout, cards)
    show, remark = _read_show(match, after)
    if isinstance(show, GappedShow):
        if remark is None:
            raise FormatError("Scout & Show cannot list positions: name the cards")
        show = Show(len(after.hand), len(show.indices))
    return ScoutAndShow(source, flip, at, show.start, show.count), remark


def why_not_scouted(name: NamedCard | None, index: int, table: Sequence[NamedCard]) -> str:
    """`index` is where the named card lies, or past the end of the table if it is not there."""
    where = "there"
    if index < len(table):
        where = "at an end" if 0 < index < len(table) - 1 else "at that end"
    reason = f"the table is {' '.join(map(str, table)) or 'empty'}, so {name} is not {where}"
    for card in (*table[:1], *table[-1:]) if where == "there" and isinstance(name, int) else ():
        if isinstance(card, int) or card.down == name:
            scout = f"scout {value_of(card)} as a {name}"
            return f'{reason}; if {name} is the other number of a card, write it like "{scout}"'
    return reason


def _check_turning(match: re.Match[str], card: Card) -> None:
    """A player may well mean "turned to 4" of the number that comes up, and not of a position."""
    if match["other"] and read_integer(match["other"]) != card.down:
        raise FormatError(f"{card} turns to {card.down}, not to {match['other']}")
    if is_turned_to(match) and read_integer(match["at"]) == card.down:
        raise FormatError(
            f"{card.down} may be the card's other number or its position: "
            f'write "scout {card} to {card.down} turned", or with the position that you mean'
        )


def _check_card_is_clear(name: NamedCard | None, end: End | None, table: Cards) -> None:
    if end is None and sum(name is None or may_be_same(name, card) for card in table) > 1:
        other_way = "name the card" if name is None else "both numbers"
        raise FormatError(f'the table is {written(table)}: say "left" or "right", or {other_way}')
    if isinstance(name, Card) and name.turned in table:
        raise FormatError(f'name the card as it lies, {name.turned}, and add "turned" to turn it')


def _after(scout: Scout, cards: HandAndTable) -> HandAndTable:
    part, _ = parts_of(scout, cards.hand, cards.table)
    if part is None:
        return HandAndTable(cards.hand)
    return HandAndTable(part.hand, part.rest, cards.are_known)


def write_move(move: Attempt, cards: HandAndTable) -> str:
    """Words that `read_move` turns back into this move."""
    if isinstance(move, Show):
        return _write_show(move, cards)
    if isinstance(move, GappedShow):
        return f"show positions {' '.join(map(str, move.indices))}"
    if isinstance(move, ScoutAndShow):
        scout = Scout(move.end, move.flip, move.at)
        show = _write_show(Show(move.start, move.count), _after(scout, cards))
        return f"{write_move(scout, cards)} and {show}"
    if not isinstance(move, Scout | MiddleScout):
        return type(move).__name__.lower()
    if isinstance(move, MiddleScout):
        source = f"position {move.index}"
    elif cards.are_known and len(cards.table) > (move.end == "right"):
        source = str(split(cards.table, move.end)[0])
    else:
        source = move.end
    return f"scout {source} to {move.at}{' turned' if move.flip else ''}"


def _write_show(show: Show, cards: HandAndTable) -> str:
    shown = cards.hand[show.start : show.start + show.count]
    if not cards.are_known or not shown or len(shown) < show.count:
        return f"show {show.count} card{'' if show.count == 1 else 's'} at {show.start}"
    ambiguous = len(_starts([card.up for card in shown], cards.hand)) > 1
    return f"show {spoken(shown)}" + (f" at {show.start}" if ambiguous else "")
