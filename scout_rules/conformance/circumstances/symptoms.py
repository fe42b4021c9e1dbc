"""The ways in which a check can fail, and for each the clauses that a trait puts the blame on.

In "SCOUT-2 HAND-1", the first clause is most to blame and the others fit as well. A clause marked
"?" fits only if the engine does not report the count that would have shown it at once.
"""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from attrs import field, frozen

from scout_rules.conformance.circumstances.circumstance import Circumstance

Pool: TypeAlias = Literal[
    "deal",
    "legal",
    "illegal",
    "unchanged",
    "goes on",
    "ends",
    "cards",
    "listing",
    "captured",
    "chips",
    "can_scout_and_show",
    "scores",
    "totals",
    "winners",
]
"""The checks that a symptom's failures are compared with."""


@frozen(eq=False)
class Symptom:
    pool: Pool
    blames: Mapping[Circumstance, str]
    otherwise: str | None = None
    """The blame for any other trait. Without it, no other trait can be a cause."""
    only_with: Mapping[Circumstance, frozenset[Circumstance]] = field(factory=dict)
    """A trait can be a cause only if some failure has it in this simplest setting."""

    def blame(self, trait: Circumstance) -> list[str]:
        return (self.blames.get(trait) or self.otherwise or self.blames[Circumstance.ANY]).split()


def _each(clauses: str, *traits: Circumstance) -> dict[Circumstance, str]:
    return dict.fromkeys(traits, clauses)


def _needing(
    simplest: set[Circumstance], blames: Mapping[Circumstance, str]
) -> dict[Circumstance, frozenset[Circumstance]]:
    return dict.fromkeys(blames, frozenset(simplest))


T = Circumstance

_SHAPES = {
    T.SINGLE: "SET-1",
    **_each("SET-3", T.SEVERAL, T.MATCH, T.RUN, T.RISING, T.FALLING, T.PAIR, T.PART),
    **_each("SET-3", T.THREE_OR_MORE, T.FIVE_OR_MORE, T.SEVEN_OR_MORE, T.NINE_OR_MORE),
    **_each("SET-3", T.WITH_TEN, T.WITH_ONE),
    **_each("SET-2", T.LEFT_EDGE, T.RIGHT_EDGE, T.INSIDE),
    **_each("SHOW-1", T.EMPTY_TABLE, T.LEADS_SEVERAL),
}
_RANKS = {
    T.ANSWER: "SHOW-2",
    T.MORE_CARDS: "RANK-1 SHOW-2",
    T.MATCH_OVER_RUN: "RANK-2 SHOW-2",
    T.HIGHER: "RANK-3 SHOW-2",
}
_SHOWS = {
    **_each("SHOW-2 SHOW-1", T.SHOW, T.PLAIN_SHOW),
    T.BY_DOWN_VALUES: "CARD-2",
    T.REMNANT: "RANK-4 SHOW-2",
    T.EMPTIED: "SCOUT-4 SHOW-1",
    T.OWNER_LEADS: "END-3",
    T.CLOSED_UP: "HAND-1 SET-2",
    T.SCOUTED_EARLIER: "SCOUT-2 HAND-1",
    T.GOES_OUT: "END-1",
    T.MOVES_AGAIN: "DUO-5",
}
_SCOUTS = {
    **_each("SCOUT-1", T.SCOUT, T.PLAIN_SCOUT, T.LEFT, T.RIGHT, T.LAST_CARD, T.LEAVES_CARDS),
    T.SCOUTED_AGAIN: "SCOUT-4 SCOUT-1",
    **_each("SCOUT-2", T.TURNED, T.UNTURNED, T.AT_START, T.AT_END, T.AT_INSIDE, T.AT_LATER),
    **_each("SCOUT-2", T.OVERFULL, T.HAND_OF_15, T.HAND_OF_20, T.HAND_OF_30),
    T.COULD_SHOW: "TURN-2",
    T.CHIPS_GONE: "SCOUT-3 CARD-4",
    T.UNANSWERED: "END-2",
    T.DUO_SCOUT: "DUO-3 DUO-1?",
    T.SCOUTS_AGAIN: "DUO-5 DUO-3",
    T.LAST_CHIP: "DUO-3 DUO-1?",
}
_COMBOS = {
    **_each("COMBO-1", T.COMBO, T.CARD_KEPT, T.CARD_SHOWN, T.COMBO_SHIFTS),
    T.BEATS_ONLY_THE_REST: "COMBO-3",
    T.COMBO_LAST_CARD: "COMBO-3 COMBO-1",
    **_each("COMBO-2", T.OTHER_COMBO, T.HAS_SCOUTED),
    T.OWN_COMBO_REFUSED: "COMBO-3 COMBO-2",
    T.COMBO_LAST_ROUND: "COMBO-2 GAME-1 SETUP-5",
    **_each("COMBO-4", T.COMBO_CLOSES, T.COMBO_OUT),
}
_LONG_ROUND = _each("END-4", T.MOVE_30, T.MOVE_100, T.MOVE_200)
_AFTER_REFUSAL = {T.AFTER_REFUSAL: "TURN-2", T.AFTER_REFUSED_COMBO: "COMBO-3 COMBO-1 COMBO-2"}
_LEGAL = {
    T.ANY: "TURN-2",
    **_SHAPES,
    **_RANKS,
    **_SHOWS,
    **_SCOUTS,
    **_COMBOS,
    **_LONG_ROUND,
    **_AFTER_REFUSAL,
    T.FLIPPED: "HAND-2",
    T.OTHER_FIRST: "TURN-1 SETUP-6",
    T.LATER_ROUND: "GAME-1",
    T.DUO_LATER_ROUND: "DUO-1 GAME-1",
}
_SIMPLEST_LEGAL = {
    **_needing({T.PLAIN_SHOW, T.EMPTY_TABLE}, _SHAPES),
    **_needing({T.PLAIN_SHOW, T.FRESH}, _RANKS),
    **_needing({T.PLAIN_SHOW}, _SHOWS),
    **_needing({T.PLAIN_SCOUT}, _SCOUTS),
    T.OTHER_FIRST: frozenset({T.FIRST_ROUND}),
}

