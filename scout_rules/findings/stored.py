"""Reading back the records that a JSON report holds."""

import re
from typing import Any

from attrs import evolve, frozen

from scout_rules.formats.decoding import decode
from scout_rules.formats.errors import FormatError
from scout_rules.formats.json.stored import check_format, from_data
from scout_rules.formats.json.structure import expect, read_readings
from scout_rules.formats.json.text import line_in_json, parse_json
from scout_rules.formats.record import Record
from scout_rules.rules.position import EmptiedTable

_OBJECT = re.compile(r"\s*+\{")
_LISTS = {"findings": "finding", "problems": "problem"}


@frozen
class Stored:
    """What a replay needs of a finding or a problem."""

    clause: str | None
    record: Record | None


def stored_findings(source: str | bytes) -> dict[str, Stored] | None:
    """By names such as `finding 2`; `None` if this is no report. Raises `FormatError`."""
    text = decode(source)
    if not (_OBJECT.match(text) and '"conforms"' in text):
        return None
    report = parse_json(text)
    if "conforms" not in report:
        return None
    check_format(report.get("format"))
    reading = read_readings(report["readings"]) if report.get("readings") else None
    found = {}
    for key, noun in _LISTS.items():
        for index, item in enumerate(expect(report.get(key) or [], list)):
            try:
                found[f"{noun} {index + 1}"] = _stored(expect(item, dict), reading)
            except FormatError as error:
                place = (key, index, "record", *error.place)
                raise FormatError(error.reason, line_in_json(text, place), place) from None
    return found


def _stored(item: dict[str, Any], reading: EmptiedTable | None) -> Stored:
    clause = None if item.get("clause") is None else expect(item["clause"], str)
    if item.get("record") is None:
        return Stored(clause, None)
    record = from_data(item["record"], Record)
    return Stored(clause, evolve(record, emptied_table=record.emptied_table or reading))
