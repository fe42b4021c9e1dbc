"""The table and the hand as cards to tap, and the list of all that is allowed."""

from attrs import evolve
from htpy import Element, Node, details, div, h3, p, span, summary

from _try_it.markup import action, actions, face, prose, row
from _try_it.picks import Picks, picks_of
from scout_rules import Card
from scout_rules.analysis.allowed import Action, allowed_actions
from scout_rules.analysis.partial_position import PartialPosition


def board(position: PartialPosition, picks: Picks, owner: str = "") -> Element:
    def button(where: str, place: int, card: Card, is_picked: bool, then: Picks) -> Element:
        return action(
            face(position.named(card), is_picked),
            then.as_changes(),
            "pick new" if (where, place) == ("hand", picks.at) else "pick",
            name=f"{where}-{place}",
            # An early tap is on this card, even if it has since moved or been turned.
            data_tap=f"{where} {sorted([card.up, card.down])}",
            aria_pressed=str(is_picked).lower(),
        )

    table, hand = [], []
    for place, card in enumerate(position.round.table):
        then = Picks() if place == picks.scout else Picks(scout=place)
        table.append(button("table", place, card, place == picks.scout, then))
    for place, card in enumerate(picks.hand(position)):
        then = evolve(picks, show=tuple(sorted({*picks.show} ^ {place})))
        hand.append(button("hand", place, card, place in picks.show, then))
    note = "Tap cards to show them." if picks.scout is None else "For Scout & Show, tap a set too."
    return div(".board")[
        row("Table", table, "felt", f"{owner} Tap a card to scout it." if table else "Empty."),
        row("Your hand", _places(position, picks), "placing", "Tap where the card goes.")
        if picks.is_placing
        else row("Your hand", hand, note=note),
    ]


def _places(position: PartialPosition, picks: Picks) -> list[Node]:
    """The hand, with a button at each end and between each two cards."""

    def place(at: int, where: str) -> Element:
        changes = evolve(picks, at=at).as_changes()
        # The card takes the place of this button, and so its focus.
        name, label = f"hand-{at}", f"Put it {where}"
        return action("+", changes, "place", name=name, data_tap=f"place {at}", aria_label=label)

    parts: list[Node] = [place(0, "at the left end")]
    for number, card in enumerate(position.hand, 1):
        parts += [face(position.named(card)), place(number, f"after card {number}, the {card.up}")]
    return parts


def adjustments(position: PartialPosition, picks: Picks) -> Node:
    """Buttons that change the picks, other than the cards themselves."""
    buttons = []
    if picks.scout is not None and position.round.table[picks.scout] not in position.made_up:
        turned = evolve(picks, turned=not picks.turned)
        label = f"Turn it to {turned.scouted(position).up}"
        buttons.append(action(label, turned.as_changes(), name="turn-over"))
    if picks.at is not None:
        buttons.append(
            action("Move it", evolve(picks, at=None, show=()).as_changes(), name="move-it")
        )
    if picks != Picks():
        buttons.append(action("Start over", Picks().as_changes()))
    return actions(buttons) if buttons else None


def all_allowed(position: PartialPosition, is_open: bool) -> Element:
    return details(".allowed", open=is_open)[
        summary["Everything that is allowed"],
        [_allowed(position, each) for each in allowed_actions(position)],
    ]


def _allowed(position: PartialPosition, allowed: Action) -> Node:
    answer = span(".yes")["yes"] if allowed.groups else span(".no")["no"]
    parts: list[Node] = [h3[f"{allowed.name}: ", answer], p[prose(allowed.remark)]]
    for group in allowed.groups:
        choices = [
            action(choice.text, picks_of(choice.move, position).as_changes())
            for choice in group.choices
        ]
        lead = None if group.lead == allowed.name else p(".lead")[f"{group.lead}:"]
        parts += [lead, actions(choices)]
    return parts
