"""The shape of the specification: its permanent IDs, bases, reasons and examples."""

import re

import pytest

from scout_rules.clauses import clause, clauses
from scout_rules.clauses.text import SPEC, plain, read_chapter, select

# IDs are permanent: a group may grow, and nothing here may shrink or be renamed.
GROUPS = {
    **{"CARD": 4, "SETUP": 6, "HAND": 2, "TURN": 2, "SET": 3, "RANK": 4, "SHOW": 4, "SCOUT": 4},
    **{"COMBO": 4, "END": 4, "SCORE": 5, "GAME": 4, "DUO": 7, "INFO": 2},
}
IDS = [f"{group}-{number}" for group, size in GROUPS.items() for number in range(1, size + 1)]
JUDGMENTS = {"RANK-4", "COMBO-3", "END-3", "DUO-4", "DUO-7", "INFO-2"}
PARTLY_JUDGMENTS = {"CARD-4", "SETUP-6", "DUO-6"}
DERIVED = {"CARD-3", "COMBO-4", "END-4"}


def test_the_ids_are_permanent():
    assert [each.id for each in clauses()] == IDS


@pytest.mark.parametrize("clause_id", IDS)
def test_a_clause_has_examples_on_both_sides(clause_id):
    sides = {example.name.partition(":")[0] for example in clause(clause_id).examples}
    assert sides == {"Example", "Limit"}


def test_each_clause_states_its_basis():
    assert {each.id for each in clauses() if each.basis == "judgment"} == JUDGMENTS
    assert {each.id for each in clauses() if each.basis == "derived"} == DERIVED
    admitted = {each.id for each in clauses() if "our judgment" in each.source.lower()}
    assert admitted == JUDGMENTS | PARTLY_JUDGMENTS


def test_every_judgment_has_a_reason():
    assert {each.id for each in clauses() if each.reason} >= JUDGMENTS | PARTLY_JUDGMENTS


@pytest.mark.parametrize("clause_id", ["SETUP-5", "TURN-1", "TURN-2", "SCOUT-3", "END-2"])
def test_a_clause_that_two_players_override_says_so(clause_id):
    assert "DUO-" in clause(clause_id).text


@pytest.mark.parametrize("path", sorted(SPEC.glob("*.md")), ids=lambda path: path.name)
def test_a_chapter_cites_only_what_exists(path):
    text = path.read_text("utf-8")
    assert set(re.findall(rf"\b(?:{'|'.join(GROUPS)})-\d+", text)) <= set(IDS)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        linked = SPEC / target if target else path
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.+)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_a_clause_is_found_in_any_case_and_a_near_miss_is_suggested():
    assert clause(" end-2 ").id == "END-2"
    with pytest.raises(LookupError, match='did you mean "SCORE-4"'):
        clause("scroe-4")


def test_groups_and_ids_are_selected_in_reading_order():
    assert [each.id for each in select(["info", "SET-2"])] == ["SET-2", "INFO-1", "INFO-2"]
    with pytest.raises(TypeError, match="a list"):
        select("DUO")


@pytest.mark.parametrize(
    ("markdown", "message"),
    [
        ("## NEW-1: Title\n\nText.\n", "needs a title, text and a basis"),
        ("## NEW-1: Title\n\nText.\n\n**Basis:** a hunch.\n", "the basis of NEW-1 must be"),
    ],
)
def test_a_malformed_clause_is_refused(markdown, message):
    with pytest.raises(ValueError, match=message):
        read_chapter("new.md", markdown)


def test_markdown_is_made_plain():
    assert plain("See [the\nmoves](moves.md) and `7/2`:\n\n- a\n  b\n- c") == (
        "See the moves and 7/2:\n\n- a b\n- c"
    )
