"""Writing one round of a case, move by move."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from random import Random
from typing import TypeAlias

from scout_rules.conformance.circumstances.history import History
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.record import Entry, Record, RoundRecord
from scout_rules.formats.steps import MoveStep, deal_step, move_step, parts_of
from scout_rules.generate.near_misses import near_misses
from scout_rules.generate.styles import Style, choose_move
from scout_rules.rules.cards import Cards, Deal, Values, values_of
from scout_rules.rules.errors import IllegalMove
from scout_rules.rules.moves import Attempt, Scout, ScoutAndShow, Show
from scout_rules.rules.position import ENDS, End
from scout_rules.rules.round import Round

_MOST_TRIES = 6

Avoids: TypeAlias = Callable[[MoveStep, History], bool]
"""A test for legal moves that would probably end the case, by a fault that is already known."""


class Cases:
    """Each public method of a subclass gives one pass over its kind of case, in random order."""

    def __init__(
        self,
        start: GameSoFar,
        counts: Sequence[int],
        rng: Random,
        avoider: Callable[[], Avoids | None] = lambda: None,
    ) -> None:
        self._start, self._counts, self._rng, self._avoider = start, counts, rng, avoider


class Script:
    def __init__(
        self, game: GameSoFar, hands: Deal, rng: Random, avoids: Avoids | None = None
    ) -> None:
        self._hands, self._rng, self._avoids = hands, rng, avoids
        self._entries: list[Entry] = []
        deal = deal_step(game, RoundRecord(hands))
        self._history = History(deal) if avoids else None
        self.game = deal.after

    @property
    def position(self) -> Round:
        return self.game.round

    @property
    def hand(self) -> Cards:
        return self.position.hands[self.position.turn]

    def show(self, values: Values) -> None:
        """Try it, legal or not, if the hand holds these values."""
        if (start := _find(values, self.hand)) is not None:
            self.add([Show(start, len(values))])

    def scout(self, end: End | None = None, places: Sequence[int] = ()) -> None:
        """To one of these places in the hand. What is not given is left to chance."""
        rng, size = self._rng, len(self.hand)
        places = places or (0, size, rng.randint(0, size), size // 2)
        self.add(
            Scout(end or rng.choice(ENDS), rng.random() < 0.5, rng.choice(places))
            for _ in range(_MOST_TRIES)
        )

    def scout_and_show(self, scout: Scout, values: Values) -> None:
        scouted, _ = parts_of(scout, self.hand, self.position.table)
        if scouted and (start := _find(values, scouted.hand)) is not None:
            self.add([ScoutAndShow(scout.end, scout.flip, scout.at, start, len(values))])

    def play_on(self, styles: Sequence[Style], most_moves: int, probes: float = 0) -> None:
        """`styles` go round the seats. `probes` is the mean number of illegal moves a turn."""
        for _ in range(most_moves):
            if self.position.is_over:
                return
            if count := int(probes + self._rng.random()):
                self._probe(count)
            style = styles[self.position.turn % len(styles)]
            self.add(
                choose_move(self.position, style if tries < 4 else "mixed", self._rng)
                for tries in range(_MOST_TRIES)
            )

    def add(self, choices: Iterable[Attempt]) -> None:
        """Make the first move that need not be avoided, or else the first."""
        if self.position.is_over:
            return
        if self._avoids and self._history:
            step = self._first_unavoided(choices, self._avoids, self._history)
            self._history.follow(step)
            self._entries.append(step.source)
            self.game = step.after
            return
        move = next(iter(choices))
        self._entries.append(Entry(move))
        with suppress(IllegalMove):
            self.game = self.game.play(move)

    def _first_unavoided(
        self, choices: Iterable[Attempt], avoids: Avoids, history: History
    ) -> MoveStep:
        steps: list[MoveStep] = []
        for move in choices:
            steps.append(move_step(self.game, Entry(move)))
            if not avoids(steps[-1], history):
                return steps[-1]
        return steps[0]

    def _probe(self, count: int) -> None:
        for seat, move in islice(near_misses(self.position, self._rng), count):
            self._entries.append(Entry(move, seat))

    def round(self) -> RoundRecord:
        return RoundRecord(self._hands, (), tuple(self._entries))

    def record(self, earlier: Sequence[RoundRecord] = ()) -> Record:
        game = self.game
        return Record((*earlier, self.round()), first=game.first, short_hands=game.short_hands)


def _find(values: Values, hand: Cards) -> int | None:
    held = values_of(hand)
    return next((at for at in range(len(held)) if held[at : at + len(values)] == values), None)
