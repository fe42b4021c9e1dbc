"""A step of a record in words, and the cards to pick out in its picture."""

import re
from collections.abc import Sequence
from html import escape
from itertools import groupby

from attrs import evolve

from _scout_site.page import Page
from scout_rules import Effect, Flip, Round, Scout, ScoutAndShow, Show, effects
from scout_rules.formats import GappedShow, MiddleScout, Record
from scout_rules.formats.notation.moves import HandAndTable, write_move
from scout_rules.formats.steps import Step
from scout_rules.formats.svg.drawing import Marks
from scout_rules.rules.cards import spoken
from scout_rules.rules.game import winners_of


def names_in(record: Record, players: int) -> Sequence[str]:
    return record.names or [f"Seat {seat}" for seat in range(players)]


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))


def mover(step: Step) -> int:
    return step.before.round.turn if step.source.seat is None else step.source.seat


def as_dealt(step: Step) -> Round:
    return evolve(step.after.round, hands=step.source.hands)


def opening(page: Page, step: Step, names: Sequence[str]) -> str:
    turned = [names[seat] for seat in step.source.flip]
    verb = "turns the hand over" if len(turned) == 1 else "turn their hands over"
    return f"<b>{escape(listed(turned))}</b> {verb} {page.prose('(HAND-2)')}."


def told(page: Page, step: Step, names: Sequence[str]) -> str:
    """What a move did, or why it was refused, as HTML."""
    position, move, seat = step.before.round, step.source.move, mover(step)
    if step.refusal:
        why = f"tries to {_attempt(step)}. Refused: {step.refusal.reason} ({step.refusal.clause})."
        return f"<b>{escape(names[seat])}</b> {page.prose(why)}"
    sentences = []
    for (whom, _), run in groupby(effects(position, move), key=_sentence):
        *earlier, last = (f"{_plainly(effect, step)} ({effect.clause})" for effect in run)
        deeds = ", ".join([*earlier, f"and {last}" if earlier else last])
        sentences.append(f"<b>{escape(names[whom])}</b> {page.prose(deeds)}.")
    return " ".join(sentences)


def _attempt(step: Step) -> str:
    position, move = step.before.round, step.source.move
    hand = position.hands[mover(step)]
    if isinstance(move, Flip):
        return "turn the hand over"
    if isinstance(move, GappedShow) and move.indices[-1] < len(hand):
        return f"show {spoken(hand[index] for index in move.indices)}"
    if isinstance(move, MiddleScout) and move.index < len(position.table):
        return f"scout {position.table[move.index]}"
    words = write_move(move, HandAndTable(hand, position.table, True))
    if step.refusal.clause == "SCOUT-2":
        return words.replace(" to ", " to position ")
    return re.sub(r" (left|right)\b| to \d+", "", words)


def _sentence(effect: Effect) -> tuple[int, bool]:
    return effect.seat, effect.kind == "end"


def _plainly(effect: Effect, step: Step) -> str:
    """Players place a card by its neighbours, not by counting from 0."""
    if effect.kind != "scout":
        return effect.text
    hand, at = step.before.round.hands[effect.seat], step.source.move.at
    if 0 < at < len(hand):
        place = f"between the {hand[at - 1].up} and the {hand[at].up}"
    else:
        place = f"at the {'right' if at else 'left'} end"
    return effect.text.replace(f"to position {at}", f"and puts it {place}")


def outcome(page: Page, step: Step, names: Sequence[str], with_totals: bool) -> str:
    """What follows from the end of a round."""
    position, sitting, facts = step.after.round, step.after, []
    for seat, score in enumerate(position.breakdown):
        if score.exempt:
            clause = "DUO-7" if position.players == 2 else "SCORE-4"
            facts.append(f"{names[seat]} loses nothing for the cards in hand ({clause}).")
    if with_totals:
        totals = [f"{name} {total}" for name, total in zip(names, sitting.totals, strict=True)]
        facts.append(f"The totals are: {', '.join(totals)} (GAME-3).")
    if sitting.is_over:
        winners = [names[seat] for seat in winners_of(sitting.totals)]
        verb = "wins the game" if len(winners) == 1 else "share the win"
        facts.append(f"{listed(winners)} {verb} (GAME-4).")
    return page.prose(" ".join(facts))


def marks_of(step: Step) -> Marks:
    """The cards that have just moved, or that a refused move tried to move."""
    move, seat, table = step.source.move, mover(step), step.after.round.table
    if not step.refusal:
        return _moved(move, seat, len(table))
    match move:
        case Show(start, count):
            return {seat: range(start, start + count)}
        case GappedShow(indices):
            return {seat: indices}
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
