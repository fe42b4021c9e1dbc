"""Putting a fault into English, as a finding. Nothing reads these sentences but people."""

from attrs import evolve

from scout_rules.analysis.narrator import worked_out
from scout_rules.conformance.blame.causes import Cause
from scout_rules.conformance.blame.faults import Fault
from scout_rules.conformance.blame.missing import Missing
from scout_rules.conformance.circumstances import endings, rounds
from scout_rules.conformance.circumstances.limits import LIST, Limit
from scout_rules.conformance.circumstances.symptoms import CRASHES, WRONG_ENDINGS, Symptom
from scout_rules.conformance.play.failure import Failure
from scout_rules.conformance.protocol.cards import Pairs, pairs_text
from scout_rules.findings.report import Finding
from scout_rules.formats.errors import excerpt
from scout_rules.formats.notation.expectations import write_value

SYMPTOM_KEY = "symptom"
"""In the `meta` of a finding's record, so that a replay knows which failure to look for."""

_SENTENCES = {
    Symptom.WRONG_HANDS: "The hands are not as dealt.",
    Symptom.WRONG_FLIP: "The hands are wrong after the opening choices.",
    Symptom.WRONG_START: "The wrong player starts.",
    Symptom.WRONG_SETUP: "A round starts in the wrong state.",
    Symptom.COMBO_CHIP_KEPT: "The wrong players hold a Scout & Show chip at the start of a round.",
    Symptom.REFUSED: "A legal move was refused.",
    Symptom.ACCEPTED: "An illegal move was accepted.",
    Symptom.CHANGED: "An illegal move was rejected, but it changed the state.",
    Symptom.UNLISTED: "A legal move is missing from the list.",
    Symptom.LISTED: "The list has an illegal move.",
    Symptom.ENDED_EARLY: "The round ended, but the rules give no ending here.",
    Symptom.NOT_ENDED: "The round should have ended, but it went on.",
    Symptom.WRONG_TURN: "The wrong player is next.",
    Symptom.WRONG_END: "The scout took other cards than the one at that end.",
    Symptom.WRONG_REST: "The rest of the set did not stay as it was.",
    Symptom.WRONG_INSERTION: "The scouted card is in the wrong place or way up.",
    Symptom.WRONG_TABLE: "The active set is not the cards that were shown, as they lay.",
    Symptom.WRONG_ORDER: "A hand did not keep its order, or a card in it was turned.",
    Symptom.CARD_COPIED: "A card is in two places.",
    Symptom.CARD_LOST: "A card has gone missing from a hand, or come from nowhere.",
    Symptom.CARD_TAKEN_BACK: "Beaten cards went into a hand.",
    Symptom.WRONG_COMBO: "Scout & Show left cards in the wrong places.",
    Symptom.WRONG_CAPTURED: "The count of captured cards is wrong.",
    Symptom.WRONG_CHIPS: "The count of Scout chips is wrong.",
    Symptom.WRONG_DUO_COST: "The count of Scout chips is wrong.",
    Symptom.WRONG_DUO_REWARD: "The count of Scout chips is wrong.",
    Symptom.WRONG_COMBO_CHIP: "The wrong players hold a Scout & Show chip.",
    Symptom.WRONG_SCORE: "A score is wrong.",
    Symptom.WRONG_TOTALS: "The totals are not the sums of the round scores.",
    Symptom.WRONG_GAME_END: "The game does not last one round for each player.",
    Symptom.WRONG_WINNERS: "The winners do not follow from the totals.",
    Symptom.CRASH_AT_DEAL: "The engine crashed on a lawful deal.",
    Symptom.CRASH_AT_LIST: "The engine crashed when it was asked for the legal moves.",
    Symptom.CRASH_AT_LEGAL: "The engine crashed on a legal move.",
    Symptom.CRASH_AT_ILLEGAL: "The engine crashed on an illegal move.",
}
# What was due, and what came unless the engine gave its own words.
_SIDES = {
    Symptom.REFUSED: ("accepted", ""),
    Symptom.ACCEPTED: ("rejected", "accepted"),
    Symptom.UNLISTED: ("listed", "not listed"),
    Symptom.LISTED: ("not listed", "listed"),
    Symptom.CRASH_AT_DEAL: ("a new round", ""),
    Symptom.CRASH_AT_LIST: ("a list of moves", ""),
    Symptom.CRASH_AT_LEGAL: ("accepted", ""),
    Symptom.CRASH_AT_ILLEGAL: ("rejected", ""),
}
_ENDINGS = {
    "END-1": "A show emptied a hand",
    "END-2": "Every other player only scouted",
    "DUO-6": "The player on turn can neither show nor scout",
}
_AT_THE_START = {
    "over": "A new round is over.",
    "table": "The table is not empty at the start of a round.",
    "captured": "The count of captured cards is wrong at the start of a round.",
    "chips": "The count of Scout chips is wrong at the start of a round.",
    "can_scout_and_show": _SENTENCES[Symptom.COMBO_CHIP_KEPT],
}
_MISSING = {
    Missing.TWO_PLAYERS: "The two-player rules are missing: two play by the rules for three. "
    'Add DUO-1 to DUO-7, or leave 2 out of "players".',
    Missing.SCOUT_AND_SHOW: "Scout & Show is missing: the engine never accepted one.",
    Missing.REFUSALS: "The checks on moves are missing: no illegal move was ever rejected.",
}
_OTHER_READING = (
    "The engine follows the other reading of END-3. To accept it, pass --reading "
    'emptied-table={0}, or declare "readings": {{"emptied-table": "{0}"}} in the reply to hello.'
)
_LIMIT = "The engine has a limit that the rules do not: {}."
_ROOM_NEEDED = {
    "SCOUT-2": "A hand can reach 14 cards with two players, 24 with three (34 if play goes on "
    "after an emptied table), and 40 with four or five.",
    "SET-3": "A set can have 10 cards.",
    "END-4": "With three players or more, a round can go on for ever.",
}
_UNSURE = (
    "The evidence does not single out this clause: the fault shows only in the scores, and no one "
    "part of them accounts for it."
)
_IF_A_REFUSAL = 'If that is how the engine refuses such a move, answer "rejected" instead.'


