"""Circumstances of a scout, or of the first half of Scout & Show."""

from scout_rules.conformance.circumstances import moves
from scout_rules.conformance.circumstances.circumstance import Blame, when
from scout_rules.conformance.circumstances.facts import MoveFacts
from scout_rules.formats.steps import MoveStep
from scout_rules.rules.legal import winning_shows
from scout_rules.rules.setup import hand_size

CHIPS_IN_BOX = 23

_PLAIN = (moves.plain_scout,)
_SCOUT_1 = Blame("SCOUT-1", only_with=_PLAIN)
_SCOUT_2 = Blame("SCOUT-2", only_with=_PLAIN)


def had_a_show(step: MoveStep) -> bool:
    before = step.before.round
    return bool(winning_shows(before.hands[step.seat], before.table))


@when("the left end is scouted", refused=_SCOUT_1)
def left_end(move: MoveFacts) -> bool:
    return move.scout.end == "left" and bool(move.scout.rest)


@when("the right end is scouted", refused=_SCOUT_1)
def right_end(move: MoveFacts) -> bool:
    return move.scout.end == "right" and bool(move.scout.rest)


@when("the last card of a set is scouted", refused=_SCOUT_1)
def last_card(move: MoveFacts) -> bool:
    return not move.scout.rest


@when("the scout leaves cards on the table", refused=_SCOUT_1)
def leaves_cards(move: MoveFacts) -> bool:
    return bool(move.scout.rest)


@when(
    "the set has been scouted before",
    refused=Blame("SCOUT-4", also=("SCOUT-1",), only_with=_PLAIN),
    wrong_chips=Blame("SCOUT-4", also=("SCOUT-3",)),
)
def scouted_again(move: MoveFacts) -> bool:
    return len(move.before.table) < move.history.shown_size


@when("the scouted card is turned", refused=_SCOUT_2)
def turned(move: MoveFacts) -> bool:
    return move.scout.turned


@when("the scouted card is not turned", refused=_SCOUT_2)
def unturned(move: MoveFacts) -> bool:
    return not move.scout.turned


@when("the scouted card goes first in the hand", refused=_SCOUT_2)
def at_start(move: MoveFacts) -> bool:
    return move.scout.at == 0


@when("the scouted card goes last in the hand", refused=_SCOUT_2)
def at_end(move: MoveFacts) -> bool:
    return move.scout.at == len(move.scout.hand) - 1


@when("the scouted card goes between two others", refused=_SCOUT_2)
def at_inside(move: MoveFacts) -> bool:
    return 0 < move.scout.at < len(move.scout.hand) - 1


@when("the scouted card does not go first in the hand", refused=_SCOUT_2)
def at_later(move: MoveFacts) -> bool:
    return move.scout.at > 0


@when("the hand grows past the size that was dealt", refused=_SCOUT_2)
def overfull(move: MoveFacts) -> bool:
    return len(move.scout.hand) > hand_size(move.history.players)


@when("the hand grows to 20 cards or more", refused=_SCOUT_2)
def large_hand(move: MoveFacts) -> bool:
    return len(move.scout.hand) >= 20


@when("the player who scouts could show", refused=Blame("TURN-2", only_with=_PLAIN))
def could_show(move: MoveFacts) -> bool:
    return had_a_show(move.step)


@when("the scout is not forced")
def unforced(move: MoveFacts) -> bool:
    return move.is_combo or had_a_show(move.step)


@when(
    "the box's 23 Scout chips have been paid",
    refused=Blame("SCOUT-3", also=("CARD-4",), only_with=_PLAIN),
    ended_early=Blame("SCOUT-3", also=("CARD-4", "END-4")),
    wrong_chips=Blame("SCOUT-3", also=("CARD-4",)),
)
def chips_gone(move: MoveFacts) -> bool:
    return sum(move.before.chips) >= CHIPS_IN_BOX


@when("one of two players scouts twice running", refused=Blame("DUO-5", also=("DUO-3",)))
def scouts_again(move: MoveFacts) -> bool:
    return move.is_duo and move.previous is not None and move.previous.seat == move.seat


@when("one of two players pays their last chip", refused=Blame("DUO-3", unseen=("DUO-1",)))
def last_chip(move: MoveFacts) -> bool:
    return move.is_duo and move.before.chips[move.seat] == 1


@when("the card has been scouted before", is_incidental=True, refused=_SCOUT_1)
def card_scouted_before(move: MoveFacts) -> bool:
    return move.scout.card in move.history.scouted


@when("the scouted card lay turned from how it was dealt", is_incidental=True)
def card_lay_turned(move: MoveFacts) -> bool:
    return move.scout.card not in move.history.as_dealt


@when("the scouted card lay with its high number up", is_incidental=True)
def card_lay_high(move: MoveFacts) -> bool:
    return move.scout.card.up > move.scout.card.down
