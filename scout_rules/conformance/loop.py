"""The checker's one loop: search, explain, confirm, shrink and tell. And its replay.

A `Probe` says what its cases are and how they fail. `probes.py` lists them.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from attrs import evolve

from scout_rules.conformance.adapter.session import OutOfRequests, Session
from scout_rules.conformance.outcome import Outcome, length_of
from scout_rules.conformance.protocol.sendable import first_obstacle
from scout_rules.findings.report import Finding, Problem
from scout_rules.formats.record import Record

Case = TypeVar("Case", bound=Hashable)
Failure = TypeVar("Failure")
Fault = TypeVar("Fault")

_MOST_BARREN_GAMES = 40
_MOST_TRIED = 3
"""Of a fault's failures, to confirm it."""
_MOST_REQUESTS_TO_SHRINK = 1500
_MOST_CANDIDATES = 1000
# A replay's budget grows with its record, but not with the square of it.
_REQUESTS_TO_REPLAY, _MORE_FOR_EACH_MOVE = 40_000, 60
_UNSTEADY = (
    "The engine answered differently when the same deal and moves were replayed. The first time: "
    '{} Make "deal" reset all of its state, and take chance out of its answers.'
)
_LEFT_OVER = (
    "It showed only after earlier games, so a replay of this record alone may pass. Does "
    '"deal" reset all of the engine\'s state?'
)


class CannotReplay(Exception):
    """Its text says why not."""


class Probe(ABC, Generic[Case, Failure, Fault]):
    """One kind of check. An instance serves one search, or one replay."""

    feature: ClassVar[str | None] = None
    """Without which it cannot run."""
    clauses: ClassVar[Collection[str]]
    """Those that it tests."""
    share: ClassVar[float]
    """Of the budget, when every part of a run is needed."""

    def __init__(self, session: Session, counts: Sequence[int], rng: Random) -> None:
        """It may spend all that the session's budget has left now."""
        self.session, self.counts, self.rng = session, counts, rng
        self.allowance = session.left
        self.outcome = Outcome()

    # Search

    @abstractmethod
    def games(self) -> Iterator[Record]:
        """Each is made only when it is wanted, so it can avoid what has gone wrong so far."""

    @abstractmethod
    def examine(self, game: Record) -> bool:
        """Keep what passes and what fails. Returns whether anything could be checked."""

    def reserve(self) -> int:
        """The requests that the search leaves for confirming and shrinking."""
        return self.allowance // 4

    def has_searched_enough(self) -> bool:
        return self.session.has_given_up or self.session.left <= self.reserve()

    # Explain

    @abstractmethod
    def faults(self) -> Mapping[Fault, Sequence[Failure]]:
        """Each with the failures that show it, the clearest first. It sends no request."""

    # Confirm and shrink

    @abstractmethod
    def case_of(self, failure: Failure) -> Case:
        """As much of its case as leads up to the failure."""

    @abstractmethod
    def shows(self, fault: Fault, case: Case) -> Failure | None:
        """Play the case, and give its failure if that has this fault behind it."""

    @abstractmethod
    def smaller(self, case: Case) -> Iterable[Case]:
        """The boldest first."""

    def distractions(self, fault: Fault, failure: Failure) -> int:
        """How much else the failure's case shows. Shrinking never adds to that."""
        return 0

    def is_known(self, fault: Fault) -> bool:
        """Whether the engine's author has a small case of it already."""
        return False

    # Tell

    @abstractmethod
    def finding(self, fault: Fault, failure: Failure) -> Finding:
        """Its record holds the failure's case."""

    def summary(self) -> Outcome:
        """The passes, problems and notes of the search."""
        return self.outcome

    # Replay

    @classmethod
    @abstractmethod
    def has_stored(cls, record: Record) -> bool:
        """Whether the record holds a case of this kind."""

    @abstractmethod
    def replay(self, record: Record) -> None:
        """Put what its case shows now into `outcome`. Raises `CannotReplay`."""


AnyProbe: TypeAlias = Probe[Any, Any, Any]


def investigate(probe: AnyProbe) -> Outcome:
    _search(probe)
    return conclude(probe)


def _search(probe: AnyProbe) -> None:
    session, barren = probe.session, 0
    with session.budget(probe.allowance):
        for game in probe.games():
            if probe.has_searched_enough():
                return
            barren = 0 if probe.examine(game) else barren + 1
            if barren == _MOST_BARREN_GAMES:
                return


