"""The model's unknowns as the engine's own values, and what it means for the two to agree.

The player count, the turn, the owner and the ending are plain Python values, with a path for each.
Everything else is symbolic.
"""

import z3
from z3 import Not

from scout_rules import Flip, Game, Keep, Round, Scout, ScoutAndShow, Show
from scout_rules.rules.moves import GappedShow, MiddleScout
from scout_rules.rules.unchecked import trusted
from tests.proofs import model
from tests.proofs.logic import remembered, same_cards
from tests.proofs.model import ANY, NOBODY
from tests.proofs.symbolic import (
    Cards,
    Integer,
    Truth,
    Unknown,
    Word,
    as_cards,
    known,
    number,
    truth,
)
from tests.proofs.theorems import SEATS

ENDINGS = {model.GOES_ON: None, model.END_1: "END-1", model.END_2: "END-2", model.DUO_6: "DUO-6"}

HANDS = tuple(Cards(ANY.hand(seat)) for seat in SEATS)
CAPTURED = tuple(Cards(ANY.captured(seat)) for seat in SEATS)
CHIPS = tuple(Integer(ANY.chips(seat)) for seat in SEATS)
CAN_SCOUT_AND_SHOW = tuple(Truth(ANY.can_scout_and_show(seat)) for seat in SEATS)
TABLE, OPENING = Cards(ANY.table), Integer(ANY.opening)
TURN, OWNER, ENDING = Integer(ANY.turn), Integer(ANY.owner), Integer(ANY.ending)
READING = Word({"continues": model.CONTINUES, "ends": Not(model.CONTINUES)})
RESERVE, OUT_OF_PLAY = Unknown(), Unknown()

FIRST = Integer(model.FIRST)
NEXT_DEAL = tuple(Cards(model.NEXT_DEAL(seat)) for seat in SEATS)
SHORT_HANDS, ONE_TWO_STARTS = Truth(z3.Bool("short_hands")), Unknown()
EARLIER_ROUNDS = tuple(Unknown() for _ in SEATS)
LATER_DEALS = tuple(Unknown() for _ in SEATS)

_SHOW = {"start": Integer(model.START), "count": Integer(model.COUNT)}
_INSERT = {"flip": Truth(model.FLIP), "at": Integer(model.AT)}
_SCOUT = {"end": Word({"left": model.LEFT, "right": Not(model.LEFT)}), **_INSERT}
MOVES = {
    Keep: Keep(),
    Flip: Flip(),
    Show: trusted(Show, **_SHOW),
    Scout: trusted(Scout, **_SCOUT),
    ScoutAndShow: trusted(ScoutAndShow, **_SCOUT, **_SHOW),
    GappedShow: trusted(GappedShow, indices=Unknown()),
    MiddleScout: trusted(MiddleScout, index=Unknown(), **_INSERT),
}


def any_round(players):
    owner = known(OWNER, [NOBODY, *range(players)])
    turn, ending = known(TURN, range(players)), ENDINGS[known(ENDING, ENDINGS)]
    return round_with(players, ending, turn, None if owner == NOBODY else owner)


def round_with(players, ending, turn=TURN, owner=None):
    return trusted(
        Round,
        hands=HANDS[:players],
        table=TABLE,
        owner=owner,
        turn=turn,
        captured=CAPTURED[:players],
        chips=CHIPS[:players],
        can_scout_and_show=CAN_SCOUT_AND_SHOW[:players],
        opening=OPENING,
        ending=ending,
        reserve=RESERVE,
        out_of_play=OUT_OF_PLAY,
        emptied_table=READING,
    )


def any_game(position, finished):
    """A game with this round in play, or at its end, after these finished rounds."""
    players = len(position.hands)
    rounds_to_come = max(players - len(finished) - 1, 0)
    return trusted(
        Game,
        round=position,
        finished=finished,
        deals=(NEXT_DEAL[:players], *LATER_DEALS)[:rounds_to_come],
        first=FIRST,
        one_two_starts=ONE_TWO_STARTS,
        short_hands=SHORT_HANDS,
    )


# A claim that leaves this position free cannot be false only if it holds at every position.
_ANYWHERE = z3.Int("anywhere")
_CODES = {ending: code for code, ending in ENDINGS.items()}


@remembered
def equal(value, term):
    """A value of the engine is what the model says: a truth value, a number or a row."""
    if z3.is_bool(term):
        return truth(value) == term
    if z3.is_arith(term):
        return number(value) == term
    return same_cards(as_cards(value).row, term, _ANYWHERE)


@remembered
def _at(by_seat, seat):
    return by_seat(SEATS[seat])


def same_round(got, due, players):
    """Yield each part of a round of the engine, and the claim that the model's is the same."""
    by_seat = {
        "hands": due.hand,
        "captured": due.captured,
        "chips": due.chips,
        "can_scout_and_show": due.can_scout_and_show,
    }
    for field, by_the_model in by_seat.items():
        entries = getattr(got, field)
        yield field, type(entries) is tuple and len(entries) == players
        for seat, entry in enumerate(entries[:players]):
            yield f"{field}[{seat}]", equal(entry, _at(by_the_model, seat))
    yield "players", got.players == players
    yield "table", equal(got.table, due.table)
    yield "owner", got.owner != NOBODY
    yield "owner", equal(NOBODY if got.owner is None else got.owner, due.owner)
    yield "turn", equal(got.turn, due.turn)
    yield "opening", equal(got.opening, due.opening)
    yield "ending", equal(_CODES[got.ending], due.ending)
    yield "emptied_table", got.emptied_table is READING


def same_objects(got, due):
    return type(got) is tuple and list(map(id, got)) == list(map(id, due))
