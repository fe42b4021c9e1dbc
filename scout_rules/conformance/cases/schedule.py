"""Sharing a budget of requests between the kinds of case, so that any budget samples them all."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from random import Random
from typing import Protocol

from attrs import define, evolve

from scout_rules.clauses.text import examples, stored_records
from scout_rules.conformance.adapter.session import Session
from scout_rules.conformance.cases.directed import DirectedCases
from scout_rules.conformance.cases.generated import GeneratedCases
from scout_rules.conformance.cases.reshaping import fitted, flipping, rotated, without_claims
from scout_rules.conformance.cases.script import Avoids
from scout_rules.conformance.circumstances import rounds
from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.record import Record


class Avoidance(Protocol):
    """What the run has learnt would end a case early."""

    def is_avoiding(self, circumstance: Circumstance) -> bool: ...

    def avoider(self) -> Avoids | None: ...


@define
class _Stream:
    cases: Iterator[Record]
    share: float
    spent: int = 0


def schedule(
    session: Session, counts: Sequence[int], avoidance: Avoidance, rng: Random, budget: int
) -> Iterator[Record]:
    """Cases without end, each made only when it is wanted, and fit to be sent."""
    features, start = session.features, GameSoFar(emptied_table=session.emptied_table)
    directed = DirectedCases(start, counts, rng, avoidance.avoider)
    generated = GeneratedCases(start, counts, rng, avoidance.avoider)
    has_game = "game" in features
    streams = [
        _Stream(_examples(counts), 12),
        _Stream(_repeated(directed.endings), 9),
        _Stream(_repeated(directed.duels), 30),
        _Stream(_repeated(directed.flawed_sets), 7),
        _Stream(_repeated(directed.completions), 3),
        _Stream(_repeated(directed.second_combos), 3),
        _Stream(_repeated(lambda: generated.planned("short_hands" in features, has_game)), 31),
        _Stream(_repeated(lambda: generated.marathons(budget)), 6),
    ]
    if has_game:
        streams.append(_Stream(_repeated(generated.games), 8))
        streams.append(_Stream(_repeated(generated.second_rounds), 3))
    while streams:
        stream = min(streams, key=lambda each: each.spent / each.share)
        case, before = next(stream.cases, None), session.requests
        if case is None:
            streams.remove(stream)
            continue
        if sendable := fitted(_varied(case, avoidance, rng), features):
            yield sendable
        # A long case that a fault cuts short has still cost the time to make it.
        stream.spent += max(1, session.requests - before, _length(case) // 2)


def _length(case: Record) -> int:
    return sum(len(played.moves) for played in case.rounds)


def _repeated(one_pass: Callable[[], Iterator[Record]]) -> Iterator[Record]:
    """Again and again, unless there is nothing to be had."""
    empty_passes = 0
    while empty_passes < 5:
        empty_passes += 1
        for case in one_pass():
            empty_passes = 0
            yield case


def _examples(counts: Sequence[int]) -> Iterator[Record]:
    # The witnesses come first: they hold the extremes, which no other case reaches.
    witnesses = sorted(stored_records("witnesses").values(), key=_length)
    for record in chain(witnesses, (example.record for example in examples())):
        if record.players in counts and not (record.hidden_hands or record.rounds[0].rejected):
            yield without_claims(record)


def _varied(case: Record, avoidance: Avoidance, rng: Random) -> Record:
    """Now and then from another seat, or with hands that are turned over."""
    players = case.players
    if avoidance.is_avoiding(rounds.other_first) and rng.random() < 0.9:
        case = rotated(case, -case.first)
    elif rng.random() < 0.3:
        case = rotated(case, rng.randrange(players))
    if rng.random() >= (0.03 if avoidance.is_avoiding(rounds.flipped) else 0.3):
        return case
    flipped = [
        flipping(played, rng.sample(range(players), rng.randint(1, players)))
        for played in case.rounds
    ]
    return evolve(case, rounds=tuple(flipped))
