"""The vectors are confirmed by an engine that shares no code with the one that filled them in."""

import hashlib
import json

import pytest
from jsonschema import Draft202012Validator

from scout_rules.clauses import clauses
from scout_rules.clauses.text import SPEC
from scout_rules.conformance import Rejected, vectors, verify
from scout_rules.conformance.vector_records import VERSION
from scout_rules.formats import to_json
from tests.conformance.catalogue import FAULTS, Plain
from tests.conformance.catalogue.lawful import Continuing


@pytest.fixture(scope="module")
def texts():
    return {
        reading: {name: to_json(record) for name, record in vectors(reading).items()}
        for reading in ("ends", "continues")
    }


def run(engine, vector):
    """A runner such as an author would write."""

    def assert_state(step):
        expected = {key: value for key, value in step["state"].items() if key != "visible"}
        assert engine.state() == expected

    for number, played in enumerate(vector["rounds"]):
        if number:
            engine.next(played["hands"], played["flip"])
        else:
            engine.deal(played["hands"], vector["first"], played["flip"])
        assert_state(played)
        for move in played["moves"]:
            try:
                if engine.state()["over"]:
                    raise Rejected("the round is over")
                engine.play(move["seat"], move)
            except Rejected:
                assert move.get("rejected")
            else:
                assert not move.get("rejected")
            assert_state(move)


def passes_all(engine, texts):
    try:
        for text in texts.values():
            run(engine, json.loads(text))
    except (AssertionError, IndexError):
        return False
    return True


@pytest.mark.parametrize(("reading", "engine"), [("ends", Plain), ("continues", Continuing)])
def test_another_engine_passes_them_under_its_own_reading_alone(texts, reading, engine):
    assert passes_all(engine(), texts[reading])
    assert not passes_all(engine(), texts["continues" if reading == "ends" else "ends"])


def test_they_catch_a_fault_in_every_clause_that_play_can_show(texts):
    in_play = [fault for fault in FAULTS if fault.needs not in ("dealer", "moves")]
    for clause in {fault.clause for fault in in_play}:
        engines = (fault.engine() for fault in in_play if fault.clause == clause)
        assert not all(passes_all(engine, texts["ends"]) for engine in engines), clause


def test_they_name_every_clause_and_are_valid_records(texts):
    schema = Draft202012Validator(json.loads((SPEC / "schemas" / "record.json").read_text()))
    named = set()
    for name, text in texts["ends"].items():
        assert verify(text).conforms
        named.update(json.loads(text).get("clauses", ()))
        if len(text) < 2500 or name.endswith("-02"):
            schema.validate(json.loads(text))
    assert named == {each.id for each in clauses()}


def test_their_bytes_change_only_with_their_version(texts):
    digest = hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]
    # If the examples or games in spec/ have changed, raise VERSION and put the new digest here.
    assert (VERSION, digest) == (2, "556180f0b5e0b89b")
