"""Measure the checker: `python -m tools.benchmarks.conformance WHAT`."""

import argparse
import gc
import os
import statistics
import sys
from collections import Counter
from itertools import product

from scout_rules.conformance import check
from scout_rules.conformance.checking import BUDGET
from scout_rules.conformance.opening.probe import Opening
from scout_rules.conformance.steps.probe import Steps
from scout_rules.conformance.views.probe import Views
from tests.conformance.catalogue import FAULTS, LAWFUL, called, combined
from tests.conformance.catalogue.several import draw_faults, mend
from tests.conformance.dealer.test_deals import DEFAULT, SLIGHT
from tests.conformance.dealer.test_deals import findings as dealers_findings
from tests.conformance.opening import servers as openings
from tests.conformance.stages import run_stage
from tests.conformance.steps import engines, leftovers  # noqa: F401 (it adds to the lists)
from tests.conformance.views import rare_leaks, servers  # noqa: F401

SIX_FAULTS = (
    "an equal set wins",
    "a run cannot fall",
    "the owner pays for their hand",
    "a hand holds 32 cards at most",
    "only one scout a turn",
    "1/2 is left out instead of 9/10",
)
SERVE = """
from scout_rules.conformance import serve
from tests.conformance.catalogue import Plain, called
from tests.conformance.views.servers import InSteps
serve({}())
"""
SERVERS = {
    "A lawful engine": "Plain",
    "A server with views, steps and six faults": (
        f"type('Faulty', (*[each.engine for each in called(*{SIX_FAULTS})], InSteps), {{}})"
    ),
}


def cost(options):
    """The checker's CPU time beside that of a plain Python engine, as a child process."""
    gc.set_threshold(1_000_000)  # as the command does
    for name, server in SERVERS.items():
        command, ratios = [sys.executable, "-c", SERVE.format(server)], []
        for seed in options.seeds:
            before = os.times()
            report = check(command, seed=seed, budget=options.budget, timeout=60)
            spent = [now - then for now, then in zip(os.times(), before, strict=True)]
            checker, engine = sum(spent[:2]), sum(spent[2:4])
            ratios.append(checker / engine)
            print(
                f"seed {seed}: {report.requests:,} requests, checker {checker:.1f} s, "
                f"engine {engine:.1f} s, {len(report.findings)} findings"
            )
        print(f"{name}: checker / engine, median {statistics.median(ratios):.2f}")


def catalogue(options):
    """One fault at a time, and the lawful engines."""
    for is_bare in (False, True):
        tally = Counter()
        for fault in FAULTS:
            if not (is_bare and fault.needs):
                for seed in options.seeds:
                    tally.update(_marks(fault, is_bare, seed, options.budget))
        print("No feature and no optional field:" if is_bare else "Every feature and field:")
        for mark, times in tally.items():
            print(f"  {mark}: {times}", flush=True)
    runs = [
        check(engine(), seed=seed, budget=options.budget)
        for engine in LAWFUL
        for seed in options.seeds
    ]
    print(f"False alarms: {sum(not each.conforms for each in runs)} in {len(runs)} runs")


def _marks(fault, is_bare, seed, budget):
    findings = check(combined([fault], is_bare)(), seed=seed, budget=budget).findings
    records = [each.record for each in findings[:1] if each.record]
    marks = {
        "faults": True,
        "caught": bool(findings),
        "as one finding": len(findings) == 1,
        "blamed on its clause": any(each.clause == fault.clause for each in findings),
        "or in also": any(fault.clause in (each.clause, *each.also) for each in findings),
        "with a record": bool(records),
        "of four moves or fewer": any(_length(record) <= 4 for record in records),
    }
    if not marks["as one finding"] or not marks["blamed on its clause"]:
        got = [(each.clause, each.signs) for each in findings]
        print(f"{fault.clause} {fault.text}{', bare' if is_bare else ''}: {got}", flush=True)
    return {mark: int(holds) for mark, holds in marks.items()}


def _length(record):
    return sum(len(played.moves) for played in record.rounds)


def several(options):
    """Five to eight faults at once. Each run's findings are mended before the next."""
    tally, runs_needed = Counter(), Counter()
    for number in options.engines:
        is_bare = number % 3 == 2
        faults = draw_faults(number, is_bare)
        runs, left = mend(faults, is_bare, seed=options.seeds[0], budget=options.budget)
        tally.update(faults=len(faults), first=len(runs[0].named), never=len(left))
        tally.update(stray=sum(len(run.stray) for run in runs))
        runs_needed[len(runs)] += not left
        print(f"Engine {number}{', bare' if is_bare else ''}: {len(faults)} faults")
        for count, run in enumerate(runs, 1):
            named = "; ".join(f"{each.clause} {each.text}" for each in run.named)
            stray = [(each.clause, each.signs) for each in run.stray]
            print(f"  run {count}: {named}", *stray, flush=True)
        for fault in left:
            print(f"  never named: {fault.clause} {fault.text}")
    print(f"Named in the first run: {tally['first']} of {tally['faults']}; never: {tally['never']}")
    print(f"Findings under a clause that no fault breaks: {tally['stray']}")
    print(f"Engines by the runs that named all their faults: {dict(sorted(runs_needed.items()))}")


def features(options):
    """Each probe alone, with `--budget` requests, on the engines that are written for it."""
    leaky = servers.LEAKY | openings.LEAKY
    for name, probe, lawful, clauses in (
        ("Leaks", Views, servers.LAWFUL, {each: leaky[each][0] for each in leaky}),
        ("Steps", Steps, engines.LAWFUL, engines.FAULTY),
        ("Opening", Opening, openings.LAWFUL, {e: openings.FAULTY[e][0] for e in openings.FAULTY}),
    ):
        tally = Counter()
        for engine, seed in product([*clauses, *lawful], options.seeds):
            findings = run_stage(probe, engine(), options.budget, seed).findings
            found = [each.clause for each in findings]
            if engine in lawful:
                tally.update({"lawful runs": 1, "false alarms": int(bool(found))})
                continue
            is_right = found == [clauses[engine]]
            tally.update(
                {"runs": 1, "caught": int(bool(found)), "one right finding": int(is_right)}
            )
            if not is_right:
                print(f"{engine.__name__}, seed {seed}: {found}")
        print(f"{name}: {dict(tally)}", flush=True)


def dealer(options):
    """The slight biases, at each player count alone, with one round to a `shuffle`."""
    for text in SLIGHT:
        runs = [
            dealers_findings(combined(called(text)), [players], DEFAULT, seed, rounds=1)
            for players, seed in product((2, 3, 4, 5), options.seeds)
        ]
        # A sign ends with three times the deals that it took.
        deals = [int(found[0].signs[0].partition("@")[2]) // 3 for found in runs if found]
        print(f"{text}: {len(deals)} of {len(runs)} runs, {min(deals)} to {max(deals)} deals")


if __name__ == "__main__":
    measures = {each.__name__: each for each in (catalogue, several, features, dealer, cost)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=measures)
    parser.add_argument("--budget", type=int, default=BUDGET)
    parser.add_argument("--seeds", type=int, nargs="+", default=[1])
    parser.add_argument("--engines", type=int, nargs="+", default=range(12), help="for several")
    arguments = parser.parse_args()
    measures[arguments.what](arguments)
