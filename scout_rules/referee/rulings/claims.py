"""Rulings on what a record claims: states, scores, totals and winners."""

from collections.abc import Iterator
from typing import Any

from attrs import fields

from scout_rules.conformance.blame.scores import blame_scores, worked_out
from scout_rules.conformance.circumstances.history import History
from scout_rules.formats.errors import Place
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.notation.expectations import write_value
from scout_rules.formats.record import Entry, Record, Snapshot
from scout_rules.formats.steps import Step
from scout_rules.referee.rulings.fault import Fault
from scout_rules.referee.rulings.play import alternatives
from scout_rules.rules.game import winners_of
from scout_rules.rules.moves import Show
from scout_rules.rules.round import Round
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


def _facts(sitting: GameSoFar) -> dict[str, Any]:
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


def rule_on_state(step: Step, state: Snapshot, trail: History, record: Record) -> Iterator[Fault]:
    position, facts = step.after.round, _facts(step.after)
    column = 0
    if isinstance(step.source, Entry):
        column = 1 if isinstance(step.source.move, Show) else 3 if position.players == 2 else 2
    for key in (each.name for each in fields(Snapshot)):
        claimed, place = getattr(state, key), (*step.place, "state", key)
        if claimed is not None and key == "scores":
            yield from rule_on_scores(place, position, claimed, trail, record)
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
            yield from _claim(place, key, claimed, facts[key], clause, record)


def rule_on_result(sitting: GameSoFar, record: Record) -> Iterator[Fault]:
    for key in ("totals", "winners"):
        claimed = getattr(record, key)
        if claimed is not None and not sitting.rounds:
            yield Fault((key,), ("GAME-1",), f"The record gives {key}, but no round was played.")
        elif claimed is not None:
            due, clause = _facts(sitting)[key], _STATE_CLAUSES[key][0]
            yield from _claim((key,), key, claimed, due, clause, record)


def _claim(
    place: Place, key: str, claimed: Any, due: Any, clause: str, record: Record
) -> Iterator[Fault]:
    if key in ("hands", "visible"):
        for seat, cards in enumerate(claimed):
            if cards is not None:
                subject = (
                    f"{key.removesuffix('s')} {record.name_of(seat) if record.names else seat}"
                )
                yield from _claim((*place, seat), subject, cards, due[seat], clause, record)
    elif (tuple(sorted(claimed)) if key == "winners" else claimed) != due:
        name = key if " " in key else key.replace("_", " ")
        clauses, message = [clause], f'What the record says of "{name}" is wrong.'
        if key == "winners" and not due:
            clauses, message = ["GAME-1", clause], "The game is not over, so nobody has won."
        elif key == "winners":
            message = f"The highest total is that of {' and '.join(map(record.name_of, due))}."
        elif key == "totals":
            wrong = [
                f"{record.name_of(seat)} has {right}, not {given}"
                for seat, (right, given) in enumerate(zip(due, claimed, strict=True))
                if right != given
            ]
            message = f"The totals are wrong: {'; '.join(wrong)}."
        sides = (f"{name}: {_written(key, each, record)}" for each in (due, claimed))
        yield Fault(place, tuple(clauses), message, *sides)


def _written(key: str, value: Any, record: Record) -> str:
    if record.names and key in ("turn", "owner", "winners") and value not in (None, ()):
        return ", ".join(map(record.name_of, value if key == "winners" else [value]))
    return "none" if value is None else write_value(value)


def rule_on_scores(
    place: Place, position: Round, claimed: tuple[int, ...], trail: History, record: Record
) -> Iterator[Fault]:
    if not position.is_over:
        message = f"There are scores, but {record.name_of(position.turn)} still has a move to make."
        clauses = ("END-4", "DUO-6" if position.players == 2 else "END-2")
        yield Fault(place, clauses, message, alternatives(position, record))
    elif claimed != position.scores:
        wrong = [
            f"{record.name_of(seat)} scores {worked_out(score)}, not {claimed[seat]}"
            for seat, score in enumerate(position.breakdown)
            if score.total != claimed[seat]
        ]
        sides = (f"scores: {write_value(each)}" for each in (position.scores, claimed))
        message = f"The scores are wrong: {'; '.join(wrong)}."
        yield Fault(place, tuple(blame_scores(position, claimed, trail)), message, *sides)
