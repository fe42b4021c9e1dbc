"""docs/testing.md names every invariant, and its examples pass."""

import re
from importlib import import_module

from hypothesis import settings

from scout_rules.testing.invariants import CLAUSES
from tests.site.pages import ROOT, blocks

PAGE = ROOT / "docs/testing.md"


def test_the_page_names_every_invariant():
    import_module("tests.stateful.symmetries")
    listing = PAGE.read_text(encoding="utf-8").partition("| Invariant |")[2]
    assert set(re.findall(r"`(\w+_\w+_?\w*)`", listing)) - {"legal_moves"} == set(CLAUSES)


def test_the_examples_pass():
    names = {"__name__": "example"}
    for _, _, text in blocks(PAGE, "python"):
        exec(text, names)
    settings(max_examples=10)(names["test_a_hand_grows_by_one_card_at_most"])()
    case = names["TestCountsScouts"]
    case.settings = settings(case.settings, max_examples=3, stateful_step_count=20)
    case().runTest()
