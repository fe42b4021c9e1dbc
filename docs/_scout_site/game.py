"""A whole record as a list of steps. A script shows one at a time; without it they all show."""

from _telling.frames import drawn, frames
from htpy import li, ol

from _scout_site.page import Page
from scout_rules.formats import read_record
from scout_rules.formats.steps import lawful_steps
from scout_rules.formats.svg.drawing import width_of

CLASS = 'class="step-through"'

_CONTROLS = """
<div class="controls" role="group" aria-label="Steps of the game" hidden>
<button type="button" class="back">&larr; Back</button>
<input type="range" min="1" max="{count}" value="1" aria-label="Step">
<button type="button" class="next">Next &rarr;</button>
</div>
"""


def step_through(page: Page, file_name: str) -> str:
    record = read_record((page.directory / file_name).read_bytes())
    every = [make() for make in frames(page.prose, record, lawful_steps(record))]
    width = max(width_of(frame.bands) for frame in every)
    steps = [
        li(id=f"step-{number}")[drawn(frame, number, len(every), width)]
        for number, frame in enumerate(every, 1)
    ]
    return f"<div {CLASS}>{_CONTROLS.format(count=len(every))}{ol('.steps')[steps]}</div>"
