"""Playing one record against an engine. The rules judge each move afresh, whatever it claims."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from scout_rules.conformance.adapter.session import Session
from scout_rules.conformance.circumstances.situation import (
    Situation,
    situation_of_deal,
    situation_of_move,
)
from scout_rules.conformance.circumstances.symptoms import WRONG_LISTS, Check, Symptom
from scout_rules.conformance.outcome import length_of
from scout_rules.conformance.play.comparison import Comparison
from scout_rules.conformance.play.evidence import Evidence
from scout_rules.conformance.play.move_lists import compare_list
from scout_rules.conformance.play.transcript import Transcript
from scout_rules.conformance.protocol.errors import (
    AdapterError,
    ErrorForRefusal,
    Exited,
    Malformed,
    Unanswered,
)
from scout_rules.conformance.protocol.replies import (
    Accepted,
    EngineError,
    PlayReply,
    Rejection,
    State,
    Unsupported,
    read_moves,
)
from scout_rules.conformance.protocol.requests import MovesRequest
from scout_rules.conformance.protocol.sendable import obstacle
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.named_moves import NamedMove
from scout_rules.formats.record import Entry, Record, RoundRecord
from scout_rules.formats.steps import DealStep, MoveStep, step_of
from scout_rules.rules.legal import winning_shows
from scout_rules.rules.moves import ScoutAndShow
from scout_rules.rules.two_players import is_duo

WantsList: TypeAlias = Callable[[Transcript], bool]
Skips: TypeAlias = Callable[[Transcript, Situation], bool]


def _never(*_: object) -> bool:
    return False


def lists_for(symptom: Symptom, record: Record) -> WantsList:
    """Where to ask for a list, to see this symptom at the end of this record."""
    length = length_of(record)
    if symptom is Symptom.CRASH_AT_LIST:
        return lambda transcript: len(transcript.steps) >= length - 2
    if symptom in WRONG_LISTS:
        # Refused moves may come between the last position and the move that is in question.
        return lambda transcript: len(transcript.steps) >= length - 6
    return _never


class Playthrough:
    def __init__(
        self,
        session: Session,
        evidence: Evidence,
        wants_list: WantsList = _never,
        skips: Skips = _never,
    ) -> None:
        """`wants_list` says where to ask for the legal moves, and `skips` what not to send."""
        self._session, self._evidence = session, evidence
        self._wants_list, self._skips = wants_list, skips
        self._is_restoring = self.is_listing = False
        self.crash: Symptom | None = None
        """Set if the `AdapterError` that ended it has been tallied as a crash."""

    def run(self, record: Record) -> bool:
        """Whether the engine and the reference kept together to the end. Raises `AdapterError`."""
        return self.play(self.begin(record))

    def begin(self, record: Record) -> list[RoundRecord | Entry]:
        """The record's deals and moves, which `play` takes all at once or a few at a time."""
        start = GameSoFar(record.first, self._session.emptied_table, record.short_hands)
        self._begin(start, self._evidence)
        sources: list[RoundRecord | Entry] = []
        for played in record.rounds:
            sources += [played, *played.moves]
        return sources

    def _begin(self, start: GameSoFar, evidence: Evidence) -> None:
        self.transcript = Transcript(self._session, evidence, start)
        self._comparison = Comparison(self.transcript)
        self._state: State = {}

    def play(self, sources: Sequence[RoundRecord | Entry]) -> bool:
        for source, following in zip(sources, [*sources[1:], None], strict=True):
            game = self.transcript.game
            if isinstance(source, Entry) and game.round.is_over:
                continue
            step = step_of(game, source)
            if not (self._deal(step) if isinstance(step, DealStep) else self._move(step)):
                return False
            if not step.refusal and self._may_list():
                self.is_listing = True
                self._list(following)
                self.is_listing = False
        return True

    def _tally_crash(self, symptom: Symptom, cause: AdapterError | PlayReply) -> None:
        """If the engine has thrown an error, or its process has ended."""
        match cause:
            case Exited():
                reply = f"the adapter {cause.how}"
            case Unanswered(key="error", text=text) | EngineError(reason=text):
                reply = f"error: {text}"
            case _:
                return
        self.crash = symptom
        self.transcript.failed(symptom, self._situation, reply=reply)

    def _deal(self, step: DealStep) -> bool:
        if step.refusal or (step.before.rounds and "game" not in self._session.features):
            return step.source.rejected
        self.transcript.add(step)
        self._situation = situation_of_deal(self.transcript.history)
        try:
            self._state = _whole(self._session.deal(step))
        except AdapterError as error:
            self._tally_crash(Symptom.CRASH_AT_DEAL, error)
            raise
        return self._comparison.after_deal(step, self._state, self._situation)

    def _may_list(self) -> bool:
        if "moves" not in self._session.features or self._is_restoring:
            return False
        if self.transcript.game.round.is_over or self._miscount_matters(is_combo=True):
            return False
        return self._wants_list(self.transcript)

    def _list(self, following: RoundRecord | Entry | None) -> None:
        try:
            reply = read_moves(self._session.ask(MovesRequest()))
        except AdapterError as error:
            self._tally_crash(Symptom.CRASH_AT_LIST, error)
            raise
        if isinstance(reply, Unsupported):
            self._session.features.discard("moves")
            return
        self.transcript.passed(Check.LIST_GIVEN, self._situation)
        upcoming = following.move if isinstance(following, Entry) else None
        assert not isinstance(upcoming, NamedMove)
        compare_list(self.transcript, reply.moves, upcoming)

    def _miscount_matters(self, is_combo: bool) -> bool:
        """Whether a count that was reported wrong may now decide what is legal, or the ending."""
        position, miscounts = self.transcript.game.round, self._comparison.miscounts
        if is_duo(position.players) and "chips" in miscounts:
            return min(*position.chips, *self._state.get("chips", ())) <= 1
        combo_errors = miscounts.get("can_scout_and_show")
        return is_combo and combo_errors is not None and combo_errors[position.turn] != 0

    def _move(self, step: MoveStep) -> bool:
        transcript, position = self.transcript, step.before.round
        miscount_matters = self._miscount_matters(isinstance(step.move, ScoutAndShow))
        moves_made = len(transcript.history.moves)
        if step.refusal and (
            miscount_matters or obstacle(step, self._session.features, moves_made)
        ):
            return True
        self._situation = situation = situation_of_move(step, transcript.history)
        if not self._is_restoring and self._skips(transcript, situation):
            return step.refusal is not None
        transcript.add(step)
        self.crash = None
        crash = Symptom.CRASH_AT_ILLEGAL if step.refusal else Symptom.CRASH_AT_LEGAL
        try:
            sent = self._session.mirror.translate(step.move, step.seat, position)
            reply = self._session.play(step.seat, sent)
            self._tally_crash(crash, reply)
            if not step.refusal:
                is_excused = miscount_matters and self._may_follow_from_miscount(step, reply)
                return not is_excused and self._after_legal(step, reply, situation)
            is_unchanged = self._after_illegal(reply, situation)
        except AdapterError as error:
            self._tally_crash(crash, error)
            if self.crash is None:
                symptom = Symptom.TROUBLE_AT_ILLEGAL if step.refusal else Symptom.TROUBLE_AT_LEGAL
                transcript.failed(symptom, situation)
            raise
        return is_unchanged or self._restore()

    def _after_legal(self, step: MoveStep, reply: PlayReply, situation: Situation) -> bool:
        if isinstance(reply, Rejection | Unsupported):
            word = "rejected" if isinstance(reply, Rejection) else "unsupported"
            self.transcript.failed(Symptom.REFUSED, situation, reply=f"{word}: {reply.reason}")
        if not isinstance(reply, Accepted):
            return False
        self._state = _whole(reply.state)
        self.transcript.passed(Check.LEGAL_MOVE, situation)
        return self._comparison.after_move(step, self._state, situation)

    def _may_follow_from_miscount(self, step: MoveStep, reply: PlayReply) -> bool:
        """A wrong count of chips can refuse a scout, or decide if a player is stuck."""
        if not isinstance(reply, Accepted):
            return step.scout is not None
        after = step.after.round
        if not is_duo(after.players) or after.ending == "END-1":
            return False
        can_show = winning_shows(after.hands[after.turn], after.table)
        return not can_show and reply.state["over"] != after.is_over

    def _after_illegal(self, reply: PlayReply, situation: Situation) -> bool:
        """Whether the engine is known to stand where it did."""
        if isinstance(reply, Accepted):
            was_ignored = reply.state == self._state
            self.transcript.failed(Symptom.ACCEPTED, situation, was_ignored=was_ignored)
            return False
        if isinstance(reply, EngineError):
            raise ErrorForRefusal(reply.reason)
        if isinstance(reply, Unsupported):
            return True
        self.transcript.passed(Check.ILLEGAL_MOVE, situation)
        if reply.state is None or reply.state.get("halfway"):
            self._session.cannot_roll_back = True
            return False
        return self._comparison.after_refusal(self._state, reply.state, situation)

    def _restore(self) -> bool:
        """Deal again and replay the legal moves, tallying none of them a second time."""
        lawful = [step.source for step in self.transcript.steps if not step.refusal]
        self._begin(self.transcript.start, Evidence())
        self._is_restoring = True
        is_restored = self.play(lawful)
        self._is_restoring, self.transcript.evidence = False, self._evidence
        return is_restored


def _whole(state: State) -> State:
    if state.get("halfway"):
        raise Malformed('"halfway"', "absent after a deal or a whole move", True)
    return state
