"""Whole parts of the rules that an engine lacks. Each is one fault, however many clauses it has."""

from collections.abc import Collection, Sequence
from enum import StrEnum, auto

from scout_rules.conformance.blame.causes import Cause
from scout_rules.conformance.circumstances import illegal, moves, rounds
from scout_rules.conformance.circumstances.symptoms import Check, Symptom
from scout_rules.conformance.play.evidence import Evidence
from scout_rules.conformance.play.failure import Failure

_PASSES_THE_TURN = (Symptom.ENDED_EARLY, Symptom.WRONG_TURN)
_CANNOT_BE_MADE = (Symptom.REFUSED, Symptom.CRASH_AT_LEGAL)


class Missing(StrEnum):
    TWO_PLAYERS = auto()
    SCOUT_AND_SHOW = auto()
    REFUSALS = auto()

    @property
    def sign(self) -> str:
        return f"missing/{self}"


CLAUSES = {
    Missing.TWO_PLAYERS: ("DUO-1", "DUO-2", "DUO-3", "DUO-4", "DUO-5", "DUO-6", "DUO-7"),
    Missing.SCOUT_AND_SHOW: ("COMBO-1", "COMBO-2", "COMBO-3", "COMBO-4"),
    Missing.REFUSALS: ("TURN-2",),
}


def missing_parts(
    causes: Sequence[Cause], evidence: Evidence, reported: Collection[str]
) -> dict[Missing, list[Cause]]:
    """Each with the causes that it accounts for, the most telling first."""
    found = {}
    left = list(causes)
    for part, account in (
        (Missing.TWO_PLAYERS, _two_players),
        (Missing.SCOUT_AND_SHOW, _scout_and_show),
        (Missing.REFUSALS, _refusals),
    ):
        if own := account(left, evidence, reported):
            found[part] = list(dict.fromkeys(own))
            left = [cause for cause in left if cause not in own]
    return found


def _two_players(causes: list[Cause], evidence: Evidence, reported: Collection[str]) -> list[Cause]:
    """They are played by the rules for three: a scout ends the turn, and the chips are theirs."""
    telling = [
        cause
        for cause in causes
        if cause.symptom in _PASSES_THE_TURN and moves.duo_scout in cause.shared
    ]
    if not telling or evidence.passes[Check.TURN].having(moves.duo_scout):
        return []
    if "chips" in reported:
        setups = evidence.failures_of(Symptom.WRONG_SETUP)
        has_chips_of_three = any(_starts_without("chips", each) for each in setups)
    else:
        accepted = evidence.failures_of(Symptom.ACCEPTED)
        has_chips_of_three = any(illegal.duo_combo in e.situation.circumstances for e in accepted)
    if not has_chips_of_three:
        return []
    return telling + [each for each in causes if each.clauses(reported)[0].startswith("DUO")]


def _scout_and_show(
    causes: list[Cause], evidence: Evidence, reported: Collection[str]
) -> list[Cause]:
    """None is ever accepted, although scouts and shows are."""
    legal = evidence.passes[Check.LEGAL_MOVE]
    if legal.having(moves.combo) or not legal.having(moves.plain_scout):
        return []
    refused = [
        cause
        for cause in causes
        if cause.symptom in _CANNOT_BE_MADE and moves.combo in cause.shared and cause.is_steady
    ]
    chipless = [
        cause
        for cause in causes
        if all(_starts_without("can_scout_and_show", failure) for failure in cause.failures)
    ]
    if not refused and not any(rounds.later_round not in cause.shared for cause in chipless):
        return []
    others = [each for each in causes if each.clauses(reported)[0].startswith("COMBO")]
    return refused + chipless + others


def _refusals(causes: list[Cause], evidence: Evidence, reported: Collection[str]) -> list[Cause]:
    """No illegal move is ever rejected."""
    accepted = [cause for cause in causes if cause.symptom is Symptom.ACCEPTED]
    if evidence.passes[Check.ILLEGAL_MOVE].situations or len(accepted) < 3:
        return []
    return accepted


def _starts_without(field: str, failure: Failure) -> bool:
    difference = failure.difference(field)
    is_at_deal = failure.symptom.check is Check.DEAL
    return is_at_deal and difference is not None and not any(difference.actual)
