"""Circumstances of a whole Scout & Show."""

from scout_rules.conformance.circumstances.circumstance import Blame, when
from scout_rules.conformance.circumstances.facts import MoveFacts
from scout_rules.rules.cards import values_of
from scout_rules.rules.sets import may_show
from scout_rules.rules.turns import next_seat


@when("Scout & Show does not show the scouted card", refused="COMBO-1")
def card_kept(move: MoveFacts) -> bool:
    return move.scout.taken not in move.show.cards


@when("Scout & Show shows the scouted card", refused="COMBO-1")
def card_shown(move: MoveFacts) -> bool:
    return move.scout.taken in move.show.cards


@when("Scout & Show beats only what is left after the scout", refused="COMBO-3")
def beats_only_the_rest(move: MoveFacts) -> bool:
    return not move.breaks and not may_show(move.shown, values_of(move.before.table))


@when("Scout & Show takes the last card of a set", refused=Blame("COMBO-3", also=("COMBO-1",)))
def combo_last_card(move: MoveFacts) -> bool:
    return not move.scout.rest


@when("Scout & Show inserts the card in the set or to its left", refused="COMBO-1")
def combo_shifts(move: MoveFacts) -> bool:
    return move.scout.at < move.show.start + len(move.shown)


@when("another player has used Scout & Show", refused="COMBO-2")
def other_combo(move: MoveFacts) -> bool:
    return bool(move.history.combos - {move.seat})


@when("Scout & Show is made by a player who has scouted in this round", refused="COMBO-2")
def combo_after_own_scout(move: MoveFacts) -> bool:
    return move.seat in move.history.scouters


@when(
    "the player used Scout & Show in an earlier round",
    refused=Blame("COMBO-2", also=("GAME-1", "SETUP-5")),
)
def combo_last_round(move: MoveFacts) -> bool:
    return move.seat in move.history.combos_before


@when("the player has had a Scout & Show refused", refused=Blame("COMBO-3", also=("COMBO-2",)))
def own_combo_refused(move: MoveFacts) -> bool:
    return move.seat in move.history.refused_combos


@when(
    "the last player before the owner uses Scout & Show",
    refused="COMBO-4",
    ended_early=Blame("COMBO-4", also=("END-2",)),
)
def combo_closes(move: MoveFacts) -> bool:
    return next_seat(move.before) == move.before.owner


@when(
    "Scout & Show empties the hand", refused="COMBO-4", not_ended=Blame("COMBO-4", also=("END-1",))
)
def combo_out(move: MoveFacts) -> bool:
    return move.after.ending == "END-1"
