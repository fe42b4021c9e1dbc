"""One check that failed, and the record that leads up to it."""

from collections.abc import Collection, Sequence
from typing import Any

from attrs import evolve, field, fields, frozen

from scout_rules.conformance.circumstances.situation import Situation
from scout_rules.conformance.circumstances.symptoms import WRONG_LISTS, Symptom
from scout_rules.formats.record import Entry, Record, RoundRecord, Snapshot
from scout_rules.formats.steps import DealStep, Step


@frozen
class Difference:
    """One field of the protocol's state. Cards are given in the reference's order."""

    field: str
    expected: Any
    actual: Any


@frozen(eq=False, kw_only=True)
class Failure:
    symptom: Symptom
    situation: Situation
    steps: Sequence[Step]
    """From the first deal to the failure."""
    companions: Sequence["Failure"] = field(default=(), repr=False)
    """All the failures of the same game."""
    differences: tuple[Difference, ...] = ()
    reply: str = ""
    """What the engine said, if it did not do as it was asked."""
    log: tuple[str, ...] = ()
    was_ignored: bool = False
    """For an illegal move that was accepted: the state stayed as it was."""
    was_dealt_again: bool = False
    """For a round that did not end: the state looks like the start of another."""
    totals: tuple[int, ...] = ()
    """For the winners: the engine's own totals."""
    list_length: int = 0
    """For a list: how many moves it held."""
    seat: int = 0
    """For a score: whose it is."""
    error: int = 0
    """For a score: how many points too high it is."""
    last_move: Situation | None = None
    """For a score: the move that ended the round."""

    @property
    def players(self) -> int:
        return self.situation.players

    def difference(self, name: str) -> Difference | None:
        return next((each for each in self.differences if each.field == name), None)

    def record(self) -> Record:
        """It claims what the engine got wrong, and no more."""
        return record_of(self.steps, [each.field for each in self.differences])

    def in_its_record(self) -> list["Failure"]:
        """This one and the others that a replay of its record would meet. It asks for no lists."""
        met = [
            each
            for each in self.companions
            if len(each.steps) <= len(self.steps) and each.symptom not in WRONG_LISTS
        ]
        return [*met, self] if self.symptom in WRONG_LISTS else met


def record_of(steps: Sequence[Step], claims: Collection[str] = ()) -> Record:
    """The steps as the rules judge them, claiming these fields of the last state."""
    game = steps[-1].after
    known = game.snapshot()
    names = [each.name for each in fields(Snapshot) if each.name in claims]
    claimed = Snapshot(**{name: getattr(known, name) for name in names if name != "scores"})
    rounds: list[tuple[RoundRecord, list[Entry]]] = []
    for step in steps:
        state = claimed if step is steps[-1] else None
        if isinstance(step, DealStep):
            rounds.append((RoundRecord(step.source.hands, step.source.flip, state=state), []))
        else:
            clause = step.refusal.clause if step.refusal else None
            rounds[-1][1].append(Entry(step.move, step.seat, clause is not None, clause, state))
    played = [evolve(deal, moves=tuple(entries)) for deal, entries in rounds]
    if "scores" in claims:
        played[-1] = evolve(played[-1], scores=known.scores)
    return Record(
        tuple(played),
        first=game.first,
        short_hands=game.short_hands,
        emptied_table="continues" if game.emptied_table == "continues" else None,
    )
