"""Longer cases: planned rounds, rounds that hardly end, and whole games with chosen totals."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from attrs import evolve

from scout_rules.conformance.cases.reshaping import rotated
from scout_rules.conformance.cases.script import Script
from scout_rules.conformance.circumstances.situation import Circumstances
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.record import Record, RoundRecord
from scout_rules.generate.deals import FULL_KINDS, DealKind, random_deal, random_deals
from scout_rules.generate.styles import STYLES
from scout_rules.rules.game import totals_of, winners_of
from scout_rules.rules.passage import starter_of

Avoider = Callable[[], Callable[[Circumstances], bool] | None]

LONG_ROUND = 320

# Totals that tell right ways of picking winners from wrong ones.
_OUTCOMES: tuple[Callable[[Sequence[int]], bool], ...] = (
    lambda totals: len(winners_of(totals)) == 2,
    lambda totals: len(winners_of(totals)) > 1 and 0 not in winners_of(totals),
    lambda totals: len(winners_of(totals)) == 1 and len(set(totals)) < len(totals),
    lambda totals: winners_of(totals) == (len(totals) - 1,),
    lambda totals: max(totals) < 0,
)


class Generator:
    """Each public method gives one pass over its kind of case."""

    def __init__(
        self, start: GameSoFar, counts: Sequence[int], rng: Random, avoider: Avoider
    ) -> None:
        self._start, self._counts, self._rng, self._avoider = start, counts, rng, avoider

    def planned(self, short_hands: bool, has_game: bool) -> Iterator[Record]:
        rng = self._rng
        # Rounds of two or three are short, so they are drawn more often.
        players = rng.choice([*self._counts, *(each for each in self._counts if each < 4)])
        kind: DealKind = "short" if short_hands and rng.random() < 0.4 else rng.choice(FULL_KINDS)
        styles = rng.choices(STYLES[:-1], k=rng.randint(1, 3))
        probes = rng.choice((0.7, 0, 2, 0))
        rounds = 2 if has_game and rng.random() < 0.25 else 1
        sitting = evolve(self._start, short_hands=kind == "short")
        earlier: list[RoundRecord] = []
        avoids = self._avoider() if rng.random() < 0.8 else None
        for hands in random_deals(players, kind, rng)[:rounds]:
            script = Script(sitting, hands, rng)
            script.play_on(styles, 80, probes, avoids)
            record, sitting = script.record(earlier), script.sitting
            if not script.position.is_over:
                break
            earlier.append(script.round())
        yield record

    def marathons(self, budget: int) -> Iterator[Record]:
        """Far past 100 moves and 23 chips, then to an end. A larger budget makes them longer."""
        for players in self._counts:
            if players > 2:
                script = Script(self._start, random_deal(players, "shuffled", self._rng), self._rng)
                script.play_on(
                    ["endless"], max(LONG_ROUND, min(budget // 125, 3000)), 0.05, self._avoider()
                )
                script.play_on(["bold"], 100, 0, self._avoider())
                yield script.record()

    def games(self) -> Iterator[Record]:
        for players in self._rng.sample(self._counts, len(self._counts)):
            choices = self._quick_rounds(players)
            if not all(choices):
                continue
            if players > 2:
                yield _everyone_ties(choices[0][0].round(), players)
            for is_wanted in self._rng.sample(_OUTCOMES, len(_OUTCOMES)):
                for _ in range(100):
                    picked = [self._rng.choice(scripts) for scripts in choices]
                    if is_wanted(totals_of([each.position.scores for each in picked], players)):
                        yield Record(tuple(script.round() for script in picked))
                        break

    def _quick_rounds(self, players: int) -> list[list[Script]]:
        """For each round of a game, several ways to play it to its end."""
        rng, choices = self._rng, []
        for number, hands in enumerate(random_deals(players, "long sets", rng)):
            start = evolve(self._start, first=starter_of(0, number, players))
            scripts = [Script(start, hands, rng) for _ in range(12 if players == 2 else 5)]
            for script in scripts:
                script.play_on(
                    [rng.choice(("bold", "mixed"))], rng.choice((1, 2, 4)), 0, self._avoider()
                )
                script.play_on(["bold"], 1, 0, self._avoider())
                script.play_on(["scouting"], players + 1, 0, self._avoider())
                script.play_on(["bold"], 25, 0, self._avoider())
            choices.append([script for script in scripts if script.position.is_over])
        return choices


def _everyone_ties(played: RoundRecord, players: int) -> Record:
    """The same round from every seat in turn."""
    return Record(tuple(rotated(Record((played,)), by).rounds[0] for by in range(players)))
