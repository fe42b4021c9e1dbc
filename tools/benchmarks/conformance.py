"""Measure the checker: `python -m tools.benchmarks.conformance [cost | catalogue]`."""

import argparse
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from scout_rules.conformance import check
from scout_rules.conformance.checking import BUDGET
from tests.conformance.catalogue import FAULTS, LAWFUL, combined

CASES = [
    (number, is_bare)
    for number, fault in enumerate(FAULTS)
    for is_bare in (False, True)[: 1 if fault.needs else 2]
]


def cost(options):
    """Runs on the reference as a child process, one at a time."""
    seconds, reports = [], []
    for seed in range(options.seeds):
        start = time.perf_counter()
        serve = [sys.executable, "-m", "scout_rules", "serve"]
        reports.append(check(serve, seed=seed, budget=options.budget))
        seconds.append(time.perf_counter() - start)
    print(f"verdicts: { {(each.conforms, each.untested) for each in reports} }")
    print(f"most requests: {max(each.requests for each in reports):,}")
    print(f"seconds: median {statistics.median(seconds):.1f}, most {max(seconds):.1f}")


def _alarms(case, budget):
    engine, seed = case
    return not check(engine(), seed=seed, budget=budget).conforms


def _judge(case, seed, budget):
    fault, is_bare = FAULTS[case[0]], case[1]
    findings = check(combined([fault], is_bare)(), seed=seed, budget=budget).findings
    records = [each.record for each in findings if each.record]
    return {
        "caught": bool(findings),
        "one finding": len(findings) == 1,
        "blamed on its clause": any(each.clause == fault.clause for each in findings),
        "or in also": any(fault.clause in (each.clause, *each.also) for each in findings),
    }, [sum(len(played.moves) for played in record.rounds) for record in records]


def catalogue(options):
    with ProcessPoolExecutor() as pool:
        results = [*pool.map(partial(_judge, seed=options.seed, budget=options.budget), CASES)]
        runs = [(engine, options.seed + more) for engine in LAWFUL for more in range(options.seeds)]
        alarms = sum(pool.map(partial(_alarms, budget=options.budget), runs))
    for is_bare in (False, True):
        own = [result for case, result in zip(CASES, results, strict=True) if case[1] == is_bare]
        print(
            "No feature and no optional field:" if is_bare else "Every feature and field:", len(own)
        )
        for key in own[0][0]:
            print(f"  {key}: {sum(marks[key] for marks, _ in own)}")
        lengths = [length for _, each in own for length in each]
        short = sum(each <= 4 for each in lengths)
        print(f"  records of four moves or fewer: {short} of {len(lengths)}")
    for (number, is_bare), (marks, _) in zip(CASES, results, strict=True):
        if not (
            marks["one finding"] and marks["or in also" if is_bare else "blamed on its clause"]
        ):
            print(f"Missed: {FAULTS[number].clause} {FAULTS[number].text}{', bare' * is_bare}")
    print(f"False alarms: {alarms} in {len(runs)} runs on lawful engines")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["cost", "catalogue"])
    parser.add_argument("--budget", type=int, default=BUDGET)
    parser.add_argument("--seed", type=int, default=1, help="for the catalogue")
    parser.add_argument(
        "--seeds", type=int, default=10, help="how many runs on each correct engine"
    )
    arguments = parser.parse_args()
    {"cost": cost, "catalogue": catalogue}[arguments.what](arguments)
