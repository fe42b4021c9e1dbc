"""Longer cases: planned rounds, rounds that hardly end, and whole games with chosen totals."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from attrs import evolve, frozen

from scout_rules.conformance.cases.reshaping import rotated
from scout_rules.conformance.cases.script import Cases, Script
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.record import Record, RoundRecord
from scout_rules.generate.deals import FULL_KINDS, DealKind, random_deal, random_deals
from scout_rules.generate.styles import STYLES
from scout_rules.rules.cards import Deal
from scout_rules.rules.game import totals_of, winners_of
from scout_rules.rules.passage import starter_of
from scout_rules.rules.two_players import is_duo

LONG_ROUND = 320

# Totals that tell right ways of picking winners from wrong ones.
_OUTCOMES: tuple[Callable[[Sequence[int]], bool], ...] = (
    lambda totals: len(winners_of(totals)) == 2,
    lambda totals: len(winners_of(totals)) > 1 and 0 not in winners_of(totals),
    lambda totals: len(winners_of(totals)) == 1 and len(set(totals)) < len(totals),
    lambda totals: winners_of(totals) == (len(totals) - 1,),
    lambda totals: max(totals) < 0,
)
_WAYS = {2: 10, 3: 5, 4: 3, 5: 3}


@frozen
class _Finished:
    played: RoundRecord
    scores: tuple[int, ...]


class GeneratedCases(Cases):
    def planned(self, short_hands: bool, has_game: bool) -> Iterator[Record]:
        rng = self._rng
        # Rounds of two or three are short, so they are drawn more often.
        players = rng.choice([*self._counts, *(each for each in self._counts if each < 4)])
        kind: DealKind = "short" if short_hands and rng.random() < 0.4 else rng.choice(FULL_KINDS)
        styles = rng.choices(STYLES[:-1], k=rng.randint(1, 3))
        probes = rng.choice((0.7, 0, 2, 0))
        rounds = 2 if has_game and rng.random() < 0.25 else 1
        game = evolve(self._start, short_hands=kind == "short")
        earlier: list[RoundRecord] = []
        avoids = self._avoider() if rng.random() < 0.8 else None
        for hands in islice(random_deals(players, kind, rng), rounds):
            script = Script(game, hands, rng, avoids)
            script.play_on(styles, 80, probes)
            record, game = script.record(earlier), script.game
            if not script.position.is_over:
                break
            earlier.append(script.round())
        yield record

    def marathons(self, budget: int) -> Iterator[Record]:
        """Far past 100 moves and 23 chips, then to an end. A larger budget makes them longer."""
        for players in self._counts:
            if not is_duo(players):
                hands = random_deal(players, "shuffled", self._rng)
                script = Script(self._start, hands, self._rng, self._avoider())
                script.play_on(["endless"], max(LONG_ROUND, min(budget // 125, 3000)), 0.05)
                script.play_on(["bold"], 100)
                yield script.record()

    def second_rounds(self) -> Iterator[Record]:
        """A round that spends chips, from any seat, and then a round that needs them again."""
        rng = self._rng
        for players in rng.sample(self._counts, len(self._counts)):
            first, second = islice(random_deals(players, "stacked", rng), 2)
            start = evolve(self._start, first=rng.randrange(players))
            earlier = Script(start, first, rng, self._avoider())
            earlier.play_on(["mixed"], 3)
            earlier.play_on(["scouting"], 12)
            if earlier.position.is_over:
                later = Script(earlier.game, second, rng, self._avoider())
                later.play_on(["mixed"], 4)
                later.play_on(["scouting"], 8)
                yield later.record([earlier.round()])

    def games(self) -> Iterator[Record]:
        rng = self._rng
        for players in rng.sample(self._counts, len(self._counts)):
            choices = self._quick_rounds(players)
            if not all(choices):
                continue
            if not is_duo(players):
                yield _everyone_ties(choices[0][0].played, players)
            for is_wanted in rng.sample(_OUTCOMES, len(_OUTCOMES)):
                for _ in range(100):
                    picked = [rng.choice(ways) for ways in choices]
                    if is_wanted(totals_of([each.scores for each in picked], players)):
                        yield Record(tuple(each.played for each in picked))
                        break

    def _quick_rounds(self, players: int) -> list[list[_Finished]]:
        """For each round of a game, several ways to play it to its end."""
        choices = []
        for number, hands in enumerate(random_deals(players, "long sets", self._rng)):
            start = evolve(self._start, first=starter_of(0, number, players))
            # More rounds give more games to choose from, so each needs fewer ways.
            ways = [self._quick_round(start, hands) for _ in range(_WAYS[players])]
            choices.append([way for way in ways if way])
        return choices

    def _quick_round(self, start: GameSoFar, hands: Deal) -> _Finished | None:
        rng = self._rng
        script = Script(start, hands, rng, self._avoider())
        script.play_on([rng.choice(("bold", "mixed"))], rng.choice((1, 2, 4)))
        script.play_on(["bold"], 1)
        script.play_on(["scouting"], len(hands) + 1)
        script.play_on(["bold"], 25)
        return (
            _Finished(script.round(), script.position.scores) if script.position.is_over else None
        )


def _everyone_ties(played: RoundRecord, players: int) -> Record:
    """The same round from every seat in turn."""
    return Record(tuple(rotated(Record((played,)), by).rounds[0] for by in range(players)))
