"""Rulings on moves, and what could have been played instead."""

from collections.abc import Iterator, Sequence

from scout_rules._wording import counted
from scout_rules.formats.notation.grammar import OPENING
from scout_rules.formats.one_move import move_text
from scout_rules.formats.record import Record
from scout_rules.formats.steps import MoveStep, Step
from scout_rules.referee.rulings.fault import Fault, rule_on_mark
from scout_rules.rules.cards import spoken
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.moves import Flip, ScoutAndShow, Show
from scout_rules.rules.round import Round
from scout_rules.rules.scout import has_card_to_scout
from scout_rules.rules.scout_and_show import holds_scout_and_show_chip
from scout_rules.rules.two_players import can_pay_for_scout, has_scout_and_show

_MOST_SHOWS_LISTED = 6


def rule_on_move(step: MoveStep, record: Record, made: Sequence[MoveStep]) -> Iterator[Fault]:
    if step.source.rejected:
        yield from rule_on_mark(step, step.place, _clause_that_allows(step))
    elif refusal := step.refusal:
        message = f"This move by {record.name_of(step.seat)} is illegal: {refusal.reason}."
        clauses = (refusal.clause, *refusal.also)
        for sentence, *behind in _explanations(step, refusal.clause, made):
            message, clauses = f"{message} {sentence}", (*clauses, *behind)
        yield Fault(step.place, clauses, message, alternatives(step, record))


def _clause_that_allows(step: MoveStep) -> str:
    if step.show is None:
        return "SCOUT-1"
    if step.scout:
        return "COMBO-1"
    return "SHOW-2" if step.show.beaten else "SHOW-1"


def _explanations(step: MoveStep, clause: str, made: Sequence[MoveStep]) -> Iterator[Sequence[str]]:
    """Each is a sentence, and then any clauses that it brings in."""
    position = step.before.round
    if position.ending:
        yield (f"The round ended by {position.ending}.",)
    if position.ending == "END-2" and not position.table:
        advice = "If you play on after an emptied table, pass --reading emptied-table=continues."
        yield advice, "END-3"
    if isinstance(step.move, Flip):
        yield (f"In a record {OPENING}.",)
    if clause == "DUO-1":
        yield ("To scout and then show, write each move on a line of its own.",)
    if clause != "TURN-1":
        return
    if not made and len(step.before.rounds) > 1:
        yield "The start passes one seat clockwise each round.", "GAME-2"
    elif made and not made[-1].show:
        if not has_scout_and_show(position.players):
            yield "With two players, whoever scouts moves again.", "DUO-5"
        elif isinstance(step.move, Show) and step.seat == made[-1].seat:
            yield ('Scout & Show is one move: write "scout ... and show ..." on one line.',)


def alternatives(step: Step, record: Record) -> str:
    """What the player on turn could do after this step."""
    position = step.after.round
    if position.is_over:
        return ""
    options = _options_with_any_hand(position) if record.hidden_hands else _options(position)
    return f"{record.name_of(position.turn)} could {'; or '.join(options)}"


def _options(position: Round) -> Iterator[str]:
    moves = legal_moves(position)
    shows = sorted((move for move in moves if isinstance(move, Show)), key=lambda show: -show.count)
    for show in shows[:_MOST_SHOWS_LISTED]:
        yield move_text(position, show)
    if len(shows) > _MOST_SHOWS_LISTED:
        yield f"one of {counted(len(shows) - _MOST_SHOWS_LISTED, 'other show')}"
    if len(moves) > len(shows):
        ends = " or ".join(map(str, dict.fromkeys((position.table[0], position.table[-1]))))
        last_place = len(position.hands[position.turn])
        yield f"scout {ends}, either way up, to a position from 0 to {last_place}"
    if isinstance(moves[-1], ScoutAndShow):
        yield f"Scout & Show, such as {move_text(position, moves[-1])}"


def _options_with_any_hand(position: Round) -> Iterator[str]:
    table = position.table
    yield f"show a set that beats {spoken(table)}, if they held one" if table else "show any set"
    if has_card_to_scout(position) and can_pay_for_scout(position):
        yield "scout " + " or ".join(map(str, dict.fromkeys((table[0].up, table[-1].up))))
        if holds_scout_and_show_chip(position):
            yield "Scout & Show"
