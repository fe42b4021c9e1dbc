"""The model's unknowns as the engine's own values, and what it means for the two to agree.

The player count, the turn, the owner and the ending are plain Python values, with a path for each.
Everything else is symbolic, as is all of a round that was finished earlier.
"""

from functools import cache

import z3
from z3 import Not

from scout_rules import Flip, Game, Keep, Round, Scout, ScoutAndShow, Show
from scout_rules.rules.moves import GappedShow, MiddleScout
from scout_rules.rules.unchecked import changed, trusted
from tests.proofs import model
from tests.proofs.logic import remembered, same_cards, unknown_rows
from tests.proofs.model import ANY, NOBODY
from tests.proofs.symbolic import (
    Cards,
    Integer,
    Pile,
    Truth,
    Unknown,
    Word,
    as_cards,
    as_pile,
    known,
    number,
    truth,
)
from tests.proofs.theorems import SEATS

ENDINGS = {model.GOES_ON: None, model.END_1: "END-1", model.END_2: "END-2", model.DUO_6: "DUO-6"}

TURN, OWNER, ENDING = Integer(ANY.turn), Integer(ANY.owner), Integer(ANY.ending)
READING = Word({"continues": model.CONTINUES, "ends": Not(model.CONTINUES)})

FIRST = Integer(model.FIRST)
NEXT_DEAL = tuple(Cards(model.NEXT_DEAL(seat)) for seat in SEATS)
SHORT_HANDS, ONE_TWO_STARTS = Truth(z3.Bool("short_hands")), Unknown()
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


@cache
def _symbolic_round(name, players):
    """A round in which everything is symbolic. It has some owner and some ending."""
    now, seats = model.unknown_position(name), SEATS[:players]
    end_1, end_2 = now.ending == model.END_1, now.ending == model.END_2
    return trusted(
        Round,
        hands=tuple(Cards(now.hand(seat)) for seat in seats),
        table=Cards(now.table),
        owner=Integer(now.owner),
        turn=Integer(now.turn),
        captured=tuple(Pile(now.captured(seat)) for seat in seats),
        chips=tuple(Integer(now.chips(seat)) for seat in seats),
        can_scout_and_show=tuple(Truth(now.can_scout_and_show(seat)) for seat in seats),
        opening=Integer(now.opening),
        ending=Word({"END-1": end_1, "END-2": end_2, "DUO-6": Not(z3.Or(end_1, end_2))}),
        reserve=Pile(unknown_rows(f"{name}_reserve")(0)),
        out_of_play=Unknown(),
        emptied_table=READING,
    )


def any_round(players):
    """The model's `ANY`, which it names "now"."""
    owner = known(OWNER, [NOBODY, *range(players)])
    return changed(
        _symbolic_round("now", players),
        owner=None if owner == NOBODY else owner,
        turn=known(TURN, range(players)),
        ending=ENDINGS[known(ENDING, ENDINGS)],
    )


def earlier_rounds(players):
    return tuple(_symbolic_round(f"round_{count + 1}", players) for count in range(players))


def games_at(position):
    """A game for each round that this may be a position of. One that has ended is the last."""
    earlier = earlier_rounds(position.players)
    if position.ending is None:
        return [any_game(position, earlier[:count]) for count in range(position.players)]
    return [any_game(position, (*earlier[:-1], position))]


def any_game(position, finished):
    rounds_to_come = max(position.players - len(finished) - 1, 0)
    return trusted(
        Game,
        round=position,
        finished=finished,
        deals=(NEXT_DEAL[: position.players], *LATER_DEALS)[:rounds_to_come],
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
def _equal_pile(value, row):
    return same_cards(as_pile(value).row, row, _ANYWHERE)


def same(got, due):
    """Two values of the engine are equal."""
    if got is due:
        return True
    if isinstance(due, Integer | Cards):
        return got is not None and equal(got, due.row if isinstance(due, Cards) else due.term)
    if isinstance(due, Unknown) or type(got) is not type(due):
        return False
    if type(due) is tuple:
        claims = [claim for claim in map(same, got, due) if claim is not True]
        return len(got) == len(due) and (not claims or z3.And(claims))
    return got == due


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
    yield "the type of the round", type(got) is Round
    for field, by_the_model in by_seat.items():
        entries, agrees = getattr(got, field), _equal_pile if field == "captured" else equal
        yield field, type(entries) is tuple and len(entries) == players
        for seat, entry in enumerate(entries[:players]):
            yield f"{field}[{seat}]", agrees(entry, _at(by_the_model, seat))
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
