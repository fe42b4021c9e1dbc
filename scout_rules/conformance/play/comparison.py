"""Comparing an engine's state with the reference's, after a deal or a legal move."""

from collections.abc import Sequence

from scout_rules.conformance.adapter.mirror import Mirror
from scout_rules.conformance.blame.scores import worked_out
from scout_rules.conformance.circumstances import symptoms
from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.conformance.circumstances.situation import Circumstances, stakes_of
from scout_rules.conformance.circumstances.symptoms import Pool, Symptom
from scout_rules.conformance.play.differences import card_symptom, hands_symptom
from scout_rules.conformance.play.transcript import Transcript
from scout_rules.conformance.protocol.cards import Pairs, pairs
from scout_rules.conformance.protocol.replies import read_pairs
from scout_rules.conformance.protocol.requests import Message
from scout_rules.formats.errors import excerpt
from scout_rules.formats.notation.expectations import write_value
from scout_rules.formats.record import Entry, RoundRecord
from scout_rules.formats.steps import Step
from scout_rules.rules.game import winners_of
from scout_rules.rules.moves import Scout
from scout_rules.rules.round import Round

_COUNTERS: dict[Pool, str] = {
    "captured": "The count of captured cards is wrong.",
    "chips": "The count of Scout chips is wrong.",
    "can_scout_and_show": "The wrong players hold a Scout & Show chip.",
}
_ENDINGS = {
    "END-1": "A show emptied a hand",
    "END-2": "Every other player only scouted",
    "DUO-6": "The player on turn can neither show nor scout",
}


def describe(key: str, value: object) -> str:
    """Part of a state, as an engine reports it, in the words of the text notation."""
    if key == "hands" and isinstance(value, list):
        return "hands: " + " | ".join(_cards(hand) for hand in value)
    if isinstance(value, list):
        value = _cards(value) if key == "table" else tuple(value)
    return f"{key.replace('_', ' ')}: {excerpt(write_value(value), 300)}"


def _cards(cards: Pairs) -> str:
    return excerpt(" ".join(f"{up}/{down}" for up, down in cards), 300) or "empty"


def _counts(position: Round, key: str) -> list[int]:
    return [*map(len, position.captured)] if key == "captured" else [*getattr(position, key)]


