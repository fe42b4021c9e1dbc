"""The cards that the player has tapped, and the move that they make."""

from attrs import frozen

from _try_it.fields import DamagedLink, Fields, dotted
from _try_it.markup import Changes
from scout_rules import Attempt, Card, Cards, End, Scout, ScoutAndShow, Show
from scout_rules.analysis.partial_position import PartialPosition
from scout_rules.formats import GappedShow, MiddleScout


@frozen(kw_only=True)
class Picks:
    scout: int | None = None
    """The place on the table of the card to scout."""
    turned: bool = False
    at: int | None = None
    """Where that card goes, once the player has said."""
    show: tuple[int, ...] = ()
    """Places in the hand, counted with any scouted card in it."""

    @property
    def is_placing(self) -> bool:
        return self.scout is not None and self.at is None

    def as_changes(self) -> Changes:
        return {
            "scout": "" if self.scout is None else self.scout,
            "turned": "yes" if self.turned else "",
            "at": "" if self.at is None else self.at,
            "show": dotted(self.show),
        }

    def scouted(self, position: PartialPosition) -> Card:
        """The card as it is to lie in the hand."""
        assert self.scout is not None
        card = position.round.table[self.scout]
        return card.turned if self.turned else card

    def hand(self, position: PartialPosition) -> Cards:
        """The hand, with the scouted card in it once that has a place."""
        if self.at is None:
            return position.hand
        return position.hand[: self.at] + (self.scouted(position),) + position.hand[self.at :]

    def attempt(self, position: PartialPosition) -> Attempt | None:
        """The move that the picks ask for, legal or not. An unplaced card goes to the left."""
        at, last = self.at or 0, len(position.round.table) - 1
        if self.scout is not None and 0 < self.scout < last:
            return MiddleScout(self.scout, self.turned, at)
        if self.show and self.show[-1] - self.show[0] >= len(self.show):
            return GappedShow(self.show)
        if self.scout is None:
            return Show(self.show[0], len(self.show)) if self.show else None
        end: End = "left" if self.scout == 0 else "right"
        if self.show:
            return ScoutAndShow(end, self.turned, at, self.show[0], len(self.show))
        return Scout(end, self.turned, at)


def read_picks(fields: Fields, position: PartialPosition) -> Picks:
    hand, table = position.hand, position.round.table
    scout = fields.number("scout", range(len(table)))
    if scout is None:
        return Picks(show=_read_places(fields, len(hand)))
    turned, at = fields.flag("turned"), fields.number("at", range(len(hand) + 1))
    if turned and table[scout] in position.made_up:
        raise DamagedLink("turned", "it turns over a card whose other number is not given")
    show = () if at is None else _read_places(fields, len(hand) + 1)
    return Picks(scout=scout, turned=turned, at=at, show=show)


def _read_places(fields: Fields, hand_size: int) -> tuple[int, ...]:
    return tuple(sorted(set(fields.numbers("show", range(hand_size)))))


def picks_of(move: Show | Scout | ScoutAndShow, position: PartialPosition) -> Picks:
    show = () if isinstance(move, Scout) else tuple(range(move.start, move.start + move.count))
    if isinstance(move, Show):
        return Picks(show=show)
    scout = 0 if move.end == "left" else len(position.round.table) - 1
    return Picks(scout=scout, turned=move.flip, at=move.at if show else None, show=show)
