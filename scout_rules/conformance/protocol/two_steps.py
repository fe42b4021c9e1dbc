"""A Scout & Show of a record, as the two steps that the feature `steps` sends."""

from typing import TypeGuard

from scout_rules.conformance.protocol.requests import BeginScoutAndShow
from scout_rules.formats.steps import MoveStep, Step
from scout_rules.rules.moves import ScoutAndShow, Show
from scout_rules.rules.scout_and_show import holds_scout_and_show_chip


def is_combo(step: Step) -> TypeGuard[MoveStep]:
    """Whether it is a Scout & Show, legal or not."""
    return isinstance(step, MoveStep) and isinstance(step.move, ScoutAndShow)


def first_step_of(step: MoveStep) -> BeginScoutAndShow:
    assert isinstance(step.move, ScoutAndShow)
    return BeginScoutAndShow.of(step.move)


def second_step_of(step: MoveStep) -> Show:
    assert isinstance(step.move, ScoutAndShow)
    return Show(step.move.start, step.move.count)


def may_begin(step: MoveStep) -> bool:
    """Whether the rules allow the first step, whatever they say of the show."""
    position = step.before.round
    is_on_turn = step.seat == position.turn
    return is_on_turn and step.scout is not None and holds_scout_and_show_chip(position)


def can_be_finished(step: MoveStep) -> bool:
    return bool(first_step_of(step).winning_shows(step.before.round, step.seat))


def is_false_start(step: Step) -> TypeGuard[MoveStep]:
    """A losing Scout & Show whose first step every engine must accept, as a show could follow."""
    return is_combo(step) and step.refusal is not None and can_be_finished(step)
