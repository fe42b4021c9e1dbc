"""Testing an engine's own deals: the cards, the sizes, the reserve, and the shuffle."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from scout_rules.conformance.adapter.connection import Connection
from scout_rules.conformance.dealer.fairness import Game, Hands, bias_in, face
from scout_rules.conformance.protocol.cards import Pairs
from scout_rules.conformance.protocol.replies import Unsupported, read_shuffle
from scout_rules.conformance.protocol.requests import ShuffleRequest
from scout_rules.findings.report import Finding
from scout_rules.formats.errors import excerpt
from scout_rules.rules.setup import deck_for, hand_size

MOST_SHUFFLES = 300
_FEWEST_SHUFFLES = 40
# Any more cards in a hand are dropped, to bound the memory that deals take.
_LARGEST_HAND = 100

_FACES = {players: [(each.up, each.down) for each in deck_for(players)] for players in (2, 3, 4, 5)}


class DealerTest:
    """The deals of one player count."""

    def __init__(self, players: int) -> None:
        self.players = players
        self.exercised: Counter[str] = Counter()
        self._faults: dict[str, str] = {}
        self._games: list[Game] = []

    def shuffle(self, connection: Connection) -> None:
        reply = read_shuffle(connection.ask(ShuffleRequest(self.players)), self.players)
        if isinstance(reply, Unsupported):
            return
        rounds = reply.rounds
        if len(rounds) > self.players:
            self._faults["GAME-1"] = f"a game had {len(rounds)} rounds"
        game = tuple(map(self._read, rounds[: self.players]))
        for clause, reason in self._check(game):
            if reason:
                self._faults.setdefault(clause, reason)
            else:
                self.exercised[clause] += 1
        self._games.append(game)

    def _read(self, hands: list[Pairs]) -> Hands:
        read = [hand[:_LARGEST_HAND] for hand in hands]
        return tuple(tuple([(up, down) for up, down in hand]) for hand in read)

    def _check(self, game: Game) -> Iterator[tuple[str, str | None]]:
        """Each clause that was tested, with how it was broken if it was."""
        faces = [Counter(map(face, chain(*hands))) for hands in game]
        size, every_card, deck = hand_size(self.players), {*_FACES[5]}, {*_FACES[self.players]}
        for hands, dealt in zip(game, faces, strict=True):
            yield "CARD-1", _first([*(dealt.keys() - every_card)], "was dealt, which is no card")
            twice = [each for each, times in dealt.items() if times > 1]
            yield "CARD-3", _first(twice, "was dealt twice")
            unused = dealt.keys() & every_card - deck
            yield "SETUP-2", _first([*unused], "was dealt, which stays in the box")
            wrong = [len(hand) for hand in hands if len(hand) != size]
            yield "SETUP-3", f"a hand had {wrong[0]} cards, not {size}" if wrong else None
        if self.players == len(game) == 2:
            yield "DUO-2", _first([*(faces[0] & faces[1])], "was dealt in both rounds")

    def findings(self) -> list[Finding]:
        faults = dict(self._faults)
        if bias := bias_in(self._games, None if faults else _FACES[self.players]):
            faults["SETUP-4"] = bias
        elif len(self._games) >= _FEWEST_SHUFFLES:
            self.exercised["SETUP-4"] = len(self._games)
        # One wrong deck can break several clauses. The first takes the blame for the others.
        wrong_deck: list[str] = [
            each for each in ("CARD-1", "CARD-3", "SETUP-2", "SETUP-3") if each in faults
        ]
        if "CARD-3" in faults and "DUO-2" in faults:
            wrong_deck.append("DUO-2")
        also = {clause: tuple(wrong_deck[1:]) for clause in wrong_deck[:1]}
        if wrong_deck[:1] == ["CARD-3"]:
            # A deck with a card twice is not the deck of CARD-1.
            faults["CARD-1"], also["CARD-1"] = faults.pop("CARD-3"), tuple(wrong_deck)
        return [
            Finding(
                clause=clause,
                also=also.get(clause, ()),
                message=f"In the engine's own deals for {self.players} players, {reason}.",
                players=(self.players,),
                signs=(f"dealer/{clause}",),
            )
            for clause, reason in faults.items()
            if clause not in wrong_deck[1:]
        ]


def _first(faces: list[tuple[int, int]], what: str) -> str | None:
    return f"{excerpt('/'.join(map(str, min(faces))))} {what}" if faces else None
