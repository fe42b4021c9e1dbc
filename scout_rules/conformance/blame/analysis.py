"""The causes of all the failures in a run, less those that are side effects of another."""

from collections import Counter
from collections.abc import Collection, Sequence

from attrs import evolve

from scout_rules.conformance.blame.causes import Cause
from scout_rules.conformance.blame.scores import Terms, fit_terms, predicted
from scout_rules.conformance.blame.search import CauseSearch
from scout_rules.conformance.circumstances import endings, illegal, moves, scores, shows
from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.conformance.circumstances.limits import LIST, Limit
from scout_rules.conformance.circumstances.symptoms import (
    CARD_MISCOUNTS,
    MISPLACED_CARDS,
    WRONG_ENDINGS,
    WRONG_LISTS,
    WRONG_POINTS,
    Check,
    Symptom,
)
from scout_rules.conformance.play.evidence import Evidence, Passes
from scout_rules.conformance.play.failure import Failure
from scout_rules.rules.two_players import is_duo

# A symptom comes after those that it can be a side effect of.
_LATE = (*WRONG_ENDINGS, *WRONG_LISTS, Symptom.CRASH_AT_LIST, Symptom.WRONG_SCORE)
_EARLY = (*MISPLACED_CARDS, Symptom.WRONG_COMBO)
_IN_ORDER = (*_EARLY, *(each for each in Symptom if each not in (*_EARLY, *_LATE)), *_LATE)
_IN_PLAY = {
    Symptom.UNLISTED: (Symptom.REFUSED, Symptom.CRASH_AT_LEGAL),
    Symptom.LISTED: (Symptom.ACCEPTED,),
    Symptom.CRASH_AT_ILLEGAL: (Symptom.CRASH_AT_LEGAL,),
}
# An engine that misjudges shows will also misjudge whether one of two players is stuck.
_MISJUDGED = {Symptom.ENDED_EARLY: Symptom.REFUSED, Symptom.NOT_ENDED: Symptom.ACCEPTED}
_WRONG_COMBO_CHIPS = (Symptom.COMBO_CHIP_KEPT, Symptom.WRONG_COMBO_CHIP)
_ABOUT_SETS = ("SET", "RANK", "SHOW", "CARD", "HAND")


def find_causes(evidence: Evidence, ignoring: Collection[Symptom] = ()) -> list[Cause]:
    found: list[Cause] = []
    for symptom in _IN_ORDER:
        failures = [] if symptom in ignoring else evidence.failures_of(symptom)
        failures = [each for each in failures if not any(_is_side_effect(each, c) for c in found)]
        if not failures:
            continue
        passes = evidence.passes[symptom.check]
        if symptom.check is Check.ILLEGAL_MOVE:
            passes = _not_refused_anyway(passes, found)
        if symptom is Symptom.WRONG_SCORE:
            found += _score_causes(failures, passes, found)
        else:
            causes = _causes(symptom, failures, passes)
            if symptom in WRONG_ENDINGS and any(map(_misjudges_shows, found)):
                causes = [part for cause in causes for part in _stuck_or_not(cause, passes)]
            found += [
                each
                for each in causes
                if not any(_follows_from_misjudging(each, root) for root in found)
            ]
    return found


def _not_refused_anyway(passes: Passes, found: list[Cause]) -> Passes:
    """A rejection shows nothing, where the engine rejects the legal moves too."""
    refusing = [cause for cause in found if cause.symptom is Symptom.REFUSED and cause.is_steady]
    if not refusing:
        return passes
    return Passes(
        situation
        for situation in passes.situations
        if not any(cause.applies_in(situation) for cause in refusing)
    )


def _causes(symptom: Symptom, failures: list[Failure], passes: Passes) -> list[Cause]:
    causes = _cut_lists(failures) if symptom is Symptom.UNLISTED else []
    explained = {failure for cause in causes for failure in cause.failures}
    if rest := [failure for failure in failures if failure not in explained]:
        causes += CauseSearch(symptom, rest, passes).causes()
    return causes


def _cut_lists(failures: list[Failure]) -> list[Cause]:
    """Lists that stop at one length, however many moves there are."""
    longest = max((failure.list_length for failure in failures), default=0)
    cut = tuple(failure for failure in failures if failure.list_length == longest)
    if longest < LIST.least or len({LIST.measure(failure.situation) for failure in cut}) < 3:
        return []
    return [Cause(Symptom.UNLISTED, Limit(LIST, longest + 1), cut, len(cut))]


def _score_causes(failures: list[Failure], passes: Passes, found: list[Cause]) -> list[Cause]:
    causes: dict[tuple[Circumstance, int], Cause] = {}
    rest: list[Failure] = []
    right = list(passes.situations)
    # The counts after a round's last move show only in the scores.
    counts = [cause for cause in found if cause.symptom in WRONG_POINTS]
    confounded = {failure.situation for failure in failures if _ends_with(failure, counts)}
    terms: Terms = {}
    # Two players are scored by clauses of their own. The side with more to go on comes first.
    for of_two, _ in Counter(is_duo(failure.players) for failure in failures).most_common():
        own = [failure for failure in failures if is_duo(failure.players) == of_two]
        errors = {each: 0 for each in passes.situations if is_duo(each.players) == of_two}
        errors |= {failure.situation: failure.error for failure in own}
        terms = fit_terms(errors, terms, confounded)
        for circumstance, points in terms.items():
            key = circumstance, points
            wrong = tuple(each for each in own if circumstance in each.situation.stakes)
            checks = sum(circumstance in each.stakes for each in errors)
            if key in causes:
                wrong, checks = causes[key].failures + wrong, causes[key].checks + checks
            if wrong:
                causes[key] = Cause(Symptom.WRONG_SCORE, circumstance, wrong, checks, points=points)
        for failure in own:
            if error := failure.error - predicted(terms, failure.situation):
                rest.append(evolve(failure, error=error))
            else:
                right.append(failure.situation)

    sums = [cause for cause in causes.values() if not _is_last_miscount(cause, counts)]
    rest = [failure for failure in rest if not _ends_with(failure, counts)]
    return sums + _causes(Symptom.WRONG_SCORE, rest, Passes(right))