_LOSING = {
    T.TOO_WEAK: "SHOW-2",
    T.FEWER_CARDS: "RANK-1 SHOW-2",
    T.RUN_ON_MATCH: "RANK-2 SHOW-2",
    T.NOT_HIGHER: "RANK-3 SHOW-2",
}
_ILLEGAL = {
    **_LOSING,
    T.WEAK_REMNANT: "RANK-4 SHOW-2",
    T.WEAK_COMBO: "COMBO-3 SHOW-2",
    T.BY_DOWN_VALUES: "CARD-2",
    T.NO_SET: "SET-3",
    **_each("SET-2", T.GAPPED, T.OUTSIDE_HAND),
    T.NO_CARDS: "TURN-2 SET-1",
    T.COMBO_NO_CARDS: "COMBO-3",
    **_each("SCOUT-1", T.NOTHING_TO_SCOUT, T.MIDDLE),
    T.AT_OUTSIDE: "SCOUT-2",
    T.NO_CHIP: "DUO-3 DUO-1?",
    T.NO_CHIP_BUT_SCOUTED: "DUO-4 DUO-3",
    T.CHIP_SPENT: "COMBO-2",
    T.DUO_COMBO: "DUO-1",
    T.OUT_OF_TURN: "TURN-1",
    T.LATE_FLIP: "HAND-2",
}
_SIMPLEST_ILLEGAL = {
    **_needing({T.FRESH}, _LOSING),
    **dict.fromkeys((T.WEAK_REMNANT, T.BY_DOWN_VALUES, T.NO_CARDS), frozenset({T.PLAIN_SHOW})),
}

REFUSED = Symptom("legal", _LEGAL, only_with=_SIMPLEST_LEGAL)
UNLISTED = Symptom("listing", _LEGAL, only_with=_SIMPLEST_LEGAL)
ACCEPTED = Symptom("illegal", _ILLEGAL, only_with=_SIMPLEST_ILLEGAL)
LISTED = Symptom("illegal", _ILLEGAL, only_with=_SIMPLEST_ILLEGAL)
CHANGED = Symptom(
    "unchanged",
    {
        **_ILLEGAL,
        T.ANY: "TURN-2",
        T.SHOW: "SHOW-2",
        T.PLAIN_SHOW: "SHOW-2 HAND-1",
        T.PLAIN_SCOUT: "SCOUT-2 SCOUT-1",
        T.COMBO: "COMBO-3 COMBO-1",
    },
    only_with={**dict.fromkeys((T.SHOW, T.NO_SET), frozenset({T.PLAIN_SHOW})), **_SIMPLEST_ILLEGAL},
)

