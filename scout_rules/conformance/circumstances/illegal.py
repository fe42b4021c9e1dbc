"""Circumstances of an illegal move: what is wrong with it."""

from itertools import pairwise

from scout_rules.conformance.circumstances import moves, shows
from scout_rules.conformance.circumstances.circumstance import Blame, when
from scout_rules.conformance.circumstances.facts import MoveFacts
from scout_rules.rules.moves import GappedShow, MiddleScout
from scout_rules.rules.sets import is_run

_PLAIN = (moves.plain_show,)


@when("the set is too weak", accepted=Blame("SHOW-2", only_with=shows.ANSWERING))
def too_weak(move: MoveFacts) -> bool:
    return bool(move.loses_by)


@when("the set has too few cards", accepted=Blame("RANK-1", ("SHOW-2",), only_with=shows.ANSWERING))
def fewer_cards(move: MoveFacts) -> bool:
    return "RANK-1" in move.loses_by


@when("a run meets a match", accepted=Blame("RANK-2", ("SHOW-2",), only_with=shows.ANSWERING))
def run_on_match(move: MoveFacts) -> bool:
    return "RANK-2" in move.loses_by


_RANK_3 = Blame("RANK-3", also=("SHOW-2",), only_with=shows.ANSWERING)


@when("the set is of the same size and kind, and not higher", accepted=_RANK_3)
def not_higher(move: MoveFacts) -> bool:
    return "RANK-3" in move.loses_by


@when("the two sets are equally strong", accepted=_RANK_3)
def equal(move: MoveFacts) -> bool:
    return "RANK-3" in move.loses_by and min(move.shown) == min(move.active)


@when(
    "the set is too weak for what a scout has left",
    accepted=Blame("RANK-4", also=("SHOW-2",), only_with=_PLAIN),
)
def weak_remnant(move: MoveFacts) -> bool:
    return bool(move.loses_by) and len(move.active) < move.history.shown_size


@when("the show of Scout & Show is too weak", accepted=Blame("COMBO-3", also=("SHOW-2",)))
def weak_combo(move: MoveFacts) -> bool:
    return bool(move.loses_by) and move.is_combo


_SET_3 = Blame("SET-3", only_with=_PLAIN)


@when("the cards are no set", accepted=_SET_3)
def no_set(move: MoveFacts) -> bool:
    return move.breaks == "SET-3"


@when("the cards of Scout & Show are no set", accepted=Blame("COMBO-3", also=("SET-3",)))
def combo_no_set(move: MoveFacts) -> bool:
    return move.breaks == "SET-3" and move.is_combo


def _steps(move: MoveFacts) -> set[int]:
    """From each value to the next, of cards that are no set."""
    if move.breaks != "SET-3":
        return set()
    return {right - left for left, right in pairwise(move.shown)}


@when("the values go up and down by one", accepted=_SET_3)
def zigzag(move: MoveFacts) -> bool:
    return _steps(move) == {1, -1}


@when("a run has a value twice", accepted=_SET_3)
def repeat_in_run(move: MoveFacts) -> bool:
    return _steps(move) in ({0, 1}, {0, -1})


@when("the values step evenly, by more than one", accepted=_SET_3)
def wide_steps(move: MoveFacts) -> bool:
    return len(_steps(move)) == 1


@when("the values would be a run in another order", accepted=_SET_3)
def shuffled_run(move: MoveFacts) -> bool:
    return move.breaks == "SET-3" and is_run(tuple(sorted(move.shown)))


@when("a run goes round from 10 to 1", accepted=_SET_3)
def wraps(move: MoveFacts) -> bool:
    return _steps(move) in ({9}, {-9}, {1, -9}, {-1, 9})


@when("the cards are not neighbours", accepted="SET-2")
def gapped(move: MoveFacts) -> bool:
    return move.breaks == "SET-2" and isinstance(move.step.move, GappedShow)


@when("the show reaches past the hand", accepted="SET-2")
def outside_hand(move: MoveFacts) -> bool:
    return move.breaks == "SET-2" and not isinstance(move.step.move, GappedShow)


@when("no cards are shown", accepted=Blame("TURN-2", also=("SET-1",), only_with=_PLAIN))
def no_cards(move: MoveFacts) -> bool:
    return move.breaks in ("TURN-2", "COMBO-3") and not move.loses_by


@when("Scout & Show shows no cards", accepted="COMBO-3")
def combo_no_cards(move: MoveFacts) -> bool:
    return move.breaks == "COMBO-3" and not move.loses_by


@when("there is nothing to scout", accepted="SCOUT-1")
def nothing_to_scout(move: MoveFacts) -> bool:
    return move.breaks == "SCOUT-1" and not isinstance(move.step.move, MiddleScout)


@when("the card is in the middle of the set", accepted="SCOUT-1")
def middle(move: MoveFacts) -> bool:
    return move.breaks == "SCOUT-1" and isinstance(move.step.move, MiddleScout)


@when("the card would go past the end of the hand", accepted="SCOUT-2")
def at_outside(move: MoveFacts) -> bool:
    return move.breaks == "SCOUT-2"


@when("the player has no Scout chip", accepted=Blame("DUO-3", unseen=("DUO-1",)))
def no_chip(move: MoveFacts) -> bool:
    return move.breaks == "DUO-3"


@when(
    "the player has no Scout chip, but has had a set scouted",
    accepted=Blame("DUO-4", also=("DUO-3",)),
)
def no_chip_but_scouted(move: MoveFacts) -> bool:
    return move.breaks == "DUO-3" and move.seat in move.history.scouted_owners


@when("the Scout & Show chip is spent", accepted="COMBO-2")
def chip_spent(move: MoveFacts) -> bool:
    return move.breaks == "COMBO-2"


@when("one of two players tries Scout & Show", accepted="DUO-1")
def duo_combo(move: MoveFacts) -> bool:
    return move.breaks == "DUO-1"


@when("it is another player's turn", accepted="TURN-1")
def out_of_turn(move: MoveFacts) -> bool:
    return move.breaks == "TURN-1"


@when("the hand is turned after the first show", accepted="HAND-2")
def late_flip(move: MoveFacts) -> bool:
    return move.breaks == "HAND-2"
