"""Cases of every kind in random order, for a run that is too short to follow the schedule."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from scout_rules.clauses.text import stored_records
from scout_rules.conformance.adapter.session import Session
from scout_rules.conformance.cases.directed import DirectedCases
from scout_rules.conformance.cases.generated import GeneratedCases
from scout_rules.conformance.cases.reshaping import fitted
from scout_rules.conformance.cases.sampled import Sampler
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.record import Record


def mixed_cases(session: Session, counts: Sequence[int], rng: Random) -> Iterator[Record]:
    """Cases without end, each fit to be sent."""
    features, start = session.features, GameSoFar(emptied_table=session.emptied_table)
    directed = DirectedCases(start, counts, rng)
    generated = GeneratedCases(start, counts, rng)
    sampler = Sampler(
        features=features,
        emptied_table=session.emptied_table,
        rng=rng,
        avoids=lambda step: False,
        illegal_share=0.6,
    )

    def sampled_game() -> Iterator[Record]:
        yield sampler.game(rng.choice(counts), rng.choice((1, 1, 2)), 60, is_hurried=True)

    def witness() -> Iterator[Record]:
        """The largest hands and the longest sets, which no other case reaches."""
        stored = stored_records("witnesses").values()
        yield rng.choice([record for record in stored if record.players in counts])

    weights: dict[Callable[[], Iterator[Record]], float] = {
        sampled_game: 5,
        directed.duels: 8,
        directed.endings: 5,
        directed.flawed_sets: 3,
        directed.completions: 1,
        generated.games: 1.5 if "game" in features else 0,
        lambda: generated.marathons(budget=0): 0.25,
        witness: 0.7,
    }
    passes = {kind: kind() for kind in weights}
    while True:
        (kind,) = rng.choices(list(weights), list(weights.values()))
        case = next(passes[kind], None)
        if case is None:
            passes[kind] = kind()
        elif sendable := fitted(case, features):
            yield sendable