ENDED_EARLY = Symptom(
    "goes on",
    {
        T.ANY: "END-4",
        T.SHOW: "END-1 END-4",
        T.PLAIN_SCOUT: "END-2 END-4",
        T.AFTER_SCOUTS: "END-2 END-4",
        T.EMPTIES_EARLY: "END-4 END-2 END-3 SCOUT-4",
        T.UNANSWERED_EMPTY: "END-3",
        **_each("COMBO-4 END-2", T.COMBO, T.COMBO_CLOSES, T.SET_BY_COMBO),
        **_each("DUO-6 DUO-1? DUO-3?", T.DUO, T.MUST_SHOW),
        T.DUO_SCOUT: "DUO-6 DUO-5 DUO-1? DUO-3?",
        T.CHIPS_GONE: "SCOUT-3 CARD-4 END-4",
        **_each("END-4 SCOUT-2", T.HAND_OF_15, T.HAND_OF_20, T.HAND_OF_30),
        T.DUO_LATER_ROUND: "DUO-1 GAME-1",
        T.LATER_ROUND: "GAME-1",
        **_LONG_ROUND,
        **_AFTER_REFUSAL,
    },
    only_with={T.SHOW: frozenset({T.PLAIN_SHOW})},
)
NOT_ENDED = Symptom(
    "ends",
    {
        T.GOES_OUT: "END-1",
        T.UNANSWERED: "END-2",
        **_each("DUO-6 DUO-1? DUO-3?", T.STUCK, T.STUCK_BY_SCOUT, T.STUCK_BY_SHOW),
        T.UNANSWERED_EMPTY: "END-3 END-2",
        T.COMBO_OUT: "COMBO-4 END-1",
        T.SET_BY_COMBO: "COMBO-4 END-2",
        T.WAS_SCOUTED: "DUO-6 DUO-4?",
        **_AFTER_REFUSAL,
    },
)
WRONG_TURN = Symptom(
    "cards",
    {T.COMBO: "COMBO-1 TURN-1", T.DUO_SCOUT: "DUO-5", T.DUO_SHOW: "DUO-5 TURN-1"},
    otherwise="TURN-1",
)

WRONG_END = Symptom("cards", {}, otherwise="SCOUT-1")
WRONG_REST = Symptom("cards", {}, otherwise="SCOUT-4")
WRONG_INSERTION = Symptom("cards", {}, otherwise="SCOUT-2")
WRONG_TABLE = Symptom("cards", {}, otherwise="SHOW-4")
WRONG_ORDER = Symptom("cards", {}, otherwise="HAND-1")
CARD_COPIED = Symptom("cards", {}, otherwise="CARD-3 SCOUT-4 SHOW-4 HAND-1")
CARD_LOST = Symptom("cards", {}, otherwise="CARD-3 SCOUT-2 HAND-1")
CARD_TAKEN_BACK = Symptom("cards", {}, otherwise="SHOW-3 CARD-3 HAND-1")
WRONG_COMBO = Symptom("cards", {}, otherwise="COMBO-1")
CARD_SYMPTOMS = (
    *(WRONG_END, WRONG_REST, WRONG_INSERTION, WRONG_TABLE, WRONG_ORDER),
    *(CARD_COPIED, CARD_LOST, CARD_TAKEN_BACK),
)

WRONG_CAPTURED = Symptom(
    "captured",
    {T.COMBO: "COMBO-3 SHOW-3"},
    otherwise="SHOW-3",
)
WRONG_CHIPS = Symptom(
    "chips",
    {
        T.COMBO: "COMBO-1 SCOUT-3",
        T.SCOUTED_AGAIN: "SCOUT-4 SCOUT-3",
        T.NEW_OWNER: "SHOW-4 SCOUT-3",
        T.SET_BY_COMBO: "COMBO-4 SHOW-4 SCOUT-3",
        T.CHIPS_GONE: "SCOUT-3 CARD-4",
    },
    otherwise="SCOUT-3",
)
WRONG_DUO_COST = Symptom("chips", {}, otherwise="DUO-3")
WRONG_DUO_REWARD = Symptom("chips", {}, otherwise="DUO-4")
WRONG_COMBO_CHIP = Symptom("can_scout_and_show", {}, otherwise="COMBO-2")
COUNT_SYMPTOMS = (WRONG_CAPTURED, WRONG_CHIPS, WRONG_DUO_COST, WRONG_DUO_REWARD)

