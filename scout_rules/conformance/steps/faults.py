"""What a failure in a small case is put down to, and its finding."""

from collections.abc import Iterable
from typing import Any

from attrs import Factory, define

from scout_rules.conformance.play.tries import exchange_text, try_text
from scout_rules.conformance.protocol.replies import (
    Accepted,
    Rejection,
    reply_text,
)
from scout_rules.conformance.protocol.two_steps import may_begin
from scout_rules.conformance.steps.detours import Kind
from scout_rules.conformance.steps.stored import with_detours
from scout_rules.conformance.steps.walking import Exchange, StepsFailure, Symptom
from scout_rules.findings.report import Finding
from scout_rules.formats.errors import excerpt
from scout_rules.formats.json.text import one_line

_TRIED = {
    Kind.FIRST_STEP: "the first step",
    Kind.WINNING_SHOW: "the winning show",
    Kind.LOSING_SHOW: "a show that does not win",
    Kind.SCOUT: "another scout",
    Kind.SECOND_COMBO: "a second Scout & Show",
    Kind.FLIP: "turning the hand over",
    Kind.CANCEL: "the player's cancel",
    Kind.OTHERS_MOVE: "a move by another seat",
    Kind.OTHERS_CANCEL: "a cancel by another seat",
    Kind.LATE_CANCEL: "a cancel that came when nobody was halfway",
    Kind.LATER_MOVE: "a later move",
}
_IF_ACCEPTED = {Kind.OTHERS_MOVE: "TURN-1", Kind.OTHERS_CANCEL: "TURN-1", Kind.FLIP: "HAND-2"}
_PROPER = (Kind.FIRST_STEP, Kind.WINNING_SHOW, Kind.LATER_MOVE)
"""The moves of the game itself."""
_CANCELS = (Kind.CANCEL, Kind.LATE_CANCEL)
_PARTS = {"hands": "cards", "table": "cards", "over": "turn", "halfway": "turn"}
_MOST_EXCHANGES_TOLD = 8
_NO_FLAG = 'Between the two steps the state must have "halfway": true. Does the adapter set it?'


@define(eq=False)
class StepsFault:
    name: str
    """The same on every seed. It begins the finding's signs."""
    clause: str
    message: str
    also: tuple[str, ...] = ()
    hint: str = ""
    signs: set[str] = Factory(set)
    players: set[int] = Factory(set)


def fault_of(failure: StepsFailure) -> StepsFault:
    """Its case must have no detour or try that the failure does not need."""
    fault = _named(failure)
    fault.signs, fault.players = _signs(fault.name, failure), {failure.case.record.players}
    return fault


def _named(failure: StepsFailure) -> StepsFault:
    symptom, kind, step = failure.symptom, failure.kind, failure.step
    if symptom is Symptom.CRASHED:
        clause = "COMBO-1" if kind in (Kind.FIRST_STEP, Kind.WINNING_SHOW) else "COMBO-3"
        message = f"In a Scout & Show taken in steps, {_TRIED[kind]} broke the engine."
        return StepsFault(f"crashed/{kind.value}", clause, message)
    if (cause := _cause_of_damage(failure)) and _is_from_earlier_move(failure):
        return _left_behind(cause, failure)
    if kind is Kind.LATER_MOVE:
        return _of_the_two_steps(failure)
    if step.refusal and not may_begin(step) and symptom in (Symptom.ACCEPTED, Symptom.TRAPPED):
        clause = step.refusal.clause
        message = f"An illegal Scout & Show was let through in steps: {step.refusal.reason}."
        return StepsFault(f"illegal/{clause}", clause, message)
    if symptom is Symptom.ACCEPTED:
        message = f"Halfway through a Scout & Show, {_TRIED[kind]} was accepted."
        also = ("COMBO-2",) if kind is Kind.SECOND_COMBO else ()
        return StepsFault(
            f"accepted/{kind.value}", _IF_ACCEPTED.get(kind, "COMBO-3"), message, also
        )
    if symptom is Symptom.TRAPPED:
        message = "No show can follow this first step. It was accepted, and nothing leads back."
        return StepsFault("trapped", "COMBO-3", message)
    return _left_behind(cause, failure) if cause else _of_the_two_steps(failure)


def _left_behind(cause: Kind, failure: StepsFailure) -> StepsFault:
    name = cause.value if cause in _CANCELS else "rejection"
    return StepsFault(f"left/{name}", "COMBO-3", _damage(cause, failure))


def _is_from_earlier_move(failure: StepsFailure) -> bool:
    """Whether what is accepted now, or goes wrong later, needs an earlier cancel or rejection."""
    is_late = failure.kind is Kind.LATER_MOVE
    is_let_through = failure.symptom in (Symptom.ACCEPTED, Symptom.TRAPPED)
    return (is_late or is_let_through) and _suspect_among(failure.earlier) is not None


def _cause_of_damage(failure: StepsFailure) -> Kind | None:
    """What should have changed nothing, and did. It may show only at a later move."""
    if _is_from_earlier_move(failure):
        return _suspect_among(failure.earlier)
    last = failure.exchanges[-1]
    if last.kind not in _PROPER or (_is_suspect(last) and failure.symptom is Symptom.WRONG_STATE):
        return last.kind
    return _suspect_among(failure.exchanges[:-1])


def _is_suspect(exchange: Exchange) -> bool:
    if exchange.kind is Kind.LATER_MOVE:
        return False
    return exchange.kind not in _PROPER or isinstance(exchange.reply, Rejection)


