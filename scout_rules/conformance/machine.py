"""A Hypothesis state machine that plays anyone's engine beside the reference."""

import sys
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, closing
from random import Random

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from scout_rules._arguments import one_of
from scout_rules.conformance.adapter.process import TIMEOUT
from scout_rules.conformance.adapter.session import Session
from scout_rules.conformance.arguments import Command, command_of, link_to, player_counts
from scout_rules.conformance.blame.wording import sentence_of
from scout_rules.conformance.cases.mixed import mixed_cases
from scout_rules.conformance.explore.probe import Play
from scout_rules.conformance.loop import investigate
from scout_rules.conformance.play.evidence import Evidence
from scout_rules.conformance.play.failure import record_of
from scout_rules.conformance.play.playthrough import Playthrough
from scout_rules.conformance.play.transcript import Transcript
from scout_rules.conformance.protocol.engine import Engine
from scout_rules.conformance.protocol.errors import AdapterError
from scout_rules.conformance.reports.clause_tests import joined
from scout_rules.conformance.reports.finding_text import full_lines, problem_lines
from scout_rules.conformance.reports.replay_command import ReplayCommand, replay_options
from scout_rules.findings.report import Problem
from scout_rules.formats import Entry, Record, RoundRecord, to_text
from scout_rules.formats.steps import Step
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.position import READINGS, EmptiedTable
from scout_rules.rules.round import Round
from scout_rules.testing.choices import leave_out_explaining

_MOST_MOVES_IN_A_STEP = 20
# After a failure: the requests that gather more evidence, and those that reduce the records.
_DIAGNOSING = 5_000


class EngineMachine(RuleBasedStateMachine):
    """Plays an engine beside the reference, with legal and illegal moves, and compares them.

    Subclass it, define `engine`, and give pytest the subclass's `TestCase`. Only the features and
    player counts that the engine declares are used. A difference raises `AssertionError`, which
    names the clause and gives a short record.

    Add invariants of your own, as in any Hypothesis machine. A step makes one move or several,
    after which the engine should stand at `position`. If one fails, the game so far is shown.
    """

    players: Collection[int] | None = None
    """The player counts to play, or `None` for all that the engine does."""
    emptied_table: EmptiedTable | None = None
    """The reading of END-3, or `None` for the one that the engine declares."""
    timeout: float = TIMEOUT
    """The seconds to wait for one reply of a command."""

    def __init__(self) -> None:
        super().__init__()
        self._cleanup = ExitStack()
        self._to_play: deque[RoundRecord | Entry] = deque()
        self._steps = 0
        # The game so far, unless the engine has left it: a difference brings its own record.
        self._agreed: Sequence[Step] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        leave_out_explaining(cls)

    def engine(self) -> Engine | Command:
        """The engine to play, or the command that starts its adapter. It is called once a run."""
        raise NotImplementedError(f"{type(self).__name__} must define engine()")

    @property
    def position(self) -> Round:
        """Where the reference stands."""
        return self._playthrough.transcript.game.round

    def teardown(self) -> None:
        self._cleanup.close()
        if sys.exception() and self._agreed:
            note(f"The game so far:\n{to_text(record_of(self._agreed))}")

    @initialize(rng=st.randoms(use_true_random=True))
    def _connect(self, rng: Random) -> None:
        """The games are the checker's, which aims them at each clause and reduces a failure."""
        self._rng = rng
        engine, wanted = self.engine(), player_counts(self.players)
        reading = one_of("emptied_table", self.emptied_table, (None, *READINGS))
        self._replay = ReplayCommand(command_of(engine), replay_options(self.timeout, reading))
        link = self._cleanup.enter_context(closing(link_to(engine, self.timeout)))
        try:
            self._session = Session(link, reading, sys.maxsize)
        except AdapterError as error:
            raise AssertionError(self._told(Problem(str(error), None, link.log()))) from None
        declared = self._session.hello.players
        self._counts = [players for players in wanted if players in declared]
        if not self._counts:
            raise ValueError(f"the engine plays with {list(declared)} players, not with {wanted}")
        self._evidence = Evidence()
        self._cases: Iterator[Record] = mixed_cases(self._session, self._counts, self._rng)
        self._play(1)

    @rule()
    def _play_on(self) -> None:
        """Play on, but not past the end of a case. A step after that deals again.

        The first steps are short, so that a short run is a short game.
        """
        self._steps += 1
        self._play(self._rng.randint(1, min(self._steps, _MOST_MOVES_IN_A_STEP)))

    def _play(self, most: int) -> None:
        if not self._to_play:
            self._playthrough = Playthrough(self._session, self._evidence, self._wants_list)
            self._to_play += self._playthrough.begin(next(self._cases))
        sources = [self._to_play.popleft() for _ in range(min(most, len(self._to_play)))]
        error = None
        try:
            if not self._playthrough.play(sources):
                self._to_play.clear()
        except AdapterError as raised:
            error = raised
        if error or self._evidence.failures:
            self._agreed = ()
            raise AssertionError(self._explained(error))
        self._agreed = self._playthrough.transcript.steps

    def _wants_list(self, transcript: Transcript) -> bool:
        """Now and then, and more seldom if the list is long."""
        return self._rng.random() * max(len(legal_moves(transcript.game.round)), 100) < 20

    def _explained(self, error: AdapterError | None) -> str:
        """What went wrong. Only the failure that Hypothesis reports is worth the checker's work."""
        steps, log = self._playthrough.transcript.steps, self._session.link.log()
        is_adapters_fault = error is not None and self._playthrough.crash is None
        first_sight = str(error or sentence_of(self._evidence.failures[0]))
        if not is_adapters_fault and (diagnosis := _if_reported(self._diagnosis)):
            return diagnosis
        return self._told(Problem(first_sight, record_of(steps) if steps else None, log))

    def _diagnosis(self) -> str:
        """One failure fits many clauses, so the checker plays on before it blames and reduces."""
        with self._session.budget(_DIAGNOSING):
            play = Play(self._session, self._counts, self._rng)
            play.evidence = self._evidence
            outcome = investigate(play)
        texts = [joined(full_lines(finding, self._replay)) for finding in outcome.findings]
        return "\n\n".join([*texts, *map(self._told, outcome.problems)])

    def _told(self, problem: Problem) -> str:
        return joined(problem_lines(problem, self._replay))


def _if_reported(work: Callable[[], str]) -> str:
    """The text, or none in a run that Hypothesis will not report, where it prints no note."""
    texts = []

    class Note:
        def __repr__(self) -> str:
            texts.append(work())
            return "# The checker played on from here, to find the clause."

    note(Note())
    return "".join(texts)
