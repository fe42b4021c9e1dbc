"""Running a machine until it has played enough, and has been everywhere that it should."""

from collections import Counter
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from scout_rules import Scout, ScoutAndShow
from scout_rules.testing import InvariantError
from scout_rules.testing.invariants import position_after

SEATINGS = [(players, reading) for players in (2, 3, 4, 5) for reading in ("ends", "continues")]
LONG_SET = 7
STEPS = 25


def goals(players, long):
    """What the runs at this player count must reach, under each reading."""
    always = {"going out", "a finished game", "a long set"}
    # Games of four and five are long and seldom tied, so a quick run does not wait for one.
    if long or players < 4:
        always.add("a tie")
    if players == 2:
        return always | {"stuck after a show", "stuck after one's own scout"}
    extra = {"an unanswered set", "going out by Scout & Show", "the last scout empties the table"}
    return always | extra


def events(before, move, after):
    """Yield what this move reached. Only the two rarest events may come from short hands."""
    start, end = before.round, position_after(before, after)
    scouts = isinstance(move, Scout)
    if len(after.winners) > 1:
        yield "a tie"
    if end.ending == "END-1" and isinstance(move, ScoutAndShow):
        yield "going out by Scout & Show"
    if before.short_hands:
        return
    if end.ending == "END-1":
        yield "going out"
    if end.ending == "END-2":
        yield "an unanswered set"
    if end.ending == "DUO-6":
        yield "stuck after one's own scout" if scouts else "stuck after a show"
    if scouts and not end.table and end.turn == start.owner:
        yield "the last scout empties the table"
    if len(end.table) >= LONG_SET:
        yield "a long set"
    if after.is_over:
        yield "a finished game"


def run_batch(machine, number=None):
    """One run, from this seed or a fresh one. A failure is not shrunk."""
    chosen = settings(
        max_examples=1,
        stateful_step_count=STEPS,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    if number is not None:
        # `seed` marks the class that it is given, and later tests would inherit the mark.
        machine = seed(number)(type(machine.__name__, (machine,), {}))
    run_state_machine_as_test(machine, settings=chosen)


def failure_of(machine, batches=10):
    """The first `InvariantError`, which must come within this many seeded batches."""
    for number in range(batches):
        try:
            run_batch(machine, number)
        except InvariantError as failure:
            return failure
    pytest.fail("the fault was not found")


def run(base, players, reading, moves, wanted, long):
    """Play at least this many moves, and on until all that is wanted is reached, within a limit."""
    reached = Counter()

    class Counting(base):
        short_hands = True
        emptied_table = reading

        def play(self, move):
            before = self.game
            super().play(move)
            reached.update(["moves", *events(before, move, self.game)])

    class Hurrying(Counting):
        """Once enough is played, rare goals are looked for under the invariants of a move alone."""

        _probe_the_game = _probe_an_aimed_position = lambda self: None

    Counting.players, Counting.reached = players, reached
    for number in count():
        machine = Counting if reached["moves"] < moves else Hurrying
        run_batch(machine, None if long else f"{players} {reading} {number}")
        missing = wanted - set(reached)
        if reached["moves"] >= moves and not missing:
            return
        assert reached["moves"] < moves + 60_000, f"never reached {missing}, only {reached}"
