"""Which clauses a run exercised, and what would test the rest."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache

from scout_rules.conformance.blame.evidence import Evidence
from scout_rules.conformance.circumstances import symptoms
from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.conformance.circumstances.symptoms import Pool, Symptom
from scout_rules.findings.report import ClauseResult, Finding

UNOBSERVABLE = ("INFO-1", "INFO-2")

# A feature or an optional field without which a clause is not tested at all.
_NEEDS = {
    **dict.fromkeys(("CARD-1", "SETUP-2", "SETUP-3", "SETUP-4", "DUO-2"), ("dealer",)),
    **dict.fromkeys(("GAME-1", "GAME-2", "GAME-3"), ("game",)),
    "GAME-4": ("game", "winners"),
    "SETUP-6": ("first",),
    "HAND-2": ("flip",),
}
# One that would test more of it, or show a fault in it sooner.
_DEEPENS = {
    "SETUP-5": ("chips", "captured", "can_scout_and_show"),
    "TURN-1": ("out_of_turn",),
    "SET-2": ("gapped_show",),
    "SCOUT-1": ("middle_scout",),
    "SHOW-3": ("captured",),
    **dict.fromkeys(("SCOUT-3", "DUO-1", "DUO-3", "DUO-4"), ("chips",)),
    "COMBO-2": ("can_scout_and_show",),
}
_FIELDS = ("winners", "captured", "chips", "can_scout_and_show")
_NOT_FOR_TWO = ("SETUP-5", "SCOUT-3", "END-2", "END-3", "CARD-4", "SCORE-4", "COMBO-")

_ON_THE_TABLE = {
    Circumstance.ANY: "CARD-3 HAND-1 TURN-1",
    Circumstance.SHOW: "SHOW-4",
    Circumstance.SCOUT: "SCOUT-1 SCOUT-2 SCOUT-4",
    Circumstance.COMBO: "COMBO-1",
    Circumstance.DUO_SCOUT: "DUO-5",
}
_AT_THE_DEAL = {
    Circumstance.ANY: "SETUP-1 SETUP-5",
    Circumstance.DUO: "DUO-1",
    Circumstance.FLIPPED: "HAND-2",
    Circumstance.OTHER_FIRST: "SETUP-6",
    Circumstance.LATER_ROUND: "GAME-1 GAME-2",
}


@cache
def _credits() -> dict[Pool, dict[Circumstance, str]]:
    """For a check that passed, the clauses that each of its traits vouches for."""

    def blamed(symptom: Symptom, *but: Circumstance) -> dict[Circumstance, str]:
        vague = (
            Circumstance.AFTER_REFUSAL,
            Circumstance.AFTER_REFUSED_COMBO,
            Circumstance.NEW_OWNER,
            *but,
        )
        return {trait: symptom.blame(trait)[0] for trait in symptom.blames if trait not in vague}

    return {
        "deal": _AT_THE_DEAL,
        "legal": blamed(
            symptoms.REFUSED,
            Circumstance.ANY,
            Circumstance.SHOW,
            Circumstance.PLAIN_SHOW,
            Circumstance.DUO_SCOUT,
        ),
        "goes on": {Circumstance.ANY: "END-4"},
        "illegal": blamed(symptoms.ACCEPTED),
        "ends": blamed(symptoms.NOT_ENDED, Circumstance.WAS_SCOUTED),
        "cards": _ON_THE_TABLE,
        "captured": {Circumstance.CAPTURES: "SHOW-3"},
        "chips": {Circumstance.SCOUT: "SCOUT-3", Circumstance.DUO_SCOUT: "DUO-3 DUO-4"},
        "scores": {
            **blamed(symptoms.WRONG_SCORE, Circumstance.ANY),
            Circumstance.CHIPS_GONE: "CARD-4",
        },
        "totals": {Circumstance.ANY: "GAME-1 GAME-3"},
        "winners": {Circumstance.ANY: "GAME-4"},
    }


def applies(clause: str, players: int) -> bool:
    return not clause.startswith(_NOT_FOR_TWO if players == 2 else "DUO-")


def exercised(evidence: Evidence) -> Counter[tuple[str, int]]:
    """How many checks of each clause passed, by player count."""
    counts: Counter[tuple[str, int]] = Counter()
    for (pool, players), tally in evidence.passes.items():
        credit = _credits().get(pool, {})
        for traits, times in tally.items():
            for clause in {
                each for trait in credit.keys() & traits for each in credit[trait].split()
            }:
                counts[clause, players] += times * applies(clause, players)
    return counts


def result_of(
    clause: str,
    passes: int,
    findings: Sequence[Finding],
    has: Collection[str] | None,
    counts: Sequence[int],
) -> ClauseResult:
    """`has` holds the engine's features and the optional fields that it reported, if it spoke."""
    if any(finding.clause == clause for finding in findings):
        return ClauseResult("failed", passes)
    if clause in UNOBSERVABLE:
        return ClauseResult("untested", 0, "the protocol cannot see what a player sees")
    if has is None:
        return ClauseResult("untested", 0, "the adapter did not answer")
    if not any(applies(clause, players) for players in counts):
        return ClauseResult(
            "untested", 0, f"needs {'2' if clause[:3] == 'DUO' else '3 to 5'} players"
        )
    if lacking := _lacking(_NEEDS.get(clause, ()), has):
        return ClauseResult("untested", 0, f"needs {lacking}")
    if not passes:
        gap = "a fault above may be in the way" if findings else "the run did not reach it"
        gap = 'needs both rounds from "shuffle"' if clause == "DUO-2" else gap
        return ClauseResult("untested", 0, gap)
    notes = [f"may be behind {each.clause}" for each in findings if clause in each.also]
    if lacking := _lacking(_DEEPENS.get(clause, ()), has):
        notes.append(f"more with {lacking}")
    if clause == "COMBO-3" and "no roll-back" in has:
        notes.append("the roll-back was not tested")
    return ClauseResult("passed", passes, "; ".join(notes))


def _lacking(wanted: Sequence[str], has: Collection[str]) -> str:
    missing = [each for each in wanted if each not in has][:1]
    return "".join(f'the {"field" if each in _FIELDS else "feature"} "{each}"' for each in missing)
