"""Listing an engine's faults for a known-failures file, the rare ones included.

A run at one player count meets faults that a run at all of them may miss. Unless they are listed
now, they would later fail a check of the same engine on another seed.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from attrs import evolve

from scout_rules.conformance.adapter.process import TIMEOUT
from scout_rules.conformance.arguments import Command, player_counts
from scout_rules.conformance.checking import BUDGET, LEAST_BUDGET, check
from scout_rules.conformance.protocol.engine import Engine
from scout_rules.findings.report import KnownFault, Report
from scout_rules.rules.position import EmptiedTable


def list_faults(
    engine: Engine | Command,
    *,
    seed: int | None = None,
    budget: int = BUDGET,
    players: Collection[int] | None = None,
    emptied_table: EmptiedTable | None = None,
    timeout: float = TIMEOUT,
) -> tuple[KnownFault, ...]:
    """The faults that `--write-known` would list. The arguments mean what those of `check` do."""
    run = partial(check, engine, emptied_table=emptied_table, timeout=timeout)
    report = run(seed=seed, budget=budget, players=players)
    return with_rarer_faults(faults_after(report), run, report.seed or 0, budget, players)


def faults_after(report: Report, listed: Sequence[KnownFault] = ()) -> tuple[KnownFault, ...]:
    """The faults that the run was given, less those that are mended, and with those it found."""
    faults = [fault for fault in listed if fault not in report.mended]
    faults += [
        KnownFault(each.clause, each.signs, each.players, each.record, each.message)
        for each in report.findings
        if not (each.known and listed)
    ]
    return tuple(faults)


def with_rarer_faults(
    faults: tuple[KnownFault, ...],
    run: Callable[..., Report],
    seed: int,
    budget: int,
    players: Collection[int] | None,
) -> tuple[KnownFault, ...]:
    """`run` is `check`, bound to the engine. Each count gets a run with half of the budget."""
    for count in player_counts(players):
        report = run(
            seed=seed + count,
            budget=max(budget // 2, LEAST_BUDGET),
            players=[count],
            known_failures=faults,
        )
        # The engine has not changed, so a record that passes needs earlier games to show its fault.
        kept = [evolve(each, record=None) if each in report.mended else each for each in faults]
        faults = faults_after(evolve(report, mended=()), kept)
    return faults
