"""Testing an engine's own deals: the cards, the sizes, the reserve, and whether they are shuffled.

Each statistical test counts events that are independent under a fair shuffle, and bounds the tail
by Chernoff's inequality. With at most 100,000 tests in a run, each one raising a false alarm with a
chance under 1e-12, a fair dealer is accused in fewer than one run in a million.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from math import log
from typing import Any, TypeAlias

from scout_rules.conformance.link.connection import Connection
from scout_rules.conformance.link.replies import Pairs, complaint, insist, nonsense, read_pairs
from scout_rules.conformance.report import Finding
from scout_rules.rules.cards import Card, Cards, as_hands, pile
from scout_rules.rules.deals import Deal, check_deal, check_from_reserve, deck_for, reserve_after
from scout_rules.rules.errors import InvalidPosition

MOST_SHUFFLES = 300
_SURPRISE = log(2 / 1e-12)

# What was counted, how often it happened, out of how many, and the chance of it each time.
Tally: TypeAlias = tuple[str, int, int, float]


class DealerTest:
    """The deals of one player count."""

    def __init__(self, players: int) -> None:
        self.players = players
        self.exercised: Counter[str] = Counter()
        self._faults: dict[str, str] = {}
        self._games: list[list[Deal]] = []

    def shuffle(self, connection: Connection) -> None:
        reply = connection.ask({"op": "shuffle", "players": self.players})
        if complaint(reply, "unsupported"):
            return
        rounds = insist(reply, "shuffle").get("rounds")
        if type(rounds) is not list or not rounds:
            raise nonsense('"rounds"', "a list of one or more deals", rounds)
        if len(rounds) > self.players:
            self._faults["GAME-1"] = f"the dealer dealt a game of {len(rounds)} rounds"
        game: list[Deal] = []
        for hands in rounds[: self.players]:
            try:
                game.append(as_hands(self._read(hands)))
                self._check(game)
            except InvalidPosition as error:
                self._faults.setdefault(error.clause, error.reason)
        self._games.append(game)

    def _read(self, hands: Any) -> list[Pairs]:
        if type(hands) is not list or len(hands) != self.players:
            raise nonsense('a deal in "rounds"', f"a list of {self.players} hands", hands)
        return [read_pairs("a hand", hand) for hand in hands]

    def _check(self, game: list[Deal]) -> None:
        check_deal(game[-1], short_hands=False)
        self.exercised.update(("CARD-1", "CARD-3", "SETUP-2", "SETUP-3"))
        if self.players == len(game) == 2:
            check_from_reserve(game[1], reserve_after(game[0]))
            self.exercised["DUO-2"] += 1

    def findings(self) -> list[Finding]:
        faults = dict(self._faults)
        if "CARD-1" in faults:
            # A deck with cards that do not exist explains any other miscount.
            faults = {clause: faults[clause] for clause in ("CARD-1", "DUO-2") if clause in faults}
        if bias := self._bias():
            faults["SETUP-4"] = bias
        elif len(self._games) >= 40:
            self.exercised["SETUP-4"] = len(self._games)
        return [
            Finding(
                clause="CARD-1" if clause == "CARD-3" else clause,
                also=("CARD-3",) if clause == "CARD-3" else (),
                message=f"In the engine's own deals for {self.players} players, {reason}.",
                players=(self.players,),
            )
            for clause, reason in faults.items()
        ]

    def _bias(self) -> str | None:
        deals = [tuple(chain(*deal)) for game in self._games for deal in game]
        hands = [hand for game in self._games for deal in game for hand in deal if len(hand) > 8]
        # A generator with a small seed repeats itself now and then, but not one time in five.
        if len(hands) >= 40 and len(set(hands)) < 0.8 * len(hands):
            return f"only {len(set(hands))} of {len(hands)} hands were different"
        distinct = [*dict.fromkeys(deals)]
        tallies = [*_neighbours([*dict.fromkeys(hands)]), *_orientation(distinct)]
        tallies += _between_rounds([*dict.fromkeys(map(tuple, self._games))], self.players)
        if not self._faults:
            tallies += _places(distinct if self.players > 2 else self._first_deals(), self.players)
        for what, count, trials, chance in tallies:
            if _surprise(count, trials, chance) > _SURPRISE:
                fair = round(trials * chance)
                return f"{what} {count} times in {trials}, where a fair shuffle gives about {fair}"
        return None

    def _first_deals(self) -> list[Cards]:
        return [*dict.fromkeys(tuple(chain(*game[0])) for game in self._games if game)]


def _surprise(count: int, trials: int, chance: float) -> float:
    """Minus the logarithm of Chernoff's bound on a count this far from its mean."""
    outcomes = ((count, chance), (trials - count, 1 - chance))
    return sum(times * log(times / (trials * each)) for times, each in outcomes if times)


def _coin(what: str, outcomes: list[bool]) -> Tally:
    return what, sum(outcomes), len(outcomes), 0.5


def _is_low_up(card: Card) -> bool:
    return card.up < card.down


def _neighbours(hands: list[Cards]) -> Iterator[Tally]:
    """Pairs that do not overlap, so that they are independent."""
    pairs = [pair for hand in hands for pair in zip(hand[::2], hand[1::2], strict=False)]
    yield _coin("the low number was up", [_is_low_up(card) for pair in pairs for card in pair])
    yield _coin(
        "neighbours lay the same way up", [_is_low_up(a) == _is_low_up(b) for a, b in pairs]
    )
    yield _coin("neighbours rose in value", [a.up < b.up for a, b in pairs if a.up != b.up])
    in_order = [sorted((a.up, a.down)) < sorted((b.up, b.down)) for a, b in pairs]
    yield _coin("neighbours were in deck order", in_order)


def _orientation(deals: list[Cards]) -> Iterator[Tally]:
    seen = Counter(chain(*deals))
    for card in dict.fromkeys(pile(seen)):
        yield f"{card} had its low number up", seen[card], seen[card] + seen[card.turned], 0.5
    for place in range(max(map(len, deals), default=0))[:45]:
        lows = [_is_low_up(deal[place]) for deal in deals if place < len(deal)]
        yield _coin(f"card {place + 1} of the deal had its low number up", lows)
    # Turning exactly half of the deck leaves every card fair, but not the whole.
    odd = [sum(map(_is_low_up, deal)) % 2 == 1 for deal in deals if deal]
    yield _coin("an odd number of cards had the low number up", odd)


def _between_rounds(games: list[tuple[Deal, ...]], players: int) -> Iterator[Tally]:
    same = []
    for game in games:
        if len(game) > 1 and players > 2:
            earlier = set(chain(*game[0]))
            same += [card in earlier for card in chain(*game[1]) if {card, card.turned} & earlier]
    yield _coin("a card lay the same way up in rounds 1 and 2", same)


def _places(deals: list[Cards], players: int) -> Iterator[Tally]:
    deck, size = deck_for(players), len(deals[0]) // players if deals else 0
    at = Counter((card, place) for deal in deals for place, card in enumerate(deal))
    for card in deck:
        counts = [at[card, place] + at[card.turned, place] for place in range(size * players)]
        for seat in range(players):
            held = sum(counts[seat * size :][:size])
            yield f"seat {seat} got {card}", held, len(deals), size / len(deck)
        for place, count in enumerate(counts):
            yield f"{card} was card {place + 1} of the deal", count, len(deals), 1 / len(deck)
