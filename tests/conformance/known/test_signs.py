"""What a sign means. Users store signs, so those of a release must go on meaning it."""

from pathlib import Path

import pytest

from scout_rules.conformance import KnownFault
from scout_rules.conformance.known.signs import excuses, unknown_signs


def test_every_word_that_a_release_has_written_is_still_read():
    _, *lines = Path(__file__).with_name("released_signs.txt").read_text("utf-8").splitlines()
    signs = tuple(" ".join(lines).split())
    assert len(signs) > 200
    assert unknown_signs(KnownFault("SET-3", signs)) == []


@pytest.mark.parametrize(
    "sign", ["refused/falling_run", "refuse/falling", "refused", "dealer", "steps/odd", "view/x/$"]
)
def test_any_other_is_unknown_and_excuses_nothing(sign):
    assert unknown_signs(KnownFault("SET-3", ("refused/falling", sign))) == [sign]
    assert not excuses(sign, sign)
    assert not excuses(sign, f"{sign}/SETUP-4")


@pytest.mark.parametrize(
    ("listed", "found", "is_excused"),
    [
        ("steps/result", "steps/result", True),
        ("steps/result", "steps/result-chip", False),
        ("dealer/SETUP-4", "dealer/SETUP-4/order@900", True),
        ("dealer/SETUP-4/order@300", "dealer/SETUP-4/order@900", True),
        ("dealer/SETUP-4/order@300", "dealer/SETUP-4/way_up@300", False),
        ("view/cards/$.hands", "view/way-up/$.hands", True),
        ("view/cards/$.hands", "view/cards/$.hint", False),
        ("view/opening/$.log[*]", "view/opening/$.log[*].seat", True),
        ("view/opening/$.log[*]", "view/cards/$.log[*].seat", False),
        ("view/cards/$.peek", "view/cards/$.peek/70", True),
        ("view/cards/$.peek/2", "view/cards/$.peek/70", False),
        ("view/cards/$.peek/22", "view/cards/$.peek/30", True),
        ("view/cards/$.peek/2", "view/opening/$.peek", True),
        ("view/cards/$.peek/2", "view/cards/$.peek/2/before-play", True),
        ("view/cards/$.peek/2/before-play", "view/cards/$.peek/2/before-play", True),
        ("view/cards/$.peek/2/before-play", "view/cards/$.peek/2", False),
        ("view/opening/$.turned/before-play", "view/opening/$.turned", False),
    ],
)
def test_a_sign_excuses_only_what_follows_from_it(listed, found, is_excused):
    assert excuses(listed, found) == is_excused
