"""The faults that public engines have had, each with its right result, and the known answers."""

from itertools import combinations

import pytest

from scout_rules import (
    IllegalMove,
    Round,
    Score,
    Show,
    apply,
    beats,
    deals_from_seed,
    is_set,
)
from scout_rules.conformance import verify
from scout_rules.formats import parse_cards, read_record, replay

clauses = pytest.mark.clauses


def case(name, ids, deal, lines):
    text = "\n".join(["short hands", f"deal: {deal}", *lines.split("; ")])
    return pytest.param(text, id=name, marks=clauses(*ids.split()))


PLAIN = "5/2 6/2 7/2 1/9 | 3/1 5/1 | 4/1 6/1"
SIXTEEN = " ".join([f"{up}/{down}" for up, down in combinations(range(1, 8), 2)][:16])

FAULTS = [
    case(
        "an emptied table ends the round",
        "END-3",
        "7/2 7/3 1/9 | 3/1 5/1 | 4/1 6/1",
        "show 7 7; scout left to 0; scout left to 0; scores: 2 -3 -3",
    ),
    case(
        "the owner is exempt",
        "SCORE-4",
        "6/2 7/2 8/2 1/9 | 3/1 5/1 | 4/1 6/1",
        "show 6 7 8; scout left to 0; scout left to 0; scores: 2 -3 -3",
    ),
    case(
        "scout and show meets what is left",
        "COMBO-3",
        "5/2 5/3 1/9 | 6/1 3/1 | 2/1 7/1",
        "show 5 5; scout left to 0 and show 6; expect table: 6/1; expect captured: 0 1 0",
    ),
    case(
        "a lone card is no run",
        "RANK-4",
        "5/2 6/2 1/9 | 3/1 5/1 | 2/1 7/1",
        "show 5 6; scout 5 to 0; show 2 rejected SHOW-2; show 7",
    ),
    case(
        "a refused scout and show changes nothing",
        "COMBO-3",
        "8/2 8/3 8/4 1/9 | 3/1 5/1 | 4/1 6/1",
        "show 8 8 8; scout left to 0 and show 5 rejected COMBO-3; expect hand 1: 3/1 5/1; "
        "expect table: 8/2 8/3 8/4; expect chips: 0 0 0; expect turn: 1; "
        "expect can scout and show: yes yes yes",
    ),
    case(
        "the scout half ends nothing",
        "COMBO-4",
        "6/2 7/2 8/2 1/9 | 3/1 5/1 | 9/3 9/4 4/1",
        "show 6 7 8; scout left to 0; scout left to 0 and show 9 9; expect over: no",
    ),
    case(
        "a show resets the count of scouts",
        "END-2",
        "2/1 2/3 1/9 | 3/1 5/1 | 4/1 6/1",
        "show 2 2; scout left to 0; show 4; scout left to 0; expect over: no",
    ),
    case(
        "the mover goes out",
        "END-1",
        "4/2 1/9 | 6/1 | 3/1 7/1",
        "show 4; expect over: no; show 6; expect ending: END-1",
    ),
    case(
        "one of two players moves again",
        "DUO-5",
        "7/2 7/3 1/9 | 3/1 5/1",
        "show 7 7; scout left to 0; expect over: no; expect turn: 1",
    ),
    case(
        "one of two players is stuck",
        "DUO-6 DUO-7",
        "9/1 9/2 9/3 9/4 9/5 9/6 9/7 1/2 | 3/1 5/1",
        "show 9 9 9 9 9 9 9; scout left to 0; scout left to 2; scout left to 4; scores: 3 -5",
    ),
    case("up and down", "SET-3", "3/1 4/1 3/2 | 5/1 | 6/1", "show 3 4 3 rejected SET-3"),
    case("a step of three", "SET-3", "2/1 5/1 | 3/1 | 6/1", "show 2 5 rejected SET-3"),
    case("a middle card", "SCOUT-1", PLAIN, "show 5 6 7; scout 6 to 0 rejected SCOUT-1"),
    case("far outside the hand", "SCOUT-2", PLAIN, "show 5; scout left to 9 rejected SCOUT-2"),
    case("a late flip", "HAND-2", PLAIN, "show 5; flip rejected HAND-2"),
    case(
        "the longest run",
        "SET-3",
        "1/2 2/3 3/4 4/5 5/6 6/7 7/8 8/9 9/1 10/1 3/1 | 4/1 | 5/1 | 6/1",
        "show 1 2 3 4 5 6 7 8 9 10; expect hand 0: 3/1",
    ),
    case(
        "a hand of sixteen",
        "SCOUT-2",
        f"9/1 9/2 | {SIXTEEN} | 8/1",
        f"show 9/1; scout left to 16; expect hand 1: {SIXTEEN} 9/1",
    ),
    case(
        "more than a hundred moves",
        "END-4",
        "5/2 1/9 | 3/1 | 8/1 4/1",
        "show 5; scout left to 0; show 8; scout left to 0; " * 26 + "expect over: no",
    ),
    case(
        "a shared win",
        "GAME-4",
        "2/1 | 3/1",
        "show 2; deal: 2/1 | 3/1; show 3; totals: 5 5; winners: 0, 1",
    ),
]

