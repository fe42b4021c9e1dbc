"""The example's WebSocket table, on loopback, held to our own checker."""

import json
import subprocess
import sys
from contextlib import closing

import pytest
from websockets import ConnectionClosedError
from websockets.sync.client import connect

from examples.online.adapter import PATIENCE, Adapter, Client
from scout_rules.conformance import check
from tests.site.pages import ROOT


@pytest.fixture(autouse=True)
def in_the_clone(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.fixture
def addresses():
    """Ann's and the onlookers', at a table with two bots."""
    command = [sys.executable, "-m", "examples.online.server", "--bots", "2"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield [server.stdout.readline().split()[-1] for _ in range(2)]
        finally:
            server.terminate()


def test_a_person_plays_two_bots_while_an_onlooker_watches(addresses):
    own, public = addresses
    with connect(own, proxy=None) as ann, connect(public, proxy=None) as watching:
        onlooker = Client(watching)
        assert not onlooker.request({"type": "flip"})["ok"]
        ann.send("flip")
        _, update, reply = (json.loads(ann.recv(PATIENCE)) for _ in range(3))
        assert reply == {"ok": True}
        assert (update["log"][0], len(update["view"]["hand"])) == ("Ann turns the hand over.", 12)
        told = onlooker.catch_up()[-1]
        assert (told["log"][0], told["view"]["hand"]) == (
            "Ann chooses which way up to hold the hand.",
            [],
        )
    with connect(own, proxy=None) as again:
        assert Client(again).received == [update]
    with connect(own[:-1], proxy=None) as stranger, pytest.raises(ConnectionClosedError):
        stranger.recv(PATIENCE)


@pytest.mark.slow
def test_the_server_passes_the_check_through_its_sockets():
    command = [sys.executable, "-m", "examples.online.adapter"]
    report = check(command, seed=1, budget=2000, timeout=PATIENCE)
    assert (report.findings, report.problems) == ((), ())
    assert {report.clauses[each].status for each in ("HAND-2", "INFO-1", "INFO-2")} == {"passed"}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "clause"),
    [
        ("EchoesTheOpeningChoice", "INFO-2"),
        ("GreetsWithTheStartersHand", "INFO-1"),
        ("TakesAnyClientForTheMover", "TURN-1"),
        ("StartsAtTheFirstShow", "HAND-2"),
    ],
)
def test_a_fault_that_lies_only_in_the_messages_is_found(fault, clause):
    with closing(Adapter([sys.executable, "-m", "tests.examples.faulty_server", fault])) as adapter:
        report = check(adapter, seed=1, budget=1000, players=[3])
    assert ({finding.clause for finding in report.findings}, report.problems) == ({clause}, ())
