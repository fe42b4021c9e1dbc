"""The third tab: a record that was pasted in, refereed and stepped through."""

from functools import lru_cache

from _telling.frames import frames
from htpy import Node, p

from _try_it.fields import Fields
from _try_it.markup import notice, prose, rules_behind, verdict
from _try_it.stepper import stepper
from scout_rules.formats import FormatError, read_record
from scout_rules.formats.steps import walk
from scout_rules.referee.verify import verify

LONGEST_RECORD = 100_000


def render(fields: Fields) -> Node:
    text = fields.text("record")
    if not text.strip():
        return p(".announced")["Paste or type the record of a game."]
    if len(text) > LONGEST_RECORD:
        return notice(
            f"That is longer than this page's limit of {LONGEST_RECORD:,} characters. "
            'The command "scout-rules verify" takes far longer records.'
        )
    try:
        finding, every = _refereed(text)
    except FormatError as error:
        return notice(f"The record cannot be read: {error}.")
    number = fields.number("step", range(1, len(every) + 1)) or (len(every) if finding else 1)
    if finding:
        answer = verdict(
            False, "Is it lawful?", prose(finding.message), rules_behind(finding.clause)
        )
    else:
        answer = verdict(True, "Is it lawful?", "No rule is broken.")
    return [answer, stepper(every, number)]


@lru_cache(maxsize=1)
def _refereed(text: str):
    finding = next(iter(verify(text).findings), None)
    record = finding.record if finding else read_record(text)
    return finding, [*frames(prose, record, walk(record))] if record else []
