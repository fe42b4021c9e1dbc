"""Every example that a reader sees in spec/, run straight from the Markdown."""

import json

import pytest

from scout_rules.clauses import examples
from scout_rules.clauses.text import SPEC
from scout_rules.conformance import verify
from scout_rules.formats import Record, from_json, read_record, to_json, to_text
from tests.spec.schemas import schema


def name_of(example):
    return f"{example.clause or example.chapter} {example.name}"


def marked(example):
    marks = [pytest.mark.clauses(example.clause)] if example.clause else []
    return pytest.param(example, marks=marks, id=name_of(example))


@pytest.mark.parametrize("example", [*map(marked, examples())])
def test_example(example):
    assert verify(example.text).findings == ()


@pytest.mark.parametrize("example", examples(), ids=name_of)
def test_example_is_the_same_as_text_and_as_json(example):
    record = example.record
    assert read_record(to_text(record)) == record
    assert from_json(to_json(record), Record) == record
    schema("record").validate(json.loads(to_json(record)))


def test_no_example_is_skipped():
    fences = sum(path.read_text("utf-8").count("```scout") for path in SPEC.glob("*.md"))
    assert len(examples()) == fences > 100


def test_every_example_claims_something():
    def claims(record):
        steps = [step for played in record.rounds for step in (played, *played.moves)]
        return (
            any(step.state or step.rejected for step in steps)
            or any(played.moves or played.scores for played in record.rounds)
            or not record.short_hands  # A full deal claims to be lawful.
        )

    assert [name_of(each) for each in examples() if not claims(each.record)] == []
