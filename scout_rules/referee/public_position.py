"""A position, as far as the record tells it."""

from attrs import frozen

from scout_rules.analysis.partial_position import NamedCard
from scout_rules.formats.steps import DealStep, Step
from scout_rules.referee.onlooker.steps import OnlookerStep, SheetStep
from scout_rules.rules.position import Ending
from scout_rules.rules.round import Round
from scout_rules.rules.scoring import Score


@frozen(kw_only=True)
class PublicPosition:
    """The public facts of a position. Fields mean what they do in a `View`."""

    whole: Round | None
    """The position with every card; `None` if the hands are hidden."""
    hand_sizes: tuple[int, ...]
    table: tuple[NamedCard, ...]
    """Each is a `Card`, or only a value if that is all that an onlooker wrote."""
    owner: int | None
    turn: int
    captured: tuple[int, ...]
    chips: tuple[int, ...]
    can_scout_and_show: tuple[bool, ...]
    ending: Ending | None
    breakdown: tuple[Score, ...]
    """Empty until the round is over."""


def public_position_after(step: Step, hidden_hands: bool) -> PublicPosition | None:
    if isinstance(step, SheetStep) or (isinstance(step, DealStep) and step.refusal):
        return None
    position = step.after.round
    return PublicPosition(
        whole=None if hidden_hands else position,
        hand_sizes=tuple(map(len, position.hands)),
        table=step.table if isinstance(step, OnlookerStep) else position.table,
        owner=position.owner,
        turn=position.turn,
        captured=tuple(map(len, position.captured)),
        chips=position.chips,
        can_scout_and_show=position.can_scout_and_show,
        ending=position.ending,
        breakdown=position.breakdown if position.is_over else (),
    )