KNOWN_ANSWERS = [
    case(
        "turning a hand over",
        "HAND-2",
        "7/2 7/4 1/3 2/6 4/3 9/2 5/2 8/4 5/9 | 1/2 | 1/4",
        "flip: 0; expect hand 0: 2/7 4/7 3/1 6/2 3/4 2/9 2/5 4/8 9/5",
    ),
    *(
        case(
            f"scout {words}",
            "SCOUT-1 SCOUT-2",
            "3/10 4/8 5/6 1/2 | 1/3 | 1/4 | 1/5",
            f"show 3 4 5; scout {words}; expect hand 1: {hand}",
        )
        for words, hand in [
            ("3 to 0", "3/10 1/3"),
            ("5 to 0 turned", "6/5 1/3"),
            ("4 to 0 rejected SCOUT-1", "1/3"),
        ]
    ),
    case(
        "a hand closes up",
        "HAND-1",
        "8/2 1/2 1/3 8/3 | 2/3 2/4 5/1 | 3/4 3/5 6/1",
        "show 1 1; show 2 2; show 3 3; show 8 8; expect table: 8/2 8/3",
    ),
    case(
        "a nine becomes a four",
        "SCOUT-2 SCOUT-3 SCOUT-4",
        "9/4 9/1 1/2 | 5/1 3/1 2/4 | 6/1",
        "show 9 9; scout 9/4 to 1 turned; expect hand 1: 5/1 4/9 3/1 2/4; expect table: 9/1; "
        "expect chips: 1 0 0",
    ),
    case(
        "going out with three threes",
        "END-1",
        "3/1 8/1 3/2 | 9/1 6/1 2/1 | 3/4 4/5 7/1 5/1",
        "show 8; show 9; show 3 4; scout 3 to 0; show 6; show 7; show 3 3 3; expect ending: END-1",
    ),
]


@pytest.mark.parametrize("text", FAULTS + KNOWN_ANSWERS)
def test_the_right_result(text):
    assert verify(text).findings == ()


@clauses("SETUP-2", "SETUP-3", "SETUP-4", "DUO-2")
@pytest.mark.parametrize(("players", "size"), [(2, 11), (3, 12), (4, 11), (5, 9)])
def test_the_dealer(players, size):
    deck = [*combinations(range(1, 10 if players == 3 else 11), 2)]
    deck = [pair for pair in deck if pair != (9, 10) or players == 5]
    deals = deals_from_seed(players, 1)
    assert [[*map(len, deal)] for deal in deals] == [[size] * players] * players
    for hands in [deals[0] + deals[1]] if players == 2 else deals:
        cards = [card for hand in hands for card in hand]
        assert sorted(tuple(sorted((card.up, card.down))) for card in cards) == deck
        assert {card.up < card.down for card in cards} == {True, False}


@clauses("SET-2", "SET-3")
def test_the_sets_of_one_hand():
    hand = parse_cards("4/1 3/1 5/1 6/1 3/2 3/4 2/1 1/7")
    assert all(map(is_set, [hand[0:2], hand[2:4], hand[4:6], hand[5:8]]))
    assert not is_set(hand[0:4])
    with pytest.raises(IllegalMove, match="SET-3"):
        apply(Round([hand, [(9, 1)], [(9, 2)]]), Show(0, 4))
    three_threes = "show 3 3 3"
    text = f"short hands\ndeal: {' '.join(map(str, hand))} | 9/1 | 9/2\n{three_threes}"
    with pytest.raises(IllegalMove, match="SET-2"):
        list(replay(read_record(text)))


@clauses("RANK-1", "RANK-2", "RANK-3")
@pytest.mark.parametrize(
    ("shown", "table", "is_stronger"),
    [
        ("2/1 3/1 4/1", "8/1 8/2", True),
        ("1/2", "8/1 8/2", False),
        ("2/1 2/3", "4/1 5/1", True),
        ("4/1 5/1", "2/1 2/3", False),
        ("5/2 6/2", "4/1 5/1", True),
        ("4/2 5/2", "4/1 5/1", False),
        ("3/2 4/2", "4/1 5/1", False),
    ],
)
def test_which_set_is_stronger(shown, table, is_stronger):
    assert beats(parse_cards(shown), parse_cards(table)) is is_stronger


@clauses("SCORE-1", "SCORE-2", "SCORE-3", "SCORE-4")
@pytest.mark.parametrize(
    ("captured", "chips", "in_hand", "exempt", "total"),
    [(2, 1, 5, False, -2), (3, 2, 0, False, 5), (2, 5, 4, True, 7)],
)
def test_the_sums(captured, chips, in_hand, exempt, total):
    assert Score(captured=captured, chips=chips, in_hand=in_hand, exempt=exempt).total == total
