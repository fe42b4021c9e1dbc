"""Naming the clause for each cause, and joining the causes that are one fault."""

from collections.abc import Collection, Sequence

from attrs import frozen

from scout_rules.conformance.blame.causes import Cause
from scout_rules.conformance.circumstances import symptoms
from scout_rules.conformance.circumstances.circumstance import Circumstance

# The count that would have shown a clause marked "?" at once.
_SHOWN_BY = {"SHOW-3": "captured", "COMBO-3": "captured"}
_FOR_TWO = {
    "SETUP-5": "DUO-1",
    "SCOUT-3": "DUO-4",
    "END-2": "DUO-6",
    "END-4": "DUO-6",
    "SCORE-2": "DUO-7",
    "SCORE-4": "DUO-7",
}
_ENDINGS = (symptoms.ENDED_EARLY, symptoms.NOT_ENDED)
_OWNERSHIP = (Circumstance.SCOUTED_AGAIN, Circumstance.NEW_OWNER)
_BY_THE_OWNER = ("END-2", "END-3", "COMBO-4", "SCORE-4", "DUO-7", "DUO-4")
_INDIRECT = (symptoms.LISTED, symptoms.UNLISTED, symptoms.WRONG_SCORE)
_SETTINGS = (Circumstance.COMBO, Circumstance.DUO_SCOUT, Circumstance.DUO_SHOW, Circumstance.DUO)
# Too common for two causes to be linked by having them.
_BROAD = {
    *_SETTINGS,
    Circumstance.ANY,
    Circumstance.SHOW,
    Circumstance.SCOUT,
    Circumstance.PLAIN_SHOW,
    Circumstance.PLAIN_SCOUT,
    Circumstance.FIRST_ROUND,
}


@frozen
class Fault:
    clause: str
    also: tuple[str, ...]
    causes: tuple[Cause, ...]
    """The one that shows the fault best comes first."""


def verdicts(causes: Sequence[Cause], reported: Collection[str]) -> list[Fault]:
    blames = {cause: clauses_of(cause, reported) for cause in causes}
    groups: dict[str, list[Cause]] = {}
    for cause in sorted(causes, key=_clearness):
        chain = [cause]
        while roots := [
            each
            for each in causes
            if each not in chain and _follows(chain[-1], each, blames, reported)
        ]:
            chain.append(max(roots, key=_weight))
        groups.setdefault(blames[chain[-1]][0], []).append(cause)
    found = []
    for clause, group in groups.items():
        group.sort(key=lambda cause: blames[cause][0] != clause)
        also = dict.fromkeys(blames[group[0]] + [blames[cause][0] for cause in group])
        found.append(Fault(clause, tuple(each for each in also if each != clause), tuple(group)))
    return found


def clauses_of(cause: Cause, reported: Collection[str]) -> list[str]:
    """The clause most to blame, then those that fit as well."""
    symptom, trait = cause.symptom, cause.trait
    if trait not in symptom.blames or trait is Circumstance.ANY:
        # A trait with no blame of its own may still lie wholly within one that has.
        trait = next(
            (each for each in _SETTINGS if each in cause.shared & symptom.blames.keys()), trait
        )
    rivals = [each for each in cause.rivals if each in symptom.blames]
    marked = symptom.blame(trait) + [symptom.blame(each)[0] for each in rivals]
    clauses = [
        each.rstrip("?")
        for each in marked
        if not (each.endswith("?") and _SHOWN_BY.get(each[:-1], "chips") in reported)
    ]
    if _is_duo(cause) and clauses[0] in _FOR_TWO and symptom is not symptoms.REFUSED:
        clauses.insert(0, _FOR_TWO[clauses[0]])
    return [*dict.fromkeys(clauses)]


def _weight(cause: Cause) -> tuple[bool, bool, int]:
    return cause.is_sure, cause.symptom not in _INDIRECT, len(cause.failures)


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


def _resembles(cause: Cause, root: Cause, blames: dict[Cause, list[str]]) -> bool:
    """Whether failures with no sure cause all happen where the root's fault could be at work."""
    if cause.symptom is root.symptom is symptoms.WRONG_SCORE:
        return not root.is_sure
    shared = cause.shared - _BROAD
    fitting = {cause.symptom.blame(trait)[0] for trait in shared if trait in cause.symptom.blames}
    return root.trait in shared or blames[root][0] in fitting


def _follows(
    cause: Cause, root: Cause, blames: dict[Cause, list[str]], reported: Collection[str]
) -> bool:
    """Whether the root's fault would explain the cause too."""
    if blames[cause][0] == blames[root][0]:
        return False
    if not cause.is_sure and _weight(root) > _weight(cause) and _resembles(cause, root, blames):
        return True
    if "chips" not in reported and _is_duo(root) and _is_duo(cause):
        # Two players' chips decide what is legal, when the round ends, and the scores.
        ranks = {"DUO-4": 0, "DUO-1": 1, "DUO-3": 2, "DUO-6": 3, "DUO-7": 3}
        is_stray = cause.symptom is symptoms.WRONG_SCORE and not cause.is_sure
        mine = 4 if is_stray else ranks.get(blames[cause][0], -1)
        theirs = ranks.get(blames[root][0], 4)
        return Circumstance.DUO_COMBO not in (cause.trait, root.trait) and theirs < mine
    # Chips that go to the wrong player show a wrong owner, who also decides the ending.
    is_owner = root.symptom is symptoms.WRONG_CHIPS and root.trait in _OWNERSHIP
    is_late = cause.symptom in (*_ENDINGS, symptoms.WRONG_SCORE)
    return is_owner and is_late and blames[cause][0] in _BY_THE_OWNER
