"""Explaining wrong scores as sums: so many points too many for each card, chip or scout.

Faults in scoring add up, and one round seldom shows just one. So each term that is found is taken
off every score, and the search goes on in what is left.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import TypeAlias

from scout_rules.conformance.blame.causes import SURE
from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.conformance.circumstances.situation import CIRCUMSTANCES, Situation

Terms: TypeAlias = dict[Circumstance, int]
"""For each circumstance, the points that a score is out by for each point at stake in it."""

_FEWEST_SCORES = 4
_MOST_TERMS = 8


def predicted(terms: Terms, situation: Situation) -> int:
    return sum(points * situation.stakes.get(each, 0) for each, points in terms.items())


def fit_terms(
    errors: Mapping[Situation, int], likely: Terms, confounded: Collection[Situation]
) -> Terms:
    """The terms that account for errors exactly. A pass has the error 0.

    The `likely` terms hold at other player counts, so one score is enough to show them here.
    Another fault is known to have a hand in the `confounded` scores, so they refute no term.
    """
    at_stake: dict[Circumstance, list[Situation]] = {each: [] for each in CIRCUMSTANCES}
    for situation in errors:
        for circumstance in situation.stakes:
            at_stake[circumstance].append(situation)

    def left_by(terms: Terms) -> dict[Situation, int]:
        return {each: error - predicted(terms, each) for each, error in errors.items()}

    terms: Terms = {}
    for _ in range(_MOST_TERMS):
        best = _best_term(at_stake, left_by(terms), likely)
        if not best:
            break
        terms = _added(terms, best)
    while True:
        left = left_by(terms)
        confirmed = {
            each: terms[each] for each in terms if _is_borne_out(at_stake[each], left, confounded)
        }
        if confirmed == terms:
            return terms
        terms = confirmed


def _best_term(
    at_stake: Mapping[Circumstance, Sequence[Situation]],
    left: Mapping[Situation, int],
    likely: Terms,
) -> Terms:
    """The one that mends most scores, less those that it spoils; or none."""
    best, best_gain = {}, _FEWEST_SCORES - 1
    for circumstance, situations in at_stake.items():
        ratios = Counter(left[each] / each.stakes[circumstance] for each in situations)
        spoilt = ratios.pop(0, 0)
        for ratio, mended in ratios.most_common(1):
            gain = mended - spoilt
            if likely.get(circumstance) == ratio and not spoilt:
                gain += _FEWEST_SCORES - 1
            if ratio.is_integer() and gain > best_gain:
                best, best_gain = {circumstance: int(ratio)}, gain
    return best


def _added(terms: Terms, more: Terms) -> Terms:
    sums = {each: terms.get(each, 0) + more.get(each, 0) for each in terms | more}
    return {each: points for each, points in sums.items() if points}


def _is_borne_out(
    situations: Sequence[Situation],
    left: Mapping[Situation, int],
    confounded: Collection[Situation],
) -> bool:
    clear = [each for each in situations if each not in confounded]
    return _is_exact(situations, left) or (len(clear) >= _FEWEST_SCORES and _is_exact(clear, left))


def _is_exact(situations: Sequence[Situation], left: Mapping[Situation, int]) -> bool:
    return sum(left[each] == 0 for each in situations) >= SURE * len(situations)
