"""Replaying a record, recording a game, and what one player saw of it."""

from random import Random

import pytest

from scout_rules import Card, Flip, IllegalMove, Keep, Show, apply, legal_moves, new_game, view
from scout_rules.conformance import verify
from scout_rules.formats import (
    Seen,
    from_json,
    history,
    parse_cards,
    read_record,
    record_game,
    replay,
    to_json,
)
from tests.formats.samples import TEXT

ROUND = """short hands
deal: 5/2 6/9 7/4 1/9 | 3/1 8/1 | 4/1 6/1 | 2/3 2/4
show 5 6 7
scout right to 1
scout left to 0 and show 5 4
"""


def who_can_tell(one, other):
    records = read_record(one), read_record(other)
    seats = range(records[0].players)
    return [seat for seat in seats if history(records[0], seat) != history(records[1], seat)]


@pytest.mark.clauses("INFO-1")
def test_only_its_holder_sees_a_card():
    assert who_can_tell(ROUND, ROUND.replace("8/1", "9/3")) == [1]


@pytest.mark.clauses("INFO-1")
def test_nobody_sees_the_reserve():
    record = record_game(new_game(2, 1), [Keep(), Keep()])
    (seen,) = history(record, 0)
    assert seen.view.reserve_size == 22
    assert repr(seen).count("Card(") == 11


@pytest.mark.clauses("INFO-2")
@pytest.mark.parametrize(
    ("old", "new", "seats"),
    [
        ("right to 1", "right to 1 turned", [1]),
        ("2/3 2/4", "3/2 4/2\nflip: 3", [3]),
        ("right to 1", "right to 2", [0, 1, 2, 3]),
        ("7/4", "7/3", [0, 1, 2, 3]),
        ("show 5 6 7", "show 1 card at 9 rejected\nshow 5 6 7  # a secret", []),
    ],
    ids=["which way up", "the opening", "where it went", "the lower number", "remarks"],
)
def test_what_is_private(old, new, seats):
    assert who_can_tell(ROUND, ROUND.replace(old, new)) == seats


@pytest.mark.clauses("INFO-2")
def test_what_is_public_of_a_move():
    *_, seen = history(read_record(ROUND), 3)
    assert (seen.mover, seen.scouted, seen.end, seen.at) == (2, Card(5, 2), "left", 0)
    assert (seen.shown, seen.start, seen.turned) == (parse_cards("5/2 4/1"), 0, None)
    assert (seen.view.captured, seen.view.chips) == ((0, 0, 1, 0), (2, 0, 0, 0))
    assert history(read_record(ROUND), 2)[-1].turned is False


def test_a_history_round_trips_and_keeps_the_totals():
    seen = history(read_record(TEXT), 1)
    assert seen[-1].view.totals == (0, -5, -3)
    for each in seen:
        assert from_json(to_json(each), Seen) == each
        assert from_json(to_json(each.view), type(each.view)) == each.view
    with pytest.raises(ValueError, match="a seat from 0 to 2"):
        history(read_record(TEXT), 3)


def test_replay_skips_a_rejected_move_and_raises_at_an_illegal_one():
    positions = list(replay(read_record(TEXT)))
    assert len(positions) == 3 + 8
    assert [each.ending for each in positions if each.is_over] == ["END-2", "END-1", "END-1"]
    with pytest.raises(IllegalMove, match="SHOW-2"):
        list(replay(read_record(TEXT.replace("rejected SHOW-2", ""))))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("reading", ["ends", "continues"])
def test_a_recorded_game_replays_to_the_same_end(players, reading):
    start = game = new_game(players, 7, one_two_starts=True, emptied_table=reading)
    rng, moves = Random(players), []
    while not game.is_over:
        moves.append(rng.choice(legal_moves(game)[:8]))
        game = apply(game, moves[-1])
    record = record_game(start, moves)
    assert verify(record).findings == ()
    assert tuple(each for each in replay(record) if each.is_over) == game.finished
    assert (record.totals, record.winners) == (game.totals, game.winners)
    assert history(record, 1)[-1].view == view(game, 1)


def test_a_record_holds_no_half_made_opening():
    game = new_game(deals=[[[(1, 2)], [(1, 3)]]] * 2, short_hands=True)
    record = record_game(game, [Keep(), Flip(), Show(0, 1), Flip()])
    assert [(each.flip, each.scores) for each in record.rounds] == [((1,), (3, 2))]
    with pytest.raises(ValueError, match="half-made opening"):
        record_game(game, [Keep()])
    with pytest.raises(ValueError, match="starts from a new game"):
        record_game(apply(game, Keep()), [])
    with pytest.raises(TypeError, match="expected a Game"):
        record_game(game.round, [])
