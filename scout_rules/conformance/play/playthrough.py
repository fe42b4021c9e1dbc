"""Playing one record against an engine. The rules judge each move afresh, whatever it claims."""

from collections.abc import Callable, Iterator, Sequence

from attrs import frozen

from scout_rules.conformance.adapter.connection import Connection
from scout_rules.conformance.blame.evidence import Evidence
from scout_rules.conformance.circumstances import symptoms
from scout_rules.conformance.circumstances.situation import Circumstances, traits_of
from scout_rules.conformance.play.comparison import Comparison
from scout_rules.conformance.play.move_lists import check_list
from scout_rules.conformance.play.transcript import Transcript
from scout_rules.conformance.protocol.cards import pairs
from scout_rules.conformance.protocol.replies import complaint, insist, read_state
from scout_rules.conformance.protocol.requests import Message
from scout_rules.conformance.protocol.sendable import obstacle
from scout_rules.conformance.protocol.trouble import ErrorForRefusal, Trouble
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.json.structure import move_data
from scout_rules.formats.record import Entry, Record, RoundRecord
from scout_rules.formats.steps import Step, step_of
from scout_rules.rules._fast.shapes import winning_shows
from scout_rules.rules.moves import Attempt, ScoutAndShow, Show


@frozen
class Manner:
    """How much to ask, beyond the record's moves."""

    wants_list: Callable[[Transcript], bool] = lambda transcript: False
    skips: Callable[[Transcript, Step, Circumstances], bool] | None = None