class Comparison:
    """Each method tallies what it sees, and says whether the case can go on."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript = transcript
        # How far each reported count is off. Only a change in it is a new failure.
        self.drift: dict[str, list[int]] = {}
        self._scores: list[list[int]] = []

    def after_deal(self, source: RoundRecord, state: Message, traits: Circumstances) -> bool:
        position = self._transcript.sitting.round
        self._transcript.mirror, self.drift = Mirror(position.players), {}
        if state["over"]:
            return self._wrong(
                symptoms.WRONG_SETUP, traits, "A new round is over.", over=(False, True)
            )
        for seat in source.flip:
            hand = position.hands[seat]
            is_reversed = len(hand) > 1 and state["hands"][seat] == pairs(hand, is_reversed=True)
            self._transcript.mirror.hands[seat] = is_reversed
        if not self._has_cards(position, state):
            hands, table = self._unmirrored(state)
            if table:
                message = "The table is not empty at the start of a round."
                return self._wrong(symptoms.WRONG_SETUP, traits, message, table=([], table))
            due = [*map(pairs, position.hands)]
            symptom, message = hands_symptom(due, hands, source.flip)
            return self._wrong(symptom, traits, message, hands=(due, hands))
        if state["turn"] != position.turn:
            turns = position.turn, state["turn"]
            return self._wrong(symptoms.WRONG_START, traits, "The wrong player starts.", turn=turns)
        wrong = [key for key in _COUNTERS if self._drifts(key, position, state)]
        for key in wrong:
            is_kept = key == "can_scout_and_show" and len(self._transcript.sitting.rounds) > 1
            is_kept = is_kept and position.players > 2 and len(wrong) == 1
            symptom = symptoms.COMBO_CHIP_KEPT if is_kept else symptoms.WRONG_SETUP
            message = f"{_COUNTERS[key][:-1]} at the start of a round."
            self._wrong(symptom, traits, message, **{key: (_counts(position, key), state[key])})
        if not wrong:
            self._transcript.passed("deal", traits)
        return True

    def after_move(self, step: Step, state: Message, traits: Circumstances) -> bool:
        position = step.after.round
        if position.ending and not state["over"]:
            message = f"{_ENDINGS[position.ending]}, but the round went on."
            return self._wrong(symptoms.NOT_ENDED, traits, message, over=(True, False))
        if state["over"] and not position.ending:
            message = "The round ended, but the rules give no ending here."
            return self._wrong(symptoms.ENDED_EARLY, traits, message, over=(False, True))
        self._transcript.passed("ends" if position.ending else "goes on", traits)
        if position.ending:
            self._check_scores(position, state["scores"], traits)
            return "totals" in state and self._check_game(state, traits)
        if not self._check_cards(step, state, traits):
            return False
        if state["turn"] != position.turn:
            turns = position.turn, state["turn"]
            return self._wrong(symptoms.WRONG_TURN, traits, "The wrong player is next.", turn=turns)
        self._transcript.passed("cards", traits)
        self._check_counts(step, state, traits)
        return True

    def _has_cards(self, position: Round, state: Message) -> bool:
        mirror = self._transcript.mirror
        # Some languages write an empty list as null.
        table = [] if state["table"] is None and not position.table else state["table"]
        due = [*map(pairs, position.hands, mirror.hands)]
        return bool(state["hands"] == due and table == pairs(position.table, mirror.table))

    def describe(self, state: Message, keys: list[str]) -> str:
        if not state["over"]:
            hands, table = self._unmirrored(state)
            state = {**state, "hands": hands, "table": table}
        return "; ".join(describe(key, state[key]) for key in keys)

    def _unmirrored(self, state: Message) -> tuple[list[Pairs], Pairs]:
        mirror, position = self._transcript.mirror, self._transcript.sitting.round
        is_empty = state["table"] is None and not position.table
        table = [] if is_empty else read_pairs('"table"', state["table"])
        hands = [read_pairs("a hand", hand) for hand in state["hands"]]
        turned = [
            hand[::-1] if back else hand for hand, back in zip(hands, mirror.hands, strict=True)
        ]
        return turned, table[::-1] if mirror.table else table

    def _check_cards(self, step: Step, state: Message, traits: Circumstances) -> bool:
        assert isinstance(step.source, Entry)
        move, position = step.source.move, step.after.round
        if not isinstance(move, Scout):
            self._transcript.mirror.table = state["table"] == pairs(
                position.table, is_reversed=True
            )
        if self._has_cards(position, state):
            return True
        hands, table = self._unmirrored(state)
        symptom, message = card_symptom(move, step.before.round, position, hands, table)
        due_hands, due_table = [*map(pairs, position.hands)], pairs(position.table)
        return self._wrong(
            symptom, traits, message, hands=(due_hands, hands), table=(due_table, table)
        )

    def _drifts(self, key: str, position: Round, state: Message) -> bool:
        if key not in state:
            return False
        self._transcript.connection.reported.add(key)
        drift = [
            theirs - ours for theirs, ours in zip(state[key], _counts(position, key), strict=True)
        ]
        before, self.drift[key] = self.drift.get(key, [0] * len(drift)), drift
        return drift != before and any(drift)

    def _check_counts(self, step: Step, state: Message, traits: Circumstances) -> None:
        position, seat = step.after.round, step.before.round.turn
        for key, message in _COUNTERS.items():
            other = self.drift.get(key, [0, 0])[1 - seat] if position.players == 2 else 0
            if self._drifts(key, position, state):
                symptom = (
                    symptoms.WRONG_CAPTURED if key == "captured" else symptoms.WRONG_COMBO_CHIP
                )
                if key == "chips" and position.players > 2:
                    symptom = symptoms.WRONG_CHIPS
                elif key == "chips":
                    is_reward = self.drift[key][1 - seat] != other
                    symptom = symptoms.WRONG_DUO_REWARD if is_reward else symptoms.WRONG_DUO_COST
                self._wrong(symptom, traits, message, **{key: (_counts(position, key), state[key])})
            elif key in state and not any(self.drift[key]):
                self._transcript.passed(key, traits)

    def _check_scores(self, position: Round, scores: list[int], last_move: Circumstances) -> None:
        self._scores.append(scores)
        for seat, score in enumerate(position.breakdown):
            stakes = stakes_of(position, seat, self._transcript.trail)
            traits = frozenset(stakes)
            # A count that has been reported wrong is not held against the score as well.
            drift = sum(self.drift[key][seat] for key in ("captured", "chips") if key in self.drift)
            if scores[seat] in (score.total, score.total + drift):
                self._transcript.passed("scores", traits)
                continue
            error = abs(scores[seat] - score.total - drift)
            if Circumstance.IN_LAST_SCOUT in traits and error == score.in_hand:
                # The same two players are out if the last scout is left unfinished, but by one.
                stakes[Circumstance.HAND_AT_STAKE] = error
            exact = frozenset(trait for trait, points in stakes.items() if abs(points) == error)
            story = (
                f"Seat {seat} scores {worked_out(score)}, but the engine gave {scores[seat]}.",
                describe("scores", position.scores),
                describe("scores", scores),
            )
            self._transcript.failed(
                symptoms.WRONG_SCORE, frozenset(stakes), story, last_move=last_move, exact=exact
            )

    def _check_game(self, state: Message, traits: Circumstances) -> bool:
        """Sums and winners may follow the engine's own scores: those are judged elsewhere."""
        sitting, totals = self._transcript.sitting, state["totals"]
        if state["game_over"] != sitting.is_over:
            message = "The game does not last one round for each player."
            flags = sitting.is_over, state["game_over"]
            return self._wrong(symptoms.WRONG_GAME_END, traits, message, game_over=flags)
        own_sums = [*map(sum, zip(*self._scores, strict=True))]
        if totals in (own_sums, [*sitting.totals]):
            self._transcript.passed("totals", traits)
        else:
            message = "The totals are not the sums of the round scores."
            self._wrong(symptoms.WRONG_TOTALS, traits, message, totals=(own_sums, totals))
        if "winners" in state:
            self._check_winners(
                sorted(state["winners"]), [totals, own_sums, sitting.totals], traits
            )
        return True

    def _check_winners(
        self, winners: list[int], sums: list[Sequence[int]], traits: Circumstances
    ) -> None:
        self._transcript.connection.reported.add("winners")
        if tuple(winners) in map(winners_of, sums):
            self._transcript.passed("winners", traits)
        else:
            message = f"The winners do not follow from the {describe('totals', sums[0])}."
            due = [*winners_of(sums[0])]
            self._wrong(symptoms.WRONG_WINNERS, traits, message, winners=(due, winners))

    def _wrong(
        self, symptom: Symptom, traits: Circumstances, message: str, **sides: tuple[object, object]
    ) -> bool:
        """Each side is what was due and what came. Always false, for callers that must stop."""
        keys = [key for key, (due, came) in sides.items() if due != came]
        expected, actual = (
            "; ".join(describe(key, sides[key][at]) for key in keys) for at in (0, 1)
        )
        self._transcript.failed(symptom, traits, (message, expected, actual), keys)
        return False
