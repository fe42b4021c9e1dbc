"""What has been sent to an engine since its last deal, from which a failure's record is made."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve, fields

from scout_rules.conformance.adapter.connection import Connection
from scout_rules.conformance.adapter.mirror import Mirror
from scout_rules.conformance.blame.evidence import Evidence
from scout_rules.conformance.circumstances.history import History
from scout_rules.conformance.circumstances.situation import Circumstances
from scout_rules.conformance.circumstances.symptoms import Pool, Symptom
from scout_rules.conformance.play.failure import Failure
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.record import Entry, Record, RoundRecord, Snapshot
from scout_rules.formats.steps import Step


class Transcript:
    def __init__(self, connection: Connection, evidence: Evidence, start: GameSoFar) -> None:
        self.connection, self.evidence, self.start = connection, evidence, start
        self.sitting = start
        self.steps: list[Step] = []
        self.trail = History()
        self.mirror = Mirror(0)

    def add(self, step: Step) -> None:
        self.steps.append(step)
        self.sitting = step.after
        self.trail.follow(step)

    def passed(self, pool: Pool, traits: Circumstances) -> None:
        self.evidence.passed(pool, self.sitting.round.players, traits)

    def failed(
        self,
        symptom: Symptom,
        traits: Circumstances,
        story: tuple[str, str, str],
        claims: Sequence[str] = (),
        unsent: Sequence[Step] = (),
        last_move: Circumstances = frozenset(),
        exact: Circumstances | None = None,
    ) -> None:
        """`story` is the message, what was expected and what came. `claims` are state keys."""
        # The list only grows, so its length marks this moment without a copy.
        record = partial(_record_so_far, self.steps, len(self.steps), unsent, claims)
        length, log = len(self.steps) + len(unsent), self.connection.link.log()
        players = self.sitting.round.players
        self.evidence.failed(
            Failure(symptom, traits, players, *story, length, record, log, last_move, exact)
        )


def _record_so_far(
    steps: list[Step], count: int, unsent: Sequence[Step], claims: Sequence[str]
) -> Record:
    return record_of([*steps[:count], *unsent], claims)


def record_of(steps: Sequence[Step], claims: Sequence[str] = ()) -> Record:
    """The steps as the rules judge them, claiming these keys of the last state."""
    rounds: list[tuple[RoundRecord, list[Entry]]] = []
    last = steps[-1].after
    known = last.snapshot()
    claimed = {
        each.name: getattr(known, each.name) for each in fields(Snapshot) if each.name in claims
    }
    state = Snapshot(**claimed) if any(value is not None for value in claimed.values()) else None
    for step in steps:
        source, own_state = step.source, state if step is steps[-1] else None
        if isinstance(source, RoundRecord):
            rounds.append((RoundRecord(source.hands, source.flip, state=own_state), []))
        else:
            seat = step.before.round.turn if source.seat is None else source.seat
            clause = step.refusal.clause if step.refusal else None
            rounds[-1][1].append(Entry(source.move, seat, clause is not None, clause, own_state))
    return Record(
        tuple(
            evolve(played, moves=tuple(moves), scores=position.scores if position.is_over else None)
            for (played, moves), position in zip(rounds, last.rounds, strict=True)
        ),
        first=last.first,
        short_hands=last.short_hands,
        emptied_table="continues" if last.emptied_table == "continues" else None,
    )
