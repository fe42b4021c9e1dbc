"""A record as frames to step through: each deal, opening, move and score sheet."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from attrs import frozen
from htpy import Node, div, figure, p, small
from markupsafe import Markup

from _telling.prose import Prose
from _telling.scores import score_table
from _telling.steps import as_dealt, marks_of, move_in_words, names_in, opening, outcome
from scout_rules import Round
from scout_rules.formats import Record
from scout_rules.formats.steps import DealStep, MoveStep, Step
from scout_rules.formats.svg.drawing import Band, bands_of, draw_bands


@frozen
class Frame:
    title: str
    bands: Sequence[Band]
    words: Node
    position: Round | None = None
    """Where a move can be tried, if the frame shows such a position."""
    is_refused: bool = False


def frames(prose: Prose, record: Record, steps: Iterable[Step]) -> Iterator[Callable[[], Frame]]:
    """Each frame is made only when it is called for, as a record may have thousands."""
    for step in steps:
        if isinstance(step, DealStep):
            names = names_in(record, len(step.source.hands))
            yield partial(refused_deal if step.refusal else _deal, prose, step, names)
            if step.source.flip and not step.refusal:
                yield partial(_opening, prose, step, names)
        else:
            yield partial(_move, prose, step, names)
            if step.after.round.is_over and not step.refusal:
                yield partial(_scores, prose, step, names)


def drawn(frame: Frame, number: int, count: int, width: int = 0) -> Node:
    picture = figure(class_={"refused": frame.is_refused})
    return [
        p(".step-title", role="heading", aria_level="2")[
            frame.title, " ", small[f"step {number} of {count}"]
        ],
        picture[Markup(draw_bands(frame.bands, width))] if frame.bands else None,
        div(".words")[frame.words],
    ]


def _round(step: Step) -> str:
    return f"Round {len(step.after.rounds)}"


def refused_deal(prose: Prose, step: DealStep, names: Sequence[str]) -> Frame:
    bands = [Band(name, hand) for name, hand in zip(names, step.source.hands, strict=True)]
    words = f"This deal is refused: {step.refusal.reason} ({step.refusal.clause})."
    return Frame("A deal", bands, p[prose(words)], is_refused=True)


def _deal(prose: Prose, step: DealStep, names: Sequence[str]) -> Frame:
    position, flips = step.after.round, step.source.flip
    dealt = (
        "These hands are cut short for the example"
        if step.after.short_hands
        else f"Each player is dealt {len(position.hands[0])} cards (SETUP-3)"
    )
    why = "SETUP-6" if len(step.after.rounds) == 1 else "GAME-2"
    choice = "Each may now turn their hand over" if flips else "Nobody turns their hand over"
    words = f"{dealt}, and {names[position.turn]} will start ({why}). {choice} (HAND-2)."
    bands = bands_of(as_dealt(step), names)
    return Frame(f"{_round(step)}: the deal", bands, p[prose(words)], None if flips else position)


def _opening(prose: Prose, step: DealStep, names: Sequence[str]) -> Frame:
    position = step.after.round
    marks = {seat: range(len(position.hands[seat])) for seat in step.source.flip}
    words = p[opening(prose, step, names), " The cards keep their order."]
    return Frame(f"{_round(step)}: the opening", bands_of(position, names, marks), words, position)


def _move(prose: Prose, step: MoveStep, names: Sequence[str]) -> Frame:
    position, comment = step.after.round, step.source.comment
    words = [
        p(".comment")[prose(comment)] if comment else None,
        p(".told")[move_in_words(prose, step, names)],
    ]
    return Frame(
        f"{_round(step)}, move {step.place[-1] + 1}",
        bands_of(position, names, marks_of(step)),
        words,
        None if position.is_over else position,
        is_refused=step.refusal is not None,
    )


def _scores(prose: Prose, step: MoveStep, names: Sequence[str]) -> Frame:
    game = step.after
    words = [
        score_table(prose, game.round.breakdown, names, game.totals),
        p[prose(outcome(step, names, with_totals=game.is_over))],
    ]
    return Frame(f"{_round(step)}: the scores", bands_of(game.round, names), words)
