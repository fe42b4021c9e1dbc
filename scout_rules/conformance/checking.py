"""Checking an engine: the one core behind the command and the Python API."""

import secrets
import sys
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import closing

from attrs import evolve

from scout_rules._arguments import integer, one_of
from scout_rules.clauses.text import clauses as all_clauses
from scout_rules.clauses.text import select
from scout_rules.conformance.adapter.process import TIMEOUT
from scout_rules.conformance.adapter.session import Session
from scout_rules.conformance.arguments import (
    Command,
    KnownFailures,
    Records,
    known_failures_of,
    link_to,
    player_counts,
    records_of,
)
from scout_rules.conformance.known.matching import Known
from scout_rules.conformance.outcome import Outcome
from scout_rules.conformance.protocol.engine import Engine
from scout_rules.conformance.protocol.errors import AdapterError
from scout_rules.conformance.protocol.requests import FEATURES
from scout_rules.conformance.replaying import replay_all
from scout_rules.conformance.run import Progress, Run
from scout_rules.conformance.verdicts.coverage import counts_for
from scout_rules.findings.report import ClauseResult, Problem, Report
from scout_rules.formats.errors import quoted, suggestion
from scout_rules.formats.record import Record
from scout_rules.rules.position import READINGS, EmptiedTable

BUDGET = 40_000
LEAST_BUDGET = 100


class Interrupted(KeyboardInterrupt):
    """`check` was interrupted. The `report` holds what it had found by then."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report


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
    listed, records = known_failures_of(known_failures), records_of(replay)
    reading = one_of("emptied_table", emptied_table, (None, *READINGS))
    with closing(link_to(engine, timeout)) as link:
        try:
            session = Session(link, reading, sys.maxsize if records else budget)
        except AdapterError as error:
            problem = Problem(str(error), None, link.log())
            table = dict.fromkeys(chosen, ClauseResult("untested", 0, "the adapter did not answer"))
            return Report(problems=(problem,), clauses=table, seed=seed)
        counts = [each for each in wanted if each in session.hello.players]
        # A clause for two players is not tested by a game of three, nor the other way round.
        useful = [each for each in counts if any(each in counts_for(clause) for clause in chosen)]
        counts = useful or counts
        known = Known(listed, counts)
        if records:
            return known.judged(_replay(session, records, chosen), Counter(), {})
        run = Run(session, counts, chosen, known)
        try:
            if counts:
                run.carry_out(seed, progress)
        except KeyboardInterrupt:
            report = _searched(session, run, chosen, known, cut_short=True)
            raise Interrupted(evolve(report, seed=seed)) from None
        return evolve(_searched(session, run, chosen, known), seed=seed)


def _searched(
    session: Session, run: Run, chosen: list[str], known: Known, cut_short: bool = False
) -> Report:
    verdicts = run.verdicts()
    outcome = verdicts.outcome
    if not verdicts.counts:
        plays = " ".join(map(str, session.hello.players[:9])) or "none"
        reason = f"the engine's player counts are {plays}, and the run asked for none of them"
        outcome.problems.append(Problem(f"Nothing was checked: {reason}."))
    if session.cannot_roll_back and not verdicts.has_tested_steps:
        outcome.notes.append(
            'Some rejections had no "state", so it was not tested that they changed nothing.'
        )
    table = {clause: verdicts.on(clause) for clause in chosen}
    has_tested = any(result.status != "untested" for result in table.values())
    report = _report(session, outcome, table, has_tested)
    return known.judged(evolve(report, cut_short=cut_short), outcome.passes, run.deals)


def _replay(session: Session, records: Mapping[str, Record], chosen: list[str]) -> Report:
    """A few records cannot pass a clause, so the table gives only what failed."""
    outcome, replayed = replay_all(session, records)
    failed = {finding.clause for finding in outcome.findings}
    table = {}
    for clause in chosen:
        passes = sum(times for (each, _), times in outcome.passes.items() if each == clause)
        if clause in failed:
            table[clause] = ClauseResult("failed", passes)
        else:
            table[clause] = ClauseResult("untested", passes, "only given records were played")
    has_tested = any(result.exercised for result in table.values())
    return evolve(_report(session, outcome, table, has_tested), replayed=replayed)


def _report(
    session: Session, outcome: Outcome, table: dict[str, ClauseResult], has_tested: bool
) -> Report:
    order = [each.id for each in all_clauses()]
    everything = sorted(outcome.findings, key=lambda finding: order.index(finding.clause))
    findings = [each for each in everything if {each.clause, *each.also} & table.keys()]
    problems, notes = list(outcome.problems), list(outcome.notes)
    if not findings and not problems and not has_tested:
        problems.append(Problem("Nothing was checked: none of the chosen clauses could be tested."))
    strangers = [each for each in session.hello.features if each not in FEATURES][:5]
    notes += [
        f"The feature {quoted(each)} is unknown{suggestion(each, FEATURES)}." for each in strangers
    ]
    if left_out := dict.fromkeys(each.clause for each in everything if each not in findings):
        notes.append(f"Outside the chosen clauses, faults were also seen in {', '.join(left_out)}.")
    return Report(
        findings=tuple(findings),
        problems=tuple(problems),
        clauses=table,
        engine=session.hello.name,
        emptied_table=session.emptied_table,
        requests=session.requests,
        notes=tuple(notes),
    )
