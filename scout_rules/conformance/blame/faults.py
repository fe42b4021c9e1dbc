"""Joining the causes that are one fault, and naming its clause."""

from collections import Counter
from collections.abc import Collection, Hashable, Sequence

from attrs import evolve, frozen

from scout_rules.conformance.blame.analysis import find_causes
from scout_rules.conformance.blame.causes import Cause, clauses_of_a_score
from scout_rules.conformance.blame.explanations import explains
from scout_rules.conformance.blame.hints import hint_for
from scout_rules.conformance.blame.missing import CLAUSES, Missing, missing_parts
from scout_rules.conformance.circumstances import illegal, scores, shows
from scout_rules.conformance.circumstances.symptoms import (
    CRASHES,
    TROUBLES,
    WRONG_LISTS,
    Check,
    Symptom,
)
from scout_rules.conformance.play.evidence import Evidence
from scout_rules.findings.report import KnownFault

_RANKING = (
    shows.more_cards,
    shows.match_over_run,
    shows.higher,
    illegal.fewer_cards,
    illegal.run_on_match,
    illegal.not_higher,
)


@frozen(eq=False)
class Fault:
    clause: str
    also: tuple[str, ...]
    causes: tuple[Cause, ...]
    """The one that shows the fault best comes first."""
    missing: Missing | None = None
    listed: KnownFault | None = None
    """Its entry among the known failures. The blame neither sets nor reads it."""

    @property
    def hint(self) -> str:
        """Advice, if the likely cause is a slip in the adapter."""
        return "" if self.missing is Missing.SCOUT_AND_SHOW else hint_for(self.causes[0])

    @property
    def is_unplaced(self) -> bool:
        """Whether it shows only in scores, with errors that no part of a score accounts for."""
        is_vague = all(cause.is_vague_score for cause in self.causes)
        return is_vague and bool(self.also) and not self.listed

    @property
    def players(self) -> set[int]:
        return {players for cause in self.causes for players in cause.players}

    @property
    def signs(self) -> tuple[str, ...]:
        if self.listed:
            return self.listed.signs
        missing = [self.missing.sign] if self.missing else []
        return tuple(dict.fromkeys([*missing, *(cause.sign for cause in self.causes)]))


def find_faults(evidence: Evidence, reported: Collection[str]) -> list[Fault]:
    """`reported` holds the optional fields that the engine gives."""
    causes = find_causes(evidence, (*TROUBLES, *never_answered(evidence)))
    faults = []
    for part, own in missing_parts(causes, evidence, reported).items():
        clause, *also = dict.fromkeys([*CLAUSES[part], *(e.clauses(reported)[0] for e in own)])
        faults.append(Fault(clause, tuple(also), tuple(own), part))
        causes = [cause for cause in causes if cause not in own]
    return faults + _one_for_each_hint(joined(causes, reported))


def _one_for_each_hint(faults: Sequence[Fault]) -> list[Fault]:
    """A slip in the adapter can break several clauses, but is mended in one place."""
    merged: dict[object, Fault] = {}
    for fault in faults:
        key = fault.hint or fault
        if first := merged.get(key):
            also = dict.fromkeys([*first.also, fault.clause, *fault.also])
            merged[key] = evolve(first, also=tuple(also), causes=first.causes + fault.causes)
        else:
            merged[key] = fault
    return list(merged.values())


def never_answered(evidence: Evidence) -> list[Symptom]:
    """Crashes at a kind of request that never worked. They are the adapter's, not the engine's."""
    passes = evidence.passes
    has_worked = {
        Symptom.CRASH_AT_DEAL: passes[Check.DEAL].situations or passes[Check.LEGAL_MOVE].situations,
        Symptom.CRASH_AT_LIST: passes[Check.LIST_GIVEN].situations,
        Symptom.CRASH_AT_ILLEGAL: passes[Check.ILLEGAL_MOVE].situations,
    }
    return [symptom for symptom, times in has_worked.items() if not times]


def joined(causes: Sequence[Cause], reported: Collection[str]) -> list[Fault]:
    groups: dict[tuple[str, Hashable], list[Cause]] = {}
    roots = {cause: _root_of(cause, causes, reported) for cause in causes}
    # The sure causes found the groups, and one that is unsure joins any of its clause.
    for cause in sorted(causes, key=lambda each: not roots[each].is_sure):
        root = roots[cause]
        key = root.clauses(reported)[0], root.aspect
        if key not in groups and not root.is_sure and root.symptom not in CRASHES:
            key = next((each for each in groups if each[0] == key[0]), key)
        groups.setdefault(key, []).append(cause)
    return [_fault(clause, group, reported) for (clause, _), group in groups.items()]


def _fault(clause: str, group: list[Cause], reported: Collection[str]) -> Fault:
    blames = {cause: cause.clauses(reported) for cause in group}
    group = sorted(group, key=lambda cause: (blames[cause][0] != clause, *_indirectness(cause)))
    fitting = dict.fromkeys(blames[group[0]] + [blames[cause][0] for cause in group])
    for cause in group:
        if cause.symptom is Symptom.WRONG_SCORE and cause.points is None:
            fitting |= dict.fromkeys(blames[cause])
    if clause == "SHOW-2" and (ranking := _misranked_by(group)):
        clause, fitting = ranking[0], dict.fromkeys([*ranking, *fitting])
    if clause == "SCOUT-4" and all(map(_is_only_a_payment, group)):
        # Had the set changed its owner, the round's ending or its exemption would be wrong too.
        clause = "SCOUT-3"
    if all(cause.is_vague_score for cause in group):
        fitting |= dict.fromkeys(clauses_of_a_score(reported))
    also = tuple(each for each in fitting if each != clause)
    return Fault(clause, also, tuple(group))


def _is_only_a_payment(cause: Cause) -> bool:
    return cause.symptom is Symptom.WRONG_CHIPS or cause.condition is scores.paid_again


def _misranked_by(group: list[Cause]) -> list[str]:
    """If only some shows are misjudged, the clauses of the ranking that decide them, most first."""
    misjudged = [each for each in group if each.symptom in (Symptom.REFUSED, Symptom.ACCEPTED)]
    if any(cause.is_steady for cause in misjudged):
        return []
    deciding = Counter(
        blame.clause
        for cause in misjudged
        for failure in cause.failures
        for each in _RANKING
        if each in failure.situation.circumstances and (blame := each.blame(cause.symptom))
    )
    return [clause for clause, _ in deciding.most_common()]


def _indirectness(cause: Cause) -> tuple[bool, bool, int]:
    """A fault that shows in play, at a legal or illegal move, says more than a list or a score."""
    return (
        cause.symptom in (*WRONG_LISTS, Symptom.CRASH_AT_LIST),
        cause.symptom is Symptom.WRONG_SCORE,
        min(len(failure.steps) for failure in cause.failures),
    )


def _root_of(cause: Cause, causes: Sequence[Cause], reported: Collection[str]) -> Cause:
    others = [each for each in causes if each is not cause]
    # Under one clause, a crash at a limit and another crash would otherwise stay two faults.
    crashes = [each for each in others if each.symptom in CRASHES and cause.symptom in CRASHES]
    apart = [each for each in others if each.clause != cause.clause or each in crashes]
    roots = [each for each in apart if explains(each, "part", cause, reported)]
    return _root_of(max(roots, key=lambda each: each.weight), others, reported) if roots else cause
