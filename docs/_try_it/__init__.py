"""The try-it page, which runs in the browser under Pyodide.

The page has three tabs. All that a tab knows is a few named fields, which are also its link. The
scripts in `_static/try/` hand those fields to `render`, and put the HTML that comes back on the
page. A button in that HTML says which fields it changes.
"""

import json

from htpy import fragment

from _try_it import ask, play, referee
from _try_it.fields import DamagedLink, Fields
from _try_it.markup import action, notice

TABS = {"ask": ask.render, "play": play.render, "referee": referee.render}


def render(tab: str, fields_as_json: str) -> str:
    try:
        content = TABS[tab](Fields(json.loads(fields_as_json)))
    except DamagedLink as damage:
        mend = action("Leave that part out", {damage.field: ""})
        content = notice(f"This link is damaged: {damage}.", mend)
    return str(fragment[content])
