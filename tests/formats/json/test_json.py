"""JSON is read strictly, with the line and the cause of each slip."""

import json
import pickle

import pytest

from scout_rules import Card, Game, Move, Round, Scout, Show, View
from scout_rules.conformance import verify
from scout_rules.formats import (
    Entry,
    FormatError,
    Record,
    RoundRecord,
    Snapshot,
    from_json,
    history,
    read_record,
    replay,
    to_json,
    to_text,
)
from tests.formats.samples import FORMAT_1, JSON, edited
from tests.spec.schemas import schema

AGAINST_THE_SCHEMA = [
    ('"scores"', '"scroes"', 'unknown key "scroes" (did you mean "scores"?)'),
    ('"first": 0', '"kind": null', 'unknown key "kind"'),
    ('"first": 0', '"\\u001b[2J": 0', 'unknown key "\\x1b[2J"'),
    ('"first": 0', '"first": true', "expected an integer, not true"),
    ('"first": 0', '"first": "0"', 'expected an integer, not "0"'),
    ('"format": 1', '"format": 2', "reads format 1, not 2"),
    ('"format": 1', '"format": true', "reads format 1, not true"),
    ('"emptied-table"', '"emptied_table"', 'did you mean "emptied-table"'),
    ('"at": 0', '"at": 0.5', "expected an integer, not 0.5"),
    ('"at": 0', '"at": -1', "at must be 0 or more"),
    ('"at": 0', '"at": 0, "count": 1', 'unknown key "count"'),
    ('"flip": true', '"flip": 1', "expected true or false"),
    ('"left"', '"middle"', 'expected "left" or "right"'),
    ('"count": 2, ', "", 'the key "count" is missing'),
    ("[7, 2]", '"7/2"', "a card such as [7, 2]"),
    ("[7, 2]", "[7, 7]", "CARD-1"),
]
BEYOND_THE_SCHEMA = [
    ('"seat": 2', '"seat": 3', "there is no seat 3"),
    ('"seat": 2', '"seat": 2, "se\\u0061t": 2', 'the key "seat" is given twice'),
    ('"totals"', '"first": 1, "totals"', '"first" is given twice'),
    ('"seat": 2', '"comment": "NaN", "seat": NaN', "NaN is not a number"),
    ('"seat": 2', '"seat": 1e999', "1e999 is not a number"),
    ('"seat": 2', '"seat": 2, "clause": "SET-2"', 'only with "rejected"'),
    ('"winners": [0]', '"winners": [0],', 'no comma before "}"'),
    ('"totals"', "'totals'", "not valid JSON"),
    ("[0, -5, -3]", "[0, -5]", "3 seats, but 2 totals"),
]


@pytest.mark.parametrize(("old", "new", "cause"), AGAINST_THE_SCHEMA + BEYOND_THE_SCHEMA)
def test_a_slip_is_told_its_line_and_cause(old, new, cause):
    text, line = edited(old, new, JSON)
    with pytest.raises(FormatError) as caught:
        read_record(text)
    assert cause in str(caught.value)
    assert caught.value.line == line
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(("old", "new", "cause"), AGAINST_THE_SCHEMA)
def test_the_schema_refuses_it_too(old, new, cause):
    assert not schema("record").is_valid(json.loads(edited(old, new, JSON)[0]))


def test_a_misspelt_format_is_pointed_out():
    with pytest.raises(FormatError, match='is "fromat" a slip'):
        read_record(JSON.replace("format", "fromat"))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"show"', '"SHOW"'),
        ('"left"', '"Left"'),
        ('"scout_and_show"', '"ScoutAndShow"'),
        ('"ends"', '"ENDS"'),
        ('"format"', '"$schema": "record.json", "format"'),
    ],
)
def test_what_programs_and_editors_write_is_read(old, new):
    assert read_record(edited(old, new, JSON)[0]) == read_record(JSON)


def test_null_means_absent():
    assert read_record(JSON.replace('"first": 0', '"first": null')) == read_record(JSON)


def changed(name, **changes):
    return json.dumps(json.loads((FORMAT_1 / f"{name}.json").read_bytes()) | changes)


FINISHED = json.loads(changed("view"))["finished"][0]


@pytest.mark.parametrize(
    ("kind", "changes", "message"),
    [
        (Round, {"kind": "game"}, 'a round has "kind": "round"'),
        (Round, {"table": [[7, 2], [8, 2]]}, "CARD-3"),
        (Round, {"owner": None}, "SHOW-4"),
        (Round, {"turn": 3}, "a seat from 0 to 2"),
        (Game, {"deals": []}, "GAME-1"),
        (View, {"hand_sizes": [2, 1, 4]}, "hand_sizes must count"),
        (View, {"hand_sizes": [-2, 1, 3]}, "hand_sizes must be 0 or more"),
        (View, {"captured": [40, 0, 0]}, "CARD-3"),
        (View, {"seat": -1}, "seat must be a seat from 0 to 2"),
        (View, {"first": None}, "needs first"),
        (View, {"finished": [FINISHED] * 3}, "GAME-1"),
        (View, {"finished": [FINISHED | {"emptied_table": "continues"}]}, "the same seat's view"),
        (
            View,
            {"finished": [FINISHED | {"ending": None}]},
            r"finished\[0\]: END-1: this position ends the round",
        ),
        (View, {"finished": [FINISHED | {"chips": [0]}]}, r"finished\[0\]: chips must have"),
    ],
)
def test_an_impossible_position_is_refused(kind, changes, message):
    with pytest.raises(FormatError, match=message):
        from_json(changed(kind.__name__.lower(), **changes), kind)


def test_moves_and_cards_are_as_the_specification_prints_them():
    assert to_json(Card(7, 2)) == "[7, 2]"
    text = '{"type": "scout", "end": "left", "flip": true, "at": 3}'
    assert to_json(Scout("left", True, 3)) == text
    assert from_json(text, Move) == Scout("left", True, 3)
    with pytest.raises(FormatError, match="expected a Show, not a Scout"):
        from_json(text, Show)


def test_a_record_may_be_built_from_lists_and_pairs():
    played = RoundRecord([[(7, 2)], [(3, 1)]], moves=[Entry(Show(0, 1), state=Snapshot())])
    record = Record([played], short_hands=True)
    assert {record} == {read_record("short hands\ndeal: 7/2 | 3/1\nshow 7")}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Record([RoundRecord([[(7, 2)]], moves=[Show(0, 1)])]), r"Entry\(Show"),
        (lambda: Record([[[(7, 2)]]]), "RoundRecord"),
        (lambda: to_json({"format": 1}), "a value of the game"),
        (lambda: to_json(verify(JSON)), "call its own to_json"),
        (lambda: to_text(JSON), "call read_record first"),
        (lambda: history(JSON, 0), "call read_record first"),
        (lambda: from_json("{}", dict), "such as Game"),
        (lambda: list(replay(JSON)), "call read_record first"),
    ],
)
def test_a_wrong_type_is_named(call, message):
    with pytest.raises(TypeError, match=message):
        call()
