"""A whole record as a list of steps. A script shows one at a time; without it they all show."""

from _telling.frames import frames
from _telling.pictures import drawn, width_of
from htpy import Element, div, li, ol, script
from markupsafe import Markup

from _scout_site.page import Page, refereed

_CONTROLS = """
<div class="controls" role="group" aria-label="Steps of the game" hidden>
<button type="button" class="back">&larr; Back</button>
<input type="range" min="1" max="{count}" value="1" aria-label="Step">
<button type="button" class="next">Next &rarr;</button>
</div>
"""


def step_through(page: Page, file_name: str) -> Element:
    every = [*frames(refereed((page.directory / file_name).read_bytes()))]
    width = width_of(every)
    steps = [
        li(id=f"step-{number}")[drawn(page.prose, frame, number, len(every), width)]
        for number, frame in enumerate(every, 1)
    ]
    return div(".step-through")[
        Markup(_CONTROLS.format(count=len(every))),
        ol(".steps")[steps],
        script(src=page.file("_static/step-through.js"), defer=True),
    ]
