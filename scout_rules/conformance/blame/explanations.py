"""The table of "this explains that": how one bug comes to show in several ways.

A row is given a cause, the root, and something else that went wrong. It names an engine of the
catalogue that is blamed wrongly without it, and a test takes each row out to see that it is.
"""

from collections.abc import Callable, Collection
from typing import Any, Literal, TypeAlias

from attrs import frozen

from scout_rules.conformance.blame.causes import SETTINGS, Cause, changed_fields
from scout_rules.conformance.circumstances import (
    endings,
    illegal,
    moves,
    rounds,
    scores,
    scouts,
    shows,
)
from scout_rules.conformance.circumstances.limits import Limit
from scout_rules.conformance.circumstances.symptoms import (
    CARD_MISCOUNTS,
    CRASHES,
    MISPLACED_CARDS,
    WRONG_ENDINGS,
    WRONG_POINTS,
    Check,
    Symptom,
)
from scout_rules.conformance.play.failure import Failure

Effect: TypeAlias = Literal["failure", "cause", "part"]
"""What is explained. A failure or a cause is then dropped, as a mere side effect. A part is a cause
of another clause, which is kept and joins the root's fault."""

_Test: TypeAlias = Callable[[Cause, Any], bool]


@frozen
class Row:
    effect: Effect
    test: _Test
    needed_by: str
    unless_reported: str | None
    """An optional field that would have told the two apart."""


TABLE: list[Row] = []


def explains(
    root: Cause, effect: Effect, other: Failure | Cause, reported: Collection[str] = ()
) -> bool:
    rows = (row for row in TABLE if row.effect == effect and row.unless_reported not in reported)
    return any(row.test(root, other) for row in rows)


def _row(
    effect: Effect, needed_by: str, unless_reported: str | None = None
) -> Callable[[_Test], _Test]:
    def enter(test: _Test) -> _Test:
        TABLE.append(Row(effect, test, needed_by, unless_reported))
        return test

    return enter


_IN_PLAY = {
    Symptom.UNLISTED: (Symptom.REFUSED, Symptom.CRASH_AT_LEGAL),
    Symptom.LISTED: (Symptom.ACCEPTED,),
}


@_row("failure", "no scout may follow a Scout & Show")
def a_misjudged_move_is_wrong_in_lists_too(root: Cause, failure: Failure) -> bool:
    return root.symptom in _IN_PLAY.get(failure.symptom, ()) and root.applies_in(failure.situation)


@_row("failure", "hands are sorted at the deal")
def wrong_hands_are_wrong_after_a_flip_too(root: Cause, failure: Failure) -> bool:
    return (root.symptom, failure.symptom) == (Symptom.WRONG_HANDS, Symptom.WRONG_FLIP)


@_row("failure", "the chip is reported as spent while it is held")
def a_field_that_starts_wrong_stays_wrong(root: Cause, failure: Failure) -> bool:
    return (
        root.symptom is Symptom.WRONG_SETUP
        and failure.symptom in (Symptom.COMBO_CHIP_KEPT, Symptom.WRONG_COMBO_CHIP)
        and root.failures[0].difference("can_scout_and_show") is not None
        and not root.is_duo
    )


_MISJUDGED_MOVES = (Symptom.REFUSED, Symptom.ACCEPTED, *_IN_PLAY)


@_row("failure", "the scouted card always goes last")
def misplaced_cards_upset_scout_and_show(root: Cause, failure: Failure) -> bool:
    """But they cannot get round a spent chip, or make a refusal change the state."""
    has = failure.situation.circumstances
    is_barred = not has.isdisjoint((illegal.chip_spent, illegal.duo_combo, illegal.out_of_turn))
    if moves.combo not in has or is_barred or failure.symptom is Symptom.CHANGED:
        return False
    if root.symptom is Symptom.WRONG_COMBO:
        return failure.symptom in _MISJUDGED_MOVES and root.applies_in(failure.situation)
    if root.symptom not in MISPLACED_CARDS or failure.symptom.check >= Check.CAPTURED:
        return False
    is_broad = root.condition in (moves.plain_scout, moves.plain_show)
    return is_broad or failure.symptom is Symptom.WRONG_COMBO or root.applies_in(failure.situation)


@_row("failure", "the first card shown also stays in hand")
def a_card_too_many_or_few_upsets_going_out(root: Cause, failure: Failure) -> bool:
    return root.symptom in CARD_MISCOUNTS and endings.goes_out in failure.situation.circumstances


@_row("failure", "whoever has scouted must scout on, and then the turn passes")
def the_turn_decides_the_ending(root: Cause, failure: Failure) -> bool:
    """Whether it has come back to the owner, or to a player who is stuck."""
    return (
        root.symptom is Symptom.WRONG_TURN
        and failure.symptom in WRONG_ENDINGS
        and root.applies_in(failure.situation)
        and endings.goes_out not in failure.situation.circumstances
    )


_MISJUDGED = {Symptom.ENDED_EARLY: Symptom.REFUSED, Symptom.NOT_ENDED: Symptom.ACCEPTED}


@_row("cause", "a single cannot be shown")
def misjudged_shows_misjudge_who_is_stuck(root: Cause, cause: Cause) -> bool:
    """Only now and then, unless nearly every show is misjudged."""
    return (
        root.symptom is _MISJUDGED.get(cause.symptom)
        and endings.must_show in cause.shared
        and root.misjudges_shows
        and (
            not cause.is_steady
            or bool(cause.narrowed_by)
            or root.condition in (illegal.too_weak, shows.by_down_values)
        )
    )


