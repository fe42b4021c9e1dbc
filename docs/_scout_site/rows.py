"""A `cards` block as pictures. Each line is a caption, a colon and cards.

Brackets pick cards out. The engine checks what a line claims: a caption that starts with Yes or No
says whether the cards picked out are a set, and the words below join two rows.
"""

import re
from collections.abc import Callable

from docutils import nodes

from _scout_site.page import Page, raw
from scout_rules import Cards, beats, is_set
from scout_rules.formats import draw, parse_cards
from scout_rules.rules.turns import turned_over

_CLAIMS: dict[str, Callable[[Cards, Cards], bool]] = {
    "beats": beats,
    "does not beat": lambda cards, table: is_set(cards) and not beats(cards, table),
    "turns into": lambda cards, turned: turned_over(cards) == turned,
}
_JOINT = re.compile(f" ({'|'.join(_CLAIMS)}) ")


def pictures(page: Page, block: nodes.literal_block) -> nodes.raw:
    figures = "".join(_figure(page, line) for line in block.astext().splitlines())
    return raw(f'<div class="rows">{figures}</div>')


def _figure(page: Page, line: str) -> str:
    caption, _, text = line.rpartition(":")
    first, *joined = _JOINT.split(text)
    cards, marked = _read(first)
    drawn, answer = str(draw(cards, marked=marked)), re.match(r"(Yes|No)\b", caption)
    if joined:
        joint, second = joined
        other, other_marked = _read(second)
        if not _CLAIMS[joint](cards, other):
            raise ValueError(f"this is not so: {line}")
        drawn += f'<span class="joint">{joint}</span>{draw(other, marked=other_marked)}'
    if answer and _may_be_shown(cards, marked) != (answer[0] == "Yes"):
        raise ValueError(f"this is not so: {line}")
    kind = "refused" if answer and answer[0] == "No" else ""
    return (
        f'<figure class="{kind}"><figcaption>{page.prose(caption)}</figcaption>'
        f'<div class="row">{drawn}</div></figure>'
    )


def _read(text: str) -> tuple[Cards, list[int]]:
    cards: Cards = ()
    marked: list[int] = []
    for index, part in enumerate(re.split(r"[][]", text)):
        start, cards = len(cards), cards + parse_cards(part)
        if index % 2:
            marked += range(start, len(cards))
    return cards, marked


def _may_be_shown(cards: Cards, marked: list[int]) -> bool:
    shown = cards[marked[0] : marked[-1] + 1] if marked else cards
    return len(marked) in (0, len(shown)) and is_set(shown)