_NEXT_ROUND = {T.LATER_ROUND: "GAME-1 SETUP-5"}
WRONG_HANDS = Symptom("deal", {T.ANY: "HAND-1", T.FLIPPED: "HAND-2", **_NEXT_ROUND})
WRONG_FLIP = Symptom("deal", {T.ANY: "HAND-2", T.LATER_ROUND: "HAND-2 GAME-1"})
WRONG_START = Symptom(
    "deal",
    {T.ANY: "TURN-1", T.OTHER_FIRST: "SETUP-6 TURN-1", T.LATER_ROUND: "GAME-2"},
    only_with=dict.fromkeys((T.ANY, T.OTHER_FIRST), frozenset({T.FIRST_ROUND})),
)
WRONG_SETUP = Symptom(
    "deal", {T.ANY: "SETUP-5", T.DUO: "DUO-1", T.DUO_LATER_ROUND: "DUO-1 GAME-1", **_NEXT_ROUND}
)
COMBO_CHIP_KEPT = Symptom("deal", {T.ANY: "COMBO-2 GAME-1 SETUP-5"})

WRONG_SCORE = Symptom(
    "scores",
    {
        T.ANY: "SCORE-5 SETUP-5? SCORE-3",
        T.HAS_CAPTURED: "SCORE-1 SHOW-3?",
        T.HAS_CHIPS: "SCORE-2 SCOUT-3?",
        **_each("SCORE-3", T.PAYS_FOR_HAND, T.NEGATIVE, T.BELOW_MINUS_9),
        **_each("SCORE-4", T.EXEMPT, T.EXEMPT_UNANSWERED, T.NOBODY_OUT, T.HAND_AT_STAKE),
        T.EXEMPT_EMPTY: "END-3 SCORE-4",
        **_each("SCORE-5", T.OWNS_TABLE, T.UNSPENT, T.WENT_OUT),
        T.SPENT: "SCORE-5 COMBO-3?",
        **_each("SCORE-4 SCORE-3", T.DID_NOT_ANSWER, T.DID_NOT_SHOW, T.OTHER_WENT_OUT),
        T.CAPTURED_OR_BEATEN: "SHOW-3",
        T.CAPTURED_GOING_OUT: "END-1 SHOW-3",
        T.CAPTURED_BY_COMBO: "COMBO-3 SHOW-3",
        T.CAPTURED_REMNANT: "SHOW-3 COMBO-3",
        **_each("SCOUT-3 SCOUT-4? SHOW-4?", T.SCOUTED_OR_PAID, T.HAS_TAKEN),
        T.PAID_FOR_LAST_CARD: "SCOUT-3",
        T.PAID_BY_COMBO: "COMBO-1 SCOUT-3",
        **_each("END-2 SCOUT-3 SCORE-4", T.IN_LAST_SCOUT, T.MADE_LAST_SCOUT),
        T.PAID_FOR_LAST_SCOUT: "SCOUT-3 END-2",
        T.CHIPS_GONE: "SCOUT-3 CARD-4",
        T.OVER_30: "CARD-4",
        T.DUO: "DUO-1? DUO-7",
        T.DUO_CHIPS: "DUO-7 SCORE-2",
        **_each("DUO-7 SCORE-4", T.DUO_EXEMPT, T.STUCK),
        T.DUO_SCOUTED: "DUO-3",
        T.WAS_SCOUTED: "DUO-4",
        T.NEW_OWNER: "SHOW-4",
        T.LATER_ROUND: "GAME-1 GAME-3 SETUP-5",
        T.DUO_LATER_ROUND: "DUO-1 GAME-1",
        **_AFTER_REFUSAL,
    },
)
WRONG_TOTALS = Symptom("totals", {T.ANY: "GAME-3"})
WRONG_GAME_END = Symptom("totals", {T.ANY: "GAME-1"})
WRONG_WINNERS = Symptom("winners", {T.ANY: "GAME-4"})

# Not findings, but their causes tell which moves to stop sending.
BROKE_ON_LEGAL = Symptom("legal", {}, otherwise="TURN-2")
BROKE_ON_ILLEGAL = Symptom("illegal", {**_ILLEGAL, T.ANY: "TURN-2", T.COMBO: "COMBO-1"})
BREAKDOWNS = (BROKE_ON_LEGAL, BROKE_ON_ILLEGAL)
