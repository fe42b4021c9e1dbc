from itertools import pairwise, product

import pytest

from scout_rules import InvalidPosition, beats, is_set
from scout_rules.rules.sets import Kind, kind_of
from tests.rules.positions import valued


@pytest.mark.clauses("SET-1", "SET-3")
@pytest.mark.parametrize(
    "values", ["1", "10", "4 3", "5 6", "3 3", "3 2 1", "1 2 3 4 5 6 7 8 9 10", "5 " * 9]
)
def test_singles_matches_and_runs_are_sets(values):
    assert is_set(valued(values))


@pytest.mark.clauses("SET-3")
@pytest.mark.parametrize("values", ["", "2 5", "3 4 3", "4 3 5 6", "10 1", "3 3 4", "2 4 6"])
def test_nothing_else_is_a_set(values):
    assert not is_set(valued(values))
    assert not beats(valued(values), [])


@pytest.mark.clauses("SET-3")
def test_the_kind_of_every_three_values():
    for first, second, third in product(range(1, 11), repeat=3):
        values = (first, second, third)
        runs = [(first, first + 1, first + 2), (first, first - 1, first - 2)]
        expected = Kind.MATCH if first == second == third else Kind.RUN if values in runs else None
        assert kind_of(values) is expected


@pytest.mark.clauses("RANK-1", "RANK-2", "RANK-3", "SHOW-2")
def test_sets_rank_by_size_then_kind_then_lowest_value():
    weakest_first = ["1", "2", "10", "2 1", "4 5", "6 5", "9 10", "1 1", "2 2", "10 10", "1 2 3"]
    weakest_first += ["10 9 8", "1 1 1", "4 3 2 1", "10 " * 9, "1 2 3 4 5 6 7 8 9 10"]
    for weaker, stronger in pairwise(map(valued, weakest_first)):
        assert beats(stronger, weaker)
        assert not beats(weaker, stronger)


@pytest.mark.clauses("RANK-3")
@pytest.mark.parametrize(("one", "other"), [("5", "5"), ("4 5", "5 4"), ("3 3", "3 3")])
def test_equal_is_not_stronger(one, other):
    assert not beats(valued(one), valued(other))
    assert not beats(valued(other), valued(one))


@pytest.mark.clauses("SHOW-1", "CARD-2")
def test_any_set_beats_an_empty_table_and_only_the_upper_number_counts():
    assert beats([(1, 10)], [])
    assert not beats([(1, 10)], [(2, 3)])


@pytest.mark.clauses("SET-3")
def test_a_table_is_always_a_set():
    with pytest.raises(InvalidPosition, match="SET-3: the table holds 2 5, which is no set"):
        beats(valued("9"), valued("2 5"))
