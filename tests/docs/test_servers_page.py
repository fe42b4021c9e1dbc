"""The table in docs/servers.md, held to our own checker."""

import json

import pytest

from scout_rules import new_game
from scout_rules.conformance import check
from scout_rules.formats import move_log, to_data
from tests.analysis.watching import random_moves
from tests.site.pages import ROOT, blocks


@pytest.fixture
def page():
    """The names that the page's code defines."""
    names = {}
    for _, _, code in blocks(ROOT / "docs/servers.md", "python"):
        exec(code, names)
    return names


def test_the_table_passes_the_check_with_views(page):
    report = check(page["Adapter"](), seed=2, budget=2000)
    assert (report.findings, report.problems) == ((), ())
    assert [report.clauses[each].status for each in ("INFO-1", "INFO-2")] == ["passed", "passed"]


@pytest.mark.slow
def test_the_check_would_catch_a_table_that_sends_everyone_the_movers_log(page):
    page["move_log"] = lambda game, move, _, names: move_log(game, move, game.turn, names)
    report = check(page["Adapter"](), seed=2, budget=1000, players=[3])
    assert {finding.clause for finding in report.findings} == {"INFO-2"}


def test_a_game_that_is_saved_after_every_move_ends_the_same(page):
    game, names = new_game(2, seed=1), ["Ann", "小明"]
    steady, resumed = page["Table"](game, names), page["Table"](game, names)
    for move in random_moves(game, seed=1):
        for table in (steady, resumed):
            assert table.play(table.game.turn, to_data(move)) == {"ok": True}
        resumed = page["Table"].resume(resumed.save())
    assert resumed.game.is_over
    assert json.dumps(resumed.message_for(1)) == json.dumps(steady.message_for(1))


@pytest.mark.parametrize(
    "sent",
    [None, 7, [], {}, "", "show 11", {"type": "show"}, {"type": "show", "start": -1, "count": 1}],
)
def test_whatever_else_a_client_sends_is_refused_with_a_reason(page, sent):
    game = new_game(3, seed=1)
    table = page["Table"](game, ["Ann", "Bo", "Cy"])
    reply = table.play(0, sent)
    assert not reply["ok"]
    assert reply["reason"]
    assert (table.game, table.logs) == (game, [[], [], []])
