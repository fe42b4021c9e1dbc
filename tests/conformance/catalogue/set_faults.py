"""Faults in what is a set, in which set is stronger, and in showing."""

from tests.conformance.catalogue.entry import add, fault, first, nothing, then, when
from tests.conformance.catalogue.plain import Plain, require, turned


def sets_also(test):
    return lambda self, cards: Plain.is_set(self, cards) or (len(cards) > 1 and test(self, cards))


def sets_only(test):
    return lambda self, cards: Plain.is_set(self, cards) and test(self, cards)


def ranked(key):
    return lambda self, cards: key(self.values(cards), len(set(self.values(cards))) == 1)


def remember_shown(self):
    self.as_shown = Plain.strength(self, self.table)


def with_old(part):
    def beats(self, cards, table):
        if not table:
            return True
        now = list(self.strength(table))
        now[part] = self.as_shown[part]
        return self.strength(cards) > tuple(now)

    return {"beats": beats, "take_over": then("take_over", remember_shown)}


def whole_sets_only(self, move, hand, table):
    cards = [hand[at] for at in self.picked(move, hand)]
    longer = hand[move["start"] :][: len(cards) + 1]
    require(len(cards) < 2 or longer == cards or not self.is_set(longer), "show all of it")


def truncated(self, move, hand):
    require("indices" not in move, "not neighbours")
    return list(range(len(hand)))[move["start"] :][: move["count"]]


def never_the_last_card(self, move, hand):
    require(move.get("count", 1) < 2 or move["start"] + move["count"] < len(hand), "outside")


fault("CARD-2", "reads the number underneath", values=lambda s, cards: [c[1] for c in cards])
fault("SET-1", "a single cannot be shown", is_set=sets_only(lambda s, cards: len(cards) > 1))
fault(
    "SET-2",
    "cards that are not neighbours can be shown",
    "gapped_show",
    picked=when(lambda s, move, hand: "indices" in move, "picked", lambda s, m, h: m["indices"]),
)
fault("SET-2", "a show past the end of the hand is cut short", picked=truncated)
fault(
    "SET-2",
    "a set cannot include the hand's last card",
    picked=first(never_the_last_card, "picked"),
)
fault("SET-3", "3 4 3 is a run", is_set=sets_also(lambda s, cards: s.steps(cards) == {1, -1}))
fault("SET-3", "any two cards are a set", is_set=sets_also(lambda s, cards: len(cards) == 2))
fault("SET-3", "3 3 4 is a run", is_set=sets_also(lambda s, cards: s.steps(cards) == {0, 1}))
fault("SET-3", "3 5 7 is a run", is_set=sets_also(lambda s, c: len(c) > 2 and s.steps(c) == {2}))
fault("SET-3", "10 joins on to 1", is_set=sets_also(lambda s, c: s.steps(c) in ({-9}, {1, -9})))
fault(
    "SET-3", "a run may be out of order", is_set=sets_also(lambda s, c: s.steps(sorted(c)) == {1})
)
fault("SET-3", "only the first three cards are checked", is_set=lambda s, c: Plain.is_set(s, c[:3]))
fault("SET-3", "a run cannot fall", is_set=sets_only(lambda s, cards: s.steps(cards) != {-1}))
fault(
    "SET-3",
    "a run needs three cards",
    is_set=sets_only(lambda s, c: len(c) != 2 or c[0][0] == c[1][0]),
)
fault("SET-3", "a set has five cards at most", is_set=sets_only(lambda s, cards: len(cards) <= 5))
fault("SET-3", "a set has nine cards at most", is_set=sets_only(lambda s, cards: len(cards) <= 9))
fault("SET-3", "part of a longer set will not do", check_show=first(whole_sets_only, "check_show"))
fault(
    "RANK-1",
    "kind counts before size",
    strength=ranked(lambda v, match: (match and len(v) > 1, len(v), min(v))),
)
fault(
    "RANK-1",
    "an answer must be of equal size",
    beats=lambda s, c, t: not t or (len(c) == len(t) and Plain.beats(s, c, t)),
)
fault(
    "RANK-1",
    "sizes above six rank alike",
    strength=ranked(lambda v, match: (min(len(v), 6), match, min(v))),
)
fault(
    "RANK-2", "a run beats a match", strength=ranked(lambda v, match: (len(v), not match, min(v)))
)
fault("RANK-2", "kind is ignored", strength=ranked(lambda v, match: (len(v), min(v))))
fault(
    "RANK-2",
    "a match counts 5 more than a run",
    strength=ranked(lambda v, match: (len(v), 5 * match + min(v))),
)
fault("RANK-3", "an equal set wins", beats=lambda s, c, t: not t or s.strength(c) >= s.strength(t))
fault(
    "RANK-3",
    "runs rank by their first card",
    strength=ranked(lambda v, match: (len(v), match, v[0])),
)
fault("RANK-3", "the lower value wins", strength=ranked(lambda v, match: (len(v), match, -min(v))))
fault(
    "RANK-3",
    "values are compared as text",
    strength=ranked(lambda v, match: (len(v), match, str(min(v)))),
)
fault("RANK-4", "the last card of a run still counts as a run", **with_old(1))
fault("RANK-4", "a scouted set keeps its size", **with_old(0))
fault("RANK-4", "a scouted set keeps its lowest value", **with_old(2))
fault(
    "SHOW-1",
    "an empty table takes only a single",
    beats=lambda s, c, t: Plain.beats(s, c, t) if t else len(c) == 1,
)
fault("SHOW-2", "any set beats the table", beats=lambda s, cards, table: True)
fault(
    "SHOW-3",
    "the cards shown are counted as captured",
    capture=lambda s, move: add(s.captured, s.turn, move["count"]),
)
fault("SHOW-3", "a show scores 1, whatever it beats", capture=lambda s, _: add(s.captured, s.turn))
fault("SHOW-3", "nothing is captured", capture=nothing)
fault(
    "SHOW-3",
    "a set is captured as one card",
    capture=lambda s, move: add(s.captured, s.turn, bool(s.table)),
)
fault(
    "SHOW-3",
    "the old owner gets the beaten cards",
    capture=lambda s, move: add(s.captured, s.owner or 0, len(s.table)),
)
fault("SHOW-4", "the cards are laid down turned", laid=lambda s, cards: [turned(c) for c in cards])
fault("SHOW-4", "a match is sorted by its other numbers", laid=lambda s, cards: sorted(cards))
fault(
    "SHOW-4",
    "beating a set does not change the owner",
    take_over=lambda s: vars(s).update(owner=s.turn if s.owner is None else s.owner, scouts=0),
)
fault("HAND-1", "the hand is sorted after a show", closed=lambda s, hand: sorted(hand))
fault("HAND-1", "the hand is reversed after a show", closed=lambda s, hand: hand[::-1])
fault(
    "CARD-3", "the first card shown also stays in hand", closed=lambda s, hand: hand + s.table[:1]
)
