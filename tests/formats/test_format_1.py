"""Files that were saved in format 1 open whole, with the right values, in every release."""

from itertools import chain

import pytest

from scout_rules import DECK, Game, Round, Scout, ScoutAndShow, Show, View, view
from scout_rules.conformance import read_known_failures, verify
from scout_rules.formats import (
    Entry,
    Record,
    RoundRecord,
    Snapshot,
    from_json,
    parse_cards,
    read_record,
)
from tests.formats.samples import FORMAT_1


def saved(name):
    return (FORMAT_1 / name).read_bytes()


def hands(text):
    return tuple(map(parse_cards, text.split("|")))


AFTER_SCOUT = Snapshot(hands=(None, parse_cards("7/2 3/1 5/1"), None), chips=(1, 0, 0))
RECORD = Record(
    [
        RoundRecord(
            hands("7/2 7/3 1/9 | 3/1 5/1 | 4/1 6/1"),
            moves=[
                Entry(Show(0, 2), 0, comment="好"),
                Entry(Show(1, 1), 1, rejected=True, clause="SHOW-2"),
                Entry(Scout("left", False, 0), 1, state=AFTER_SCOUT),
                Entry(Scout("left", True, 2), 2),
            ],
            scores=[2, -3, -3],
        ),
        RoundRecord(hands("4/2 1/9 | 6/1 | 3/1 7/1"), [0], [Entry(Show(0, 1))], [-2, 0, -2]),
        RoundRecord(
            hands("4/2 1/9 | 6/1 | 3/1 7/1"),
            moves=[
                Entry(Show(0, 1), 2),
                Entry(ScoutAndShow("left", False, 0, 0, 2), 0),
                Entry(Scout("right", False, 1), 1),
                Entry(Show(0, 1), 2),
            ],
            scores=[0, -2, 2],
        ),
    ],
    name="週五的牌局, Friday night",
    names=["小明", "Zoë", "Дмитрий"],
    clauses=["END-1", "END-2"],
    emptied_table="ends",
    meta={"table": 4},
    short_hands=True,
    totals=[0, -5, -3],
    winners=[0],
)
ROUND = Round(
    hands("2/4 9/1 | 8/2 | 3/1 1/6 7/1"), table=parse_cards("7/2"), owner=1, turn=0, chips=[0, 1, 0]
)


@pytest.fixture
def game():
    return from_json(saved("game.json"), Game)


@pytest.mark.parametrize("name", ["record.txt", "record.json"])
def test_a_record(name):
    assert read_record(saved(name)) == RECORD
    assert verify(saved(name)).findings == ()


def test_a_round():
    assert from_json(saved("round.json"), Round) == ROUND


def test_a_game(game):
    assert game.round == ROUND
    assert [position.scores for position in game.finished] == [(0, -2, -2)]
    assert game.deals == (hands("1/2 | 1/3 | 1/4"),)
    assert (game.first, game.short_hands, game.one_two_starts) == (0, True, False)
    assert len([*chain(*ROUND.hands, ROUND.table, game.round.out_of_play)]) == len(DECK)


def test_a_view(game):
    seen = from_json(saved("view.json"), View)
    assert (seen.hand, seen.hand_sizes, seen.totals) == (ROUND.hands[2], (2, 1, 3), (0, -2, -2))
    assert seen == view(game, 2)


def test_known_failures():
    assert read_known_failures(saved("known-failures.txt")) == {
        "SCORE-4": (3, 4, 5),
        "DUO-6": (2,),
        "END-3": (),
    }
