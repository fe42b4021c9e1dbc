"""Making leaking twins small: fewer moves, fewer cards, and fewer differences between them."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice

from attrs import evolve

from scout_rules.conformance.cases.reshaping import cut
from scout_rules.conformance.cases.shrinking import smaller_records
from scout_rules.conformance.views.twins import OtherOpening, Twins
from scout_rules.formats.record import Record
from scout_rules.rules.cards import FACE_DOWN


def smaller_twins(
    twins: Twins, features: Collection[str], counts: Collection[int]
) -> Iterator[Twins]:
    """The boldest first. Some are not lawful."""
    record, changes = twins.records[0], twins.changes
    moves = len(record.rounds[-1].moves)
    for kept in sorted({0, 1, 2, 3, moves // 2, moves - 1} & set(range(moves))):
        yield evolve(twins, ends_halfway=False).remade(cut(record, kept), changes)
    if twins.in_steps and not twins.ends_halfway:
        yield evolve(twins, in_steps=False)
    if twins.chosen is not None:
        yield from (evolve(twins, chosen=chosen) for chosen in (None, *range(twins.chosen)))

    games = (_moved_to(twins, each) for each in smaller_records(record, features, counts))
    yield from islice(games, 6)
    if half := len(changes) // 2:
        yield twins.remade(record, changes[half:])
        yield twins.remade(record, changes[:half])
        for index in range(len(changes)):
            yield twins.remade(record, changes[:index] + changes[index + 1 :])
    yield from games


def _moved_to(twins: Twins, record: Record) -> Twins:
    """A smaller record may have its players in other seats. Their cards tell by how far."""
    players = twins.records[0].players
    before, after = _holders(twins.records[0]), _holders(record)
    shifts = Counter(
        (after[card] - seat) % players for card, seat in before.items() if card in after
    )
    shift = max(shifts, key=shifts.__getitem__, default=0)
    changes = tuple(
        OtherOpening((change.seat + shift) % players)
        if isinstance(change, OtherOpening)
        else change
        for change in twins.changes
    )
    return evolve(twins, seat=(twins.seat + shift) % players).remade(record, changes)


def _holders(record: Record) -> dict[object, int]:
    hands = record.rounds[-1].hands
    return {FACE_DOWN[card]: seat for seat, hand in enumerate(hands) for card in hand}
