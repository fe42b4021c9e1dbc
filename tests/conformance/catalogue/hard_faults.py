"""Faults that depend on how a position came about, limits, crashes and missing chapters."""

from tests.conformance.catalogue.entry import fault, first, is_combo, nothing, then, when
from tests.conformance.catalogue.plain import Plain, Rejected, require, turned


def crash_if(condition):
    if condition:
        raise IndexError("index out of range")


def is_forced(self):
    return not self.spans(self.hands[self.turn], self.table)


def paid_only_if_forced(self, move):
    is_paid = self.duo or is_forced(self)
    self.move_card(move, self.table, self.hands[self.turn])
    if is_paid:
        self.pay(move)


def scouters(self):
    return {seat for seat, kind in self.log if kind == "scout"}


def skips_scouters(self):
    Plain.pass_turn(self)
    while not self.duo and self.turn in scouters(self) - {self.owner}:
        Plain.pass_turn(self)


def one_way_round(self, cards):
    """The engine keeps a flag on each card, for whether it has been turned since the deal."""
    flags = {card in self.dealt for card in cards}
    return Plain.is_set(self, cards) and (len(flags) == 1 or self.steps(cards) == {0})


def last_move(self):
    return self.log[-1][1] if self.log else None


def turned_from_print(self, move, table, hand):
    card = sorted(table.pop(self.place_taken(move)))
    hand.insert(move["at"], turned(card) if move["flip"] else card)


def checked_scout(condition):
    return first(lambda s, move: require(not condition(s, move), "refused"), "check_scout")


def throws_past_the_end(self, move, hand):
    crash_if("start" in move and move["start"] + move["count"] > len(hand))


def refused_show_passes(self, move):
    if move["type"] == "show" and not self.allows(Plain.check, self, move):
        self.pass_turn()
        raise Rejected("refused")
    Plain.check(self, move)


def as_for_three(self, hands, flip):
    self.duo = False
    Plain.set_up(self, hands, flip)


# How the position came about
fault("SCOUT-3", "the owner is paid only for forced scouts", scout=paid_only_if_forced)
fault(
    "SCOUT-3",
    "seat 0 is never paid",
    pay=when(lambda s, move: not s.duo and not s.owner, "pay", nothing),
)
fault(
    "SCOUT-3",
    "a turned card earns nothing",
    pay=when(lambda s, move: not s.duo and move["flip"], "pay", nothing),
)
fault(
    "SCOUT-3",
    "a set earns only one chip",
    pay=when(lambda s, move: not s.duo and s.scouts, "pay", nothing),
)
fault("SET-3", "a run's cards must all have been turned, or none", is_set=one_way_round)
fault(
    "SET-3",
    "a set's cards must all have the low number up, or none",
    is_set=lambda s, cards: Plain.is_set(s, cards) and len({up < down for up, down in cards}) == 1,
)
fault("TURN-1", "a player who has scouted is skipped", pass_turn=skips_scouters)
fault(
    "SCOUT-1",
    "no scout may follow a Scout & Show",
    check_scout=checked_scout(lambda s, move: last_move(s) == "scout_and_show"),
)
fault(
    "SCOUT-1",
    "a player may scout only once in a round",
    check_scout=checked_scout(lambda s, move: not s.duo and s.turn in scouters(s)),
)
fault("SCOUT-2", "a scouted card is turned from how it is printed", move_card=turned_from_print)
fault(
    "COMBO-1",
    "Scout & Show may not follow a scout",
    check_combo_chip=then("check_combo_chip", lambda s: require(last_move(s) != "scout", "wait")),
)

# One fault with several symptoms
fault(
    "COMBO-1",
    "Scout & Show never turns the card",
    check_combo=lambda s, move: Plain.check_combo(s, move | {"flip": False}),
    scout_and_show=lambda s, move: Plain.scout_and_show(s, move | {"flip": False}),
)
fault("SHOW-2", "a refused show costs the turn", check=refused_show_passes)

# Limits
fault(
    "SCOUT-2",
    "it throws once the next player holds 17 cards",
    pass_turn=then("pass_turn", lambda s: crash_if(len(s.hands[s.turn]) >= 17)),
)
fault(
    "SCOUT-2",
    "it throws once the next player holds 15 cards and must lead",
    pass_turn=then("pass_turn", lambda s: crash_if(len(s.hands[s.turn]) >= 15 and not s.table)),
)
fault(
    "SCOUT-2",
    "it throws on listing for a hand of 15 cards",
    "moves",
    moves=first(lambda s: crash_if(len(s.hands[s.turn]) >= 15), "moves"),
)
fault(
    "SET-3",
    "it throws on a set of six cards",
    laid=first(lambda s, cards: crash_if(len(cards) >= 6), "laid"),
)
fault(
    "SET-3",
    "it throws on any show of seven cards, legal or not",
    play=first(lambda s, seat, move: crash_if(move.get("count", 0) >= 7), "play"),
)
fault(
    "END-4",
    "it throws at move 64",
    after_show=first(lambda s, move: crash_if(s.moves_made >= 64), "after_show"),
    after_scout=first(lambda s: crash_if(s.moves_made >= 64), "after_scout"),
)
fault("TURN-2", "the list stops at 128 moves", "moves", moves=lambda s: Plain.moves(s)[:128])

# Crashes
fault(
    "SET-2",
    "it throws on a show past the end of the hand",
    picked=first(throws_past_the_end, "picked"),
)
fault(
    "SCOUT-1",
    "it throws on a scout from an empty table",
    check_scout=first(lambda s, move: crash_if(not s.table), "check_scout"),
)
fault(
    "COMBO-3",
    "it throws when Scout & Show takes the last card",
    capture=first(lambda s, move: crash_if(is_combo(s, move) and not s.table), "capture"),
)
fault(
    "GAME-1",
    "it throws on dealing round 3",
    "game",
    next=first(lambda s, hands, flip: crash_if(s.rounds == 2), "next"),
)

# A missing chapter
fault("DUO-1", "two players play by the rules for three", set_up=as_for_three)

# One bug that shows in many ways
fault(
    "HAND-1",
    "hands are sorted at the deal",
    set_up=then("set_up", lambda s, hands, flip: setattr(s, "hands", [*map(sorted, s.hands)])),
)
fault(
    "SETUP-5",
    "the chip is reported as spent while it is held",
    "can_scout_and_show",
    state=lambda s: Plain.state(s) | {"can_scout_and_show": [not each for each in s.combos]},
)
fault(
    "SCORE-5",
    "a score is rounded down to an even number",
    score=lambda s, seat, exempt: Plain.score(s, seat, exempt) // 2 * 2,
)
