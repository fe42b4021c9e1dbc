"""Rulings on deals and moves, and what could have been played instead."""

import re
from collections.abc import Iterator

from scout_rules.formats.errors import Place
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.notation.grammar import OPENING
from scout_rules.formats.notation.moves import HandAndTable, write_move
from scout_rules.formats.record import Entry, Record, RoundRecord
from scout_rules.formats.steps import Step
from scout_rules.referee.rulings.fault import Fault
from scout_rules.rules._fast.shapes import winning_shows
from scout_rules.rules._wording import counted
from scout_rules.rules.cards import DECK, without
from scout_rules.rules.errors import RuleError
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.moves import Flip, Scout, ScoutAndShow, Show
from scout_rules.rules.round import Round
from scout_rules.rules.seeds import deals_from_seed
from scout_rules.rules.setup import deck_for, hand_size, one_two_holder


def rule_on_step(step: Step, record: Record, remark: str | None) -> Iterator[Fault]:
    source, refusal = step.source, step.refusal
    place = step.place if isinstance(source, Entry) else (*step.place, "hands")
    if refusal and not source.rejected:
        yield _illegal(step, place, refusal, record, remark)
    elif source.rejected and not refusal:
        clause = "SETUP-3"
        if isinstance(source, Entry):
            kinds = {Show: "SHOW-2" if step.before.round.table else "SHOW-1", Scout: "SCOUT-1"}
            clause = kinds.get(type(source.move), "COMBO-1")
        yield Fault(
            place, (clause,), "This is marked as rejected, but it is legal.", "legal", "rejected"
        )
    elif refusal and source.clause not in (None, refusal.clause):
        message = f"This is rightly rejected, but for another clause: {refusal.reason}."
        yield Fault(place, (refusal.clause,), message, refusal.clause, source.clause or "")


def _illegal(
    step: Step, place: Place, refusal: RuleError, record: Record, remark: str | None
) -> Fault:
    clauses, source = (refusal.clause, *refusal.also), step.source
    if not isinstance(source, Entry):
        reason = re.sub(r"seat (\d+)", lambda seat: record.name_of(int(seat[1])), refusal.reason)
        place += _hand_to_blame(source, refusal.clause, step.before)[:1]
        return Fault(place, clauses, f"This deal is unlawful: {reason}.")
    position = step.before.round
    reason = remark if remark and refusal.clause in ("SET-2", "SCOUT-1") else refusal.reason
    if refusal.clause == "TURN-1":
        reason = f"it is the turn of {record.name_of(position.turn)}"
    mover = record.name_of(position.turn if source.seat is None else source.seat)
    message = f"This move by {mover} is illegal: {reason}."
    if position.ending:
        message += f" The round ended by {position.ending}."
    if position.ending == "END-2" and not position.table:
        clauses += ("END-3",)
        message += " If you play on after an emptied table, pass --reading emptied-table=continues."
    if isinstance(source.move, Flip):
        message += f" In a record {OPENING}."
    if refusal.clause == "TURN-1" and _splits_scout_and_show(step, source, record):
        message += ' Scout & Show is one move: write "scout ... and show ..." on one line.'
    return Fault(place, clauses, message, alternatives(position, record))


def _hand_to_blame(played: RoundRecord, clause: str, sitting: GameSoFar) -> tuple[int, ...]:
    """The seats whose hand shows the fault, so that its line can be named."""
    players = len(played.hands)
    if clause == "SETUP-3":
        sizes = range(1, len(DECK)) if sitting.short_hands else [hand_size(players)]
        return tuple(seat for seat, hand in enumerate(played.hands) if len(hand) not in sizes)
    if clause not in ("CARD-3", "SETUP-2", "DUO-2"):
        return ()
    left = DECK if clause == "CARD-3" else deck_for(players)
    left = sitting.round.reserve if clause == "DUO-2" else left
    for seat, hand in enumerate(played.hands):
        before, left = left, without(left, hand)
        if len(before) - len(left) < len(hand):
            return (seat,)
    return ()


def _splits_scout_and_show(step: Step, entry: Entry, record: Record) -> bool:
    _, number, _, index = step.place
    earlier = record.rounds[int(number)].moves[: int(index)]
    last = next((each.move for each in reversed(earlier) if not each.rejected), None)
    position = step.before.round
    return (
        isinstance(last, Scout)
        and isinstance(entry.move, Show)
        and position.players > 2
        and entry.seat == (position.turn - 1) % position.players
    )


def alternatives(position: Round, record: Record) -> str:
    if position.is_over:
        return ""
    hand, table, moves = position.hands[position.turn], position.table, legal_moves(position)
    shows, cards = winning_shows(hand, table), HandAndTable(hand, table, are_known=True)
    options = [write_move(show, cards) for show in sorted(shows, key=lambda each: -each.count)[:6]]
    if len(shows) > 6:
        options.append(f"one of {counted(len(shows) - 6, 'other show')}")
    if len(moves) > len(shows):
        ends = " or ".join(map(str, dict.fromkeys((table[0], table[-1]))))
        options.append(f"scout {ends}, either way up, to a position from 0 to {len(hand)}")
    if isinstance(moves[-1], ScoutAndShow):
        options.append(f"Scout & Show, such as {write_move(moves[-1], cards)}")
    return f"{record.name_of(position.turn)} could {'; or '.join(options)}"


def rule_on_origin(step: Step, played: RoundRecord, record: Record) -> Iterator[Fault]:
    """Whether the deal fits the seed and the 1/2 start that the record gives."""
    if step.refusal:
        return
    number, place = len(step.before.rounds), (*step.place, "hands")
    if (
        record.seed is not None
        and played.hands != deals_from_seed(len(played.hands), record.seed)[number]
    ):
        yield Fault(place, ("SETUP-4",), f"This is not the deal that the seed {record.seed} gives.")
    if record.one_two_starts and not number and one_two_holder(played.hands) != record.first:
        message = (
            f"{record.name_of(record.first)} is said to start with the 1/2 card, but lacks it."
        )
        yield Fault(place, ("SETUP-6",), message)
