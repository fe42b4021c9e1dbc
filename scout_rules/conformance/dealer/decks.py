"""Whether a game's deals hold the right cards, in hands of the right size."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

from scout_rules.conformance.protocol.cards import Pairs
from scout_rules.formats.errors import excerpt
from scout_rules.rules.setup import PLAYER_COUNTS, deck_for, hand_size
from scout_rules.rules.two_players import is_duo

Face: TypeAlias = tuple[int, int]
"""Two numbers, the lower first. They need not be a card."""

DECKS = {players: {(each.up, each.down) for each in deck_for(players)} for players in PLAYER_COUNTS}
EVERY_CARD = DECKS[max(PLAYER_COUNTS)]


class Misdeal(NamedTuple):
    clause: str
    kind: str
    detail: str = ""
    """What tells it from a worse one of its kind, if that is the same in every run."""


def face(card: Sequence[int]) -> Face:
    up, down = card
    return (up, down) if up < down else (down, up)


def misdeals_in(rounds: Sequence[Sequence[Pairs]], players: int) -> Iterator[tuple[Misdeal, str]]:
    """Each with its words."""
    if len(rounds) > players:
        yield Misdeal("GAME-1", "rounds"), f"a game had {len(rounds)} rounds"
    dealt = [Counter(map(face, chain(*hands))) for hands in rounds[:players]]
    size = hand_size(players)
    for hands, faces in zip(rounds, dealt, strict=False):
        if strangers := faces.keys() - EVERY_CARD:
            yield (
                Misdeal("CARD-1", "no_card"),
                f"{name(min(strangers))} was dealt, which is no card",
            )
        if len(faces) < faces.total():
            yield Misdeal("CARD-3", "twice"), f"{name(faces.most_common(1)[0][0])} was dealt twice"
        for card in sorted(faces.keys() & EVERY_CARD - DECKS[players]):
            words = f"{name(card)} was dealt, which stays in the box"
            yield Misdeal("SETUP-2", "boxed", "{}-{}".format(*card)), words
        for held in sorted({*map(len, hands)} - {size}):
            kind = "short_hand" if held < size else "long_hand"
            yield Misdeal("SETUP-3", kind, str(held)), f"a hand had {held} cards, not {size}"
    if is_duo(players) and len(dealt) > 1 and (again := dealt[0] & dealt[1]):
        yield Misdeal("DUO-2", "both_rounds"), f"{name(min(again))} was dealt in both rounds"


def never_dealt(seen: set[Face], players: int) -> Iterator[tuple[Misdeal, str]]:
    for card in sorted(DECKS[players] - seen):
        yield Misdeal("SETUP-2", "missing", "{}-{}".format(*card)), f"{name(card)} was never dealt"


def name(card: Face) -> str:
    return excerpt("/".join(map(str, card)))
