"""Servers that send each seat a view: lawful ones of many shapes, and one for each kind of leak."""

import string
from itertools import count

from scout_rules.conformance import Rejected
from tests.conformance.catalogue.plain import Plain
from tests.conformance.steps.engines import TwoSteps

LAWFUL, LEAKY = [], {}


def lawful(server):
    LAWFUL.append(server)
    return server


def leaky(clause, path):
    def register(server):
        LEAKY[server] = clause, path
        return server

    return register


@lawful
class Server(Plain):
    """Sends all that is public, with a log of the round."""

    features = (*Plain.features, "views")

    def __init__(self):
        super().__init__()
        self.ticks, self.deals = count(), 0

    def set_up(self, hands, flip):
        self.dealt_hands, self.flips, self.events = [list(hand) for hand in hands], flip, []
        self.deals += 1
        super().set_up(hands, flip)

    def scout(self, move):
        card = self.table[self.place_taken(move)]
        super().scout(move)
        self.record({"seat": self.turn, "scouted": card, "at": move["at"]}, move)

    def show(self, move):
        super().show(move)
        self.record({"seat": self.turn, "shown": list(self.table), "start": move["start"]}, move)

    def record(self, event, move):
        self.events.append(event)

    def view(self, seat):
        players = [self.about(each, seat) for each in range(self.count)]
        view = {"hand": self.hands[seat], "table": self.table, "turn": self.turn}
        return view | {"players": players, "log": self.events} | self.more(seat)

    def about(self, player, seat):
        return {"seat": player, "cards": len(self.hands[player]), "chips": self.chips[player]}

    def more(self, seat):
        return {}

    def others(self, seat):
        return [hand for each, hand in enumerate(self.hands) if each != seat]

    def following(self, seat):
        return self.hands[(seat + 1) % self.count]

    def token(self, letters=string.ascii_letters):
        return "".join(self.random.choices(letters, k=8))

    def mixed(self, items):
        return self.random.sample(list(items), len(items))


