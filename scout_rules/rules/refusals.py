"""What a player is told when a move is refused. The other modules decide whether it is."""

from scout_rules._wording import brief, counted
from scout_rules.rules.cards import Cards, spoken, values_of
from scout_rules.rules.errors import IllegalMove
from scout_rules.rules.sets import makes_set, stronger_by

_WHY_NOT_STRONGER = {
    "RANK-1": "more cards are stronger",
    "RANK-2": "at equal size a match is stronger than a run",
    "RANK-3": "at equal size and kind the lowest value must be higher",
}


def round_is_over() -> IllegalMove:
    return IllegalMove("END-4", "the round is over, and no move follows its end")


def out_of_turn(turn: int, seat: int) -> IllegalMove:
    return IllegalMove("TURN-1", f"it is the turn of seat {turn}, not seat {seat}")


def still_opening() -> IllegalMove:
    return IllegalMove("HAND-2", "every player must first choose whether to turn their hand over")


def opening_is_over() -> IllegalMove:
    return IllegalMove("HAND-2", "a hand may be turned over only in the opening, and only once")


def gap_in_set() -> IllegalMove:
    return IllegalMove("SET-2", "the cards of a set must lie next to each other in the hand")


def show_outside_hand(hand_size: int, start: int, count: int) -> IllegalMove:
    return IllegalMove(
        "SET-2",
        f"the hand has {counted(hand_size, 'card')}, the last at position {hand_size - 1}, "
        f"so nothing at {brief(start + count - 1)}",
    )


def no_passing(after_scout: bool) -> IllegalMove:
    if after_scout:
        return IllegalMove("COMBO-3", "Scout & Show must end with a show of at least one card")
    return IllegalMove("TURN-2", "a show of no cards would be a pass, and there is no pass")


def cannot_show(shown: Cards, table: Cards, after_scout: bool) -> IllegalMove:
    """The cards are no set, or they are too weak."""
    if not makes_set(values_of(shown)):
        return IllegalMove(
            "SET-3",
            f"{spoken(shown)} is not a set: the values must be all equal, or rise or fall by one",
        )
    # Between equals neither is stronger, and it is RANK-3 that says so.
    deciding = stronger_by(values_of(table), values_of(shown)) or "RANK-3"
    reason = f"{spoken(shown)} does not beat {spoken(table)}: {_WHY_NOT_STRONGER[deciding]}"
    if after_scout:
        return IllegalMove("COMBO-3", f"after the scout, {reason}", ("SHOW-2", deciding))
    return IllegalMove("SHOW-2", reason, (deciding,))


def nothing_to_scout() -> IllegalMove:
    return IllegalMove("SCOUT-1", "the table is empty, so there is nothing to scout")


def not_from_an_end() -> IllegalMove:
    return IllegalMove("SCOUT-1", "a scout takes the left or the right end of the active set")


def scout_outside_hand(hand_size: int, at: int) -> IllegalMove:
    return IllegalMove("SCOUT-2", f"a scouted card can go at 0 to {hand_size}, not at {brief(at)}")


def no_scout_chip() -> IllegalMove:
    return IllegalMove("DUO-3", "with two players a scout costs a Scout chip, and none is left")


def no_scout_and_show_for_two() -> IllegalMove:
    return IllegalMove("DUO-1", "there is no Scout & Show with two players")


def scout_and_show_spent() -> IllegalMove:
    return IllegalMove("COMBO-2", "Scout & Show may be used once a round, and the chip is spent")
