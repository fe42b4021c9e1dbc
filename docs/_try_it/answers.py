"""Yes or no to the cards that are picked, and why. The rules decide: this only words it."""

from collections.abc import Sequence

from _telling.prose import values
from attrs import evolve
from htpy import Node

from _try_it.markup import prose
from _try_it.picks import Picks
from scout_rules import Attempt, Effect, Scout
from scout_rules.analysis.allowed import card_at_end
from scout_rules.analysis.partial_position import PartialPosition
from scout_rules.formats import Narrator
from scout_rules.rules.sets import stronger_by

SEAT = 0
"""The player's."""
NARRATOR = Narrator(listener=SEAT, you=True, places="player")


def told(deeds: Sequence[Effect], names: Sequence[str]) -> Node:
    return prose.told(evolve(NARRATOR, names=names).sentences(deeds), names)


def question(position: PartialPosition, picks: Picks) -> str:
    """Such as "May you show 5 3 2 on 9 9?"."""
    hand, table = picks.hand(position), position.round.table
    shown = values(hand[place] for place in picks.show)
    if picks.scout is None:
        return f"May you show {shown} on {values(table) or 'an empty table'}?"
    scout = f"scout the {table[picks.scout].up}"
    if picks.turned:
        scout += f", turned to {picks.scouted(position).up}"
    return f"May you {scout}, and show {shown}?" if shown else f"May you {scout}?"


def clauses_that_allow(deeds: Sequence[Effect]) -> list[str]:
    """Those of the scout and the show, and the one that says why the set is the stronger."""
    by_kind = {deed.kind: deed for deed in deeds}
    clauses = ["SCOUT-1", "SCOUT-2"] if "scout" in by_kind else []
    if "show" in by_kind:
        clauses = ["COMBO-1", *clauses, "COMBO-3"] if clauses else [by_kind["show"].clause]
    if "capture" in by_kind:
        sets = (tuple(card.up for card in by_kind[kind].cards) for kind in ("show", "capture"))
        clauses += filter(None, [stronger_by(*sets)])
    return clauses


def what_happens(position: PartialPosition, picks: Picks, move: Attempt) -> list[Effect]:
    """Raises `IllegalMove`."""
    first, *others = evolve(NARRATOR, named=position.named).effects(position.round, move)
    if not (picks.is_placing and isinstance(move, Scout)):
        return [first, *others]
    anywhere = f"scout {card_at_end(position, move)}, to go anywhere in the hand, either way up"
    # Whether one of two players is then stuck, or moves again, depends on where the card goes.
    return [evolve(first, text=anywhere), *(deed for deed in others if deed.clause != "DUO-6")]
