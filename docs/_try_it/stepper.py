"""One frame of a record at a time, with a link that tries another move from there."""

from collections.abc import Callable, Sequence

from _telling.frames import Frame, drawn
from htpy import Element, Node, div, p

from _try_it.markup import action, link_to
from scout_rules import Round
from scout_rules.rules.cards import written
from scout_rules.rules.turns import next_seat
from scout_rules.rules.two_players import is_duo


def stepper(frames: Sequence[Callable[[], Frame]], number: int) -> Element:
    frame, count = frames[number - 1](), len(frames)

    def step_to(label: str, name: str, target: int) -> Element:
        # A disabled button would drop the keyboard's focus.
        is_there = target == number or not 1 <= target <= count
        changes = {"step": number if is_there else target}
        return action(label, changes, name, name=name, aria_disabled=str(is_there).lower())

    return div(".step-through")[
        div(".controls", role="group", aria_label="Steps of the game")[
            step_to("First", "first", 1),
            step_to("← Back", "back", number - 1),
            step_to("Next →", "next", number + 1),
            step_to("Last", "last", count),
        ],
        div(".steps")[div(".step.announced")[drawn(frame, number, count)]],
        _try_from(frame.position) if frame.position else None,
    ]


def _try_from(position: Round) -> Node:
    seat = position.turn
    fields = {
        "hand": written(position.hands[seat]),
        "table": written(position.table),
        "players": position.players,
    }
    if is_duo(position.players):
        fields["chips"] = position.chips[seat]
    else:
        fields["spent"] = "" if position.can_scout_and_show[seat] else "yes"
        fields["last"] = "yes" if next_seat(position) == position.owner else ""
        fields["reading"] = "continues" if position.emptied_table == "continues" else ""
    return p[link_to("ask", fields, "Try a move of your own from here")]
