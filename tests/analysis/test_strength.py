import pytest

from scout_rules.analysis.strength import strength_of
from tests.rules.positions import valued


# The empty table, then ten singles, then nine runs of two that may each rise or fall.
@pytest.mark.parametrize(
    ("values", "tables"),
    [("", 0), ("1 3", 0), ("1", 1), ("10", 10), ("2 1", 11), ("2 3", 13), ("1 1", 29)],
)
def test_strength_counts_the_tables_on_which_a_set_may_be_shown(values, tables):
    assert strength_of(valued(values)) == tables
