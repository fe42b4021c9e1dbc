"""Circumstances of a legal move: whether it ends the round, or nearly does."""

from scout_rules.conformance.circumstances import moves
from scout_rules.conformance.circumstances.circumstance import Blame, when
from scout_rules.conformance.circumstances.facts import MoveFacts
from scout_rules.rules.two_players import can_pay_for_scout

_DUO_6 = Blame("DUO-6", unseen=("DUO-1", "DUO-3"))


@when(
    "a show empties the hand",
    refused=Blame("END-1", only_with=(moves.plain_show,)),
    not_ended="END-1",
)
def goes_out(move: MoveFacts) -> bool:
    return move.after.ending == "END-1"


@when("every other player has only scouted", refused="END-2", not_ended="END-2")
def unanswered(move: MoveFacts) -> bool:
    return move.after.ending == "END-2"


@when(
    "the last player before the owner scouts the table empty",
    ended_early="END-3",
    not_ended=Blame("END-3", also=("END-2",)),
)
def unanswered_empty(move: MoveFacts) -> bool:
    return not move.after.table and move.after.turn == move.before.owner


@when(
    "the table is emptied before everyone has scouted",
    ended_early=Blame("END-4", also=("END-2", "END-3", "SCOUT-4")),
)
def empties_early(move: MoveFacts) -> bool:
    return not move.after.table and move.after.turn != move.before.owner


@when("one of two players can neither show nor scout", not_ended=_DUO_6)
def stuck(move: MoveFacts) -> bool:
    return move.after.ending == "DUO-6"


@when("one of two players is stuck after their own scout", not_ended=_DUO_6)
def stuck_by_scout(move: MoveFacts) -> bool:
    return move.after.ending == "DUO-6" and move.is_plain_scout


@when("one of two players is stuck after the other's show", not_ended=_DUO_6)
def stuck_by_show(move: MoveFacts) -> bool:
    return move.after.ending == "DUO-6" and move.is_plain_show


@when("one of two players is next to move, and has no chip", ended_early=_DUO_6)
def must_show(move: MoveFacts) -> bool:
    return not can_pay_for_scout(move.after) and move.after.ending != "END-1"


@when("one of two players has had a set scouted", not_ended=Blame("DUO-6", unseen=("DUO-4",)))
def next_was_scouted(move: MoveFacts) -> bool:
    return move.is_duo and move.after.turn in move.history.scouted_owners
