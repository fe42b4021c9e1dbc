"""Circumstances of a show, or of the second half of Scout & Show."""

from itertools import pairwise

from scout_rules.conformance.circumstances import moves
from scout_rules.conformance.circumstances.circumstance import Blame, when
from scout_rules.conformance.circumstances.facts import MoveFacts
from scout_rules.rules.sets import Kind, is_single, may_show

_PLAIN = (moves.plain_show,)


# What the set meets


@when("the table is empty", refused=Blame("SHOW-1", only_with=_PLAIN))
def empty_table(move: MoveFacts) -> bool:
    return not move.active


@when("the set to beat is as it was shown")
def fresh(move: MoveFacts) -> bool:
    return 0 < len(move.active) == move.history.shown_size


LEADING = (moves.plain_show, empty_table)
ANSWERING = (moves.plain_show, fresh)


@when("there is a set to beat", refused=Blame("SHOW-2", only_with=ANSWERING))
def answer(move: MoveFacts) -> bool:
    return bool(move.active)


@when("the set to beat has been scouted", refused=Blame("RANK-4", ("SHOW-2",), only_with=_PLAIN))
def remnant(move: MoveFacts) -> bool:
    return 0 < len(move.active) < move.history.shown_size


@when("the table has been scouted empty", refused=Blame("SCOUT-4", ("SHOW-1",), only_with=_PLAIN))
def emptied(move: MoveFacts) -> bool:
    return not move.active and move.previous is not None


@when("the owner leads on the emptied table", refused=Blame("END-3", only_with=_PLAIN))
def owner_leads(move: MoveFacts) -> bool:
    everyone_scouted = move.history.shown_size == move.history.players - 1
    return not move.before.table and not move.is_duo and everyone_scouted


# The set itself

_SET_3 = Blame("SET-3", only_with=LEADING)
_SET_2 = Blame("SET-2", only_with=LEADING)


@when("a single is shown", refused=Blame("SET-1", only_with=LEADING))
def single(move: MoveFacts) -> bool:
    return is_single(move.shown)


@when("several cards are shown", refused=_SET_3)
def several(move: MoveFacts) -> bool:
    return len(move.shown) > 1


@when("a match is shown", refused=_SET_3)
def match(move: MoveFacts) -> bool:
    return move.kind is Kind.MATCH


@when("a run is shown", refused=_SET_3)
def run(move: MoveFacts) -> bool:
    return move.kind is Kind.RUN


@when("the values rise", refused=_SET_3)
def rising(move: MoveFacts) -> bool:
    return move.shown[0] < move.shown[-1]


@when("the values fall", refused=_SET_3)
def falling(move: MoveFacts) -> bool:
    return move.shown[0] > move.shown[-1]


@when("two cards are shown", refused=_SET_3)
def pair(move: MoveFacts) -> bool:
    return len(move.shown) == 2


@when("three or more cards are shown", refused=_SET_3)
def three_or_more(move: MoveFacts) -> bool:
    return len(move.shown) >= 3


@when("seven or more cards are shown", refused=_SET_3)
def seven_or_more(move: MoveFacts) -> bool:
    return len(move.shown) >= 7


@when("part of a longer set is shown", refused=_SET_3)
def part(move: MoveFacts) -> bool:
    hand, start, stop = move.show.hand, move.show.start, move.show.start + len(move.shown)
    if start > 0 and may_show((hand[start - 1].up, *move.shown), ()):
        return True
    return stop < len(hand) and may_show((*move.shown, hand[stop].up), ())


@when("a 10 is shown", refused=_SET_3)
def with_ten(move: MoveFacts) -> bool:
    return 10 in move.shown


@when("a 1 is shown", refused=_SET_3)
def with_one(move: MoveFacts) -> bool:
    return 1 in move.shown


@when("the first card of the hand is shown", refused=_SET_2)
def left_edge(move: MoveFacts) -> bool:
    return move.show.start == 0


@when("the last card of the hand is shown", refused=_SET_2)
def right_edge(move: MoveFacts) -> bool:
    return move.show.cards[-1] is move.show.hand[-1]


@when("the set comes from inside the hand", refused=_SET_2)
def inside(move: MoveFacts) -> bool:
    return move.show.start > 0 and move.show.cards[-1] is not move.show.hand[-1]


@when("several cards are shown on an empty table", refused=Blame("SHOW-1", only_with=_PLAIN))
def leads_several(move: MoveFacts) -> bool:
    return not move.active and len(move.shown) > 1


# How its cards came to lie there


@when("some cards of the set have their low number up, and some their high", refused="SET-3")
def mixed_ways_up(move: MoveFacts) -> bool:
    return len({card.up < card.down for card in move.show.cards}) > 1


@when("some cards of the set have been turned since the deal, and some not", refused="SET-3")
def partly_turned(move: MoveFacts) -> bool:
    return len({card in move.history.as_dealt for card in move.show.cards}) > 1


@when(
    "the cards shown were not dealt as neighbours",
    refused=Blame("HAND-1", also=("SET-2",), only_with=_PLAIN),
)
def closed_up(move: MoveFacts) -> bool:
    return not move.history.neighbours.issuperset(pairwise(move.show.cards))


@when(
    "a card that was scouted earlier is shown",
    refused=Blame("SCOUT-2", also=("HAND-1",), only_with=_PLAIN),
)
def scouted_earlier(move: MoveFacts) -> bool:
    return not move.history.scouted.isdisjoint(move.show.cards)


@when("a card that has been turned since the deal is shown", is_incidental=True)
def turned_earlier(move: MoveFacts) -> bool:
    return not move.history.as_dealt.issuperset(move.show.cards)


@when("the set to beat holds a card that has been turned since the deal", is_incidental=True)
def meets_turned(move: MoveFacts) -> bool:
    return not move.history.as_dealt.issuperset(move.show.beaten)


# Why it wins


@when("the set wins by its size", refused=Blame("RANK-1", ("SHOW-2",), only_with=ANSWERING))
def more_cards(move: MoveFacts) -> bool:
    return move.wins_by == "RANK-1"


@when("a match meets a run", refused=Blame("RANK-2", ("SHOW-2",), only_with=ANSWERING))
def match_over_run(move: MoveFacts) -> bool:
    return move.wins_by == "RANK-2"


@when("the set wins by its values", refused=Blame("RANK-3", ("SHOW-2",), only_with=ANSWERING))
def higher(move: MoveFacts) -> bool:
    return move.wins_by == "RANK-3"


@when("the set to beat is a match", is_incidental=True)
def meets_match(move: MoveFacts) -> bool:
    return move.active_kind is Kind.MATCH


@when("the set to beat holds a 10", is_incidental=True)
def meets_ten(move: MoveFacts) -> bool:
    return 10 in move.active


@when(
    "the numbers underneath would give the other verdict",
    refused=Blame("CARD-2", only_with=_PLAIN),
    accepted=Blame("CARD-2", only_with=_PLAIN),
)
def by_down_values(move: MoveFacts) -> bool:
    shown = tuple([card.down for card in move.show.cards])
    active = tuple([card.down for card in move.show.beaten])
    return may_show(shown, active) != may_show(move.shown, move.active)
