"""From the failures of openings to their faults, and each fault's finding."""

from collections import defaultdict
from collections.abc import Iterable

from attrs import frozen

from scout_rules._wording import counted
from scout_rules.conformance.opening.cases import CHOICES, stored
from scout_rules.conformance.opening.judging import OpeningFailure, Symptom
from scout_rules.conformance.play.tries import exchange_text, try_text
from scout_rules.findings.report import Finding
from scout_rules.formats.errors import excerpt

_MESSAGES = {
    Symptom.MISSING: "Play begins at the deal, so nobody can choose to turn their hand over.",
    Symptom.REFUSED: "A seat cannot make its opening choice.",
    Symptom.EARLY_PLAY: "A turn was taken before everyone had made their opening choice.",
    Symptom.ENDED_EARLY: "The opening ended before everyone had made their choice.",
    Symptom.WRONG_HANDS: "A hand does not lie as its player chose in the opening.",
    Symptom.WRONG_STARTER: "After the opening, another seat than the starter is on turn.",
    Symptom.NO_START: "Everyone has made their opening choice, but play does not begin.",
    Symptom.LATE_FLIP: "After the opening and a show, a hand could still be turned over.",
    Symptom.CRASHED: "The engine crashed on a move of the opening.",
}
_NOT_PASSED_ON = 'The adapter must stop before any choice, and the state must say "opening": true.'


@frozen
class OpeningFault:
    symptom: Symptom
    players: tuple[int, ...]


def faults_of(failures: Iterable[OpeningFailure]) -> dict[OpeningFault, list[OpeningFailure]]:
    """One for each symptom, with its smallest failure first."""
    alike = defaultdict(list)
    for failure in sorted(failures, key=_size):
        alike[failure.symptom].append(failure)
    for symptom in (Symptom.REFUSED, Symptom.ENDED_EARLY) if Symptom.EARLY_PLAY in alike else ():
        if symptom in alike and _follow_from(alike[symptom], alike[Symptom.EARLY_PLAY]):
            del alike[symptom]
    return {
        OpeningFault(symptom, tuple(sorted({each.case.record.players for each in seen}))): seen
        for symptom, seen in alike.items()
    }


def _follow_from(failures: list[OpeningFailure], early_plays: list[OpeningFailure]) -> bool:
    """Whether play had in effect begun: at an attempt to play, or after so many choices."""
    if all(any(tried.move not in CHOICES for tried in each.case.tries) for each in failures):
        return True
    return min(each.chosen for each in failures) == min(each.chosen for each in early_plays) > 0


def _size(failure: OpeningFailure) -> tuple[int, ...]:
    return len(failure.case.record.rounds), len(failure.case.tries), failure.case.record.players


def finding_of(fault: OpeningFault, failure: OpeningFailure) -> Finding:
    clause, message = "HAND-2", _MESSAGES[fault.symptom]
    is_later = len(failure.case.record.rounds) > 1
    if fault.symptom is Symptom.WRONG_STARTER:
        clause = "GAME-2" if is_later else "TURN-1"
    tries, chosen = failure.case.tries, f"{counted(failure.chosen, 'seat')} had chosen."
    return Finding(
        clause=clause,
        message=f"{message} It showed only after round 1." if is_later else message,
        record=stored(failure.case, clause),
        players=fault.players,
        move=try_text(tries[-1]) if tries else "",
        expected=failure.expected,
        actual=excerpt(failure.actual, 300),
        evidence=(chosen, *map(exchange_text, tries, failure.replies)),
        hint=_NOT_PASSED_ON if fault.symptom is Symptom.MISSING and not is_later else "",
        log=failure.log,
        signs=(f"opening/{fault.symptom.value}{'/later' if is_later else ''}",),
        crash=fault.symptom is Symptom.CRASHED,
    )


def failed_deals(of_play: list[Finding], of_opening: list[Finding]) -> list[Finding]:
    """An adapter's plain deal makes every choice, so it fails wherever a seat cannot choose."""
    places: set[tuple[int, bool]] = set()
    for finding in of_opening:
        if finding.signs[0].startswith(("opening/missing", "opening/refused", "opening/ended")):
            places |= _places(finding)
    return [each for each in of_play if _is_failed_deal(each) and _places(each) <= places]


def _is_failed_deal(finding: Finding) -> bool:
    is_at_deal = finding.record is not None and not finding.record.rounds[-1].moves
    return is_at_deal and (finding.crash or finding.signs[0].startswith("wrong_flip"))


def _places(finding: Finding) -> set[tuple[int, bool]]:
    """Each player count at which it was seen, with whether it needs a later round."""
    assert finding.record
    return {(players, len(finding.record.rounds) > 1) for players in finding.players}
