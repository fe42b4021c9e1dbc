"""Sharing a budget of requests between the kinds of case, so that any budget samples them all."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from attrs import define, evolve

from scout_rules.clauses.text import examples, stored_records
from scout_rules.conformance.adapter.connection import Connection
from scout_rules.conformance.cases.directed import DirectedCases
from scout_rules.conformance.cases.generated import Generator
from scout_rules.conformance.cases.reshaping import fitted, flipping, rotated
from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.conformance.steering import Steering
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.record import Record


@define
class _Stream:
    cases: Iterator[Record]
    share: float
    spent: int = 0


def schedule(
    connection: Connection, counts: Sequence[int], guide: Steering, rng: Random, budget: int
) -> Iterator[Record]:
    """Cases without end, each made only when it is wanted, and fit to be sent."""
    features, start = connection.features, GameSoFar(emptied_table=connection.emptied_table)
    stage, generator = (
        DirectedCases(start, counts, rng),
        Generator(start, counts, rng, guide.avoider),
    )
    has_game = "game" in features
    streams = [
        _Stream(_examples(counts), 12),
        _Stream(_passes(stage.endings), 9),
        _Stream(_passes(stage.duels), 30),
        _Stream(_passes(stage.flawed_sets), 7),
        _Stream(_passes(lambda: generator.planned("short_hands" in features, has_game)), 33),
        _Stream(_passes(lambda: generator.marathons(budget)), 6),
        _Stream(_passes(generator.games) if has_game else iter(()), 10),
    ]
    while streams:
        stream = min(streams, key=lambda each: each.spent / each.share)
        case, before = next(stream.cases, None), connection.requests
        if case is None:
            streams.remove(stream)
        elif sendable := fitted(_varied(case, guide, rng), features):
            yield sendable
        # A long case that a fault cuts short has still cost the time to make it.
        length = sum(len(played.moves) for played in case.rounds) if case else 0
        stream.spent += max(1, connection.requests - before, length)


def _passes(one_pass: Callable[[], Iterator[Record]]) -> Iterator[Record]:
    """Again and again, unless there is nothing to be had."""
    empty_passes = 0
    while empty_passes < 5:
        empty_passes += 1
        for case in one_pass():
            empty_passes = 0
            yield case


def _examples(counts: Sequence[int]) -> Iterator[Record]:
    records = [example.record for example in examples()] + [*stored_records("witnesses").values()]
    records = [each for each in records if each.players in counts and not each.rounds[0].rejected]
    # Full deals first: they hold the extremes, which no other case reaches.
    return iter(sorted(records, key=lambda each: each.short_hands))


def _varied(case: Record, guide: Steering, rng: Random) -> Record:
    """Now and then from another seat, or with hands that are turned over."""
    players = case.players
    by = rng.randrange(players) if rng.random() < 0.3 else 0
    case = rotated(
        case, -case.first if guide.fears(Circumstance.OTHER_FIRST) and rng.random() < 0.9 else by
    )
    if rng.random() < (0.03 if guide.fears(Circumstance.FLIPPED) else 0.3):
        rounds = (
            flipping(each, rng.sample(range(players), rng.randint(1, players)))
            for each in case.rounds
        )
        return evolve(case, rounds=tuple(rounds))
    return case