def finding_of(fault: Fault, failure: Failure) -> Finding:
    """`failure` is the one that is shown."""
    refusal = failure.situation.step.refusal
    also = list(fault.also)
    if refusal:
        also.append(refusal.clause)
    hint = _IF_A_REFUSAL if failure.symptom is Symptom.CRASH_AT_ILLEGAL else ""
    expected, actual = _sides(failure)
    meta = {SYMPTOM_KEY: failure.symptom.value}
    return Finding(
        clause=fault.clause,
        also=tuple(each for each in dict.fromkeys(also) if each != fault.clause),
        message=" ".join(_story(fault, failure)),
        record=evolve(failure.record(), clauses=(fault.clause,), meta=meta),
        players=tuple(sorted(fault.players)),
        expected=expected,
        actual=actual,
        log=failure.log,
        evidence=tuple(_evidence(cause, cause is fault.causes[0]) for cause in fault.causes[:4]),
        signs=fault.signs,
        crash=failure.symptom in CRASHES,
        hint=fault.hint or hint,
        known=fault.listed is not None,
    )


def _story(fault: Fault, failure: Failure) -> list[str]:
    cause, sentences = fault.causes[0], [sentence_of(failure)]
    if fault.missing:
        example = sentences[0][0].lower() + sentences[0][1:]
        sentences = [_MISSING[fault.missing], f"For example, {example}"]
    if isinstance(cause.condition, Limit):
        sentences.append(_limit(cause.condition, is_steady=2 * len(cause.failures) > cause.checks))
    if fault.is_unplaced:
        sentences.append(_UNSURE)
    if cause.condition is endings.unanswered_empty and cause.symptom in WRONG_ENDINGS:
        other = "continues" if cause.symptom is Symptom.NOT_ENDED else "ends"
        sentences.append(_OTHER_READING.format(other))
    return sentences


def _limit(limit: Limit, is_steady: bool) -> str:
    if limit.size is LIST:
        return _LIMIT.format(f"its list stops at {limit.reached - 1} moves")
    sentence = _LIMIT.format(f"it {'fails' if is_steady else 'can fail'} once {limit.sentence}")
    return f"{sentence} {_ROOM_NEEDED.get(limit.size.blame.clause, '')}".rstrip()


def sentence_of(failure: Failure) -> str:
    symptom, step = failure.symptom, failure.situation.step
    sentence, position = _SENTENCES[symptom], step.after.round
    if step.refusal and symptom in (Symptom.ACCEPTED, Symptom.LISTED, Symptom.CRASH_AT_ILLEGAL):
        return f"{sentence.removesuffix('.')}: {step.refusal.reason}."
    if symptom is Symptom.WRONG_SETUP:
        return _AT_THE_START[failure.differences[0].field]
    if symptom is Symptom.NOT_ENDED and position.ending:
        return f"{_ENDINGS[position.ending]}, but the round went on."
    if symptom is Symptom.WRONG_SCORE:
        due, given = position.breakdown[failure.seat], failure.differences[0].actual[failure.seat]
        return f"Seat {failure.seat} scores {worked_out(due)}, but the engine gave {given}."
    if symptom is Symptom.WRONG_WINNERS:
        return f"The winners do not follow from the {_field('totals', list(failure.totals))}."
    return sentence


def _sides(failure: Failure) -> tuple[str, str]:
    if failure.symptom in _SIDES:
        expected, actual = _SIDES[failure.symptom]
        return expected, failure.reply or actual
    return (
        "; ".join(_field(each.field, each.expected) for each in failure.differences),
        "; ".join(_field(each.field, each.actual) for each in failure.differences),
    )


def _field(name: str, value: object) -> str:
    """Part of a state, as an engine reports it, in the words of the text notation."""
    if name == "hands" and isinstance(value, list):
        return "hands: " + " | ".join(_cards(hand) for hand in value)
    if isinstance(value, list):
        value = _cards(value) if name == "table" else tuple(value)
    return f"{name.replace('_', ' ')}: {excerpt(write_value(value), 300)}"


def _cards(cards: Pairs) -> str:
    return excerpt(pairs_text(cards), 300) or "empty"


def _evidence(cause: Cause, is_shown: bool) -> str:
    sentences = [each.sentence for each in cause.conditions if each is not rounds.always]
    where = f" where {', and '.join(sentences)}" if sentences else ""
    often = f"{len(cause.failures):,} of {cause.checks:,} checks{where}"
    return f"In {often}." if is_shown else f"Also in {often}. {_SENTENCES[cause.symptom]}"
