"""A whole record as a list of steps. A script shows one at a time; without it they all show."""

import re
from collections.abc import Iterator, Sequence
from html import escape

from _scout_site.page import Page
from _scout_site.telling import as_dealt, marks_of, names_in, opening, outcome, told
from scout_rules.formats import Entry, Record
from scout_rules.formats.steps import Step, lawful_steps
from scout_rules.formats.svg.drawing import Band, bands_of, draw_bands, width_of

MARK = re.compile(r"<!-- step through (\S+) -->")
CLASS = 'class="step-through"'

_CONTROLS = """
<div class="controls" role="group" aria-label="Steps of the game" hidden>
<button type="button" class="back">&larr; Back</button>
<input type="range" min="1" max="{count}" value="1" aria-label="Step">
<button type="button" class="next">Next &rarr;</button>
</div>
"""


def step_through(page: Page, record: Record) -> str:
    frames = list(_frames(page, record))
    width = max(width_of(bands) for _, bands, _ in frames)
    steps = "".join(
        f'<li id="step-{number}"><p class="step-title" role="heading" aria-level="2">{title} '
        f"<small>step {number} of {len(frames)}</small></p>"
        f'<figure>{draw_bands(bands, width)}</figure><div class="words">{words}</div></li>'
        for number, (title, bands, words) in enumerate(frames, 1)
    )
    return f'<div {CLASS}>{_CONTROLS.format(count=len(frames))}<ol class="steps">{steps}</ol></div>'


def _frames(page: Page, record: Record) -> Iterator[tuple[str, list[Band], str]]:
    names = names_in(record, record.players)
    for step in lawful_steps(record):
        position, title = step.after.round, f"Round {len(step.after.rounds)}"
        if not isinstance(step.source, Entry):
            yield f"{title}: the deal", bands_of(as_dealt(step), names), _dealt(page, step, names)
            if step.source.flip:
                marks = {seat: range(len(position.hands[seat])) for seat in step.source.flip}
                words = f"<p>{opening(page, step, names)} The cards keep their order.</p>"
                yield f"{title}: the opening", bands_of(position, names, marks), words
            continue
        comment = step.source.comment
        words = f'<p class="comment">{page.prose(comment)}</p>' if comment else ""
        words += f'<p class="told">{told(page, step, names)}</p>'
        yield (
            f"{title}, turn {step.place[-1] + 1}",
            bands_of(position, names, marks_of(step)),
            words,
        )
        if position.is_over:
            yield f"{title}: the scores", bands_of(position, names), _scores(page, step, names)


def _dealt(page: Page, step: Step, names: Sequence[str]) -> str:
    position = step.after.round
    why = "SETUP-6" if len(step.after.rounds) == 1 else "GAME-2"
    choice = (
        "Each may now turn their hand over" if step.source.flip else "Nobody turns their hand over"
    )
    words = (
        f"Each player is dealt {len(position.hands[0])} cards (SETUP-3), and "
        f"{names[position.turn]} will start ({why}). {choice} (HAND-2)."
    )
    return f"<p>{page.prose(words)}</p>"


def _scores(page: Page, step: Step, names: Sequence[str]) -> str:
    scores = step.after.round.breakdown
    lines = {
        "Captured (SCORE-1)": [score.captured for score in scores],
        "Chips (SCORE-2)": [score.chips for score in scores],
        "In hand (SCORE-3)": [-score.penalty for score in scores],
        "This round": [score.total for score in scores],
        "Total (GAME-3)": step.after.totals,
    }
    head = "".join(f'<th scope="col">{escape(name)}</th>' for name in names)
    body = "".join(
        f'<tr><th scope="row">{page.prose(what)}</th>{"".join(f"<td>{n}</td>" for n in line)}</tr>'
        for what, line in lines.items()
    )
    words = outcome(page, step, names, with_totals=step.after.is_over)
    return f'<table class="scores"><tr><td></td>{head}</tr>{body}</table><p>{words}</p>'
