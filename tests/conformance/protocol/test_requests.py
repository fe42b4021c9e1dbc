"""What is really sent and answered is valid by the schemas, and keeps the protocol's promises."""

from random import Random

import pytest

from scout_rules.conformance import ReferenceEngine
from scout_rules.conformance.adapter.link import DirectLink
from scout_rules.conformance.adapter.session import Session
from scout_rules.conformance.loop import investigate
from scout_rules.conformance.opening.probe import Opening
from scout_rules.conformance.protocol.requests import read_move, write_move
from scout_rules.conformance.steps.probe import Steps
from scout_rules.conformance.views.probe import Views
from tests.spec.schemas import schema


class Tapped(DirectLink):
    def __init__(self, engine):
        super().__init__(engine)
        self.exchanges = []

    def ask(self, request):
        self.exchanges.append((request, super().ask(request)))
        return self.exchanges[-1][1]


def exchanges_of(features, requests):
    engine = ReferenceEngine()
    engine.features = features or engine.features
    link = Tapped(engine)
    for probe in (Opening, Views, Steps):
        if probe.feature not in engine.features:
            continue
        investigate(probe(Session(link, None, requests), (3, 2), Random(0)))
    return link.exchanges


@pytest.fixture(scope="module")
def exchanges():
    return exchanges_of(None, 400)


def test_each_kind_of_message_is_valid(exchanges):
    def kind(request, reply):
        stages = {"halfway", "opening"} & {*request, *reply.get("state", {})}
        return request["op"], request.get("move", {}).get("type"), *reply, *stages

    samples = {kind(*each): each for each in exchanges}
    parts = {part for key in samples for part in key}
    assert {"view", "begin_scout_and_show", "cancel", "opening", "keep"} <= parts
    for request, reply in samples.values():
        schema("request").validate({"id": 1, **request})
        schema("reply").validate({"id": 1, **reply})


def test_a_move_is_read_as_it_was_written(exchanges):
    for request, _ in exchanges:
        if "move" in request:
            assert write_move(read_move(request["move"])) == request["move"]


def test_nothing_is_asked_of_a_finished_round(exchanges):
    is_over = False
    for request, reply in exchanges:
        assert not is_over or request["op"] in ("hello", "deal", "next")
        is_over = reply.get("state", {}).get("over", is_over)


def test_views_and_steps_send_nothing_of_other_features():
    turn = None
    for request, reply in exchanges_of(("views", "steps"), 600):
        assert request["op"] != "next"
        assert "opening" not in request
        if request["op"] == "deal":
            assert (request["first"], request["flip"]) == (0, [])
            assert {len(hand) for hand in request["hands"]} <= {11, 12}
        if request["op"] == "play":
            assert request["seat"] == turn
            assert request["move"]["type"] != "flip"
            assert not {"indices", "index"} & set(request["move"])
        turn = reply.get("state", {}).get("turn", turn)
