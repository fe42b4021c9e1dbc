"""Writing one round of a case, move by move."""

from collections.abc import Callable, Sequence
from itertools import islice
from random import Random

from scout_rules.conformance.circumstances.history import History
from scout_rules.conformance.circumstances.situation import Circumstances, traits_of
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.record import Entry, Record, RoundRecord
from scout_rules.formats.steps import step_of
from scout_rules.generate.near_misses import near_misses
from scout_rules.generate.styles import Style, choose_move
from scout_rules.rules.cards import Cards, Deal, Values, values_of
from scout_rules.rules.moves import Attempt, Scout, ScoutAndShow, Show
from scout_rules.rules.position import ENDS, End
from scout_rules.rules.round import Round
from scout_rules.rules.scout import inserted, split


class Script:
    def __init__(
        self, sitting: GameSoFar, hands: Deal, rng: Random, flip: tuple[int, ...] = ()
    ) -> None:
        self._deal, self._rng = RoundRecord(hands, flip), rng
        self._entries: list[Entry] = []
        self._trail = History()
        step = step_of(sitting, self._deal)
        self._trail.follow(step)
        self.sitting = step.after

    @property
    def position(self) -> Round:
        return self.sitting.round

    @property
    def hand(self) -> Cards:
        return self.position.hands[self.position.turn]

    def add(self, move: Attempt, seat: int | None = None) -> None:
        """Try the move, legal or not, unless the round is over."""
        if not self.position.is_over:
            self._entries.append(Entry(move, seat))
            step = step_of(self.sitting, self._entries[-1])
            self._trail.follow(step)
            self.sitting = step.after

    def show(self, values: Values) -> None:
        if (start := _find(values, self.hand)) is not None:
            self.add(Show(start, len(values)))

    def scout(self, end: End | None = None, at: int | None = None) -> None:
        at = (
            self._rng.choice((0, len(self.hand), self._rng.randint(0, len(self.hand))))
            if at is None
            else at
        )
        self.add(Scout(end or self._rng.choice(ENDS), self._rng.random() < 0.5, at))

    def scout_and_show(self, scout: Scout, values: Values) -> None:
        if self.position.table:
            hand = inserted(self.hand, split(self.position.table, scout.end)[0], scout)
            if (start := _find(values, hand)) is not None:
                self.add(ScoutAndShow(scout.end, scout.flip, scout.at, start, len(values)))

    def probe(self, count: int) -> None:
        if count and not self.position.is_over:
            for seat, move in islice(near_misses(self.position, self._rng), count):
                self.add(move, seat)

    def play_on(
        self,
        styles: Sequence[Style],
        most_moves: int,
        probes: float = 0,
        avoids: Callable[[Circumstances], bool] | None = None,
    ) -> None:
        """`styles` go round the seats. `probes` is the mean number of illegal moves a turn."""
        for _ in range(most_moves):
            if self.position.is_over:
                return
            self.probe(int(probes + self._rng.random()))
            self.add(self._choose(styles[self.position.turn % len(styles)], avoids))

    def _choose(self, style: Style, avoids: Callable[[Circumstances], bool] | None) -> Attempt:
        first_choice = choose_move(self.position, style, self._rng)
        move = first_choice
        for attempt in range(6) if avoids else ():
            if avoids and not avoids(traits_of(step_of(self.sitting, Entry(move)), self._trail)):
                return move
            move = choose_move(self.position, style if attempt < 2 else "mixed", self._rng)
        return first_choice

    def round(self) -> RoundRecord:
        return RoundRecord(self._deal.hands, self._deal.flip, tuple(self._entries))

    def record(self, earlier: Sequence[RoundRecord] = ()) -> Record:
        sitting = self.sitting
        return Record(
            (*earlier, self.round()), first=sitting.first, short_hands=sitting.short_hands
        )


def _find(values: Values, hand: Cards) -> int | None:
    held = values_of(hand)
    return next((at for at in range(len(held)) if held[at : at + len(values)] == values), None)
