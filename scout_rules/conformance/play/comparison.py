"""Comparing an engine's state with the reference's, after a deal or a legal move."""

from collections.abc import Sequence

from scout_rules.conformance.circumstances.situation import Situation, situation_of_score
from scout_rules.conformance.circumstances.symptoms import Check, Symptom
from scout_rules.conformance.play.differences import card_symptom, hands_symptom
from scout_rules.conformance.play.failure import Difference
from scout_rules.conformance.play.transcript import Transcript
from scout_rules.conformance.protocol.cards import pairs
from scout_rules.conformance.protocol.replies import COUNTERS, State, read_pairs
from scout_rules.formats.steps import DealStep, MoveStep
from scout_rules.rules.game import totals_of, winners_of
from scout_rules.rules.round import Round
from scout_rules.rules.setup import hand_size
from scout_rules.rules.two_players import is_duo

_CHECKS = {
    "captured": Check.CAPTURED,
    "chips": Check.CHIPS,
    "can_scout_and_show": Check.COMBO_CHIPS,
}


def _counts(position: Round, field: str) -> list[int]:
    if field == "captured":
        return [len(cards) for cards in position.captured]
    return list(getattr(position, field))


class Comparison:
    """Each public method tallies what it sees, and says whether the case can go on."""

    def __init__(self, transcript: Transcript) -> None:
        self._transcript, self._session = transcript, transcript.session
        self._passed, self._failed = transcript.passed, transcript.failed
        self.miscounts: dict[str, list[int]] = {}
        """How far each reported count is off, if it is. Only a change in it is a new failure."""
        self._scores: list[list[int]] = []

    def after_deal(self, step: DealStep, state: State, situation: Situation) -> bool:
        position, self.miscounts = step.after.round, {}
        if state["over"]:
            self._failed(Symptom.WRONG_SETUP, situation, Difference("over", False, True))
            return False
        if not self._session.mirror.has_cards(position, state):
            hands, table = self._card_differences(position, state)
            if table.actual:
                self._failed(Symptom.WRONG_SETUP, situation, table)
            else:
                symptom = hands_symptom(hands.expected, hands.actual, step.source.flip)
                self._failed(symptom, situation, hands)
            return False
        if state["turn"] != position.turn:
            turns = Difference("turn", position.turn, state["turn"])
            self._failed(Symptom.WRONG_START, situation, turns)
            return False
        self._check_starting_counts(step, state, situation)
        return True

    def after_move(self, step: MoveStep, state: State, situation: Situation) -> bool:
        position = step.after.round
        if state["over"] != position.is_over:
            symptom = Symptom.ENDED_EARLY if state["over"] else Symptom.NOT_ENDED
            over = Difference("over", position.is_over, state["over"])
            self._failed(symptom, situation, over, was_dealt_again=self._is_new_deal(state))
            return False
        if position.is_over:
            self._passed(Check.ENDS, situation)
            self._check_scores(position, state["scores"], situation)
            return "totals" in state and self._check_game(state, situation)
        self._passed(Check.GOES_ON, situation)
        self._session.mirror.see_move(step, state)
        if not self._session.mirror.has_cards(position, state):
            hands, table = self._card_differences(position, state)
            self._failed(card_symptom(step, hands.actual, table.actual), situation, hands, table)
            return False
        self._passed(Check.CARDS, situation)
        if state["turn"] != position.turn:
            turns = Difference("turn", position.turn, state["turn"])
            self._failed(Symptom.WRONG_TURN, situation, turns)
            return False
        self._passed(Check.TURN, situation)
        self._check_counts(step, state, situation)
        return True

    def after_refusal(self, before: State, state: State, situation: Situation) -> bool:
        # An empty table may be written as null.
        changed = [
            key for key in before if key in state and (before[key] or 0) != (state[key] or 0)
        ]
        if not changed:
            self._passed(Check.UNCHANGED, situation)
            return True
        was, now = self._unmirrored(before), self._unmirrored(state)
        differences = [Difference(key, was[key], now[key]) for key in changed]
        self._failed(Symptom.CHANGED, situation, *differences)
        return False

    def _unmirrored(self, state: State) -> State:
        return self._session.mirror.undone(self._transcript.game.round, state)

    def _card_differences(self, position: Round, state: State) -> tuple[Difference, Difference]:
        state = self._unmirrored(state)
        return (
            Difference("hands", [pairs(hand) for hand in position.hands], state["hands"]),
            Difference("table", pairs(position.table), state["table"]),
        )

    def _is_new_deal(self, state: State) -> bool:
        if state["over"] or state["table"]:
            return False
        sizes = {len(read_pairs("a hand", hand)) for hand in state["hands"]}
        return sizes == {hand_size(len(state["hands"]))}

    def _new_miscount(self, field: str, position: Round, state: State) -> Difference | None:
        """The count, if it is wrong in a way that it was not before."""
        due, before = _counts(position, field), self.miscounts.pop(field, None)
        if state[field] == due:
            return None
        self.miscounts[field] = [
            theirs - ours for theirs, ours in zip(state[field], due, strict=True)
        ]
        return None if self.miscounts[field] == before else Difference(field, due, state[field])

    def _check_starting_counts(self, step: DealStep, state: State, situation: Situation) -> None:
        position = step.after.round
        reported = [field for field in COUNTERS if field in state]
        self._session.reported.update(reported)
        wrong = [each for field in reported if (each := self._new_miscount(field, position, state))]
        is_only_combo = [each.field for each in wrong] == ["can_scout_and_show"]
        is_kept = is_only_combo and step.before.rounds and not is_duo(position.players)
        for difference in wrong:
            symptom = Symptom.COMBO_CHIP_KEPT if is_kept else Symptom.WRONG_SETUP
            self._failed(symptom, situation, difference)
        if not wrong:
            self._passed(Check.DEAL, situation)

    def _check_counts(self, step: MoveStep, state: State, situation: Situation) -> None:
        for field in COUNTERS:
            if field in state:
                before = self.miscounts.get(field)
                if difference := self._new_miscount(field, step.after.round, state):
                    self._failed(self._count_symptom(field, step, before), situation, difference)
                elif field not in self.miscounts:
                    self._passed(_CHECKS[field], situation)

    def _count_symptom(
        self, field: str, step: MoveStep, errors_before: list[int] | None
    ) -> Symptom:
        if field == "captured":
            return Symptom.WRONG_CAPTURED
        if field == "can_scout_and_show":
            return Symptom.WRONG_COMBO_CHIP
        if not is_duo(step.after.round.players):
            return Symptom.WRONG_CHIPS
        other = 1 - step.seat
        has_other_gained = self.miscounts[field][other] != (
            errors_before[other] if errors_before else 0
        )
        return Symptom.WRONG_DUO_REWARD if has_other_gained else Symptom.WRONG_DUO_COST

    def _check_scores(self, position: Round, scores: list[int], last_move: Situation) -> None:
        self._scores.append(scores)
        difference = Difference("scores", list(position.scores), scores)
        for seat, due in enumerate(difference.expected):
            situation = situation_of_score(seat, self._transcript.history)
            # A count that has been reported wrong is not held against the score as well.
            counts = self.miscounts.keys() & {"captured", "chips"}
            miscounted = sum(self.miscounts[field][seat] for field in counts)
            if scores[seat] in (due, due + miscounted):
                self._passed(Check.SCORE, situation)
            else:
                self._failed(
                    Symptom.WRONG_SCORE,
                    situation,
                    difference,
                    seat=seat,
                    error=scores[seat] - due - miscounted,
                    last_move=last_move,
                )

    def _check_game(self, state: State, situation: Situation) -> bool:
        """Sums and winners may follow the engine's own scores: those are judged elsewhere."""
        game, totals = self._transcript.game, state["totals"]
        if state["game_over"] != game.is_over:
            over = Difference("game_over", game.is_over, state["game_over"])
            self._failed(Symptom.WRONG_GAME_END, situation, over)
            return False
        own_sums = list(totals_of(self._scores, situation.players))
        if totals in (own_sums, list(game.totals)):
            self._passed(Check.TOTALS, situation)
        else:
            self._failed(Symptom.WRONG_TOTALS, situation, Difference("totals", own_sums, totals))
        if "winners" in state:
            self._check_winners(
                sorted(state["winners"]), [totals, own_sums, game.totals], situation
            )
        return True

    def _check_winners(
        self, winners: list[int], sums: list[Sequence[int]], situation: Situation
    ) -> None:
        self._session.reported.add("winners")
        if tuple(winners) in map(winners_of, sums):
            self._passed(Check.WINNERS, situation)
        else:
            difference = Difference("winners", list(winners_of(sums[0])), winners)
            self._failed(Symptom.WRONG_WINNERS, situation, difference, totals=tuple(sums[0]))