@lawful
class Clocks(Server):
    def more(self, seat):
        tick = next(self.ticks)
        slow = {"second": tick // 40, "minute": tick // 900, "blink": tick // 7 % 2}
        return {"now": tick / 10, "game": self.deals, "colour": self.deals % 2, **slow}


@lawful
class Coins(Server):
    def more(self, seat):
        rare = {"banner": "Welcome"} if self.random.random() < 0.02 else {}
        return {"bits": [self.random.random() < chance for chance in (0.5, 0.1, 0.01)], **rare}


@lawful
class RandomIds(Server):
    def set_up(self, hands, flip):
        self.ids = [self.token() for _ in hands]
        super().set_up(hands, flip)

    def record(self, event, move):
        self.events.append({**event, "id": self.token("0123456789abcdef")})

    def view(self, seat):
        view = super().view(seat)
        view["players"] = dict(zip(self.ids, view["players"], strict=True))
        return view | {"backs": [[self.token() for _ in hand] for hand in self.hands]}


@lawful
class Unordered(Server):
    """What it has not seen is the same in both twins, but is worked out from the hands."""

    def view(self, seat):
        unseen = [sorted(card) for hand in self.others(seat) for card in hand]
        view = super().view(seat) | {"unseen": [] if self.duo else self.mixed(unseen)}
        view["players"] = self.mixed(view["players"])
        return dict(self.mixed(view.items()))


@lawful
class Text(Server):
    def record(self, event, move):
        self.events.append(f"[{next(self.ticks)}] {self.line(event, move)} #{self.token()}")

    def line(self, event, move):
        return " ".join(f"{key} {value}" for key, value in event.items())

    def view(self, seat):
        return {"screen": f"{next(self.ticks)} {self.hands[seat]} {self.table}", "log": self.events}


@lawful
class Reversing(Server):
    def flipped(self, hand):
        return super().flipped(hand)[::-1]

    def laid(self, cards):
        return sorted(cards, key=lambda card: card[0])


@lawful
class TellsAllThatIsAllowed(Server):
    def record(self, event, move):
        self.events.append({**event, "turned": move.get("flip")})

    def view(self, seat):
        log = [each if each["seat"] == seat else {**each, "turned": None} for each in self.events]
        holders = [at for at, hand in enumerate(self.dealt_hands) if [1, 2] in map(sorted, hand)]
        stuck = [
            self.duo and not chips and not self.spans(hand, self.table)
            for chips, hand in zip(self.chips, self.hands, strict=True)
        ]
        own = {"flipped": seat in self.flips, "dealt": self.dealt_hands[seat]}
        own["shows"] = self.spans(self.hands[seat], self.table)
        public = {"starter": None if self.rounds else holders, "stuck": stuck}
        return super().view(seat) | {"log": log, **own, **public}


@lawful
class OnlyOnTurn(Server):
    def view(self, seat):
        if seat != self.turn:
            raise NotImplementedError
        return [number for card in self.hands[seat] + self.table for number in card]


@lawful
class InSteps(Server, TwoSteps):
    features = (*Server.features, "steps")


@lawful
class WithNoOtherFeature(Server):
    features = ("views",)


@leaky("INFO-1", "$.hands[")
class AllHands(Server):
    def more(self, seat):
        return {"hands": self.hands}


@leaky("INFO-1", "$.hands[")
class AllHandsWithNoOtherFeature(AllHands):
    features = ("views",)


@leaky("INFO-1", "$.hands[")
class AllHandsOfAReversingEngine(AllHands, Reversing):
    pass


@leaky("INFO-1", ".backs[")
class TheOtherNumber(Server):
    def about(self, player, seat):
        return {"backs": [down for _, down in self.hands[player]]}


@leaky("INFO-1", "$.order")
class OnlyThePlaces(Server):
    def more(self, seat):
        hand = [sorted(card) for card in self.following(seat)]
        return {"order": len(hand) > 1 and hand[0] < hand[-1]}


@leaky("INFO-1", "$.reserve")
class TheReserve(Server):
    def more(self, seat):
        dealt = [sorted(card) for hand in self.dealt_hands for card in hand]
        return {"reserve": sum(10 in card for card in self.deck(self.count) if card not in dealt)}


@leaky("INFO-1", "$.forced")
class WhetherThePlayerOnTurnCanShow(Server):
    def more(self, seat):
        return {"forced": not self.spans(self.hands[self.turn], self.table)}


@leaky("INFO-1", "$.warning")
class ALongSetAtTheNextSeat(Server):
    def more(self, seat):
        return {"warning": any(span["count"] > 3 for span in self.spans(self.following(seat), []))}


@leaky("INFO-1", "$[")
class OneNumberInAVector(OnlyOnTurn):
    def view(self, seat):
        return [next(self.ticks), max(self.following(seat))[0], *super().view(seat)]


@leaky("INFO-1", "$.peek")
class OnlyToTheLastOfFiveSeats(Server):
    def more(self, seat):
        return {"peek": self.hands[1][-1][1] % 2} if seat == 4 else {}


@leaky("INFO-1", "$.last")
class TheLastCardsOfAHand(Server):
    def more(self, seat):
        return {"last": [hand for hand in self.hands if len(hand) <= 2]}


@leaky("INFO-1", "$.hint")
class AfterFortyMoves(Server):
    def more(self, seat):
        return {"hint": sum(up for up, _ in self.following(seat))} if self.moves_made >= 40 else {}


@leaky("INFO-1", "$.hint")
class InTheLastRound(Server):
    def more(self, seat):
        return {"hint": self.following(seat)[0]} if self.rounds == self.count - 1 else {}


@leaky("INFO-1", ".left")
class AfterAScoutAndShow(Server):
    def record(self, event, move):
        is_combo = move["type"] == "scout_and_show" and "shown" in event
        self.events = [{**event, "left": list(self.hands[self.turn]) if is_combo else None}]


@leaky("INFO-1", ".tried")
class ARefusedShow(Server):
    def check_show(self, move, hand, table):
        try:
            super().check_show(move, hand, table)
        except Rejected:
            if move.get("type") == "show" and "start" in move:
                self.events.append({"tried": hand[move["start"] :][: move["count"]]})
            raise


@leaky("INFO-1", "$.pile[")
class InAShuffledList(Unordered):
    def more(self, seat):
        return {"pile": self.mixed([sorted(card) for card in self.following(seat)])}


@leaky("INFO-1", "$.players[*]")
class AmongShuffledPlayers(Unordered):
    def about(self, player, seat):
        return {
            "seat": player,
            "held": self.mixed([f"c{sorted(card)}" for card in self.hands[player]]),
        }


@leaky("INFO-1", ".best")
class UnderRandomIds(RandomIds):
    def about(self, player, seat):
        return {"best": max(sorted(card) for card in self.dealt_hands[player])}


@leaky("INFO-1", "$.seen")
class InTheKeys(Server):
    def more(self, seat):
        return {
            "seen": {f"card{min(card)}{max(card)}": True for card in self.dealt_hands[seat - 1]}
        }


@leaky("INFO-1", "$.last")
class TheLastCardOfAHand(Server):
    def more(self, seat):
        return {"last": [max(hand[0]) for hand in self.hands if len(hand) == 1]}


@leaky("INFO-1", "$.nudge")
class OnlyWithFivePlayersAfterAnEmptiedTable(Server):
    def more(self, seat):
        is_emptied = self.count == 5 and self.moves_made and not self.table
        return {"nudge": bool(is_emptied) and self.following(seat)[0][1] > 5}


@leaky("INFO-1", "$.danger")
class WhetherAnyoneCanGoOut(Server):
    def more(self, seat):
        return {"danger": any(len(hand) > 1 and self.is_set(hand) for hand in self.hands)}


@leaky("INFO-2", ".flipped")
class TheOpeningChoice(Server):
    def about(self, player, seat):
        return {"flipped": True} if player in self.flips else {}


@leaky("INFO-2", "$.flips")
class HowManyTurnedAReversedHand(Reversing, Clocks):
    def more(self, seat):
        return {"flips": len(self.flips) % 2, **super().more(seat)}


@leaky("INFO-2", "$.dealt_up")
class CardsRememberHowTheyWereDealt(Server):
    def more(self, seat):
        return {"dealt_up": [any(card in hand for hand in self.dealt_hands) for card in self.table]}


@leaky("INFO-2", ".turned")
class TheWayUpInTheLog(Server):
    def record(self, event, move):
        self.events.append({**event, "turned": "scouted" in event and move["flip"]})


@leaky("INFO-2", ".turned")
class TheWayUpOnlyFromTheRightInACombo(Server):
    def record(self, event, move):
        is_told = move["type"] == "scout_and_show" and move["end"] == "right"
        self.events.append({**event, "turned": is_told and move["flip"]})


@leaky("INFO-2", "$.log[")
class TheWayUpInALineWithAClock(Text):
    def line(self, event, move):
        return f"{super().line(event, move)} {'turned' if move.get('flip') else 'straight'}"


@leaky("INFO-2", "$.pending")
class TheWayUpHalfway(InSteps):
    def begin(self, move):
        super().begin(move)
        self.pending = self.hands[self.turn][move["at"]]

    def more(self, seat):
        return {"pending": self.pending if self.saved else None}
