"""What a legal move does, in a player's words."""

from collections.abc import Sequence
from itertools import groupby

from htpy import Node, b

from _telling.prose import Prose
from scout_rules import Effect, Scout, ScoutAndShow
from scout_rules.analysis.partial_position import PartialPosition
from scout_rules.formats.allowed import card_at_end
from scout_rules.rules.scout import split

YOU = "You"


def told(prose: Prose, deeds: Sequence[Effect], names: Sequence[str]) -> Node:
    """A sentence for each player concerned, and one for the end of the round."""
    sentences = []
    for (seat, _), run in groupby(deeds, key=lambda deed: (deed.seat, deed.kind == "end")):
        *earlier, last = (f"{said_of(names[seat], deed.text)} ({deed.clause})" for deed in run)
        words = ", ".join([*earlier, f"and {last}"]) if earlier else last
        sentences += [" " if sentences else "", b[names[seat]], " ", prose(f"{words}.")]
    return sentences


def said_of(name: str, words: str) -> str:
    """Words that begin with a verb, such as "shows 5 6", made to agree with their subject."""
    if name != YOU:
        return words
    verb, _, rest = words.partition(" ")
    return f"{'have' if verb == 'has' else verb.removesuffix('s')} {rest}"


def scout_in_words(position: PartialPosition, move: Scout | ScoutAndShow) -> str:
    """Players place a card by its neighbours, not by counting from 0."""
    hand, card = position.hand, split(position.round.table, move.end)[0]
    turned = f", turned to {card.down}," if move.flip else ""
    if 0 < move.at < len(hand):
        place = f"between the {hand[move.at - 1].up} and the {hand[move.at].up}"
    else:
        place = f"at the {'right' if move.at else 'left'} end"
    return f"scouts {card_at_end(position, move)}{turned} into the hand {place}"