class Playthrough:
    def __init__(self, connection: Connection, evidence: Evidence, manner: Manner) -> None:
        self._connection, self._evidence, self._manner = connection, evidence, manner

    def run(self, record: Record) -> None:
        """Stops when the engine and the reference part ways. Raises `Trouble`."""
        reading = self._connection.emptied_table
        self._begin(GameSoFar(record.first, reading, record.short_hands), self._evidence)
        self._play([*_sources(record)], self._manner)

    def _begin(self, start: GameSoFar, evidence: Evidence) -> None:
        self.transcript = Transcript(self._connection, evidence, start)
        self._comparison = Comparison(self.transcript)
        self._state: Message = {}

    def _play(self, sources: Sequence[RoundRecord | Entry], manner: Manner) -> bool:
        is_listed = False
        for source in [*sources, None]:
            sitting = self.transcript.sitting
            is_open = bool(sitting.rounds) and not sitting.round.is_over
            if is_open and not is_listed:
                self._list(manner, source.move if isinstance(source, Entry) else None)
            if source is None or (isinstance(source, Entry) and not is_open):
                continue
            step = step_of(sitting, source)
            is_listed = step.refusal is not None
            if not (self._move(step, manner) if isinstance(source, Entry) else self._deal(step)):
                return False
        return True

    def _list(self, manner: Manner, upcoming: Attempt | None) -> None:
        is_wanted = "moves" in self._connection.features and manner.wants_list(self.transcript)
        if is_wanted and not self._is_adrift(is_combo=True):
            check_list(self.transcript, upcoming)

    def _deal(self, step: Step) -> bool:
        source, is_first = step.source, not step.before.rounds
        assert isinstance(source, RoundRecord)
        if step.refusal or not (is_first or "game" in self._connection.features):
            return source.rejected
        self.transcript.add(step)
        traits, op = traits_of(step, self.transcript.trail), "deal" if is_first else "next"
        request = {"op": op, "hands": [*map(pairs, source.hands)], "flip": [*source.flip]}
        reply = self._connection.ask(
            {**request, "first": step.after.first} if is_first else request
        )
        self._state = self._read(insist(reply, op))
        return self._comparison.after_deal(source, self._state, traits)

    def _read(self, reply: Message) -> Message:
        players = self.transcript.sitting.round.players
        return read_state(reply, players, "game" in self._connection.features)

    def _is_adrift(self, is_combo: bool) -> bool:
        """Whether a count that was reported wrong may now decide what is legal, or the ending."""
        position, drift = self.transcript.sitting.round, self._comparison.drift
        if position.players == 2 and any(drift.get("chips", ())):
            return min(*position.chips, *self._state.get("chips", ())) <= 1
        return is_combo and any(drift.get("can_scout_and_show", [])[position.turn :][:1])

    def _move(self, step: Step, manner: Manner) -> bool:
        entry, position, transcript = step.source, step.before.round, self.transcript
        assert isinstance(entry, Entry)
        if step.refusal and obstacle(step, self._connection.features, transcript.trail.moves):
            return True
        traits = traits_of(step, transcript.trail)
        is_adrift = self._is_adrift(isinstance(entry.move, ScoutAndShow))
        if (is_adrift and step.refusal) or (
            manner.skips and manner.skips(transcript, step, traits)
        ):
            return step.refusal is not None
        seat = position.turn if entry.seat is None else entry.seat
        move = move_data(transcript.mirror.translate(entry.move, seat, position))
        transcript.add(step)
        try:
            reply = self._connection.ask({"op": "play", "seat": seat, "move": move})
            if not step.refusal:
                return self._after_legal(step, reply, traits, is_adrift)
            is_unchanged = self._after_illegal(step, reply, traits)
        except Trouble:
            symptom = symptoms.BROKE_ON_ILLEGAL if step.refusal else symptoms.BROKE_ON_LEGAL
            transcript.failed(symptom, traits, ("", "", ""))
            raise
        return is_unchanged or self._restore()

    def _after_legal(
        self, step: Step, reply: Message, traits: Circumstances, is_adrift: bool
    ) -> bool:
        found = complaint(reply)
        if is_adrift and self._may_follow_from_drift(step, reply):
            return False
        if found:
            verb = {"rejected": "was rejected", "error": "broke the engine"}
            message = f"A legal move {verb.get(found[0], 'is not supported')}."
            self.transcript.failed(
                symptoms.REFUSED, traits, (message, "accepted", ": ".join(found))
            )
            return False
        self._state = self._read(reply)
        self.transcript.passed("legal", traits)
        return self._comparison.after_move(step, self._state, traits)

    def _may_follow_from_drift(self, step: Step, reply: Message) -> bool:
        """A wrong count of chips can refuse a scout, or decide if a player is stuck."""
        assert isinstance(step.source, Entry)
        if complaint(reply):
            return not isinstance(step.source.move, Show)
        after = step.after.round
        can_show = winning_shows(after.hands[after.turn], after.table)
        is_in_doubt = after.players == 2 and after.ending != "END-1" and not can_show
        return is_in_doubt and self._read(reply)["over"] != after.is_over

    def _after_illegal(self, step: Step, reply: Message, traits: Circumstances) -> bool:
        """Whether the engine is known to stand where it did."""
        assert step.refusal is not None
        transcript, found = self.transcript, complaint(reply)
        if found is None:
            self._read(reply)
            message = f"An illegal move was accepted: {step.refusal.reason}."
            transcript.failed(symptoms.ACCEPTED, traits, (message, "rejected", "accepted"))
            return False
        if found[0] == "error":
            raise ErrorForRefusal(found[1])
        if found[0] == "unsupported":
            return True
        transcript.passed("illegal", traits)
        if reply.get("state") is None:
            self._connection.cannot_roll_back = True
            return False
        return self._check_unchanged(self._read(reply), traits)

    def _check_unchanged(self, state: Message, traits: Circumstances) -> bool:
        before = self._state
        keys = [key for key in before if key in state and (before[key] or 0) != (state[key] or 0)]
        if not keys:
            self.transcript.passed("unchanged", traits)
            return True
        expected, actual = (self._comparison.describe(side, keys) for side in (before, state))
        message = "An illegal move was rejected, but it changed the state."
        self.transcript.failed(symptoms.CHANGED, traits, (message, expected, actual), keys)
        return False

    def _restore(self) -> bool:
        """Deal again and replay the legal moves, tallying none of them a second time."""
        lawful = [step.source for step in self.transcript.steps if not step.refusal]
        self._begin(self.transcript.start, Evidence())
        is_restored = self._play(lawful, Manner())
        self.transcript.evidence = self._evidence
        return is_restored


def _sources(record: Record) -> Iterator[RoundRecord | Entry]:
    for played in record.rounds:
        yield played
        yield from played.moves