def _suspect_among(exchanges: Iterable[Exchange]) -> Kind | None:
    suspects = [each.kind for each in exchanges if _is_suspect(each)]
    if Kind.LATE_CANCEL in suspects:
        return Kind.LATE_CANCEL
    # A cancel may be left in the case only as the way back. Anything else is there to do harm.
    others = [kind for kind in suspects if kind is not Kind.CANCEL]
    return next(reversed(others or suspects), None)


def _damage(cause: Kind, failure: StepsFailure) -> str:
    if cause is not failure.kind or _is_from_earlier_move(failure):
        culprit, witness = _TRIED[cause], _TRIED[failure.kind]
        return f"In a Scout & Show, {culprit} left something behind. It showed at {witness}."
    if cause in (Kind.LATE_CANCEL, Kind.FIRST_STEP):
        return f"The state was changed by {_TRIED[cause]}, which was to have no effect."
    return f"After {_TRIED[cause]}, the engine is neither still halfway nor back where it was."


def _of_the_two_steps(failure: StepsFailure) -> StepsFault:
    """Nothing else was tried."""
    kind, fields, state = failure.kind, wrong_fields(failure), failure.state or {}
    if failure.symptom is Symptom.REFUSED and kind is not Kind.LATER_MOVE:
        clause = "COMBO-1" if kind is Kind.FIRST_STEP else "COMBO-3"
        message = f"A legal Scout & Show is accepted whole, but in steps {_TRIED[kind]} is not."
        return StepsFault(f"refused/{kind.value}", clause, message)
    if kind is Kind.FIRST_STEP and state["over"]:
        return StepsFault("ended", "COMBO-4", "The first step of a Scout & Show ended the round.")
    if kind is Kind.FIRST_STEP:
        message = "After the first step of a Scout & Show, its player is not halfway and on turn."
        hint = _NO_FLAG if state["turn"] == failure.step.seat else ""
        return StepsFault("not-halfway", "COMBO-1", message, hint=hint)
    is_legal = not failure.step.refusal
    ends_otherwise = is_legal and bool(state) and state["over"] != failure.expected["over"]
    if kind is Kind.LATER_MOVE:
        message = "After two steps, the round goes on otherwise than after the whole move."
        return StepsFault("later", "COMBO-4" if ends_otherwise else "COMBO-1", message)
    message = "The two steps of a Scout & Show give another state than the whole move does."
    if ends_otherwise:
        return StepsFault("result-ending", "COMBO-4", message)
    if fields == ["can_scout_and_show"]:
        return StepsFault("result-chip", "COMBO-2", message)
    return StepsFault("result", "COMBO-1", message)


def wrong_fields(failure: StepsFailure) -> list[str]:
    state, expected = failure.state, failure.expected
    if state is None or failure.symptom is not Symptom.WRONG_STATE:
        return []
    if state["over"] != expected["over"]:
        return ["over"]
    if state.get("halfway") != expected.get("halfway"):
        return ["turn"] if state["turn"] != expected["turn"] else ["halfway"]
    return [key for key in expected if state.get(key) != expected[key]]


def _signs(name: str, failure: StepsFailure) -> set[str]:
    """Each thing that a cancel or a rejection leaves changed is a fault of its own."""
    is_direct = failure.kind not in _PROPER
    if not name.startswith("left/"):
        return {f"steps/{name}"}
    fields = wrong_fields(failure) if is_direct else []
    parts = {_PARTS.get(key, key) for key in fields} or {"hidden"}
    return {f"steps/{name}/{part}" for part in parts}


def finding_of(fault: StepsFault, failure: StepsFailure) -> Finding:
    fields, state = wrong_fields(failure), failure.state or {}
    last = failure.exchanges[-1]
    if fields:
        expected, actual = (
            "; ".join(_field(key, side.get(key)) for key in fields)
            for side in (failure.expected, state)
        )
    else:
        expected, actual = _EXPECTED[failure.symptom], reply_text(last.reply)
    return Finding(
        clause=fault.clause,
        also=fault.also,
        message=fault.message,
        record=with_detours(failure.case, fault.clause),
        players=tuple(sorted(fault.players | {failure.case.record.players})),
        expected=expected,
        actual=actual,
        evidence=tuple(exchange_text(each.tried, each.reply) for each in _worth_telling(failure)),
        log=failure.log,
        signs=tuple(sorted(fault.signs)),
        crash=failure.symptom is Symptom.CRASHED,
        hint=fault.hint,
        move="" if last.kind is Kind.LATER_MOVE else try_text(last.tried),
    )


_EXPECTED = {
    Symptom.REFUSED: "accepted",
    Symptom.ACCEPTED: "rejected",
    Symptom.WRONG_STATE: "the state of the plain game",
    Symptom.TRAPPED: "back where it was before the first step",
    Symptom.CRASHED: "an answer",
}


def _worth_telling(failure: StepsFailure) -> list[Exchange]:
    """An illegal move of the game that was duly rejected tells nothing."""
    *earlier, last = failure.exchanges
    told = [
        each
        for each in earlier
        if each.kind is not Kind.LATER_MOVE or isinstance(each.reply, Accepted)
    ]
    return [*told, last][-_MOST_EXCHANGES_TOLD:]


def _field(key: str, value: Any) -> str:
    return f"{key}: {excerpt(one_line(False if value is None else value), 300)}"
