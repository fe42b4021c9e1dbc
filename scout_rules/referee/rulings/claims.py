"""Rulings on what a record claims of states, scores, totals and winners."""

from collections.abc import Iterator, Sequence
from typing import Any

from attrs import fields

from scout_rules.formats.errors import Place
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.named_moves import may_be_same
from scout_rules.formats.notation.expectations import write_value
from scout_rules.formats.record import Record, Snapshot
from scout_rules.formats.steps import DealStep, MoveStep, Step
from scout_rules.referee.onlooker.steps import SheetStep
from scout_rules.referee.public_position import public_position_after
from scout_rules.referee.rulings.fault import Fault
from scout_rules.referee.rulings.scores import rule_on_scores
from scout_rules.rules.moves import Show
from scout_rules.rules.two_players import is_duo
from scout_rules.rules.views import view

# The clause that decides each key of a state, by the kind of step that comes before it.
_AFTER_DEAL = {
    "hands": "HAND-2",
    "table": "SETUP-5",
    "owner": "SETUP-5",
    "turn": "TURN-1",
    "captured": "SETUP-5",
    "chips": "SETUP-5",
    "can_scout_and_show": "SETUP-5",
    "visible": "INFO-1",
    "game_over": "GAME-1",
}
_AFTER_SHOW = _AFTER_DEAL | {
    "hands": "HAND-1",
    "table": "SHOW-4",
    "owner": "SHOW-4",
    "captured": "SHOW-3",
    "chips": "SCOUT-3",
    "can_scout_and_show": "COMBO-2",
}
_AFTER_SCOUT = _AFTER_SHOW | {"hands": "SCOUT-2", "table": "SCOUT-4", "owner": "SCOUT-4"}
_AFTER_DUO_DEAL = _AFTER_DEAL | {"chips": "DUO-1", "can_scout_and_show": "DUO-1"}
_AFTER_DUO_SCOUT = _AFTER_SCOUT | {"turn": "DUO-5", "chips": "DUO-3", "can_scout_and_show": "DUO-1"}
_ON_A_SHEET = ("scores", "totals", "game_over", "winners")
# Everyday lines make these claims without the word "expect".
_IN_WORDS = {
    "owner": "The record is wrong about whose set is on the table.",
    "turn": "The record is wrong about whose turn it is.",
    "over": "The record is wrong about whether the round is over.",
    "ending": "The record is wrong about whether the round has ended, or how.",
}


def rule_on_claims(
    within: Place, claims: Snapshot, step: Step, made: Sequence[MoveStep], record: Record
) -> Iterator[Fault]:
    """`claims` are of the game after this step, and stand at `within` in the record."""
    for key in (field.name for field in fields(Snapshot)):
        claimed, place = getattr(claims, key), (*within, key)
        if claimed is None or (isinstance(step, SheetStep) and key not in _ON_A_SHEET):
            continue
        if not step.after.rounds:
            yield Fault(place, ("GAME-1",), f"The record gives {key}, but no round was played.")
        elif key == "scores":
            yield from rule_on_scores(place, step, claimed, made, record)
        elif key == "totals":
            yield from _rule_on_totals(place, claimed, step.after, record)
        elif key == "winners":
            yield from _rule_on_winners(place, claimed, step.after, record)
        elif key in ("hands", "visible"):
            yield from _rule_on_cards(place, key, claimed, step, record)
        else:
            yield from _rule_on_public_fact(place, key, claimed, step, record)


def _rule_on_totals(
    place: Place, claimed: tuple[int, ...], game: GameSoFar, record: Record
) -> Iterator[Fault]:
    wrong = [
        f"{record.name_of(seat)} has {total}, not {claimed[seat]}"
        for seat, total in enumerate(game.totals)
        if total != claimed[seat]
    ]
    if wrong:
        right, written = (f"totals: {write_value(each)}" for each in (game.totals, claimed))
        message = f"The totals are wrong: {'; '.join(wrong)}."
        yield Fault(place, ("GAME-3",), message, right, written)


def _rule_on_winners(
    place: Place, claimed: tuple[int, ...], game: GameSoFar, record: Record
) -> Iterator[Fault]:
    if set(claimed) == set(game.winners):
        return
    right, written = (f"winners: {_seats(each, record)}" for each in (game.winners, claimed))
    if game.winners:
        names = " and ".join(map(record.name_of, game.winners))
        yield Fault(place, ("GAME-4",), f"The highest total is that of {names}.", right, written)
    else:
        message = "The game is not over, so nobody has won."
        yield Fault(place, ("GAME-1", "GAME-4"), message, right, written)


def _rule_on_cards(
    place: Place, key: str, claimed: Sequence[Any], step: Step, record: Record
) -> Iterator[Fault]:
    for seat, cards in enumerate(claimed):
        seen = view(step.after.round, seat)
        due = seen.hand if key == "hands" else seen.hand + seen.table
        if cards is not None and cards != due:
            subject = f"{key.removesuffix('s')} {_seats([seat], record)}"
            clause = _clause_behind(key, step)
            yield _wrong((*place, seat), subject, clause, write_value(due), write_value(cards))


def _rule_on_public_fact(
    place: Place, key: str, claimed: Any, step: Step, record: Record
) -> Iterator[Fault]:
    position = public_position_after(step, record.hidden_hands)
    ends = {"over": step.after.round.is_over, "game_over": step.after.is_over}
    due: Any = ends[key] if key in ends else getattr(position, key)
    if key == "table" and len(claimed) == len(due) and all(map(may_be_same, claimed, due)):
        return
    if claimed != due:
        right, written = (_fact_text(key, each, record) for each in (due, claimed))
        yield _wrong(place, key.replace("_", " "), _clause_behind(key, step), right, written)


def _clause_behind(key: str, step: Step) -> str:
    position = step.after.round
    if key in ("over", "ending"):
        return position.ending or "END-4"
    if isinstance(step, DealStep):
        if key == "turn" and step.before.rounds:
            return "GAME-2"
        return (_AFTER_DUO_DEAL if is_duo(position.players) else _AFTER_DEAL)[key]
    if isinstance(step.move, Show):
        return _AFTER_SHOW[key]
    return (_AFTER_DUO_SCOUT if is_duo(position.players) else _AFTER_SCOUT)[key]


def _wrong(place: Place, subject: str, clause: str, right: str, written: str) -> Fault:
    message = _IN_WORDS.get(subject, f'What the record says of "{subject}" is wrong.')
    return Fault(place, (clause,), message, f"{subject}: {right}", f"{subject}: {written}")


def _fact_text(key: str, value: Any, record: Record) -> str:
    if value is None:
        return "none"
    return _seats([value], record) if key in ("turn", "owner") else write_value(value)


def _seats(seats: Sequence[int], record: Record) -> str:
    if record.names and seats:
        return ", ".join(map(record.name_of, seats))
    return write_value(tuple(seats))
