"""The same game in another form: from other seats, with other flips, or with full hands."""

from collections.abc import Collection
from itertools import chain

from attrs import evolve

from scout_rules.formats.record import Entry, Record, RoundRecord
from scout_rules.rules.cards import without
from scout_rules.rules.setup import deck_for, hand_size


def rotated(record: Record, by: int) -> Record:
    """Every player moves `by` seats clockwise. No states or scores are claimed any more."""
    players = record.players

    def moved(seat: int) -> int:
        return (seat + by) % players

    rounds = (
        RoundRecord(
            tuple(played.hands[(seat - by) % players] for seat in range(players)),
            tuple(sorted(map(moved, played.flip))),
            tuple(
                Entry(entry.move, None if entry.seat is None else moved(entry.seat), entry.rejected)
                for entry in played.moves
            ),
        )
        for played in record.rounds
        if not played.rejected
    )
    return Record(tuple(rounds), first=moved(record.first), short_hands=record.short_hands)


def without_claims(record: Record) -> Record:
    return rotated(record, 0)


def flipping(played: RoundRecord, seats: Collection[int]) -> RoundRecord:
    """The same hands after the opening, with just these seats turning theirs over."""
    hands = tuple(
        tuple(card.turned for card in hand) if (seat in seats) != (seat in played.flip) else hand
        for seat, hand in enumerate(played.hands)
    )
    return RoundRecord(hands, tuple(sorted(seats)), played.moves)


def unflipped(record: Record) -> Record:
    return evolve(record, rounds=tuple(flipping(played, ()) for played in record.rounds))


def padded(record: Record) -> Record | None:
    """The first round with cards added on the right of each hand, to make a lawful full deal."""
    played, size = record.rounds[0], hand_size(record.players)
    if max(map(len, played.hands)) > size:
        return None
    spare = without(deck_for(record.players), chain(*played.hands))
    # Every seventh card, so that the filling seldom makes sets of its own.
    filling = chain(*(spare[start::7] for start in range(7)))
    hands = tuple(
        hand + tuple(next(filling) for _ in range(size - len(hand))) for hand in played.hands
    )
    return Record((RoundRecord(hands, played.flip, played.moves),), first=record.first)


def fitted(record: Record, features: Collection[str]) -> Record | None:
    """As near as an engine with these features can be sent."""
    if record.first and "first" not in features:
        record = rotated(record, -record.first)
    if "flip" not in features:
        record = unflipped(record)
    return padded(record) if record.short_hands and "short_hands" not in features else record


def cut(record: Record, moves: int, number: int = -1) -> Record:
    """Ending after so many moves of this round, which is the last unless another is given."""
    played = record.rounds[number]
    last = RoundRecord(played.hands, played.flip, played.moves[:moves])
    return evolve(record, rounds=(*record.rounds[:number], last))
