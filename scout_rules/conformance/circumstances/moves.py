"""Circumstances of any move: its kind, who makes it, and what came just before."""

from scout_rules.conformance.circumstances.circumstance import Blame, when
from scout_rules.conformance.circumstances.facts import MoveFacts
from scout_rules.rules.turns import next_seat


@when(
    "the move is a show",
    refused=Blame("SHOW-2", also=("SHOW-1",)),
    changed=Blame("SHOW-2", also=("HAND-1",)),
    ended_early=Blame("END-1", also=("END-4",)),
)
def plain_show(move: MoveFacts) -> bool:
    return move.is_plain_show


@when(
    "the move is a scout",
    refused="SCOUT-1",
    changed=Blame("SCOUT-2", also=("SCOUT-1",)),
    ended_early=Blame("END-2", also=("END-4",)),
)
def plain_scout(move: MoveFacts) -> bool:
    return move.is_plain_scout


@when(
    "the move is Scout & Show",
    refused="COMBO-1",
    changed=Blame("COMBO-3", also=("COMBO-1",)),
    crash_at_illegal=Blame("COMBO-3", also=("COMBO-1",)),
    trouble_at_illegal="COMBO-3",
    ended_early=Blame("COMBO-4", also=("END-2",)),
    wrong_turn=Blame("COMBO-1", also=("TURN-1",)),
    wrong_captured=Blame("COMBO-3", also=("SHOW-3",)),
    wrong_chips=Blame("COMBO-1", also=("SCOUT-3",)),
)
def combo(move: MoveFacts) -> bool:
    return move.is_combo


@when(
    "a set is shown",
    refused=Blame("SHOW-2", also=("SHOW-1",), only_with=(plain_show,)),
    changed=Blame("SHOW-2", only_with=(plain_show,)),
    ended_early=Blame("END-1", also=("END-4",), only_with=(plain_show,)),
)
def show(move: MoveFacts) -> bool:
    return move.is_plain_show or move.is_combo


@when("a card is scouted", refused=Blame("SCOUT-1", only_with=(plain_scout,)))
def scout(move: MoveFacts) -> bool:
    return move.is_plain_scout or move.is_combo


@when(
    "one of two players scouts",
    refused=Blame("DUO-3", unseen=("DUO-1",)),
    ended_early=Blame("DUO-6", also=("DUO-5",), unseen=("DUO-1", "DUO-3")),
    wrong_turn="DUO-5",
)
def duo_scout(move: MoveFacts) -> bool:
    return move.is_duo and move.is_plain_scout


@when("one of two players shows", wrong_turn=Blame("DUO-5", also=("TURN-1",)))
def duo_show(move: MoveFacts) -> bool:
    return move.is_duo and move.is_plain_show


@when(
    "one of two players moves again after a scout",
    refused=Blame("DUO-5", only_with=(plain_show,)),
)
def moves_again(move: MoveFacts) -> bool:
    return move.is_duo and move.previous is not None and move.previous.seat == move.seat


@when("the next player has scouted in this round", is_incidental=True, wrong_turn="TURN-1")
def next_has_scouted(move: MoveFacts) -> bool:
    return next_seat(move.before) in move.history.scouters


@when("the next player has used Scout & Show", is_incidental=True)
def next_used_combo(move: MoveFacts) -> bool:
    return next_seat(move.before) in move.history.combos


@when("the player has scouted before in this round", is_incidental=True)
def has_scouted(move: MoveFacts) -> bool:
    return move.seat in move.history.scouters


@when("the player has shown before in this round", is_incidental=True)
def has_shown(move: MoveFacts) -> bool:
    return move.seat in move.history.owners


@when("the player has not yet shown in this round", is_incidental=True)
def has_not_shown(move: MoveFacts) -> bool:
    return move.seat not in move.history.owners


@when("the player has used Scout & Show", is_incidental=True)
def has_used_combo(move: MoveFacts) -> bool:
    return move.seat in move.history.combos


@when("the player turned their hand over in the opening", is_incidental=True)
def has_flipped(move: MoveFacts) -> bool:
    return move.seat in move.history.deal.source.flip


@when("the move before was a show", is_incidental=True)
def after_show(move: MoveFacts) -> bool:
    return move.previous is not None and move.previous.scout is None


@when("the move before was a scout", is_incidental=True)
def after_scout(move: MoveFacts) -> bool:
    return move.previous is not None and move.previous.show is None


@when("the move before turned a scouted card", is_incidental=True)
def after_turned_scout(move: MoveFacts) -> bool:
    return bool(move.previous and move.previous.scout and move.previous.scout.turned)


@when("the player sits in the last seat", is_incidental=True)
def last_seat(move: MoveFacts) -> bool:
    return move.seat == move.history.players - 1


@when("seat 0 owns the set", is_incidental=True)
def seat_0_owns(move: MoveFacts) -> bool:
    return move.before.owner == 0
