"""An ordinary mutable engine, as an author might write, with a method for each thing to get wrong.

It shares no code with the reference.
"""

import random
from itertools import combinations, pairwise

from scout_rules.conformance import Rejected

FEATURES = (
    *("moves", "game", "dealer", "first", "flip", "short_hands"),
    *("gapped_show", "middle_scout", "out_of_turn"),
)


def require(condition, reason):
    if not condition:
        raise Rejected(reason)


def turned(card):
    return [card[1], card[0]]


class Plain:
    players = (2, 3, 4, 5)
    features = FEATURES
    optional_fields = ("captured", "chips", "can_scout_and_show", "winners")

    def __init__(self):
        self.random = random.Random(0)

    # The dealer

    def deck(self, players):
        cards = [list(pair) for pair in combinations(range(1, 11), 2)]
        if players == 3:
            return [card for card in cards if 10 not in card]
        return cards if players == 5 else cards[:-1]

    def hand_size(self, players):
        return {3: 12, 5: 9}.get(players, 11)

    def mix(self, cards):
        self.random.shuffle(cards)
        return cards

    def orient(self, cards):
        return [turned(card) if self.random.random() < 0.5 else card for card in cards]

    def shuffle(self, players):
        size, rounds, cards = self.hand_size(players), [], []
        for _ in range(players):
            if self.gathers_cards(players) or not cards:
                cards = self.orient(self.mix(self.deck(players)))
            rounds.append([cards[seat * size :][:size] for seat in range(players)])
            cards = cards[players * size :]
        return rounds

    def gathers_cards(self, players):
        return players > 2

    # Setting up

    def deal(self, hands, first, flip):
        self.count, self.duo = len(hands), len(hands) == 2
        self.starter, self.rounds, self.totals = first, 0, [0] * len(hands)
        self.set_up(hands, flip)

    def next(self, hands, flip):
        self.starter = self.next_starter()
        self.set_up(hands, flip)

    def next_starter(self):
        return (self.starter + 1) % self.count

    def set_up(self, hands, flip):
        self.hands = [self.flipped(hand) if at in flip else hand for at, hand in enumerate(hands)]
        self.table, self.owner, self.turn, self.scores = [], None, self.starter, None
        self.captured, self.chips = [0] * self.count, self.starting_chips()
        self.combos = self.starting_combos()
        self.scouts = self.moves_made = 0
        self.dealt, self.log = [card for hand in hands for card in hand], []

    def flipped(self, hand):
        return [turned(card) for card in hand]

    def starting_chips(self):
        return [3 if self.duo else 0] * self.count

    def starting_combos(self):
        return [not self.duo] * self.count

    # Sets

    def values(self, cards):
        return [card[0] for card in cards]

    def steps(self, cards):
        return {right - left for left, right in pairwise(self.values(cards))}

    def is_set(self, cards):
        return bool(cards) and self.steps(cards) in (set(), {0}, {1}, {-1})

    def strength(self, cards):
        values = self.values(cards)
        return len(values), len(set(values)) == 1, min(values)

    def beats(self, cards, table):
        return not table or self.strength(cards) > self.strength(table)

    # Moves

    def play(self, seat, move):
        self.check_seat(seat)
        self.check(move)
        self.moves_made += 1
        if move["type"] == "flip":
            self.hands[self.turn] = self.flipped(self.hands[self.turn])
        elif move["type"] == "scout":
            self.scout(move)
            self.after_scout()
        else:
            self.show(move) if move["type"] == "show" else self.scout_and_show(move)
            self.after_show(move)
        self.log.append((seat, move["type"]))

    def check_seat(self, seat):
        require(seat == self.turn, "not your turn")

    def check(self, move):
        if move["type"] == "flip":
            self.check_flip()
        elif move["type"] == "show":
            self.check_show(move, self.hands[self.turn], self.table)
        elif move["type"] == "scout":
            self.check_scout(move)
        else:
            self.check_combo(move)

    def check_flip(self):
        raise Rejected("too late")

    def picked(self, move, hand):
        require("indices" not in move, "not neighbours")
        require(move["start"] + move["count"] <= len(hand), "outside the hand")
        return list(range(move["start"], move["start"] + move["count"]))

    def check_show(self, move, hand, table):
        cards = [hand[at] for at in self.picked(move, hand)]
        require(self.is_set(cards), "no set")
        require(self.beats(cards, table), "too weak")

    def check_scout(self, move):
        self.check_scout_chip()
        require(self.table, "nothing to scout")
        self.place_taken(move)
        self.check_insertion(move, self.hands[self.turn])

    def check_scout_chip(self):
        require(not self.duo or self.chips[self.turn] > 0, "no chip")

    def check_insertion(self, move, hand):
        require(move["at"] <= len(hand), "outside the hand")

    def check_combo(self, move):
        self.check_combo_chip()
        self.check_scout(move)
        hand, table = list(self.hands[self.turn]), list(self.table)
        self.move_card(move, table, hand)
        self.check_combo_show(move, hand, table)

    def check_combo_chip(self):
        require(self.combos[self.turn], "no Scout & Show")

    def check_combo_show(self, move, hand, table):
        self.check_show(move, hand, table)

    def place_taken(self, move):
        require("index" not in move, "not an end")
        return 0 if move["end"] == "left" else -1

    def move_card(self, move, table, hand):
        card = table.pop(self.place_taken(move))
        hand.insert(move["at"], turned(card) if move["flip"] else card)

    def scout(self, move):
        self.move_card(move, self.table, self.hands[self.turn])
        self.pay(move)

    def pay(self, move):
        self.chips[self.turn if self.duo else self.owner] += -1 if self.duo else 1

    def show(self, move):
        hand = self.hands[self.turn]
        places = self.picked(move, hand)
        self.capture(move)
        self.table = self.laid([hand[at] for at in places])
        self.hands[self.turn] = self.closed([c for at, c in enumerate(hand) if at not in places])
        self.take_over()

    def capture(self, move):
        self.captured[self.turn] += len(self.table)

    def laid(self, cards):
        return cards

    def closed(self, hand):
        return hand

    def take_over(self):
        self.owner, self.scouts = self.turn, 0

    def scout_and_show(self, move):
        self.spend_combo()
        self.scout(move)
        self.show(move)

    def spend_combo(self):
        self.combos[self.turn] = False

    def moves(self):
        hand = self.hands[self.turn]
        found = [{"type": "show", **span} for span in self.spans(hand, self.table)]
        for scout in self.scout_options():
            if self.allows(self.check_scout, scout):
                found.append({"type": "scout", **scout})
                if self.allows(self.check_combo_chip):
                    larger, rest = list(hand), list(self.table)
                    self.move_card(scout, rest, larger)
                    spans = self.spans(larger, rest, self.check_combo_show)
                    found += [{"type": "scout_and_show", **scout, **span} for span in spans]
        return found

    def scout_options(self):
        return [
            {"end": end, "flip": flip, "at": at}
            for end in ("left", "right")[: len(self.table)]
            for flip in (False, True)
            for at in range(len(self.hands[self.turn]) + 1)
        ]

    def spans(self, hand, table, check=None):
        found = []
        for start in range(len(hand)):
            for count in range(1, len(hand) - start + 1):
                if count > 1 and abs(hand[start + count - 1][0] - hand[start + count - 2][0]) > 1:
                    break
                span = {"start": start, "count": count}
                if self.allows(check or self.check_show, span, hand, table):
                    found.append(span)
        return found

    def allows(self, check, *arguments):
        try:
            check(*arguments)
        except Rejected:
            return False
        return True

    # Endings and scores

    def pass_turn(self):
        self.turn = (self.turn + 1) % self.count

    def after_show(self, move):
        if self.is_out(move):
            return self.finish(exempt=None)
        self.pass_turn()
        return self.finish(self.owner) if self.is_stuck() else None

    def is_out(self, move):
        return not self.hands[self.turn]

    def after_scout(self):
        if self.duo:
            return self.after_duo_scout()
        self.scouts += 1
        self.pass_turn()
        return self.finish(self.owner) if self.is_unanswered() else None

    def after_duo_scout(self):
        return self.finish(self.owner) if self.is_stuck() else None

    def is_unanswered(self):
        return self.scouts == self.count - 1

    def is_stuck(self):
        hand = self.hands[self.turn]
        return self.duo and self.chips[self.turn] <= 0 and not self.spans(hand, self.table)

    def finish(self, exempt):
        self.scores = [self.score(seat, seat == exempt) for seat in range(self.count)]
        self.rounds += 1
        self.add_up()

    def score(self, seat, is_exempt):
        return self.captured[seat] + self.chips[seat] - (0 if is_exempt else len(self.hands[seat]))

    def add_up(self):
        self.totals = [total + score for total, score in zip(self.totals, self.scores, strict=True)]

    def is_game_over(self):
        return self.rounds == self.count

    def winners(self):
        return [seat for seat, total in enumerate(self.totals) if total == max(self.totals)]

    def state(self):
        if self.scores is None:
            state = {"over": False, "hands": self.hands, "table": self.table, "turn": self.turn}
            more = {
                "captured": self.captured,
                "chips": self.chips,
                "can_scout_and_show": self.combos,
            }
        else:
            state = {"over": True, "scores": self.scores}
            state |= {"totals": self.totals, "game_over": self.is_game_over()}
            more = {"winners": self.winners()} if self.is_game_over() else {}
        return state | {key: more[key] for key in more if key in self.optional_fields}


class Bare:
    """Mix in for an adapter with no feature and no optional field."""

    features = ()
    optional_fields = ()
