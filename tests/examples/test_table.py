import json

import pytest

from examples.online.table import Table
from scout_rules import new_game, view
from scout_rules.bots import baseline
from scout_rules.formats import move_text, to_json, to_text
from scout_rules.referee import verify

NAMES = ("Ann", "小明", "Cy")


def next_move(table):
    return baseline(view(table.game, table.game.turn))


@pytest.mark.parametrize("bots", [(), (0,), (1,)])
def test_a_game_that_is_saved_after_every_move_ends_the_same_and_gives_a_lawful_record(bots):
    steady, resumed = (Table(new_game(2, seed=1), NAMES[:2], bots) for _ in range(2))
    while not steady.game.is_over:
        seat, move = steady.game.turn, next_move(steady)
        assert seat not in bots
        assert steady.play(seat, move_text(steady.game, move)) == {"ok": True}
        assert resumed.play(seat, to_json(move)) == {"ok": True}
        resumed = Table.resume(resumed.save())
    assert json.dumps(resumed.message_for(1)) == json.dumps(steady.message_for(1))
    record = resumed.record()
    assert (record.names, record.totals) == (NAMES[:2], steady.game.totals)
    assert not verify(to_text(record)).findings


def test_undo_goes_back_to_the_last_choice_of_a_person():
    table, messages = Table(new_game(3, seed=1), NAMES, bots=(0, 2)), []
    while not table.game.finished:
        messages.append(table.message_for(1))
        table.play(1, to_json(next_move(table)))
    for message in [*reversed(messages), messages[0]]:
        table.undo()
        assert table.message_for(1) == message


@pytest.mark.parametrize(
    ("seat", "sent"),
    [
        (None, '{"type": "keep"}'),
        (1, '{"type": "keep"}'),
        (1, "keep"),
        (0, ""),
        (0, "[]"),
        (0, "{"),
        (0, "show 11"),
        (0, '{"type": "show"}'),
        (0, '{"type": "show", "start": -1, "count": 1}'),
    ],
)
def test_whatever_else_a_client_sends_is_refused_and_changes_nothing(seat, sent):
    table = Table(new_game(3, seed=1), NAMES)
    saved, reply = table.save(), table.play(seat, sent)
    assert not reply["ok"]
    assert reply["reason"]
    assert table.save() == saved


@pytest.mark.parametrize("digits", [4299, 4300, 4301])
def test_a_huge_number_gets_a_short_refusal(digits):
    table = Table(new_game(2, seed=1), NAMES[:2], bots=[1])
    table.play(0, "keep")
    reply = table.play(0, f'{{"type": "show", "start": {"9" * digits}, "count": 1}}')
    assert not reply["ok"]
    assert len(reply["reason"]) < 200
