"""One frame of a record at a time, with a link that tries another move from there."""

from collections.abc import Sequence

from _telling.frames import Frame
from _telling.pictures import drawn
from htpy import Element, Node, div, p

from _try_it.markup import action, face, link_to, players_table, prose, row
from scout_rules import Round
from scout_rules.rules.turns import next_seat
from scout_rules.rules.two_players import is_duo


def stepper(frames: Sequence[Frame], number: int) -> Element:
    frame, count = frames[number - 1], len(frames)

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
        div(".steps")[div(".step.announced")[drawn(prose, frame, number, count), _in_sight(frame)]],
        _try_from(frame.whole) if frame.whole and not (frame.deal and frame.deal.flip) else None,
    ]


def _in_sight(frame: Frame) -> Node:
    """With the hands hidden there is no picture, but only what an onlooker saw."""
    position = frame.position
    if position is None or position.whole or frame.totals:
        return None
    owner = None if position.owner is None else f"Shown by {frame.names[position.owner]}."
    table = row("Table", [*map(face, position.table)], "felt", owner)
    return div(".words")[div(".board")[table], players_table(position, frame.names)]


def _try_from(position: Round) -> Node:
    if position.is_over:
        return None
    seat = position.turn
    fields: dict[str, object] = {
        "hand": " ".join(map(str, position.hands[seat])),
        "table": " ".join(map(str, position.table)),
        "whole": "yes",
        "players": position.players,
    }
    if is_duo(position.players):
        fields["chips"] = position.chips[seat]
    else:
        fields["spent"] = "" if position.can_scout_and_show[seat] else "yes"
        fields["last"] = "yes" if next_seat(position) == position.owner else ""
        fields["reading"] = "continues" if position.emptied_table == "continues" else ""
    return p[link_to("ask", fields, "Try a move of your own from here")]
