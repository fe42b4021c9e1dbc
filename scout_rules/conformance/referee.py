"""Refereeing a record: the first illegal move or wrong claim, with its clause."""

from collections.abc import Iterator, Mapping
from typing import Any

from attrs import evolve, fields, frozen

from scout_rules.conformance.blame.scores import blame_scores, worked_out
from scout_rules.conformance.blame.trail import Trail
from scout_rules.conformance.report import Finding, Report
from scout_rules.formats.errors import Place
from scout_rules.formats.expect_text import write_value
from scout_rules.formats.move_text import Sight, write_move
from scout_rules.formats.reading import Document, read_document
from scout_rules.formats.record import Entry, Record, RoundRecord, Snapshot
from scout_rules.formats.replay import Step, walk
from scout_rules.formats.sitting import Sitting
from scout_rules.rules.deals import deals_from_seed, one_two_holder
from scout_rules.rules.errors import RuleError
from scout_rules.rules.listing import legal_moves
from scout_rules.rules.moves import Flip, Scout, ScoutAndShow, Show
from scout_rules.rules.position import READINGS, EmptiedTable, Round
from scout_rules.rules.scoring import winners_of
from scout_rules.rules.shows import winning_shows
from scout_rules.rules.values import counted, one_of
from scout_rules.rules.views import view

# The clause behind each key of a state: after a deal, a show, a scout, and a scout of two players.
_STATE_CLAUSES = {
    "hands": ("HAND-2", "HAND-1", "SCOUT-2", "SCOUT-2"),
    "table": ("SETUP-5", "SHOW-4", "SCOUT-4", "SCOUT-4"),
    "owner": ("SETUP-5", "SHOW-4", "SCOUT-4", "SCOUT-4"),
    "turn": ("TURN-1", "TURN-1", "TURN-1", "DUO-5"),
    "captured": ("SETUP-5", "SHOW-3", "SHOW-3", "SHOW-3"),
    "chips": ("SETUP-5", "SCOUT-3", "SCOUT-3", "DUO-3"),
    "can_scout_and_show": ("SETUP-5", "COMBO-2", "COMBO-2", "DUO-1"),
    "totals": ("GAME-3",) * 4,
    "game_over": ("GAME-1",) * 4,
    "winners": ("GAME-4",) * 4,
    "visible": ("INFO-1",) * 4,
}


@frozen
class Fault:
    place: Place
    clauses: tuple[str, ...]
    message: str
    expected: str = ""
    actual: str = ""


def verify(record: Record | str | bytes, *, emptied_table: EmptiedTable | None = None) -> Report:
    """Referee a record, or the contents of a file that holds one. Raises `FormatError`.

    The report has one finding at most: nothing after a fault has a meaning. A reading that the
    record declares overrides `emptied_table`.
    """
    reading = one_of("emptied_table", emptied_table, (None, *READINGS))
    document = Document(record) if isinstance(record, Record) else read_document(record, reading)
    finding = first_finding(document, reading)
    reading = document.record.emptied_table or reading or "ends"
    return Report(findings=(finding,) if finding else (), emptied_table=reading)


def first_finding(document: Document, emptied_table: EmptiedTable | None) -> Finding | None:
    record = document.record
    for fault in _faults(record, emptied_table, document.remarks):
        shown = _up_to(record, fault.place)
        return Finding(
            clause=fault.clauses[0],
            also=fault.clauses[1:],
            message=fault.message,
            record=evolve(shown, emptied_table=record.emptied_table or emptied_table),
            players=(record.players,),
            expected=fault.expected,
            actual=fault.actual,
            line=document.line_of(fault.place),
        )
    return None


def _up_to(record: Record, place: Place) -> Record:
    match place:
        case ("rounds", int(number), *inside):
            played = record.rounds[number]
            match inside:
                case ["moves", int(index), *_]:
                    played = evolve(played, moves=played.moves[: index + 1], scores=None)
                case ["hands" | "state", *_]:
                    played = evolve(played, moves=(), scores=None)
            return evolve(
                record, rounds=(*record.rounds[:number], played), totals=None, winners=None
            )
    return record


def _faults(
    record: Record, reading: EmptiedTable | None, remarks: Mapping[Place, str]
) -> Iterator[Fault]:
    trail, sitting = Trail(), Sitting()
    left = 0
    for step in walk(record, reading):
        source, sitting = step.source, step.after
        yield from _verdict(step, record, remarks.get(step.place))
        trail.follow(step)
        if isinstance(source, RoundRecord):
            played, place, left = source, step.place, len(source.moves)
            yield from _deal(step, source, record)
        else:
            left -= 1
        if source.state:
            yield from _state(step, source.state, trail, record)
        if not left and played.scores is not None:
            yield from _scores((*place, "scores"), sitting.round, played.scores, trail, record)
    for key in ("totals", "winners"):
        claimed = getattr(record, key)
        if claimed is not None and not sitting.rounds:
            yield Fault((key,), ("GAME-1",), f"The record gives {key}, but no round was played.")
        elif claimed is not None:
            yield from _claim((key,), key, claimed, _facts(sitting)[key], _STATE_CLAUSES[key][0])


