"""Checking an engine: the one core behind the command and the Python API."""

import secrets
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import closing

from attrs import evolve

from scout_rules.clauses.text import clauses as all_clauses
from scout_rules.clauses.text import select
from scout_rules.conformance.adapter.connection import Connection
from scout_rules.conformance.adapter.process import TIMEOUT
from scout_rules.conformance.arguments import (
    Command,
    KnownFailures,
    Records,
    known_failures_of,
    link_to,
    player_counts,
    records_of,
)
from scout_rules.conformance.coverage import exercised, result_of
from scout_rules.conformance.diagnosis import Diagnosis, merged
from scout_rules.conformance.exploring import Run
from scout_rules.conformance.known import unsettled, with_known
from scout_rules.conformance.protocol.engine import Engine
from scout_rules.conformance.protocol.requests import FEATURES
from scout_rules.conformance.protocol.trouble import Trouble
from scout_rules.conformance.replaying import replay_all
from scout_rules.findings.report import Finding, Problem, Report
from scout_rules.formats.errors import quoted, suggestion
from scout_rules.rules._checks.arguments import integer, one_of
from scout_rules.rules.position import READINGS, EmptiedTable

BUDGET = 40_000
LEAST_BUDGET = 100

# The rest of the budget is kept for confirming and reducing failures.
_EXPLORING, _DEALING = 0.5, 0.05

Progress = Callable[[int, int], None]


def check(
    engine: Engine | Command,
    *,
    seed: int | None = None,
    budget: int = BUDGET,
    players: Collection[int] | None = None,
    clauses: Collection[str] | None = None,
    emptied_table: EmptiedTable | None = None,
    known_failures: KnownFailures | None = None,
    replay: Records | None = None,
    timeout: float = TIMEOUT,
    progress: Progress | None = None,
) -> Report:
    """Check an `Engine`, or the adapter that a command such as `["node", "adapter.js"]` starts.

    `budget` is the most requests to send. `players` and `clauses` (IDs, or groups such as `"DUO"`)
    narrow the run. `known_failures` is the path of a known-failures file, or what
    `read_known_failures` makes of one. `replay` plays just that record, or those records.
    `timeout` is the seconds to wait for one reply of a command.
    `progress` is called with the requests sent and about how many there will be.
    """
    seed = secrets.randbelow(10**6) if seed is None else integer("seed", seed)
    if integer("budget", budget) < LEAST_BUDGET:
        raise ValueError(f"the budget must be {LEAST_BUDGET} requests or more, not {budget}")
    chosen = [each.id for each in (all_clauses() if clauses is None else select(clauses))]
    wanted = player_counts(players)
    known, records = known_failures_of(known_failures), records_of(replay)
    reading = one_of("emptied_table", emptied_table, (None, *READINGS))
    with closing(link_to(engine, timeout)) as link:
        try:
            connection = Connection(link, reading, budget)
        except Trouble as trouble:
            table = {each: result_of(each, 0, (), None, ()) for each in chosen}
            return Report(
                problems=(Problem(str(trouble), None, link.log()),), clauses=table, seed=seed
            )
        planned = int(budget * _EXPLORING)
        run = Run(connection, lambda sent: progress(sent, planned) if progress else None)
        counts = [each for each in wanted if each in connection.hello.players]
        if records:
            outcome, replayed = replay_all(connection, records)
            report = _report(
                run, outcome.findings, outcome.problems, chosen, counts, outcome.passes
            )
            return with_known(evolve(report, replayed=replayed), known, ())
        findings, problems = _search(run, counts, seed, budget)
        passes = exercised(run.evidence) + run.dealer_passes()
        report = _report(run, findings, problems, chosen, counts, passes)
    cleared = {*+passes} - unsettled(run.evidence, connection.reported) if known else ()
    return with_known(evolve(report, seed=seed), known, cleared)


def _search(
    run: Run, counts: list[int], seed: int, budget: int
) -> tuple[list[Finding], list[Problem]]:
    if not counts:
        plays = " ".join(map(str, run.connection.hello.players[:9])) or "none"
        reason = f"the engine's player counts are {plays}, and the run asked for none of them"
        return [], [Problem(f"Nothing was checked: {reason}.")]
    run.connection.limit = int(budget * (_EXPLORING - _DEALING))
    run.explore(counts, seed, budget)
    run.connection.limit = budget
    run.test_dealer(counts, int(budget * _DEALING))
    diagnosis = Diagnosis(run.connection, run.evidence)
    # Each restart of the adapter also costs a hello.
    findings = diagnosis.findings(0 if run.has_given_up else budget - budget // 100)
    findings += [finding for dealer in run.dealers for finding in dealer.findings()]
    return findings, run.problems + diagnosis.problems[:1]


def _report(
    run: Run,
    found: list[Finding],
    problems: list[Problem],
    chosen: list[str],
    counts: list[int],
    passes: Counter[tuple[str, int]],
) -> Report:
    connection = run.connection
    everything = merged(found, [each.id for each in all_clauses()])
    findings = tuple(each for each in everything if {each.clause, *each.also} & {*chosen})
    has = connection.features | connection.reported
    has |= {"no roll-back"} if connection.cannot_roll_back else set()
    table = {
        each: result_of(
            each, sum(passes[each, players] for players in counts), findings, has, counts
        )
        for each in chosen
    }
    if not findings and not problems and all(each.status == "untested" for each in table.values()):
        problems = [Problem("Nothing was checked: none of the chosen clauses could be tested.")]
    return Report(
        findings=findings,
        problems=tuple(problems),
        clauses=table,
        engine=connection.hello.name,
        emptied_table=connection.emptied_table,
        requests=connection.requests,
        notes=(
            *run.notes,
            *_notes(connection, [each for each in everything if each not in findings]),
        ),
    )


def _notes(connection: Connection, left_out: list[Finding]) -> list[str]:
    strangers = [each for each in connection.hello.features if each not in FEATURES][:5]
    notes = [
        f"The feature {quoted(each)} is unknown{suggestion(each, FEATURES)}." for each in strangers
    ]
    if connection.cannot_roll_back:
        notes.append(
            'Some rejections had no "state", so it was not tested that they changed nothing.'
        )
    if left_out:
        clauses = ", ".join(each.clause for each in left_out)
        notes.append(f"Outside the chosen clauses, faults were also seen in {clauses}.")
    return notes
