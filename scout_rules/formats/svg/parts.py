"""The parts of a drawing: cards, rows of cards, text, and the SVG around them.

Colours are attributes, so a drawing stands alone. The classes let a page restyle it.
"""

import unicodedata
from collections.abc import Collection, Sequence
from html import escape

from scout_rules.formats.errors import printable
from scout_rules.rules.cards import Card

CARD_WIDTH, CARD_HEIGHT, PITCH, LIFT = 30, 44, 34, 4
INK, FAINT, ACCENT = "#1f2430", "#555d6b", "#0b6158"

# One hue for each value, round the spectrum, all pale enough for dark numbers.
COLOURS = {
    1: "#ffa3a3",
    2: "#ffc08a",
    3: "#ffe27a",
    4: "#cfec85",
    5: "#8adfa2",
    6: "#85e3e0",
    7: "#94c6ff",
    8: "#bdb2ff",
    9: "#f5b0ee",
    10: "#dcd6cc",
}


class Drawing(str):
    """The text of an SVG picture, which a notebook displays."""

    __slots__ = ()

    @property
    def width(self) -> int:
        return int(self.partition(' width="')[2].partition('"')[0])

    def _repr_svg_(self) -> str:
        return str(self)


def svg(width: int, height: int, description: str, body: str) -> Drawing:
    words = escape(printable(description))
    return Drawing(
        f'<svg xmlns="http://www.w3.org/2000/svg" class="scout-drawing" role="img" '
        f'aria-label="{words}" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'font-family="Helvetica, Arial, sans-serif" fill="{INK}">'
        f"<title>{words}</title>{body}</svg>"
    )


def label(x: int, y: int, text: str, *, strong: bool = False, anchor: str = "start") -> str:
    style = (
        f'class="scout-ink" font-size="13" font-weight="700" fill="{INK}"'
        if strong
        else f'class="scout-faint" font-size="12" fill="{FAINT}"'
    )
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" {style}>{escape(printable(text))}</text>'


def text_width(text: str, *, strong: bool = False) -> int:
    """An estimate, since the viewer chooses the font."""
    units = sum(map(_letter_width, printable(text)))
    return round(units * (7 if strong else 5.7))


def _letter_width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in ("W", "F"):
        return 2
    return 1.45 if letter.isupper() else 1


def row_width(count: int) -> int:
    return max(count, 1) * PITCH - (PITCH - CARD_WIDTH)


def row(x: int, y: int, cards: Sequence[Card | None], marked: Collection[int] = ()) -> str:
    """`None` is a card seen from the back. Marked positions stand out of the row."""
    if not cards:
        return (
            f'<rect class="scout-line" x="{x}" y="{y}" width="{CARD_WIDTH}" height="{CARD_HEIGHT}" '
            f'rx="4" fill="none" stroke="{FAINT}" stroke-dasharray="3 3"/>'
        )
    return "".join(
        _card(x + place * PITCH, y, card, place in marked) for place, card in enumerate(cards)
    )


def _card(x: int, y: int, card: Card | None, marked: bool) -> str:
    top = y - LIFT if marked else y
    return (
        f'<g transform="translate({x} {top})" text-anchor="middle">'
        f"{_BACK if card is None else _face(card)}"
        f"{_MARK if marked else _EDGE}</g>"
    )


_EDGE = f'<rect width="30" height="44" rx="4" fill="none" stroke="{INK}" stroke-opacity=".55"/>'
_MARK = (
    '<rect class="scout-mark" x="-1" y="-1" width="32" height="46" rx="5" fill="none" '
    f'stroke="{ACCENT}" stroke-width="2"/>'
)
_BACK = (
    '<rect width="30" height="44" rx="4" fill="#56637a"/>'
    '<path d="M15 10l8 12-8 12-8-12z" fill="none" stroke="#c9d1df"/>'
)


def _face(card: Card) -> str:
    """The value is large and on top, so the card reads without its colours."""
    return (
        f'<rect width="30" height="44" rx="4" fill="{COLOURS[card.up]}"/>'
        f'<path d="M0 32L30 26V40q0 4-4 4H4q-4 0-4-4z" fill="{COLOURS[card.down]}"/>'
        '<path d="M0 32L30 26" stroke="#fff" stroke-width="1.5"/>'
        f'<text x="15" y="21" font-size="20" font-weight="700">{card.up}</text>'
        f'<text x="21" y="40" font-size="11">{card.down}</text>'
    )