def _is_last_miscount(cause: Cause, counts: Sequence[Cause]) -> bool:
    """Whether the points are only those that a known miscount gives on a round's last move."""
    if not all(_ends_with(failure, counts) for failure in cause.failures):
        return False
    is_one_chip = all(abs(cause.points_in(failure)) == 1 for failure in cause.failures)
    return is_one_chip or cause.condition in scores.OF_THE_LAST_MOVE


def _ends_with(failure: Failure, causes: Sequence[Cause]) -> bool:
    last_move = failure.last_move
    return last_move is not None and any(cause.applies_in(last_move) for cause in causes)


def _is_side_effect(failure: Failure, cause: Cause) -> bool:
    situation = failure.situation
    if cause.symptom in MISPLACED_CARDS:
        # With the wrong cards in place, Scout & Show can go wrong in any way, and so can an ending.
        if failure.symptom is Symptom.WRONG_COMBO:
            return True
        if moves.combo in situation.circumstances and failure.symptom.check < Check.CAPTURED:
            is_broad = cause.condition in (moves.plain_scout, moves.plain_show)
            if (is_broad or cause.applies_in(situation)) and _can_follow_from_cards(failure):
                return True
        is_last = endings.goes_out in situation.circumstances or _ends_with(failure, [cause])
        return cause.symptom in CARD_MISCOUNTS and is_last
    if cause.symptom is Symptom.WRONG_HANDS:
        return failure.symptom is Symptom.WRONG_FLIP and cause.applies_in(situation)
    if cause.symptom is Symptom.WRONG_SETUP:
        return failure.symptom in _WRONG_COMBO_CHIPS and _misreports_combo_chips(cause)
    if cause.symptom is Symptom.WRONG_COMBO:
        is_misjudged = failure.symptom in (Symptom.REFUSED, Symptom.ACCEPTED, *WRONG_LISTS)
        is_there = moves.combo in situation.circumstances and cause.applies_in(situation)
        return is_misjudged and is_there and _can_follow_from_cards(failure)
    if cause.symptom is Symptom.WRONG_TURN:
        # Who is next decides whether the turn has come back to the owner.
        return failure.symptom in WRONG_ENDINGS and (
            cause.applies_in(situation) and endings.goes_out not in situation.circumstances
        )
    if cause.symptom not in _IN_PLAY.get(failure.symptom, ()):
        return False
    if failure.symptom is Symptom.CRASH_AT_ILLEGAL and isinstance(cause.condition, Limit):
        # An illegal move can reach one place further than any legal one.
        return cause.condition.is_near(situation)
    return cause.applies_in(situation)


def _misreports_combo_chips(cause: Cause) -> bool:
    """Wrong from the very first deal, so that nothing can be read from that field later."""
    is_that_field = cause.failures[0].difference("can_scout_and_show") is not None
    return is_that_field and not cause.is_duo


def _can_follow_from_cards(failure: Failure) -> bool:
    """Wrong cards cannot get round a spent chip, or make a refusal change the state."""
    has = failure.situation.circumstances
    is_barred = illegal.chip_spent in has or illegal.duo_combo in has or illegal.out_of_turn in has
    return not is_barred and failure.symptom is not Symptom.CHANGED


def _misjudges_shows(cause: Cause) -> bool:
    return cause.symptom in _MISJUDGED.values() and cause.clauses(())[0].startswith(_ABOUT_SETS)


def _stuck_or_not(cause: Cause, passes: Passes) -> list[Cause]:
    """An unsteady wrong ending in two parts: those that hang on judging a show, and the others."""
    stuck = [each for each in cause.failures if endings.must_show in each.situation.circumstances]
    others = [each for each in cause.failures if each not in stuck]
    if cause.is_steady or not (stuck and others):
        return [cause]
    searches = [CauseSearch(cause.symptom, part, passes) for part in (stuck, others)]
    return [each for search in searches for each in search.causes()]


def _follows_from_misjudging(cause: Cause, root: Cause) -> bool:
    """Whether a wrong two-player ending is too patchy to be more than a wrongly judged show."""
    if cause.symptom not in _MISJUDGED or endings.must_show not in cause.shared:
        return False
    if not _misjudges_shows(root):
        return False
    if _MISJUDGED[cause.symptom] is not root.symptom:
        # A wrong ranking errs both ways, but a short run may meet one of them only here.
        return root.clauses(())[0].startswith("RANK") and not cause.is_steady
    is_patchy = not cause.is_steady or bool(cause.narrowed_by)
    return is_patchy or root.condition in (illegal.too_weak, shows.by_down_values)
