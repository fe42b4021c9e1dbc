"""Yes or no to the cards that are picked, and why. The rules decide: this only words it."""

from collections.abc import Sequence

from _telling.moves import deeds_of
from attrs import evolve

from _try_it.picks import Picks
from scout_rules import Effect, Move
from scout_rules.analysis.partial_position import PartialPosition
from scout_rules.referee.allowed import card_at_end
from scout_rules.rules.cards import spoken, values_of
from scout_rules.rules.sets import stronger_by


def question(position: PartialPosition, picks: Picks) -> str:
    """Such as "May you show 5 3 2 on 9 9?"."""
    hand, table = picks.hand(position), position.round.table
    shown = spoken(hand[place] for place in picks.show)
    if picks.scout is None:
        return f"May you show {shown} on {spoken(table) or 'an empty table'}?"
    scout = f"scout the {table[picks.scout].up}"
    if picks.turned:
        scout += f", turned to {picks.scouted(position).up}"
    return f"May you {scout}, and show {shown}?" if shown else f"May you {scout}?"


def clauses_that_allow(deeds: Sequence[Effect]) -> list[str]:
    """Those of the scout and the show, and the one that says why the set is the stronger."""
    clauses = [deed.clause for deed in deeds if deed.kind in ("scout", "show")]
    values = {deed.kind: values_of(deed.cards) for deed in deeds}
    if "capture" in values:
        clauses.append(stronger_by(values["show"], values["capture"]))
    return clauses


def what_happens(position: PartialPosition, picks: Picks, move: Move) -> list[Effect]:
    """Raises `IllegalMove`."""
    first, *others = deeds_of(position, move)
    if not picks.is_placing:
        return [first, *others]
    anywhere = f"scouts {card_at_end(position, move)}, to go anywhere in the hand, either way up"
    # Whether one of two players is then stuck, or moves again, depends on where the card goes.
    return [evolve(first, text=anywhere), *(deed for deed in others if deed.clause != "DUO-6")]
