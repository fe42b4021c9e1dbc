"""The circumstances of a step, and the names and clauses that they carry."""

from scout_rules.clauses import clauses
from scout_rules.conformance.circumstances.history import History
from scout_rules.conformance.circumstances.limits import SIZES
from scout_rules.conformance.circumstances.situation import (
    CIRCUMSTANCES,
    Situation,
    situation_of_move,
    situation_of_score,
)
from scout_rules.formats import read_record
from scout_rules.formats.steps import walk


def last_situation(text):
    deal, *moves, last = walk(read_record(text))
    history = History(deal)
    for step in moves:
        history.follow(step)
    situation = situation_of_move(last, history)
    history.follow(last)
    return {each.name for each in situation.circumstances}, history


def test_each_has_a_name_of_its_own_and_blames_only_real_clauses():
    assert len({each.name for each in CIRCUMSTANCES}) == len(CIRCUMSTANCES)
    blames = [blame for each in CIRCUMSTANCES for blame in each.blames.values()]
    blamed = {clause for each in blames for clause in (each.clause, *each.also, *each.unseen)}
    assert blamed <= {clause.id for clause in clauses()}


def test_a_show_knows_how_its_cards_came_there():
    names, _ = last_situation(
        "short hands\ndeal: 1/4 9/8 | 3/2 5/6 7/1\nshow 1\nscout left to 1 turned\nshow 3 4 5"
    )
    assert {"run", "rising", "partly_turned", "scouted_earlier", "emptied", "moves_again"} <= names
    assert not {"match", "falling", "answer", "goes_out", "scout"} & names


def test_a_score_knows_the_points_at_stake():
    _, history = last_situation(
        "short hands\ndeal: 6/2 7/2 8/2 1/9 | 3/1 5/1 | 4/1 6/1\n"
        "show 6 7 8\nscout left to 0\nscout left to 0"
    )
    stakes = {each.name: points for each, points in situation_of_score(0, history).stakes.items()}
    assert (stakes["has_chips"], stakes["exempt"], stakes["owns_table"]) == (2, 1, 1)
    assert not {"pays_for_hand", "paid_by_choice"} & stakes.keys()


def test_the_next_hand_is_measured_when_a_player_goes_out():
    """An engine that misses the ending goes on to that hand, and may overflow there."""
    *_, last = walk(read_record("short hands\ndeal: 6/2 | 3/1 5/1 7/1 | 4/1 6/1\nshow 6"))
    (size,) = (each for each in SIZES if each.name == "next_hand")
    assert last.after.round.is_over
    assert size.measure(Situation(frozenset(), last, players=3, moves_made=1)) == 3
