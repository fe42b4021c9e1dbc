"""Each stage of the loop, on a probe whose cases are numbers: a case of n costs n requests."""

from itertools import cycle
from random import Random

from scout_rules.conformance import Finding
from scout_rules.conformance.loop import CannotReplay, Probe, conclude, investigate, replay
from scout_rules.conformance.protocol.requests import MovesRequest
from scout_rules.formats import read_record
from tests.conformance.catalogue import Plain
from tests.conformance.stages import connect

RECORD = read_record("short hands\ndeal: 5/2 | 3/1 | 4/1")


class Numbers(Probe):
    """The engine fails from 7 on."""

    def __init__(self, budget=1000):
        super().__init__(connect(Plain(), budget + 1), [3], Random(0))
        self.failures, self.examined = [], 0

    def fails(self, case):
        for _ in range(case):
            self.session.ask(MovesRequest())
        return case >= 7

    def games(self):
        return cycle([5, 20])

    def examine(self, game):
        self.examined += 1
        self.failures += [game] if self.fails(game) else []
        return True

    def faults(self):
        return {"too large": self.failures} if self.failures else {}

    def case_of(self, failure):
        return failure

    def shows(self, fault, case):
        return case if self.fails(case) else None

    def smaller(self, case):
        return case // 2, case - 1

    def finding(self, fault, failure):
        return Finding(clause="SET-1", message=f"It fails at {failure}.", actual=str(failure))

    @classmethod
    def has_stored(cls, record):
        return True

    def replay(self, record):
        self.outcome.passes["SET-1", 3] += not self.fails(5)


def test_a_fault_is_one_finding_with_its_smallest_case():
    (finding,) = investigate(Numbers()).findings
    assert finding.message == "It fails at 7."


def test_the_search_leaves_its_reserve():
    probe = Numbers()
    probe.faults = dict
    investigate(probe)
    assert probe.session.left == probe.reserve() == 250


def test_the_search_stops_when_nothing_can_be_checked():
    class Barren(Numbers):
        def examine(self, game):
            return not super().examine(1)

    probe = Barren()
    assert investigate(probe).findings == []
    assert probe.examined == 40


def test_with_no_requests_left_a_failure_is_told_as_it_was_seen():
    probe = Numbers(budget=0)
    probe.failures = [20]
    assert [each.actual for each in conclude(probe).findings] == ["20"]


def test_shrinking_keeps_its_best_when_the_requests_run_out():
    probe = Numbers(budget=32)
    probe.failures = [20]
    assert [each.actual for each in conclude(probe).findings] == ["10"]


def test_shrinking_adds_no_distraction():
    probe = Numbers()
    probe.distractions = lambda fault, failure: failure < 12
    assert [each.actual for each in investigate(probe).findings] == ["12"]


def test_a_known_fault_costs_no_requests():
    probe = Numbers()
    probe.failures, probe.is_known = [20], lambda fault: True
    assert [each.actual for each in conclude(probe).findings] == ["20"]
    assert probe.session.left == 1000


def test_a_failure_that_does_not_come_again_is_a_problem():
    probe = Numbers()
    probe.failures = [3]
    outcome = conclude(probe)
    assert outcome.findings == []
    assert "answered differently" in outcome.problems[0].message


def test_a_failure_that_a_new_process_does_not_show_says_so():
    probe = Numbers()
    probe.session.link.close = lambda: setattr(probe, "fails", lambda case: False)
    (finding,) = investigate(probe).findings
    assert "only after earlier games" in finding.message
    assert finding.also == ("SETUP-5",)


def test_a_replay_that_is_cut_short_passes_nothing():
    assert replay(Numbers(), RECORD).passes == {("SET-1", 3): 1}
    outcome = replay(Numbers(budget=3), RECORD)
    assert not outcome.passes
    assert "the budget of requests is spent" in outcome.problems[0].message


def test_a_record_that_cannot_be_replayed_is_a_problem_with_the_reason():
    class Unfit(Numbers):
        def replay(self, record):
            raise CannotReplay("it is odd")

    assert replay(Unfit(), RECORD).problems[0].message.endswith("because it is odd.")
