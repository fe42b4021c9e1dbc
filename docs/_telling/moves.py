"""What a legal move does, in a player's words."""

from collections.abc import Sequence
from itertools import groupby

from attrs import evolve
from htpy import Node, b

from _telling.prose import Prose
from scout_rules import Attempt, Effect, Scout, ScoutAndShow, effects
from scout_rules.analysis.partial_position import PartialPosition
from scout_rules.referee.allowed import card_at_end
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


def deeds_of(position: PartialPosition, move: Attempt, seen_by: int | None = None) -> list[Effect]:
    """Like `effects`, but a scout names no made-up number and counts no place from 0."""
    deeds = []
    for deed in effects(position.round, move, seen_by=seen_by):
        if deed.kind == "scout":
            how = _how_it_goes_in if seen_by in (None, deed.seat) else _where_it_goes_in
            deed = evolve(deed, text=f"scouts {card_at_end(position, move)}{how(position, move)}")
        deeds.append(deed)
    return deeds


def _how_it_goes_in(position: PartialPosition, move: Scout | ScoutAndShow) -> str:
    """For someone who sees the hand."""
    hand, card = position.hand, split(position.round.table, move.end)[0]
    turned = f", turned to {card.down}," if move.flip else ""
    if 0 < move.at < len(hand):
        place = f"between the {hand[move.at - 1].up} and the {hand[move.at].up}"
    else:
        place = f"at the {'right' if move.at else 'left'} end"
    return f"{turned} into the hand {place}"


def _where_it_goes_in(position: PartialPosition, move: Scout | ScoutAndShow) -> str:
    """For the other players, who see neither its neighbours nor its way up (INFO-2)."""
    return f" into the hand as card {move.at + 1} of {len(position.hand) + 1}"
