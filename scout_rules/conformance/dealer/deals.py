"""The engine's own dealer: how many games to ask it for, and what they show."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from math import ceil

from attrs import evolve

from scout_rules.conformance.dealer.decks import (
    DECKS,
    Face,
    Misdeal,
    face,
    misdeals_in,
    never_dealt,
)
from scout_rules.conformance.dealer.fairness import FACES, Deal, biases_in
from scout_rules.conformance.outcome import Outcome
from scout_rules.conformance.protocol.cards import Pairs
from scout_rules.conformance.protocol.replies import ShuffleReply, Unsupported
from scout_rules.findings.report import Finding
from scout_rules.rules.two_players import is_duo

CLAUSES = ("CARD-1", "SETUP-2", "SETUP-3", "SETUP-4", "DUO-2")
"""Those that nothing else tests."""

ENOUGH_DEALS = 30
"""To pass the shuffle, to miss a card, or to see a misdeal that comes in most deals."""

ENOUGH_FOR_A_SLIGHT_BIAS = 1500
"""Such as that of swapping each card with any place."""

# One wrong deck can break several of these. The first takes the blame for the others.
_OF_THE_DECK = ("CARD-1", "CARD-3", "SETUP-2", "SETUP-3")
_SHARE_OF_OTHER_COUNTS = 1 / 12
_MOST_TOLD = 4
_TOO_MANY_TO_REPEAT = 9
"""Cards in a deal."""
_NUMBERS = {card: number for number, card in enumerate(FACES)}
_BIASED = {"order": "the order of the cards", "way_up": "which way up the cards lie"}


class Dealer:
    def __init__(self, counts: Sequence[int], requests: int) -> None:
        """A slight bias takes many deals to see, and is seldom at one player count alone. So the
        largest count gets most of them."""
        few = ceil(requests * _SHARE_OF_OTHER_COUNTS)
        self._tables = {players: _Table(players, few) for players in sorted(counts)}
        self._tables[max(counts)].wanted = requests - few * (len(counts) - 1)

    def wanted(self) -> Iterator[int]:
        """The player count of each `shuffle` to send. Its reply must be added before the next."""
        for players, table in self._tables.items():
            while len(table.deals) < table.wanted:
                yield players

    def add(self, players: int, reply: ShuffleReply | Unsupported) -> None:
        if isinstance(reply, Unsupported):
            self.give_up(players)
        else:
            self._tables[players].add(reply.rounds)

    def give_up(self, players: int) -> None:
        self._tables[players].wanted = 0

    @property
    def deals(self) -> dict[int, int]:
        """How many different ones were seen, by player count."""
        return {players: len({*table.deals}) for players, table in self._tables.items()}

    def outcome(self) -> Outcome:
        faults: dict[object, Finding] = {}
        outcome = Outcome()
        for players, table in self._tables.items():
            found = dict(table.findings())
            for kind, finding in found.items():
                faults[kind] = _joined(faults[kind], finding) if kind in faults else finding
            broken = {clause for each in found.values() for clause in (each.clause, *each.also)}
            outcome.passes.update({(each, players): len(table.deals) for each in table.tested()})
            for clause in broken:
                del outcome.passes[clause, players]
        outcome.findings += faults.values()
        return outcome


def _joined(first: Finding, other: Finding) -> Finding:
    """The same kind of fault, at another player count."""
    return evolve(
        first,
        also=tuple(dict.fromkeys(first.also + other.also)),
        players=first.players + other.players,
        evidence=(*first.evidence, other.message),
        signs=tuple(dict.fromkeys(first.signs + other.signs)),
    )


class _Table:
    """The deals for one player count."""

    def __init__(self, players: int, wanted: int) -> None:
        self.players, self.wanted = players, wanted
        self.deals: list[Deal] = []
        self._seen: set[Face] = set()
        self._words: dict[Misdeal, str] = {}
        self._times: Counter[Misdeal] = Counter()
        self._has_later_rounds = False

    def add(self, rounds: Sequence[Sequence[Pairs]]) -> None:
        misdeals = dict(misdeals_in(rounds, self.players))
        self._words |= {each: misdeals[each] for each in misdeals if each not in self._words}
        self._times.update(misdeals.keys())
        self._has_later_rounds |= len(rounds) > 1
        shuffles = [list(chain(*hands)) for hands in rounds[: self.players]]
        self._seen |= DECKS[self.players].intersection(map(face, chain(*shuffles)))
        if is_duo(self.players) and not misdeals:
            # Both rounds come from one shuffle.
            deal = _deal_of(list(chain(*shuffles)))
            undealt = {_NUMBERS[card] for card in DECKS[self.players]} - {*deal.cards}
            self.deals.append(deal._replace(undealt=tuple(undealt)))
        else:
            self.deals += map(_deal_of, shuffles)

    def tested(self) -> Iterator[str]:
        yield from _OF_THE_DECK if self.deals else ()
        if is_duo(self.players) and self._has_later_rounds:
            yield "DUO-2"
        if len(self.deals) >= ENOUGH_DEALS:
            yield "SETUP-4"

    def findings(self) -> Iterator[tuple[object, Finding]]:
        """Each with its kind, which is the same at every player count."""
        for misdeals in self._by_fault():
            yield misdeals[0].kind, self._of_misdeals(misdeals)
        deals = [deal for deal in self.deals if len(deal.cards) >= _TOO_MANY_TO_REPEAT]
        different = list(dict.fromkeys(deals))
        # A generator with a small seed repeats itself now and then, but not one time in five.
        if len(deals) >= ENOUGH_DEALS and len(different) < 0.8 * len(deals):
            words = f"only {len(different):,} of {len(deals):,} were different"
            yield "repeats", self._of_shuffle("repeats", words, 3 * len(different))
            return
        # An example counts places, which have moved if a card was left out of a deal.
        is_whole = not any(each.clause.startswith("CARD") for each in self._words)
        example = "For example" if is_whole else "For example, with its false cards left out"
        for bias in biases_in(different):
            words = f"{_BIASED[bias.about]} is not random. {example}, {bias.example}"
            yield bias.about, self._of_shuffle(bias.about, words, 3 * bias.deals)

    def _by_fault(self) -> list[list[Misdeal]]:
        deck = [each for clause in _OF_THE_DECK for each in self._words if each.clause == clause]
        others = [each for each in self._words if each not in deck]
        if any(each.clause == "CARD-3" for each in deck):
            deck += [each for each in others if each.clause == "DUO-2"]
        return [*([deck] if deck else []), *([each] for each in others if each not in deck)]

    def _of_misdeals(self, misdeals: Sequence[Misdeal]) -> Finding:
        words = {each: self._words[each] for each in misdeals}
        if misdeals[0].clause in _OF_THE_DECK and len(self.deals) >= ENOUGH_DEALS:
            words |= never_dealt(self._seen, self.players)
        # A deck with a card twice is not the deck of CARD-1.
        clause = misdeals[0].clause.replace("CARD-3", "CARD-1")
        # With twenty due, a run that sees none has not missed them by luck.
        needed = 20 * len(self.deals) // max(self._times[each] for each in misdeals)
        names = ["-".join(filter(None, (each.kind, each.detail))) for each in words]
        told = [*words.values()]
        if len(told) > _MOST_TOLD:
            told[_MOST_TOLD - 1 : -1] = ["..."]
        return Finding(
            clause=clause,
            also=tuple(dict.fromkeys(each.clause for each in words if each.clause != clause)),
            message=self._message("; ".join(told)),
            players=(self.players,),
            signs=tuple(_sign(f"{clause}/{self.players}/{name}", needed) for name in names),
        )

    def _of_shuffle(self, kind: str, words: str, needed: int) -> Finding:
        sign, message = _sign(f"SETUP-4/{kind}", needed), self._message(words)
        return Finding(clause="SETUP-4", message=message, players=(self.players,), signs=(sign,))

    def _message(self, words: str) -> str:
        return f"In the engine's own deals for {self.players} players, {words}."


def _deal_of(cards: Pairs) -> Deal:
    """Leaving out what is no card, or comes twice, leaves the rest as random as it was."""
    numbers = [_NUMBERS.get(face(card)) for card in cards]
    times = Counter(numbers)
    ways_up = {
        number: up < down
        for number, (up, down) in zip(numbers, cards, strict=True)
        if number is not None and times[number] == 1
    }
    return Deal(tuple(ways_up), tuple(ways_up.values()))


def _sign(name: str, needed: int) -> str:
    """After the `@` come the deals that a run needs before it may call the fault mended."""
    return f"dealer/{name}@{max(needed, ENOUGH_DEALS)}"
