"""The JSON that the specification prints is valid against its own schemas, and is true."""

import io
import json
import re

import pytest

from scout_rules.clauses.text import SPEC
from scout_rules.conformance import ReferenceEngine, read_known_failures, serve, verify
from tests.spec.schemas import schema

SCHEMA_OF = {"records.md": "record", "reports.md": "report"}


def blocks(chapter, language):
    text = (SPEC / chapter).read_text("utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)


def transcript(arrow):
    (text,) = blocks("protocol.md", "text")
    return [line[2:] for line in text.splitlines() if line.startswith(arrow)]


@pytest.mark.parametrize("path", sorted(SPEC.glob("schemas/*.json")), ids=lambda path: path.stem)
def test_a_schema_is_a_schema(path):
    schema(path.stem).check_schema(schema(path.stem).schema)


def test_every_json_block_is_valid():
    found = [
        (path.name, block) for path in SPEC.glob("*.md") for block in blocks(path.name, "json")
    ]
    assert {chapter for chapter, _ in found} == set(SCHEMA_OF)
    for chapter, block in found:
        schema(SCHEMA_OF[chapter]).validate(json.loads(block))


def test_the_printed_record_is_lawful():
    assert verify(blocks("records.md", "json")[0]).findings == ()


def test_the_printed_known_failures_are_read():
    (fault,), by_clause = map(read_known_failures, blocks("reports.md", "text"))
    assert (fault.clause, fault.signs) == ("RANK-3", ("accepted/equal",))
    assert verify(fault.record).conforms
    assert by_clause == {"SCORE-4": (3, 4, 5), "DUO-6": (2,)}


@pytest.mark.parametrize(("arrow", "name"), [(">", "request"), ("<", "reply")])
def test_the_transcript_is_valid(arrow, name):
    assert transcript(arrow)
    for line in transcript(arrow):
        schema(name).validate(json.loads(line))


def test_the_transcript_agrees_with_the_reference():
    replies = io.BytesIO()
    serve(ReferenceEngine(), io.BytesIO("\n".join(transcript(">")).encode()), replies)
    pairs = zip(transcript("<"), replies.getvalue().splitlines(), strict=True)
    for printed, real in [map(json.loads, pair) for pair in pairs][1:]:
        assert printed.keys() == real.keys()
        assert printed["state"] == {key: real["state"][key] for key in printed["state"]}
