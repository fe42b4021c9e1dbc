"""A frame as HTML."""

from htpy import Node, div, figure, p, small
from markupsafe import Markup

from _telling.frames import Frame
from _telling.prose import Prose
from _telling.scores import score_table
from scout_rules.formats import draw


def picture(frame: Frame, width: int = 0) -> Node:
    if frame.whole:
        return Markup(draw(frame.whole, names=frame.names, marked=frame.marked, least_width=width))
    hands = zip(frame.names, frame.refused_hands, strict=False)
    return [[small[name], Markup(draw(hand))] for name, hand in hands if hand]


def width_of(frames: list[Frame]) -> int:
    return max(
        (draw(each.whole, names=each.names).width for each in frames if each.whole), default=0
    )


def drawn(prose: Prose, frame: Frame, number: int, count: int, width: int = 0) -> Node:
    drawing, scores = picture(frame, width), frame.position.breakdown if frame.position else ()
    return [
        p(".step-title", role="heading", aria_level="2")[
            f"Round {frame.round}, " if frame.round else "",
            f"{frame.subject} ",
            small[f"step {number} of {count}"],
        ],
        figure(class_={"refused": frame.is_refused})[drawing] if drawing else None,
        div(".words")[
            p(".comment")[prose(frame.comment)] if frame.comment else None,
            score_table(prose, scores, frame.names, frame.totals) if frame.totals else None,
            p(".told")[prose.told(frame.sentences, frame.names)],
        ],
    ]
