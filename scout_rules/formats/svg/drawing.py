"""Cards, hands and positions as SVG. Each drawing carries the same facts as a text alternative."""

from collections.abc import Collection, Mapping, Sequence

from attrs import frozen

from scout_rules._wording import counted
from scout_rules.analysis.narrator import seat_names
from scout_rules.formats.svg.parts import (
    ACCENT,
    CARD_HEIGHT,
    FAINT,
    LIFT,
    Drawing,
    label,
    row,
    row_width,
    svg,
    text_width,
)
from scout_rules.rules.cards import Card, Cards, written
from scout_rules.rules.cards_like import CardsLike, as_cards
from scout_rules.rules.game import Game, round_of, winners_of
from scout_rules.rules.passage import is_game_over
from scout_rules.rules.round import Round
from scout_rules.rules.views import View, view

_MARGIN, _BAND_HEIGHT, _LEAST_WIDTH = 10, 78, 216
_ARROW_WIDTH, _CHIP_WIDTH, _GAP = 12, 36, 8

Marks = Mapping[int | None, Collection[int]]
"""The positions to pick out in each seat's hand and, under `None`, on the table."""


@frozen
class Band:
    """One strip of a position: the table or a player."""

    name: str
    cards: Sequence[Card | None]
    facts: str = ""
    marked: Collection[int] = ()
    on_turn: bool = False
    scout_and_show: bool = False
    is_table: bool = False


def draw(
    subject: Card | CardsLike | Round | Game | View,
    *,
    names: Sequence[str] | None = None,
    marked: Marks | Collection[int] = (),
    least_width: int = 0,
) -> Drawing:
    """A card, a row of cards or a position, as SVG text that a notebook displays as a picture.

    A `Game` is drawn as its round in play, and once it is over with the totals and the winners.
    A `View` shows only the backs of the other hands. `names` are the players, by seat.

    `marked` gives the places of cards to pick out. In a position they go by seat, with `None` for
    the table. To draw positions to one scale, give each the largest `.width` as `least_width`.
    """
    if isinstance(subject, Round | Game | View):
        if marked and not isinstance(marked, Mapping):
            raise TypeError(f"in a position, marked goes by seat, as in {{0: {marked!r}}}")
        marks = marked if isinstance(marked, Mapping) else {}
        return _draw_bands(_bands_of(subject, names, marks), least_width)
    if names is not None or isinstance(marked, Mapping):
        raise TypeError("names go with a Round, a Game or a View, not with cards; so do seats")
    if not isinstance(subject, Card | list | tuple):
        raise TypeError(f"expected a Card, cards, a Round, a Game or a View, not {subject!r}")
    return _draw_cards((subject,) if isinstance(subject, Card) else as_cards(subject), marked)


def _draw_cards(cards: Cards, marked: Collection[int]) -> Drawing:
    top = 2 + (LIFT if marked else 0)
    body = row(2, top, cards, marked)
    return svg(row_width(len(cards)) + 4, top + CARD_HEIGHT + 2, _said(cards, marked), body)


def _bands_of(state: Round | Game | View, names: Sequence[str] | None, marks: Marks) -> list[Band]:
    seen = state if isinstance(state, View) else view(state, 0)
    names = seat_names(names, seen.players)
    owner = "" if seen.owner is None else f"owner: {names[seen.owner]}"
    facts = owner if seen.table else "empty"
    bands = [Band("Table", seen.table, facts, marks.get(None, ()), is_table=True)]
    return bands + [
        Band(
            name,
            _hand(state, seat),
            _facts(seen, seat),
            marks.get(seat, ()),
            on_turn=seat == seen.turn and not seen.is_over,
            scout_and_show=seen.can_scout_and_show[seat] and not seen.is_over,
        )
        for seat, name in enumerate(names)
    ]


def _hand(state: Round | Game | View, seat: int) -> Sequence[Card | None]:
    if not isinstance(state, View):
        return round_of(state).hands[seat]
    return state.hand if seat == state.seat else [None] * state.hand_sizes[seat]


def _facts(seen: View, seat: int) -> str:
    facts = [f"{seen.captured[seat]} captured"] if seen.captured[seat] else []
    if seen.chips[seat]:
        facts.append(counted(seen.chips[seat], "chip"))
    if seen.is_over:
        facts.append(f"scores {seen.scores[seat]}")
    if is_game_over(seen.finished):
        facts.append(f"total {seen.totals[seat]}")
        if seat in winners_of(seen.totals):
            facts.append("wins the game")
    return ", ".join(facts)


def _width_of(bands: Sequence[Band]) -> int:
    headings = [_heading_width(band) for band in bands]
    rows = [row_width(len(band.cards)) for band in bands]
    return max(_LEAST_WIDTH, 2 * _MARGIN + max(headings + rows))


def _heading_width(band: Band) -> int:
    width = text_width(band.name, strong=True) + _GAP + text_width(band.facts)
    if band.on_turn:
        width += _ARROW_WIDTH
    if band.scout_and_show:
        width += _CHIP_WIDTH
    return width


def _draw_bands(bands: Sequence[Band], least_width: int) -> Drawing:
    width, height = max(_width_of(bands), least_width), len(bands) * _BAND_HEIGHT + 4
    body = f'<rect class="scout-mat" width="{width}" height="{height}" rx="8" fill="#f5f2ea"/>'
    body += "".join(_band(band, index * _BAND_HEIGHT, width) for index, band in enumerate(bands))
    return svg(width, height, " ".join(map(_described, bands)), body)


def _band(band: Band, top: int, width: int) -> str:
    parts = []
    left, right, line = _MARGIN, width - _MARGIN, top + 18
    if band.is_table:
        parts.append(
            f'<path class="scout-felt" d="M0 8q0-8 8-8H{width - 8}q8 0 8 8V{_BAND_HEIGHT + 1}H0z" '
            'fill="#d3e8df"/>'
        )
    elif top:
        line += 1
    if band.on_turn:
        parts.append(f'<path class="scout-turn" d="M{left} {line - 10}l8 5-8 5z" fill="{ACCENT}"/>')
        left += _ARROW_WIDTH
    if band.scout_and_show:
        parts.append(
            f'<rect class="scout-line" x="{right - 31}" y="{line - 11}" width="31" height="14" '
            f'rx="7" fill="none" stroke="{FAINT}"/>'
            f'<text class="scout-faint" x="{right - 15.5}" y="{line - 0.5}" font-size="10" '
            f'text-anchor="middle" fill="{FAINT}">S&amp;S</text>'
        )
        right -= _CHIP_WIDTH
    parts.append(label(left, line, band.name, strong=True))
    if band.facts:
        parts.append(label(right, line, band.facts, anchor="end"))
    return "".join(parts) + row(_MARGIN, line + 10, band.cards, band.marked)


def _described(band: Band) -> str:
    facts = [band.facts, "Scout & Show chip" if band.scout_and_show else ""]
    turn = " (to move)" if band.on_turn else ""
    cards = "" if band.is_table and not band.cards else _said(band.cards, band.marked)
    return f"{band.name}{turn}: {'; '.join(filter(None, [cards, *facts]))}."


def _said(cards: Sequence[Card | None], marked: Collection[int]) -> str:
    faces = [card for card in cards if card is not None]
    if not faces:
        return counted(len(cards), "hidden card") if cards else "no cards"
    picked = written(card for place, card in enumerate(faces) if place in marked)
    return written(faces) + (f", with {picked} picked out" if picked else "")
