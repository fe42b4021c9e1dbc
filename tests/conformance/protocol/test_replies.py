"""Replies that are valid by the schema are read, however a language writes them."""

import json

import pytest

from scout_rules.conformance import ReferenceEngine, check
from scout_rules.conformance.protocol.errors import Malformed, Unanswered
from scout_rules.conformance.protocol.replies import (
    Accepted,
    EngineError,
    Rejection,
    Unsupported,
    ViewReply,
    parse_reply,
    read_play,
    read_view,
)

ENDED = {"over": True, "scores": [2, -3, -3]}


def with_floats(data):
    return json.loads(json.dumps(data), parse_int=float)


def test_an_engine_may_write_every_integer_as_a_float():
    class Floating(ReferenceEngine):
        def state(self):
            return with_floats(super().state())

        def moves(self):
            return with_floats(super().moves())

        def shuffle(self, players):
            return with_floats(super().shuffle(players))

    assert check(Floating(), seed=1, budget=500, players=[3]).conforms


def test_a_fraction_is_no_score():
    reply = parse_reply('{"state": {"over": true, "scores": [2.5, -3.0, -3e0]}}')
    with pytest.raises(Malformed, match=r"a list of 3 integers, but is \[2.5, -3, -3\]"):
        read_play(reply, 3, has_game=False)


@pytest.mark.parametrize(
    ("reply", "read"),
    [
        ({"state": ENDED, "error": None, "rejected": None}, Accepted(ENDED)),
        ({"rejected": "", "state": ENDED}, Rejection("", ENDED)),
        ({"rejected": "too low", "state": None}, Rejection("too low", None)),
        ({"unsupported": "no"}, Unsupported("no")),
        ({"error": "broke", "rejected": "no"}, EngineError("broke")),
        (
            {"state": {"over": False, "halfway": True, "turn": 1, "hands": "pending"}},
            Accepted({"over": False, "turn": 1, "halfway": True}),
        ),
    ],
)
def test_each_answer_to_a_move_has_its_class(reply, read):
    assert read_play(reply, 3, has_game=False) == read


@pytest.mark.parametrize("view", [None, 0, "text", [], {"any": ["thing"]}])
def test_a_view_is_any_json(view):
    assert read_view({"view": view}) == ViewReply(view)


@pytest.mark.parametrize(("reply", "error"), [({}, Malformed), ({"error": "no"}, Unanswered)])
def test_a_reply_without_a_view_is_the_adapters_failure(reply, error):
    with pytest.raises(error, match='"view"'):
        read_view(reply)


def test_an_engine_that_exits_does_not_end_the_checker():
    class Exiting(ReferenceEngine):
        def deal(self, hands, first, flip, opening=False):
            raise SystemExit(2)

    (problem,) = check(Exiting(), seed=1, budget=100).problems
    assert "SystemExit: 2" in problem.message
