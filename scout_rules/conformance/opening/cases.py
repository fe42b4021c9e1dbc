"""What is tried in an opening: how it is drawn, made smaller, and stored in a record's `meta`."""

from collections.abc import Collection, Iterator
from functools import cached_property
from random import Random

from attrs import evolve, frozen

from scout_rules.conformance.cases.shrinking import smaller_records
from scout_rules.conformance.play.tries import read_tries, write_tries
from scout_rules.conformance.protocol.requests import PlayRequest
from scout_rules.formats.record import Entry, Record, RoundRecord
from scout_rules.formats.steps import walk
from scout_rules.rules.cards import Deal
from scout_rules.rules.moves import Flip, Keep, Scout, ScoutAndShow, Show
from scout_rules.rules.passage import starter_of

LEAD = Show(0, 1)
"""Any hand may lead with it, so only the opening can be a reason to refuse it."""
_EARLY_MOVES = (LEAD, LEAD, LEAD, Scout("left", False, 0), ScoutAndShow("left", False, 0, 0, 1))
CHOICES = (Keep(), Flip())
_MOST_EXTRAS = (0, 1, 1, 2, 4)


@frozen
class Case:
    record: Record
    """It ends with the deal, before any choice."""
    tries: tuple[PlayRequest, ...]

    @cached_property
    def order(self) -> list[int]:
        """The seats in the order of play, from this round's starter."""
        record = self.record
        starter = starter_of(record.first, len(record.rounds) - 1, record.players)
        return [(starter + place) % record.players for place in range(record.players)]

    @property
    def is_in_turn(self) -> bool:
        """Whether it can be sent without the feature `out_of_turn`."""
        starter, second, *_ = waiting = list(self.order)
        has_shown = False
        for tried in self.tries:
            is_choice = tried.move in CHOICES
            if not waiting:
                on_turn, has_shown = [second if has_shown else starter], True
            else:
                on_turn = [waiting.pop(0)] if is_choice else [starter, waiting[0]]
            if tried.seat not in on_turn:
                return False
        return True


def drawn(game: Record, features: Collection[str], rng: Random) -> Case:
    """Every choice, with other tries among them. Then the first show, and a late flip."""
    case = Case(evolve(game, rounds=(*game.rounds[:-1], RoundRecord(game.rounds[-1].hands))), ())
    order, any_seat = case.order, "out_of_turn" in features
    tries = [PlayRequest(seat, rng.choice(CHOICES)) for seat in order]
    if any_seat and rng.random() < 0.3:
        tries = rng.sample(tries, len(tries)) + tries
    for _ in range(rng.choice(_MOST_EXTRAS)):
        place = rng.randrange(len(tries))
        seats = order if any_seat else [order[0], tries[place].seat]
        moves = _EARLY_MOVES + CHOICES * 2 if any_seat else _EARLY_MOVES
        tries.insert(place, PlayRequest(rng.choice([order[0], *seats]), rng.choice(moves)))
    latecomer = rng.choice(order) if any_seat else order[1]
    return evolve(case, tries=(*tries, PlayRequest(order[0], LEAD), PlayRequest(latecomer, Flip())))


def smaller_cases(case: Case, features: Collection[str], counts: Collection[int]) -> Iterator[Case]:
    """The boldest first."""
    tries = case.tries
    for record in smaller_records(case.record, features, counts):
        # Each try stays with the seat that is as far from the starter.
        seats = dict(zip(case.order, Case(record, ()).order, strict=False))
        kept = (evolve(each, seat=seats[each.seat]) for each in tries if each.seat in seats)
        yield Case(record, tuple(kept))
    if "short_hands" in features and len(case.record.rounds) > 1:
        yield from (Case(_hurried(case.record, cards), tries) for cards in (1, 2))
    for place, tried in enumerate(tries):
        yield evolve(case, tries=tries[:place] + tries[place + 1 :])
        if tried.move == Flip():
            keeping = evolve(tried, move=Keep())
            yield evolve(case, tries=(*tries[:place], keeping, *tries[place + 1 :]))


def _hurried(record: Record, cards: int) -> Record:
    """Each earlier round is over in one show, and the last deal has so many cards to a hand."""
    *earlier, last = record.rounds
    rounds = [RoundRecord(_cut(played.hands, 1), (), (Entry(LEAD),)) for played in earlier]
    return evolve(record, rounds=(*rounds, RoundRecord(_cut(last.hands, cards))), short_hands=True)


def _cut(hands: Deal, cards: int) -> Deal:
    return tuple(hand[:cards] for hand in hands)


def stored(case: Case, clause: str) -> Record:
    meta = {"opening": {"tries": write_tries(case.tries)}}
    return evolve(case.record, clauses=(clause,), meta=meta)


def read_case(record: Record) -> Case | None:
    """`None` if the `meta` is malformed, or the record does not end with a lawful deal."""
    try:
        tries = read_tries(record.meta["opening"]["tries"], record.players)
    except (LookupError, TypeError, ValueError):
        return None
    last, steps = record.rounds[-1], list(walk(record))
    if last.flip or last.moves or steps[-1].refusal or not all(s.is_as_marked for s in steps):
        return None
    if any(tried.move not in CHOICES + _EARLY_MOVES for tried in tries):
        return None
    return Case(evolve(record, clauses=(), meta=None), tries)
