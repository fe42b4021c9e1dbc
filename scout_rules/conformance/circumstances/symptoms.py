"""The checks that are made of an engine, and the ways in which each can fail."""

from enum import IntEnum, StrEnum, auto


class Check(IntEnum):
    """In the order in which they are made of one request."""

    DEAL = auto()
    LIST_GIVEN = auto()
    IN_LIST = auto()
    LEGAL_MOVE = auto()
    ILLEGAL_MOVE = auto()
    UNCHANGED = auto()
    GOES_ON = auto()
    ENDS = auto()
    CARDS = auto()
    TURN = auto()
    CAPTURED = auto()
    CHIPS = auto()
    COMBO_CHIPS = auto()
    SCORE = auto()
    TOTALS = auto()
    WINNERS = auto()


class Symptom(StrEnum):
    """What is wrong on the face of it. The values are stored in known-failures files."""

    WRONG_HANDS = auto()
    WRONG_FLIP = auto()
    WRONG_START = auto()
    WRONG_SETUP = auto()
    COMBO_CHIP_KEPT = auto()

    REFUSED = auto()
    ACCEPTED = auto()
    CHANGED = auto()
    UNLISTED = auto()
    LISTED = auto()

    ENDED_EARLY = auto()
    NOT_ENDED = auto()
    WRONG_TURN = auto()

    WRONG_END = auto()
    WRONG_REST = auto()
    WRONG_INSERTION = auto()
    WRONG_TABLE = auto()
    WRONG_ORDER = auto()
    CARD_COPIED = auto()
    CARD_LOST = auto()
    CARD_TAKEN_BACK = auto()
    WRONG_COMBO = auto()

    WRONG_CAPTURED = auto()
    WRONG_CHIPS = auto()
    WRONG_DUO_COST = auto()
    WRONG_DUO_REWARD = auto()
    WRONG_COMBO_CHIP = auto()

    WRONG_SCORE = auto()
    WRONG_TOTALS = auto()
    WRONG_GAME_END = auto()
    WRONG_WINNERS = auto()

    CRASH_AT_DEAL = auto()
    CRASH_AT_LIST = auto()
    CRASH_AT_LEGAL = auto()
    CRASH_AT_ILLEGAL = auto()

    # A hang or a malformed reply is no finding, but its cause tells which moves to stop sending.
    TROUBLE_AT_LEGAL = auto()
    TROUBLE_AT_ILLEGAL = auto()

    @property
    def check(self) -> Check:
        """The check whose passes this symptom's failures are compared with."""
        return _CHECKS[self]


CARD_MISCOUNTS = (Symptom.CARD_COPIED, Symptom.CARD_LOST, Symptom.CARD_TAKEN_BACK)
MISPLACED_CARDS = (
    Symptom.WRONG_END,
    Symptom.WRONG_REST,
    Symptom.WRONG_INSERTION,
    Symptom.WRONG_TABLE,
    Symptom.WRONG_ORDER,
    *CARD_MISCOUNTS,
)
WRONG_POINTS = (
    Symptom.WRONG_CAPTURED,
    Symptom.WRONG_CHIPS,
    Symptom.WRONG_DUO_COST,
    Symptom.WRONG_DUO_REWARD,
)
WRONG_LISTS = (Symptom.UNLISTED, Symptom.LISTED)
WRONG_ENDINGS = (Symptom.ENDED_EARLY, Symptom.NOT_ENDED)
CRASHES = (
    Symptom.CRASH_AT_DEAL,
    Symptom.CRASH_AT_LIST,
    Symptom.CRASH_AT_LEGAL,
    Symptom.CRASH_AT_ILLEGAL,
)
TROUBLES = (Symptom.TROUBLE_AT_LEGAL, Symptom.TROUBLE_AT_ILLEGAL)
AT_ILLEGAL_MOVES = (
    Symptom.ACCEPTED,
    Symptom.CHANGED,
    Symptom.CRASH_AT_ILLEGAL,
    Symptom.TROUBLE_AT_ILLEGAL,
)
HARMLESS = (
    *WRONG_POINTS,
    *WRONG_LISTS,
    Symptom.WRONG_COMBO_CHIP,
    Symptom.WRONG_SETUP,
    Symptom.COMBO_CHIP_KEPT,
    Symptom.WRONG_SCORE,
    Symptom.WRONG_TOTALS,
    Symptom.WRONG_WINNERS,
)
"""These leave the engine and the reference in step, so that the case goes on."""

_CHECKS = {
    Symptom.WRONG_HANDS: Check.DEAL,
    Symptom.WRONG_FLIP: Check.DEAL,
    Symptom.WRONG_START: Check.DEAL,
    Symptom.WRONG_SETUP: Check.DEAL,
    Symptom.COMBO_CHIP_KEPT: Check.DEAL,
    Symptom.REFUSED: Check.LEGAL_MOVE,
    Symptom.ACCEPTED: Check.ILLEGAL_MOVE,
    Symptom.CHANGED: Check.UNCHANGED,
    Symptom.UNLISTED: Check.IN_LIST,
    Symptom.LISTED: Check.ILLEGAL_MOVE,
    Symptom.ENDED_EARLY: Check.GOES_ON,
    Symptom.NOT_ENDED: Check.ENDS,
    Symptom.WRONG_TURN: Check.TURN,
    **dict.fromkeys(MISPLACED_CARDS, Check.CARDS),
    Symptom.WRONG_COMBO: Check.CARDS,
    Symptom.WRONG_CAPTURED: Check.CAPTURED,
    Symptom.WRONG_CHIPS: Check.CHIPS,
    Symptom.WRONG_DUO_COST: Check.CHIPS,
    Symptom.WRONG_DUO_REWARD: Check.CHIPS,
    Symptom.WRONG_COMBO_CHIP: Check.COMBO_CHIPS,
    Symptom.WRONG_SCORE: Check.SCORE,
    Symptom.WRONG_TOTALS: Check.TOTALS,
    Symptom.WRONG_GAME_END: Check.TOTALS,
    Symptom.WRONG_WINNERS: Check.WINNERS,
    Symptom.CRASH_AT_DEAL: Check.DEAL,
    Symptom.CRASH_AT_LIST: Check.LIST_GIVEN,
    Symptom.CRASH_AT_LEGAL: Check.LEGAL_MOVE,
    Symptom.CRASH_AT_ILLEGAL: Check.ILLEGAL_MOVE,
    Symptom.TROUBLE_AT_LEGAL: Check.LEGAL_MOVE,
    Symptom.TROUBLE_AT_ILLEGAL: Check.ILLEGAL_MOVE,
}
