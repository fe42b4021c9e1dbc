"""What a run must reach before a clause counts as passed, and how much of that it reached."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import product

from attrs import frozen

from scout_rules.conformance.circumstances import (
    combos,
    endings,
    illegal,
    moves,
    rounds,
    scores,
    scouts,
    shows,
)
from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.conformance.circumstances.symptoms import Check
from scout_rules.conformance.play.evidence import Evidence, Passes
from scout_rules.rules.setup import PLAYER_COUNTS
from scout_rules.rules.two_players import is_duo

_TWO = tuple(players for players in PLAYER_COUNTS if is_duo(players))
_MORE = tuple(players for players in PLAYER_COUNTS if not is_duo(players))
_NOT_FOR_TWO = ("SETUP-5", "SCOUT-3", "END-2", "END-3", "CARD-4", "SCORE-4", "COMBO-")


@frozen
class Need:
    """A check that must have passed in a circumstance that could break the clause."""

    check: Check
    circumstance: Circumstance
    players: tuple[int, ...] = PLAYER_COUNTS
    """The counts at which it can arise."""
    otherwise: "Need | None" = None
    """What will do instead."""

    @property
    def ways(self) -> tuple["Need", ...]:
        return (self, *self.otherwise.ways) if self.otherwise else (self,)

    def is_met(self, evidence: Evidence) -> bool:
        return any(evidence.passes[way.check].having(way.circumstance) for way in self.ways)


def _accepted(*circumstances: Circumstance) -> list[Need]:
    return [Need(Check.LEGAL_MOVE, each) for each in circumstances]


def _rejected(*circumstances: Circumstance) -> list[Need]:
    return [Need(Check.ILLEGAL_MOVE, each) for each in circumstances]


def _each(check: Check, *circumstances: Circumstance) -> list[Need]:
    return [Need(check, each) for each in circumstances]


def _counted(check: Check, in_play: Circumstance, in_score: Circumstance) -> Need:
    """A count that an engine does not report still shows in the scores."""
    return Need(check, in_play, otherwise=Need(Check.SCORE, in_score))


NEEDS: dict[str, list[Need]] = {
    "CARD-2": _accepted(shows.by_down_values) + _rejected(shows.by_down_values),
    "CARD-3": _each(Check.CARDS, moves.plain_show, moves.plain_scout),
    "CARD-4": _each(Check.SCORE, scores.beyond_the_box, scores.over_30),
    "SETUP-1": _each(Check.DEAL, rounds.always),
    "SETUP-5": _each(Check.DEAL, rounds.always) + _each(Check.SCORE, rounds.always),
    "SETUP-6": _each(Check.DEAL, rounds.other_first),
    "HAND-1": _each(Check.CARDS, moves.plain_show, moves.plain_scout) + _accepted(shows.closed_up),
    "HAND-2": _each(Check.DEAL, rounds.flipped),
    "TURN-1": [
        *_each(Check.TURN, moves.plain_show, moves.last_seat),
        Need(Check.TURN, moves.next_has_scouted, _MORE),
    ],
    "TURN-2": _accepted(scouts.could_show),
    "SET-1": _accepted(shows.single),
    "SET-2": _accepted(shows.left_edge, shows.right_edge, shows.inside),
    "SET-3": [
        *_accepted(shows.match, shows.rising, shows.falling, shows.part, shows.seven_or_more),
        *_accepted(shows.mixed_ways_up, shows.partly_turned),
        *_rejected(illegal.no_set),
    ],
    "RANK-1": _accepted(shows.more_cards) + _rejected(illegal.fewer_cards),
    "RANK-2": _accepted(shows.match_over_run) + _rejected(illegal.run_on_match),
    "RANK-3": _accepted(shows.higher) + _rejected(illegal.not_higher, illegal.equal),
    "RANK-4": _accepted(shows.remnant) + _rejected(illegal.weak_remnant),
    "SHOW-1": _accepted(shows.leads_several, shows.emptied),
    "SHOW-2": _accepted(shows.answer) + _rejected(illegal.too_weak),
    "SHOW-3": [_counted(Check.CAPTURED, shows.answer, scores.captured_several)],
    "SHOW-4": _each(Check.CARDS, shows.several) + _each(Check.SCORE, rounds.new_owner),
    "SCOUT-1": _each(Check.CARDS, scouts.left_end, scouts.right_end, scouts.last_card),
    "SCOUT-2": [
        *_each(Check.CARDS, scouts.turned, scouts.unturned, scouts.overfull),
        *_each(Check.CARDS, scouts.at_start, scouts.at_end, scouts.at_inside),
        Need(Check.CARDS, scouts.large_hand, _MORE),
    ],
    "SCOUT-3": [
        _counted(Check.CHIPS, scouts.last_card, scores.paid_for_last_card),
        _counted(Check.CHIPS, scouts.could_show, scores.paid_by_choice),
        _counted(Check.CHIPS, scouts.chips_gone, scores.beyond_the_box),
    ],
    "SCOUT-4": _each(Check.CARDS, scouts.leaves_cards)
    + _accepted(scouts.scouted_again, shows.emptied),
    "COMBO-1": [
        *_each(Check.TURN, combos.card_kept, combos.card_shown),
        _counted(Check.CHIPS, moves.combo, scores.paid_by_combo),
    ],
    "COMBO-2": _accepted(combos.other_combo) + _rejected(illegal.chip_spent),
    "COMBO-3": [
        *_accepted(combos.beats_only_the_rest, combos.combo_last_card),
        *_rejected(illegal.weak_combo),
        _counted(Check.CAPTURED, moves.combo, scores.captured_by_combo),
    ],
    "COMBO-4": [
        Need(Check.GOES_ON, combos.combo_closes),
        *_each(Check.ENDS, combos.combo_out, rounds.set_by_combo),
    ],
    "END-1": _each(Check.ENDS, endings.goes_out) + _each(Check.SCORE, scores.captured_going_out),
    "END-2": _each(Check.ENDS, endings.unanswered) + _each(Check.SCORE, scores.made_last_scout),
    "END-3": [
        Need(Check.SCORE, scores.exempt_empty, otherwise=Need(Check.GOES_ON, shows.owner_leads))
    ],
    "END-4": [
        Need(Check.GOES_ON, endings.empties_early),
        Need(Check.GOES_ON, rounds.long_round, _MORE),
    ],
    "SCORE-1": _each(Check.SCORE, scores.has_captured),
    "SCORE-2": _each(Check.SCORE, scores.has_chips),
    "SCORE-3": _each(Check.SCORE, scores.pays_for_hand, scores.negative),
    "SCORE-4": _each(Check.SCORE, scores.paid_for_last_scout, scores.made_last_scout),
    "SCORE-5": [
        *_each(Check.SCORE, scores.owns_table, scores.went_out),
        Need(Check.SCORE, scores.unspent, _MORE),
    ],
    "GAME-1": _each(Check.DEAL, rounds.later_round) + _each(Check.TOTALS, rounds.later_round),
    "GAME-2": _each(Check.DEAL, rounds.later_round),
    "GAME-3": _each(Check.TOTALS, rounds.later_round),
    "GAME-4": _each(Check.WINNERS, rounds.always),
    "DUO-1": _each(Check.DEAL, rounds.duo) + _accepted(scouts.last_chip),
    "DUO-3": [
        _counted(Check.CHIPS, moves.duo_scout, scores.duo_scouted),
        *_rejected(illegal.no_chip),
    ],
    "DUO-4": [_counted(Check.CHIPS, moves.duo_scout, scores.was_scouted)],
    "DUO-5": _each(Check.TURN, moves.duo_scout, moves.duo_show, scouts.scouts_again),
    "DUO-6": [
        *_each(Check.ENDS, endings.stuck_by_scout, endings.stuck_by_show),
        Need(Check.GOES_ON, endings.must_show),
    ],
    "DUO-7": _each(Check.SCORE, scores.duo_chips, scores.duo_exempt),
}
"""The dealer and the views count the passes of the other clauses themselves."""

ROLL_BACK = Need(Check.UNCHANGED, illegal.weak_combo)
"""COMBO-3 needs this too, unless the feature `steps` has tested it."""


@cache
def counts_for(clause: str) -> tuple[int, ...]:
    """The player counts at which the clause applies."""
    if clause.startswith("DUO-"):
        return _TWO
    return _MORE if clause.startswith(_NOT_FOR_TWO) else PLAYER_COUNTS


def unmet(clause: str, evidence: Evidence, counts: Sequence[int]) -> list[Need]:
    needs = [need for need in NEEDS.get(clause, ()) if set(need.players) & set(counts)]
    return [need for need in needs if not need.is_met(evidence)]


def exercised(evidence: Evidence) -> Counter[tuple[str, int]]:
    """How many checks of each clause passed, by player count."""
    tally: Counter[tuple[str, int]] = Counter()
    for clause, needs in NEEDS.items():
        selected: dict[Passes, int] = defaultdict(int)
        for way in (way for need in needs for way in need.ways):
            passes = evidence.passes[way.check]
            selected[passes] |= passes.having(way.circumstance)
        for (passes, selection), players in product(selected.items(), counts_for(clause)):
            tally[clause, players] += (selection & passes.at([players])).bit_count()
    return +tally
