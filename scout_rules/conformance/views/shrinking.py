"""Making leaking twins small: fewer moves, fewer cards, and fewer differences between them."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import islice

from attrs import evolve

from scout_rules.conformance.protocol.sendable import first_obstacle
from scout_rules.conformance.reduce.reduction import smaller_records
from scout_rules.conformance.views.twins import (
    OtherOpening,
    Recipe,
    Twins,
    are_lawful,
    cut,
)
from scout_rules.formats.record import Record
from scout_rules.rules.cards import FACE_DOWN

_MOST_CANDIDATES = 400


def shrunk(
    recipe: Recipe,
    leaks: Callable[[Twins], bool],
    may_go_on: Callable[[Twins], bool],
    features: Collection[str],
) -> Twins:
    """The smallest twins found that still leak, for as long as the budget says to go on."""
    best = recipe.twins()
    tried = {best}
    candidates = _smaller(recipe, features)
    for _ in range(_MOST_CANDIDATES):
        candidate = next(candidates, None)
        if candidate is None or not may_go_on(best):
            break
        twins = candidate.twins()
        is_no_loss = twins == best and len(candidate.changes) < len(recipe.changes)
        if is_no_loss or (twins not in tried and are_lawful(twins) and leaks(twins)):
            recipe, best, candidates = candidate, twins, _smaller(candidate, features)
        tried.add(twins)
    return best


def _smaller(recipe: Recipe, features: Collection[str]) -> Iterator[Recipe]:
    """The boldest first."""
    moves, changes = len(recipe.record.rounds[-1].moves), recipe.changes
    for kept in sorted({0, 1, 2, 3, moves // 2, moves - 1} & set(range(moves))):
        yield evolve(recipe, record=cut(recipe.record, kept), ends_halfway=False)
    if recipe.in_steps and not recipe.ends_halfway:
        yield evolve(recipe, in_steps=False)

    records = (
        _moved_to(recipe, record)
        for record in smaller_records(recipe.record, features)
        if not first_obstacle(record, features)
    )
    yield from islice(records, 6)
    half = len(changes) // 2
    if half:
        yield evolve(recipe, changes=changes[half:])
        yield evolve(recipe, changes=changes[:half])
    for index in range(len(changes)) if half else ():
        yield evolve(recipe, changes=changes[:index] + changes[index + 1 :])
    yield from records


def _moved_to(recipe: Recipe, record: Record) -> Recipe:
    """A smaller record may have its players in other seats. Their cards tell by how far."""
    players = recipe.record.players
    before, after = _holders(recipe.record), _holders(record)
    shifts = Counter(
        (after[card] - seat) % players for card, seat in before.items() if card in after
    )
    shift = max(shifts, key=shifts.__getitem__, default=0)
    changes = tuple(
        OtherOpening((change.seat + shift) % players)
        if isinstance(change, OtherOpening)
        else change
        for change in recipe.changes
    )
    return evolve(recipe, record=record, changes=changes, seat=(recipe.seat + shift) % players)


def _holders(record: Record) -> dict[object, int]:
    hands = record.rounds[-1].hands
    return {FACE_DOWN[card]: seat for seat, hand in enumerate(hands) for card in hand}
