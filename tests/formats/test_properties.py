"""Sampled properties of the readers and writers: round trips, and only our own errors."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scout_rules import Card, Game, Move, Round, View, effects, legal_moves, view
from scout_rules.conformance import read_known_failures, verify
from scout_rules.formats import FormatError, Record, from_json, read_record, to_json, to_text
from scout_rules.formats.errors import CONTROL
from scout_rules.formats.notation.reader import read_notation
from scout_rules.formats.reading import read_document
from scout_rules.referee import verdicts
from scout_rules.referee.text import verdict_lines
from scout_rules.testing import games
from tests.formats.samples import FORMAT_1, JSON, TEXT, json_data, records
from tests.spec.schemas import schema

SCALE = 1 if settings.default.derandomize else 30
seeds = st.randoms(use_true_random=True)


def assert_safe(text):
    assert not CONTROL.search(text.replace("\n", ""))


def referee(source):
    """Everything that `verify --narrate --json` does, none of which may fail."""
    report = verify(source)
    told = verdicts(source, narrate=True)
    lines = [line for verdict in told for line in verdict_lines("file", verdict)]
    assert_safe("\n".join([report.to_json(), *(line.plain for line in lines)]))
    return report


def read_or_refuse(read, source):
    try:
        return read(source)
    except FormatError as error:
        refusal = error
    assert_safe(str(refusal))
    assert len(str(refusal)) < 400
    return None


@settings(max_examples=80 * SCALE)
@given(records())
def test_any_record_round_trips_and_can_be_refereed(record):
    text, data = to_text(record), to_json(record)
    assert read_record(text.encode()) == read_record(data.encode()) == record
    assert (read_notation(text), read_document(text).read_as) == (record, {})
    assert_safe(text + data)
    clauses = [[each.clause for each in referee(form).findings] for form in (record, text)]
    assert clauses[0] == clauses[1]


@pytest.mark.parametrize(
    "deals",
    [
        ["1/2 | 1/3", "rejected", "1/2 | 1/3 | 1/4"],
        ["1/2 | 1/2 | 1/4", "rejected", "1/2 | 1/3", "rejected"],
    ],
)
def test_a_lawful_deal_that_is_marked_as_rejected_may_have_other_seats(deals):
    lines = [line if line == "rejected" else f"deal: {line}" for line in deals]
    assert len(referee("\n".join(["players: A, B, C", "short hands", *lines])).findings) == 1


@settings(max_examples=25 * SCALE)
@given(records())
def test_any_record_is_valid_against_the_schema(record):
    schema("record").validate(json.loads(to_json(record)))


@settings(max_examples=25 * SCALE)
@given(games())
def test_every_value_round_trips(game):
    moves = legal_moves(game)[::40]
    values = [game, game.round, *game.round.table, *moves, view(game.round, 0)]
    values += [view(game, seat) for seat in range(game.players)]
    values += [score for position in game.finished for score in position.breakdown]
    values += [effect for move in moves for effect in effects(game, move)]
    for value in values:
        assert from_json(to_json(value), type(value)) == value
    assert [from_json(to_json(move), Move) for move in moves] == list(moves)


@settings(max_examples=100 * SCALE)
@given(st.text(st.characters()) | st.binary() | json_data.map(json.dumps))
def test_anything_gives_only_our_error(source):
    assert read_or_refuse(read_record, source) is None
    read_or_refuse(read_known_failures, source)
    for kind in (Game, Round, View, Move, Card):
        read_or_refuse(lambda text, kind=kind: from_json(text, kind), source)


WORDS = [*TEXT.split(), *"\n\n\n:#|,/ ", "5", "-1", "99", "none", "seat", "positions", "\x1b", "²"]


@settings(max_examples=400 * SCALE)
@given(seeds)
def test_mutated_text_gives_a_ruling_or_our_error(rng):
    lines = [line.split(" ") for line in TEXT.split("\n")]
    for _ in range(rng.randint(1, 3)):
        line, other = rng.choice(lines), rng.choice(lines)
        at = rng.randint(0, len(line))
        match rng.randrange(4):
            case 0:
                line[at : at + rng.randrange(2)] = rng.sample(WORDS, rng.randrange(2))
            case 1:
                lines.remove(line)
            case 2:
                line[:], other[:] = other[:], line[:]
            case 3:
                lines.insert(rng.randrange(len(lines)), line)
    read_or_refuse(referee, "\n".join(map(" ".join, lines)))


@settings(max_examples=100 * SCALE)
@given(seeds)
def test_mutated_bytes_give_a_ruling_or_our_error(rng):
    data = bytearray(rng.choice([TEXT, JSON]).encode(rng.choice(["utf-8", "utf-8", "utf-16"])))
    at = rng.randrange(len(data))
    data[at : at + rng.choice([0, 1, 9999])] = rng.choice(
        [rng.randbytes(1), *b'{ } " \\ ['.split()]
    )
    read_or_refuse(referee, bytes(data))


def slots(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list) and key != "out_of_play":
            yield from slots(data[key])


EDITS = [None, True, -1, 0, 1, 2, 3, 7, 10**40, 0.5, "", "END-1", "show", [], [[]], [1, 2], {}]


@pytest.mark.parametrize("kind", [Record, Game, Round, View])
@settings(max_examples=120 * SCALE)
@given(seeds)
def test_a_file_edited_by_hand_is_lawful_or_refused(kind, rng):
    data = json.loads((FORMAT_1 / f"{kind.__name__.lower()}.json").read_bytes())
    holder, key = rng.choice([*slots(data)])
    holder[key] = rng.choice(EDITS)
    if rng.random() < 0.2:
        del holder[key]
    value = read_or_refuse(lambda text: from_json(text, kind), json.dumps(data))
    if value is None:
        return
    assert from_json(to_json(value), kind) == value
    if kind is Record:
        referee(value)
        assert read_record(to_text(value)) == value
    if kind is View:
        assert len(value.totals) == value.players
