"""`EngineMachine` passes lawful engines, and names the clause that a faulty one breaks."""

import sys

import pytest
from hypothesis import Phase, seed, settings
from hypothesis.stateful import invariant, run_state_machine_as_test

from scout_rules.conformance import EngineMachine, ReferenceEngine, Rejected, check
from scout_rules.formats import read_record
from tests.conformance.catalogue import FAULTS, LAWFUL, Plain


def run(make_engine, examples=1, base=EngineMachine, phases=(Phase.generate,), **attributes):
    machine = type("Machine", (base,), {"engine": lambda self: make_engine(), **attributes})
    chosen = settings(machine.TestCase.settings, max_examples=examples, phases=phases)
    run_state_machine_as_test(seed(0)(machine), settings=chosen)


def failure_of(make_engine, examples=20, **attributes):
    with pytest.raises(AssertionError) as failure:
        run(make_engine, examples, **attributes)
    return str(failure.value)


class NoLongSets(ReferenceEngine):
    def play(self, seat, move):
        if move.get("count", 0) > 5:
            raise Rejected("five cards at most")
        super().play(seat, move)


def test_a_failure_names_the_clause_and_gives_a_short_record_that_replays():
    text = failure_of(NoLongSets)
    assert text.startswith("BROKEN SET-3")
    record = read_record(text.partition("read_record(...)):\n")[2])
    assert sum(len(played.moves) for played in record.rounds) == 1
    assert [each.clause for each in check(NoLongSets(), replay=record).findings] == ["SET-3"]


def test_only_what_the_engine_declares_is_sent_and_illegal_moves_are_among_it():
    deals, refusals = [], []

    class Modest(ReferenceEngine):
        players, features = (3, 4), ()

        def deal(self, hands, first, flip):
            deals.append((len(hands), len(hands[0]), first, len(flip)))
            super().deal(hands, first, flip)

        def play(self, seat, move):
            try:
                super().play(seat, move)
            except Rejected:
                refusals.append(move)
                raise

        moves = next = None

    run(Modest, players=[2, 3])
    assert set(deals) == {(3, 12, 0, 0)}
    assert refusals


def test_an_invariant_of_ones_own_sees_the_engine_and_the_reference_together():
    turns = []

    class Watching(EngineMachine):
        def engine(self):
            self.mine = Plain()
            return self.mine

        @invariant()
        def the_turn_agrees(self):
            if not self.position.is_over:
                turns.append((self.mine.state()["turn"], self.position.turn))

    run_state_machine_as_test(
        Watching, settings=settings(Watching.TestCase.settings, max_examples=1)
    )
    assert len(set(turns)) > 1
    assert all(mine == theirs for mine, theirs in turns)


def test_an_invariant_of_ones_own_that_fails_shows_a_short_game():
    class Watching(EngineMachine):
        @invariant()
        def nobody_captures_a_card(self):
            assert not any(self.position.captured)

    with pytest.raises(AssertionError) as failure:
        run(ReferenceEngine, 20, Watching, phases=(Phase.generate, Phase.shrink))
    game = "\n".join(failure.value.__notes__).partition("The game so far:\n")[2]
    record = read_record(game.partition("You can reproduce")[0])  # Hypothesis adds that in CI.
    assert 2 <= sum(not entry.rejected for entry in record.rounds[-1].moves) <= 5


def test_a_malformed_state_is_the_adapters_problem():
    class Stateless(ReferenceEngine):
        def state(self):
            return {}

    assert failure_of(Stateless).startswith("PROBLEM")


def test_what_cannot_be_played_is_an_error():
    with pytest.raises(NotImplementedError, match="must define engine"):
        run_state_machine_as_test(EngineMachine, settings=settings(phases=[Phase.generate]))
    with pytest.raises(ValueError, match=r"plays with \[3\] players"):
        run(type("Trio", (ReferenceEngine,), {"players": (3,)}), players=[2])


@pytest.mark.slow
def test_a_command_is_played_too():
    run(lambda: [sys.executable, "-m", "scout_rules", "serve"])
    assert "PROBLEM" in failure_of(lambda: [sys.executable, "-c", "pass"])


@pytest.mark.slow
@pytest.mark.parametrize("engine", LAWFUL)
def test_a_lawful_engine_passes(engine):
    run(engine)


ONE_OF_EACH_GROUP = {
    fault.clause.partition("-")[0]: fault for fault in FAULTS if fault.needs != "dealer"
}


@pytest.mark.slow
@pytest.mark.parametrize("fault", ONE_OF_EACH_GROUP.values(), ids=lambda fault: fault.text)
def test_a_fault_of_the_catalogue_is_blamed_on_its_clause(fault):
    assert f"BROKEN {fault.clause}" in failure_of(fault.engine, examples=100)
