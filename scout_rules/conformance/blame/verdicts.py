"""Naming the clause for each cause, and joining the causes that are one fault."""

from collections.abc import Collection, Sequence

from attrs import frozen

from scout_rules.conformance.blame import symptoms
from scout_rules.conformance.blame.evidence import Cause
from scout_rules.conformance.blame.traits import Trait

# The count that would have shown a clause marked "?" at once.
_SHOWN_BY = {"SHOW-3": "captured"}
_FOR_TWO = {
    "SETUP-5": "DUO-1",
    "SCOUT-3": "DUO-4",
    "END-2": "DUO-6",
    "END-4": "DUO-6",
    "SCORE-2": "DUO-7",
    "SCORE-4": "DUO-7",
}
_ENDINGS = (symptoms.ENDED_EARLY, symptoms.NOT_ENDED)


@frozen
class Verdict:
    clause: str
    also: tuple[str, ...]
    causes: tuple[Cause, ...]
    """The one that shows the fault best comes first."""


def verdicts(causes: Sequence[Cause], reported: Collection[str]) -> list[Verdict]:
    blames = {cause: clauses_of(cause, reported) for cause in causes}
    groups: dict[str, list[Cause]] = {}
    for cause in sorted(causes, key=_clearness):
        roots = [root for root in causes if _follows(cause, root, blames, reported)]
        groups.setdefault(blames[min(roots, key=_clearness, default=cause)][0], []).append(cause)
    found = []
    for clause, group in groups.items():
        group.sort(key=lambda cause: blames[cause][0] != clause)
        also = [
            each
            for cause in group
            for each in blames[cause][: 1 if cause is not group[0] else None]
        ]
        found.append(
            Verdict(
                clause, tuple(each for each in dict.fromkeys(also) if each != clause), tuple(group)
            )
        )
    return found


def clauses_of(cause: Cause, reported: Collection[str]) -> list[str]:
    """The clause most to blame, then those that fit as well."""
    rivals = [trait for trait in cause.rivals if trait in cause.symptom.blames]
    is_any_duo = cause.trait is Trait.ANY and _is_duo(cause) and Trait.DUO in rivals
    trait = Trait.DUO if is_any_duo else cause.trait
    marked = cause.symptom.blame(trait) + [cause.symptom.blame(each)[0] for each in rivals]
    clauses = [
        each.rstrip("?")
        for each in marked
        if not (each.endswith("?") and _SHOWN_BY.get(each[:-1], "chips") in reported)
    ]
    if _is_duo(cause) and clauses[0] in _FOR_TWO and cause.symptom is not symptoms.REFUSED:
        clauses.insert(0, _FOR_TWO[clauses[0]])
    return [*dict.fromkeys(clauses)]


def _is_duo(cause: Cause) -> bool:
    return all(failure.players == 2 for failure in cause.failures)


def _clearness(cause: Cause) -> tuple[bool, bool, int]:
    """A fault that shows in play, at a legal or illegal move, says more than a list or a score."""
    is_list = cause.symptom in (symptoms.LISTED, symptoms.UNLISTED)
    return (
        is_list,
        cause.symptom is symptoms.WRONG_SCORE,
        min(each.length for each in cause.failures),
    )


def _follows(
    cause: Cause, root: Cause, blames: dict[Cause, list[str]], reported: Collection[str]
) -> bool:
    """Whether the root's fault would lead to the cause, through state that is not reported."""
    if blames[cause][0] == blames[root][0]:
        return False
    is_late = cause.symptom in (*_ENDINGS, symptoms.WRONG_SCORE)
    if "chips" not in reported and _is_duo(root) and _is_duo(cause):
        # Two players' chips decide what is legal, when the round ends, and the scores.
        ranks = {"DUO-4": 0, "DUO-1": 1, "DUO-3": 2, "DUO-6": 3, "DUO-7": 3}
        mine, theirs = ranks.get(blames[cause][0], -1), ranks.get(blames[root][0], 3)
        return Trait.DUO_COMBO not in (cause.trait, root.trait) and theirs < mine
    if root.symptom is symptoms.WRONG_CHIPS and root.trait in (
        Trait.SCOUTED_AGAIN,
        Trait.NEW_OWNER,
    ):
        # Chips that go to the wrong player show a wrong owner, who also decides the ending.
        return is_late and blames[cause][0] in (
            "END-2",
            "END-3",
            "COMBO-4",
            "SCORE-4",
            "DUO-7",
            "DUO-4",
        )
    return False
