from xml.etree import ElementTree

import pytest

from scout_rules import DECK, Card, Keep, Round, Show, apply, new_game, view
from scout_rules.formats import draw, parse_cards

SVG = "{http://www.w3.org/2000/svg}"


def position(**changes):
    hands = [parse_cards(hand) for hand in ("7/2 1/9", "6/1", "4/1 8/3 2/5")]
    return Round(hands, **{"table": parse_cards("5/3"), "owner": 0, "turn": 1, **changes})


def cards_in(drawing):
    """The numbers printed on each card, in the order drawn. A back has none."""
    groups = ElementTree.fromstring(drawing).iter(f"{SVG}g")
    return ["/".join(text.text for text in group.iter(f"{SVG}text")) for group in groups]


def labels_in(drawing):
    return [text.text for text in ElementTree.fromstring(drawing).findall(f"{SVG}text")]


def alternative(drawing):
    root = ElementTree.fromstring(drawing)
    assert root.get("role") == "img"
    assert root.get("aria-label") == root.find(f"{SVG}title").text
    return root.get("aria-label")


def luminance(colour):
    channels = [int(colour[start : start + 2], 16) / 255 for start in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_a_card_shows_both_numbers_with_its_value_larger_and_on_top():
    value, other = ElementTree.fromstring(draw(Card(7, 10))).iter(f"{SVG}text")
    assert (value.text, other.text) == ("7", "10")
    assert int(value.get("font-size")) > int(other.get("font-size"))
    assert int(value.get("y")) < int(other.get("y"))


def test_each_value_has_its_own_colour_on_which_the_number_is_legible():
    colours = set()
    for card in DECK + tuple(card.turned for card in DECK):
        root = ElementTree.fromstring(draw(card))
        top, bottom = root.find(f"{SVG}g")[:2]
        colours |= {(card.up, top.get("fill")), (card.down, bottom.get("fill"))}
        # WCAG's strictest contrast ratio.
        assert (luminance(top.get("fill")) + 0.05) / (luminance(root.get("fill")) + 0.05) >= 7
    assert len(colours) == len({colour for _, colour in colours}) == 10


def test_a_hand_keeps_its_order():
    drawing = draw([(9, 4), Card(1, 2), (5, 3)])
    assert cards_in(drawing) == ["9/4", "1/2", "5/3"]
    assert alternative(drawing) == "9/4 1/2 5/3"
    assert alternative(draw([])) == "no cards"


def test_a_round_shows_the_table_then_every_hand():
    drawing = draw(position(chips=[2, 0, 1], can_scout_and_show=[True, False, False]))
    assert cards_in(drawing) == ["5/3", "7/2", "1/9", "6/1", "4/1", "8/3", "2/5"]
    assert labels_in(drawing) == [
        *("Table", "owner: Seat 0"),
        *("S&S", "Seat 0", "2 chips"),
        "Seat 1",
        *("Seat 2", "1 chip"),
    ]
    assert alternative(drawing) == (
        "Table: 5/3; owner: Seat 0. Seat 0: 7/2 1/9; 2 chips; Scout & Show chip. "
        "Seat 1 (to move): 6/1. Seat 2: 4/1 8/3 2/5; 1 chip."
    )


def test_a_finished_round_shows_scores_and_nobody_to_move():
    assert alternative(draw(apply(position(), Show(0, 1)), names=["Ann", "Bo", "Cy"])) == (
        "Table: 6/1; owner: Bo. Ann: 7/2 1/9; scores -2. Bo: no cards; 1 captured, scores 1. "
        "Cy: 4/1 8/3 2/5; scores -3."
    )


def test_a_game_is_drawn_as_its_round():
    game = new_game(players=5, seed=1)
    assert draw(game) == draw(game.round)


@pytest.mark.clauses("GAME-3", "GAME-4")
def test_a_finished_game_shows_the_totals_and_the_winner_who_lost_the_last_round():
    deals = [[parse_cards(hand) for hand in deal] for deal in (("1/2", "3/4 5/6"), ("1/2", "3/4"))]
    game = new_game(deals=deals, short_hands=True)
    for move in [Keep(), Keep(), Show(0, 1)] * 2:
        assert "total" not in draw(game)
        game = apply(game, move)
    # Going out leaves a player their 3 chips. The other loses a point for each card.
    for subject in (game, view(game, 1)):
        assert labels_in(draw(subject, names=["Ann", "Bo"]))[2:] == [
            *("Ann", "3 chips, scores 2, total 5, wins the game"),
            *("Bo", "3 chips, scores 3, total 4"),
        ]


def test_a_view_shows_only_the_backs_of_other_hands():
    drawing = draw(view(position(), 1))
    assert cards_in(drawing) == ["5/3", "", "", "6/1", "", "", ""]
    assert "Seat 2: 3 hidden cards" in alternative(drawing)


def test_the_longest_hand_fits_in_the_picture():
    root = ElementTree.fromstring(draw(Round([DECK[:41], *([card] for card in DECK[41:])])))
    lefts = [int(g.get("transform").split("(")[1].split()[0]) for g in root.iter(f"{SVG}g")]
    assert max(lefts) + 30 <= int(root.get("width"))


def test_cards_are_picked_out_by_place_and_in_a_position_by_seat():
    assert "with 1/9 picked out" in draw(parse_cards("7/2 1/9"), marked=[1])
    drawing = draw(position(), marked={None: [0], 2: [0, 1]})
    assert "Table: 5/3, with 5/3 picked out" in drawing
    assert "Seat 2: 4/1 8/3 2/5, with 4/1 8/3 picked out" in drawing
    with pytest.raises(TypeError, match="by seat"):
        draw(position(), marked=[0])


def test_a_position_is_widened_to_match_another():
    wide = draw(new_game(3, seed=1))
    assert draw(position()).width < wide.width == int(ElementTree.fromstring(wide).get("width"))
    assert draw(position(), least_width=wide.width).width == wide.width


def test_names_stay_text():
    drawing = draw(position(), names=['"><script>', "小明 & co", "a\x00b"])
    assert {'"><script>', "小明 & co", "a\\x00b"} <= set(labels_in(drawing))
    assert "<script" not in drawing


def test_a_notebook_gets_the_same_svg():
    drawing = draw(Card(1, 2))
    assert drawing._repr_svg_() == drawing


@pytest.mark.parametrize(
    ("subject", "names", "error", "message"),
    [
        ("7/2", None, TypeError, "expected a Card, cards"),
        ([7, 2], None, TypeError, "a card must be"),
        (Card(7, 2), ["Ann"], TypeError, "names go with"),
        (position(), ["Ann"], ValueError, "3 players, but 1 name"),
        (position(), "Ann", TypeError, "names"),
        (position(), [1, 2, 3], TypeError, "must be strings"),
    ],
)
def test_bad_input_names_the_cause(subject, names, error, message):
    with pytest.raises(error, match=message):
        draw(subject, names=names)