def conclude(probe: AnyProbe) -> Outcome:
    """A finding for each fault. With no requests left, failures are told as they were seen."""
    session, faults, outcome = probe.session, probe.faults(), Outcome()
    unsteady = []
    for done, (fault, failures) in enumerate(faults.items()):
        share = 0 if probe.is_known(fault) else session.left // (len(faults) - done)
        with session.forgiving():
            failure = _smallest(probe, fault, failures, min(share, _MOST_REQUESTS_TO_SHRINK))
            if failure is None:
                unsteady.append(_unsteady(probe.finding(fault, failures[0])))
            elif share and _passes_afresh(probe, fault, failure):
                outcome.findings.append(_after_earlier_games(probe.finding(fault, failure)))
            else:
                outcome.findings.append(probe.finding(fault, failure))
    outcome.add(probe.summary())
    outcome.problems += unsteady[:1]
    return outcome


def _smallest(
    probe: Probe[Case, Failure, Fault], fault: Fault, failures: Sequence[Failure], requests: int
) -> Failure | None:
    """Confirm one of the failures, and shrink it. `None` if none of them comes again."""
    best, distractions = failures[0], partial(probe.distractions, fault)

    def as_clearly(case: Case) -> Failure | None:
        failure = _again(probe, fault, case)
        return failure if failure and distractions(failure) <= distractions(best) else None

    with probe.session.budget(requests):
        replays = (_again(probe, fault, probe.case_of(each)) for each in failures[:_MOST_TRIED])
        confirmed = next(filter(None, replays), None)
        if confirmed is None:
            return None
        best = confirmed
        for smaller in shrink(best, lambda each: probe.smaller(probe.case_of(each)), as_clearly):
            best = smaller
    return best


def _passes_afresh(probe: Probe[Case, Failure, Fault], fault: Fault, failure: Failure) -> bool:
    """Whether its case passes in an adapter that is started anew, as it is for a replay."""
    session = probe.session
    if session.left and not session.has_hung:
        session.link.close()
        with session.budget(session.left):
            return _again(probe, fault, probe.case_of(failure)) is None
    return False


def _again(probe: Probe[Case, Failure, Fault], fault: Fault, case: Case) -> Failure | None:
    """Once the adapter has hung, every try might cost a whole time-out, so there are no more."""
    failure = None if probe.session.has_hung else probe.shows(fault, case)
    if probe.session.has_hung:
        raise OutOfRequests
    return failure


def shrink(
    failure: Failure,
    smaller: Callable[[Failure], Iterable[Case]],
    fails: Callable[[Case], Failure | None],
) -> Iterator[Failure]:
    """Ever smaller failures, so that the caller has the best so far when the requests run out."""
    tried: set[Case] = set()
    candidates = iter(smaller(failure))
    while len(tried) < _MOST_CANDIDATES and (case := next(candidates, None)) is not None:
        if case not in tried:
            tried.add(case)
            if better := fails(case):
                yield better
                candidates = iter(smaller(better))


def _after_earlier_games(finding: Finding) -> Finding:
    also = [each for each in dict.fromkeys(("SETUP-5", *finding.also)) if each != finding.clause]
    return evolve(finding, message=f"{finding.message} {_LEFT_OVER}", also=tuple(also))


def _unsteady(finding: Finding) -> Problem:
    sentence = finding.message
    if finding.crash:
        sentence = f"{sentence.removesuffix('.')} ({finding.actual})."
    return Problem(_UNSTEADY.format(sentence), finding.record, finding.log)


def replay(probe: AnyProbe, record: Record) -> Outcome:
    """Whether the fault that the record was stored for is still there."""
    session, reason = probe.session, "the budget of requests is spent"
    requests = _REQUESTS_TO_REPLAY + _MORE_FOR_EACH_MOVE * length_of(record)
    with session.forgiving(), session.budget(requests):
        try:
            if record.hidden_hands:
                raise CannotReplay("with hidden hands it has no deal to give an engine")
            probe.replay(record)
        except CannotReplay as obstacle:
            reason = str(obstacle)
        else:
            return probe.outcome
    message = f"Nothing was checked: the record cannot be replayed, because {reason}."
    return Outcome(problems=[Problem(message)])


def check_sendable(session: Session, record: Record, needs: Iterable[str] = ()) -> None:
    """Raises `CannotReplay`, unless the engine has what the record needs and these features too."""
    if record.players not in session.hello.players:
        raise CannotReplay(f"the engine does not play with {record.players} players")
    is_needed = {
        "short_hands": record.short_hands,
        "first": record.first != 0,
        "flip": any(played.flip for played in record.rounds),
        "game": len(record.rounds) > 1,
    }
    for feature in (*needs, *filter(is_needed.get, is_needed)):
        if feature not in session.features:
            raise CannotReplay(f'it needs the feature "{feature}"')
    if reason := first_obstacle(record, session.features):
        raise CannotReplay(f"of an illegal move in it: {reason}")
