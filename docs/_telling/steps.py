"""A step of a record in words, and the cards to pick out in its picture."""

from collections.abc import Sequence

from attrs import evolve
from htpy import Node, b

from _telling.moves import deeds_of, told
from _telling.prose import Prose, listed
from _telling.scores import named_totals, who_is_spared, who_wins
from scout_rules import Flip, Round, Scout, ScoutAndShow, Show
from scout_rules.analysis.partial_position import PartialPosition
from scout_rules.formats import GappedShow, MiddleScout, Record
from scout_rules.formats.steps import DealStep, MoveStep, Step
from scout_rules.formats.svg.drawing import Marks
from scout_rules.rules.cards import spoken


def names_in(record: Record, players: int) -> Sequence[str]:
    if record.names and len(record.names) == players:
        return record.names
    return [f"Seat {seat}" for seat in range(players)]


def as_dealt(step: DealStep) -> Round:
    return evolve(step.after.round, hands=step.source.hands)


def opening(prose: Prose, step: DealStep, names: Sequence[str]) -> Node:
    turned = [names[seat] for seat in step.source.flip]
    verb = "turns the hand over" if len(turned) == 1 else "turn their hands over"
    return [b[listed(turned)], prose(f" {verb} (HAND-2).")]


def move_in_words(prose: Prose, step: MoveStep, names: Sequence[str]) -> Node:
    """What a move did, or why it was refused."""
    if step.refusal:
        why = f"{step.refusal.reason} ({step.refusal.clause})"
        return [b[names[step.seat]], prose(f" tries to {_attempt(step)}. Refused: {why}.")]
    return told(prose, deeds_of(PartialPosition(step.before.round), step.move), names)


def _attempt(step: MoveStep) -> str:
    hand, table = step.before.round.hands[step.seat], step.before.round.table
    scout = f"scout {step.scout.card}" if step.scout else "scout"
    show = f"show {spoken(step.show.cards) or 'no cards'}" if step.show else "show"
    match step.move:
        case Flip():
            return "turn the hand over"
        case GappedShow(indices) if indices[-1] < len(hand):
            return f"show {spoken(hand[index] for index in indices)}"
        case MiddleScout(index) if index < len(table):
            return f"scout {table[index]}"
        case Scout() | MiddleScout():
            return scout
        case ScoutAndShow():
            return f"{scout} and {show}"
    return show


def outcome(step: Step, names: Sequence[str], with_totals: bool) -> str:
    """What follows from the end of a round."""
    game = step.after
    facts = who_is_spared(game.round, names)
    if with_totals:
        facts.append(named_totals(game.totals, names))
    if game.is_over:
        facts.append(who_wins(game.totals, names))
    return " ".join(facts)


def marks_of(step: MoveStep) -> Marks:
    """The cards that have just moved, or that a refused move tried to move."""
    table = step.after.round.table
    if not step.refusal:
        return _moved(step.move, step.seat, len(table))
    match step.move:
        case Show(start, count):
            return {step.seat: range(start, start + count)}
        case GappedShow(indices):
            return {step.seat: indices}
        case MiddleScout(index):
            return {None: [index]}
        case Scout(end) | ScoutAndShow(end):
            return {None: [0 if end == "left" else len(table) - 1]}
    return {}


def _moved(move: Show | Scout | ScoutAndShow, seat: int, on_table: int) -> Marks:
    if isinstance(move, Scout):
        return {seat: [move.at]}
    marks = {None: range(on_table)}
    if isinstance(move, ScoutAndShow) and not move.start <= move.at < move.start + move.count:
        marks[seat] = [move.at if move.at < move.start else move.at - move.count]
    return marks
