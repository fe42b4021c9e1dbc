"""Running a machine until it has played enough, and has been everywhere that it should."""

from collections import Counter
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import rule, run_state_machine_as_test

from scout_rules import Scout, ScoutAndShow
from scout_rules.generate.styles import STYLES
from scout_rules.testing import InvariantError
from scout_rules.testing.choices import SETUP
from scout_rules.testing.invariants import position_after

SEATINGS = [(players, reading) for players in (2, 3, 4, 5) for reading in ("ends", "continues")]
LONG_SET = 7
STEPS = 10
RULES = {
    *("deal_again", "choose", "show", "scout", "scout_and_show", "try_illegal_moves"),
    *("play_on", "play_duels", "swap_hidden_cards", "try_equivalent_games"),
}
INVARIANTS = {
    *("all_45_cards_are_conserved", "listed_moves_are_the_legal_ones"),
    *("totals_are_the_sums_of_the_scores", "views_show_what_players_know"),
}
# Hypothesis's first example is all zeros, and this turns it away.
SEEDS = st.integers(0, 4095).filter(bool)


def goals(players, long):
    """What the runs at this player count must reach, under each reading."""
    always = {"going out", "a finished game", "a long set"}
    # A quick run does not wait for a tie: the test of the totals has ties of every size.
    if long:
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


def with_only(base, *kept):
    """The machine with just these of its rules and invariants."""
    return type(base.__name__, (base,), dict.fromkeys((RULES | INVARIANTS) - set(kept)))


def sweeping(base):
    """The machine with its far-reaching rules all in one.

    Hypothesis leaves some rules out of each example, so a quick test of one would be a lottery.
    """

    class Sweeping(with_only(base, *INVARIANTS)):
        @rule(seed=SEEDS, style=st.sampled_from(STYLES), turns=st.integers(1, 60))
        def sweep(self, seed, style, turns):
            self._moves_made += 100  # So the stretch is not cut short.
            base.play_on(self, style, turns)
            for name in (
                "try_illegal_moves",
                "swap_hidden_cards",
                "try_equivalent_games",
                "play_duels",
            ):
                if hasattr(base, name):
                    getattr(base, name)(self, seed)

    return Sweeping


def hurrying(base):
    """Many deals under the invariants of a move alone: a bold lead, and any answers to it."""

    class Hurrying(with_only(base)):
        @rule(seed=SEEDS, style=st.sampled_from(["scouting", "bold"]), **SETUP)
        def play_a_deal(self, seed, style, **setup):
            base.deal_again(self, **setup)
            self._past_the_opening()
            self._moves_made += 100
            base.play_on(self, "bold", 1)
            base.play_on(self, style, 5)
            if self.game.short_hands or seed % 4 == 0 or self.game.players == 2:
                base.play_on(self, "bold", 200)

    return Hurrying


def run_batch(machine, number=None, examples=1, steps=STEPS):
    """A few examples, from this seed or a fresh one. A failure is not shrunk."""
    chosen = settings(
        max_examples=examples,
        stateful_step_count=steps,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
        report_multiple_bugs=False,
    )
    if number is not None:
        # `seed` marks the class that it is given, and later tests would inherit the mark.
        machine = seed(number)(type(machine.__name__, (machine,), {}))
    run_state_machine_as_test(machine, settings=chosen)


def failure_of(machine, batches=60):
    """The first `InvariantError`, which must come within this many seeded batches."""
    for number in range(batches):
        try:
            run_batch(sweeping(machine), number)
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

    Counting.players, Counting.reached = players, reached
    for number in count():
        if long and reached["moves"] < moves:
            run_batch(Counting, examples=9, steps=50)
        else:
            machine, steps = (hurrying(Counting), 6) if number else (sweeping(Counting), STEPS)
            run_batch(machine, None if long else f"{players} {reading} {number}", steps=steps)
        missing = wanted - set(reached)
        if reached["moves"] >= moves and not missing:
            return
        assert reached["moves"] < moves + 60_000, f"never reached {missing}, only {reached}"