def _verdict(step: Step, record: Record, remark: str | None) -> Iterator[Fault]:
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
        return Fault(place, clauses, f"This deal is unlawful: {refusal.reason}.")
    position = step.before.round
    reason = remark if remark and refusal.clause in ("SET-2", "SCOUT-1") else refusal.reason
    if refusal.clause == "TURN-1":
        reason = f"it is the turn of {record.name_of(position.turn)}"
    mover = record.name_of(position.turn if source.seat is None else source.seat)
    message = f"This move by {mover} is illegal: {reason}."
    if position.ending:
        message += f" The round ended by {position.ending}."
    if position.ending and not position.table:
        clauses += ("END-3",)
        message += " If you play on after an emptied table, pass --reading emptied-table=continues."
    if isinstance(source.move, Flip) and refusal.clause == "HAND-2":
        message += ' A record gives the opening choices with the deal, under "flip".'
    return Fault(place, clauses, message, _alternatives(position, record))


def _alternatives(position: Round, record: Record) -> str:
    if position.is_over:
        return ""
    hand, table, moves = position.hands[position.turn], position.table, legal_moves(position)
    shows, sight = winning_shows(hand, table), Sight(hand, table, sure=True)
    options = [write_move(show, sight) for show in sorted(shows, key=lambda each: -each.count)[:6]]
    if len(shows) > 6:
        options.append(f"one of {counted(len(shows) - 6, 'other show')}")
    if len(moves) > len(shows):
        ends = " or ".join(map(str, dict.fromkeys((table[0], table[-1]))))
        options.append(f"scout {ends}, either way up, to a position from 0 to {len(hand)}")
    if isinstance(moves[-1], ScoutAndShow):
        options.append(f"Scout & Show, such as {write_move(moves[-1], sight)}")
    return f"{record.name_of(position.turn)} could {'; or '.join(options)}"


def _deal(step: Step, played: RoundRecord, record: Record) -> Iterator[Fault]:
    if step.refusal:
        return
    number, place = len(step.before.rounds), (*step.place, "hands")
    if (
        record.seed is not None
        and played.hands != deals_from_seed(record.players, record.seed)[number]
    ):
        yield Fault(place, ("SETUP-4",), f"This is not the deal that the seed {record.seed} gives.")
    if record.one_two_starts and not number and one_two_holder(played.hands) != record.first:
        message = (
            f"{record.name_of(record.first)} is said to start with the 1/2 card, but lacks it."
        )
        yield Fault(place, ("SETUP-6",), message)


def _facts(sitting: Sitting) -> dict[str, Any]:
    position = sitting.round
    views = [view(position, seat) for seat in range(position.players)]
    return {
        **{
            key: getattr(position, key)
            for key in ("hands", "table", "turn", "chips", "owner", "ending")
        },
        "over": position.is_over,
        "captured": tuple(map(len, position.captured)),
        "can_scout_and_show": position.can_scout_and_show,
        "totals": sitting.totals,
        "game_over": sitting.is_over,
        "winners": winners_of(sitting.totals) if sitting.is_over else (),
        "visible": tuple(seen.hand + seen.table for seen in views),
    }


def _state(step: Step, state: Snapshot, trail: Trail, record: Record) -> Iterator[Fault]:
    position, facts = step.after.round, _facts(step.after)
    column = 0
    if isinstance(step.source, Entry):
        column = 1 if isinstance(step.source.move, Show) else 3 if position.players == 2 else 2
    for key in (each.name for each in fields(Snapshot)):
        claimed, place = getattr(state, key), (*step.place, "state", key)
        if claimed is not None and key == "scores":
            yield from _scores(place, position, claimed, trail, record)
        elif claimed is not None:
            clause = (
                _STATE_CLAUSES[key][column] if key in _STATE_CLAUSES else position.ending or "END-4"
            )
            if (key, column) == ("turn", 0) and step.before.rounds:
                clause = "GAME-2"
            if (
                clause == "SETUP-5"
                and position.players == 2
                and key in ("chips", "can_scout_and_show")
            ):
                clause = "DUO-1"
            yield from _claim(place, key, claimed, facts[key], clause)


def _claim(place: Place, key: str, claimed: Any, due: Any, clause: str) -> Iterator[Fault]:
    if key in ("hands", "visible"):
        for seat, cards in enumerate(claimed):
            if cards is not None:
                yield from _claim(
                    place, f"{key.removesuffix('s')} {seat}", cards, due[seat], clause
                )
    elif (tuple(sorted(claimed)) if key == "winners" else claimed) != due:
        name, is_early = key.replace("_", " "), key == "winners" and not due
        message = "The game is not over, so nobody has won." if is_early else f'"{name}" is wrong.'
        sides = (
            f"{name}: {'none' if each is None else write_value(each)}" for each in (due, claimed)
        )
        yield Fault(place, ("GAME-1", clause) if is_early else (clause,), message, *sides)


def _scores(
    place: Place, position: Round, claimed: tuple[int, ...], trail: Trail, record: Record
) -> Iterator[Fault]:
    if not position.is_over:
        message = f"There are scores, but {record.name_of(position.turn)} still has a move to make."
        clauses = ("END-4", "DUO-6" if position.players == 2 else "END-2")
        yield Fault(place, clauses, message, _alternatives(position, record))
    elif claimed != position.scores:
        wrong = [
            f"{record.name_of(seat)} scores {worked_out(score)}, not {claimed[seat]}"
            for seat, score in enumerate(position.breakdown)
            if score.total != claimed[seat]
        ]
        sides = (f"scores: {write_value(each)}" for each in (position.scores, claimed))
        message = f"The scores are wrong: {'; '.join(wrong)}."
        yield Fault(place, tuple(blame_scores(position, claimed, trail)), message, *sides)