@_row("cause", "the old owner gets the beaten cards")
def a_miscount_on_the_last_move_shows_in_the_score(root: Cause, cause: Cause) -> bool:
    """No state reports the counts after that move."""
    if root.symptom not in WRONG_POINTS or not all(map(root.ends_the_round_of, cause.failures)):
        return False
    is_one_chip = all(abs(cause.points_in(failure)) == 1 for failure in cause.failures)
    return is_one_chip or cause.condition in scores.OF_THE_LAST_MOVE


@_row("part", "a refused show costs the turn")
def refusals_that_change_the_same_fields(root: Cause, cause: Cause) -> bool:
    return (
        root.symptom is cause.symptom is Symptom.CHANGED
        and root.weight > cause.weight
        and changed_fields(root.failures) == changed_fields(cause.failures)
    )


@_row("part", "it throws on a scout from an empty table")
def crashes_with_the_same_message(root: Cause, cause: Cause) -> bool:
    return (
        {root.symptom, cause.symptom} <= {*CRASHES}
        and _overshadows(root, cause)
        and {each.reply for each in cause.failures} <= {each.reply for each in root.failures}
    )


@_row("part", "a score is rounded down to an even number")
def wrong_scores_that_nothing_accounts_for(root: Cause, cause: Cause) -> bool:
    return root.is_vague_score and cause.is_vague_score and _overshadows(root, cause)


@_row("part", "one card left counts as out")
def a_false_ending_on_the_last_move_gives_other_scores(root: Cause, cause: Cause) -> bool:
    return (
        root.symptom is Symptom.ENDED_EARLY
        and cause.is_vague_score
        and root.weight > cause.weight
        and all(map(root.ends_the_round_of, cause.failures))
    )


@_row("part", "the player who scouts becomes the owner")
def inexact_wrong_scores_of_the_same_rounds(root: Cause, cause: Cause) -> bool:
    if any(each.symptom is not Symptom.WRONG_SCORE or each.points for each in (root, cause)):
        return False
    last_moves = {failure.last_move for failure in root.failures}
    shared = sum(failure.last_move in last_moves for failure in cause.failures)
    return root.weight > cause.weight and 2 * shared > len(cause.failures)


# Too common for two causes to be linked by having them.
_BROAD = {
    *SETTINGS,
    *(rounds.always, rounds.first_round),
    *(moves.show, moves.scout, moves.plain_show, moves.plain_scout),
}


@_row("part", "a scouted card is turned from how it is printed")
def stray_failures_where_a_fault_is_at_work(root: Cause, cause: Cause) -> bool:
    symptoms = {root.symptom, cause.symptom}
    if symptoms <= {*CRASHES} or symptoms in ({Symptom.WRONG_SCORE}, {Symptom.CHANGED}):
        # The rows above have more to go on.
        return False
    shared = cause.shared - _BROAD
    fitting = {blame.clause for each in shared if (blame := each.blame(cause.symptom))}
    is_at_work = root.condition in shared or root.clause in fitting or _is_at_limit(root, cause)
    return is_at_work and _overshadows(root, cause)


def _is_at_limit(root: Cause, cause: Cause) -> bool:
    """What is full may go wrong in another way just before it overflows."""
    limit = root.condition
    if not isinstance(limit, Limit) or cause.symptom not in limit.size.symptoms:
        return False
    return all(limit.is_near(each.situation) for each in cause.failures)


@_row("part", "whoever has scouted must scout on, and then the turn passes")
def a_wrong_turn_after_a_scout_also_refuses_the_next_move(root: Cause, cause: Cause) -> bool:
    """With two players only the scout meets a scouted set, so it looks like a wrong ranking."""
    return (
        (root.symptom, root.clause) == (Symptom.WRONG_TURN, "DUO-5")
        and cause.symptom is Symptom.REFUSED
        and moves.moves_again in cause.shared
    )


# Each decides those of a greater depth: what is legal, when the round ends, and the scores.
_DEPTH = {"DUO-4": 0, "DUO-1": 1, "DUO-3": 2, "DUO-6": 3, "DUO-7": 3}


@_row("part", "two players start with 4 chips", unless_reported="chips")
def the_chips_of_two_players_decide_the_rest(root: Cause, cause: Cause) -> bool:
    if not (root.is_duo and cause.is_duo) or illegal.duo_combo in (root.condition, cause.condition):
        return False
    depth = len(_DEPTH) if cause.is_vague_score else _DEPTH.get(cause.clause, -1)
    return _DEPTH.get(root.clause, depth) < depth


@_row("part", "the player who scouts becomes the owner")
def a_wrong_owner_is_paid_and_ends_the_round(root: Cause, cause: Cause) -> bool:
    return (
        root.symptom is Symptom.WRONG_CHIPS
        and root.condition in (scouts.scouted_again, rounds.new_owner)
        and cause.symptom in (*WRONG_ENDINGS, Symptom.WRONG_SCORE)
        and cause.clause in ("END-2", "END-3", "COMBO-4", "SCORE-4", "DUO-7", "DUO-4")
    )


def _overshadows(root: Cause, cause: Cause) -> bool:
    return not cause.is_sure and root.weight > cause.weight
