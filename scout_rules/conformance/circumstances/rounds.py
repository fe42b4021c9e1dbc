"""Circumstances of a round so far. They hold of its deal, its moves and its scores."""

from scout_rules.conformance.circumstances.circumstance import Blame, when
from scout_rules.conformance.circumstances.history import History
from scout_rules.rules.two_players import is_duo


@when("it is round 1", is_incidental=True)
def first_round(history: History) -> bool:
    return not history.deal.before.rounds


@when(
    "the check is made",
    wrong_hands="HAND-1",
    wrong_flip="HAND-2",
    wrong_start=Blame("TURN-1", only_with=(first_round,)),
    wrong_setup="SETUP-5",
    combo_chip_kept=Blame("COMBO-2", also=("GAME-1", "SETUP-5")),
    refused="TURN-2",
    changed="TURN-2",
    ended_early="END-4",
    wrong_turn="TURN-1",
    wrong_end="SCOUT-1",
    wrong_rest="SCOUT-4",
    wrong_insertion="SCOUT-2",
    wrong_table="SHOW-4",
    wrong_order="HAND-1",
    card_copied=Blame("CARD-3", also=("SCOUT-4", "SHOW-4", "HAND-1")),
    card_lost=Blame("CARD-3", also=("SCOUT-2", "HAND-1")),
    card_taken_back=Blame("SHOW-3", also=("CARD-3", "HAND-1")),
    wrong_combo="COMBO-1",
    wrong_captured="SHOW-3",
    wrong_chips="SCOUT-3",
    wrong_duo_cost="DUO-3",
    wrong_duo_reward="DUO-4",
    wrong_combo_chip="COMBO-2",
    wrong_score=Blame("SCORE-5", also=("SCORE-3",), unseen=("SETUP-5",)),
    wrong_totals="GAME-3",
    wrong_game_end="GAME-1",
    wrong_winners="GAME-4",
    crash_at_deal="SETUP-5",
    crash_at_list="TURN-2",
    crash_at_illegal="TURN-2",
    trouble_at_illegal="TURN-2",
)
def always(history: History) -> bool:
    return True


@when(
    "there are two players",
    wrong_setup="DUO-1",
    crash_at_deal="DUO-1",
    ended_early=Blame("DUO-6", unseen=("DUO-1", "DUO-3")),
    wrong_score=Blame("DUO-1", also=("DUO-7",)),
)
def duo(history: History) -> bool:
    return is_duo(history.players)


@when(
    "a hand was turned over in the opening",
    is_incidental=True,
    wrong_hands="HAND-2",
    crash_at_deal="HAND-2",
    refused="HAND-2",
)
def flipped(history: History) -> bool:
    return bool(history.deal.source.flip)


@when(
    "the game does not start at seat 0",
    is_incidental=True,
    wrong_start=Blame("SETUP-6", also=("TURN-1",), only_with=(first_round,)),
    crash_at_deal="SETUP-6",
    refused=Blame("TURN-1", also=("SETUP-6",), only_with=(first_round,)),
)
def other_first(history: History) -> bool:
    return history.deal.after.first != 0


@when("the hands were dealt short", is_incidental=True, crash_at_deal="SETUP-3")
def short_hands(history: History) -> bool:
    return history.deal.after.short_hands


@when(
    "it is not round 1",
    is_incidental=True,
    wrong_hands=Blame("GAME-1", also=("SETUP-5",)),
    wrong_flip=Blame("HAND-2", also=("GAME-1",)),
    wrong_start="GAME-2",
    wrong_setup=Blame("GAME-1", also=("SETUP-5",)),
    crash_at_deal="GAME-1",
    refused="GAME-1",
    ended_early="GAME-1",
    wrong_score=Blame("GAME-1", also=("GAME-3", "SETUP-5")),
)
def later_round(history: History) -> bool:
    return bool(history.deal.before.rounds)


_NOT_REFILLED = Blame("DUO-1", also=("GAME-1",))


@when(
    "it is round 2 of two players",
    is_incidental=True,
    wrong_setup=_NOT_REFILLED,
    refused=_NOT_REFILLED,
    ended_early=_NOT_REFILLED,
    wrong_score=_NOT_REFILLED,
)
def duo_later_round(history: History) -> bool:
    return is_duo(history.players) and bool(history.deal.before.rounds)


@when(
    "an earlier set had another owner",
    is_incidental=True,
    wrong_chips=Blame("SHOW-4", also=("SCOUT-3",)),
    wrong_score="SHOW-4",
)
def new_owner(history: History) -> bool:
    return len(history.owners) > 1


_COMBO_COUNTS_AS_SCOUT = Blame("COMBO-4", also=("END-2",))


@when(
    "the active set came by Scout & Show",
    ended_early=_COMBO_COUNTS_AS_SCOUT,
    not_ended=_COMBO_COUNTS_AS_SCOUT,
    wrong_chips=Blame("COMBO-4", also=("SHOW-4", "SCOUT-3")),
)
def set_by_combo(history: History) -> bool:
    return history.is_set_by_combo


@when("an earlier set was scouted", ended_early=Blame("END-2", also=("END-4",)))
def after_scouts(history: History) -> bool:
    return history.has_beaten_remnant


@when(
    "an illegal move was refused earlier",
    is_incidental=True,
    refused="TURN-2",
    ended_early="TURN-2",
    not_ended="TURN-2",
    wrong_score="TURN-2",
)
def after_refusal(history: History) -> bool:
    return history.has_refusal


_NOT_TAKEN_BACK = Blame("COMBO-3", also=("COMBO-1", "COMBO-2"))


@when(
    "a Scout & Show was refused earlier",
    is_incidental=True,
    refused=_NOT_TAKEN_BACK,
    ended_early=_NOT_TAKEN_BACK,
    not_ended=_NOT_TAKEN_BACK,
    wrong_score=_NOT_TAKEN_BACK,
)
def after_refused_combo(history: History) -> bool:
    return bool(history.refused_combos)


@when("the round has passed 100 moves", refused="END-4", ended_early="END-4")
def long_round(history: History) -> bool:
    return len(history.moves) >= 100
