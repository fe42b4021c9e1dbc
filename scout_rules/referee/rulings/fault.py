"""A fault in a record, before it is given a line and becomes a finding."""

from attrs import frozen

from scout_rules.formats.errors import Place


@frozen
class Fault:
    place: Place
    clauses: tuple[str, ...]
    message: str
    expected: str = ""
    actual: str = ""
