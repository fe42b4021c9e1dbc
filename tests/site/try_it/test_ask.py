"""The tab that says whether a player may make a move."""

import pytest

pytestmark = pytest.mark.site


@pytest.mark.parametrize(
    ("hand", "table", "answer", "rules"),
    [
        ("5 3 2", "9 9", "No.", ["set-3"]),
        ("4 3 2", "9 9", "Yes.", ["show-2", "rank-1"]),
        ("3 4", "2 2", "No.", ["show-2", "rank-2"]),
        ("2 2", "3 4", "Yes.", ["show-2", "rank-2"]),
        ("6 5", "5 6", "No.", ["show-2", "rank-3"]),
        ("1", "", "Yes.", ["show-1"]),
    ],
)
def test_a_few_cards_are_judged_with_no_tap(tab, hand, table, answer, rules):
    ask = tab("ask", hand=hand, table=table)
    assert ask.text(".question") == f"May you show {hand} on {table or 'an empty table'}? {answer}"
    assert [link["href"].partition("#")[2] for link in ask.page.select(".rules a")] == rules
    # They need not be the whole hand.
    assert "END-1" not in ask.text(".verdict")


def test_an_answer_quotes_its_rules_and_says_whose_word_they_are(tab):
    wording = tab("ask", hand="3 4", table="2 2").text(".wording blockquote:last-child")
    assert wording.startswith("RANK-2 Of two sets with the same number of cards")
    assert "Basis: rulebook" in wording


def test_a_card_that_cannot_be_scouted_is_not_offered_for_turning(tab):
    ask = tab("ask", hand="1", table="3 4 5")
    assert ask.tap("table-2").button("7")
    assert not ask.tap("table-1").button("7")


def test_a_whole_hand_gets_the_list_and_then_an_answer_to_each_tap(tab):
    ask = tab("ask", hand="6 8 1 1 8 3 4 5 9", table="7")
    assert not ask.text(".verdict")
    assert ask.page.select_one(".allowed").has_attr("open")
    assert "SET-2: Neighbours only" in ask.tap("hand-1", "hand-4").text(".verdict.no")
    ask.tap("hand-1", "hand-4", "hand-2", "hand-3")
    assert "You show 1 1, which beats 7" in ask.text(".verdict.yes")
    assert ask.cards(".afterwards") == ["1 1", "6 8 8 3 4 5 9"]


def test_a_card_is_scouted_turned_placed_and_shown(tab):
    ask = tab("ask", hand="5 3 8", table="9 9").tap("table-0", "4", "hand-1")
    assert ask.fields["table"] == "9/4 9"
    assert "between the 5 and the 3" in ask.text(".verdict.yes")
    assert ask.cards(".afterwards") == ["9", "5 4/9 3 8"]
    assert "after the scout, 4 does not beat 9" in ask.tap("hand-1").text(".verdict.no").lower()
    ask.tap("hand-0", "hand-2")
    assert ask.text(".question") == "May you scout the 9, turned to 4, and show 5 4 3? Yes."
    assert ask.cards(".afterwards") == ["5 4/9 3", "8"]


def test_no_number_that_was_made_up_is_shown(tab):
    ask = tab("ask", hand="5 4 8", table="6 7").tap(
        "table-0", "hand-0", "hand-0", "hand-1", "hand-2"
    )
    assert ask.cards(".afterwards") == ["6 5 4", "8"]
    assert "/" not in ask.text(".verdict")
    assert not ask.page.select(".down")


@pytest.mark.parametrize(
    ("settings", "taps", "answer", "clause"),
    [
        ({}, ["table-1"], "no", "SCOUT-1"),
        ({"last": "yes"}, ["table-2"], "yes", "END-2"),
        ({"spent": "yes"}, ["table-0", "hand-0", "hand-1", "hand-2"], "no", "COMBO-2"),
        ({"players": 2}, ["table-0", "hand-0", "hand-1", "hand-2"], "no", "DUO-1"),
        ({"players": 2}, ["table-0"], "yes", "DUO-5"),
        ({"players": 2, "chips": 0}, [], "no", "DUO-3"),
    ],
)
def test_the_settings_reach_the_rules(tab, settings, taps, answer, clause):
    ask = tab("ask", hand="1 1", table="3 4 5", **settings).tap(*taps)
    assert clause in ask.text(f".verdict.{answer}")


@pytest.mark.parametrize(
    ("fields", "taps", "ending"),
    [
        (
            {"hand": "5 3", "table": "9/4 9", "scout": 0, "turned": "yes", "at": 1},
            [0, 1, 2],
            "END-1",
        ),
        ({"hand": "5 3", "table": "4"}, [0, 1, 1], None),
        ({"hand": "5", "table": "4"}, [0], "END-1"),
        ({"hand": "1", "table": "9 9", "players": 2, "chips": 0}, [], "DUO-6"),
        ({"hand": "1", "table": "9 9 9", "players": 2, "chips": 1, "scout": 0}, [0], "DUO-6"),
    ],
)
def test_the_round_is_said_to_be_over_only_of_a_whole_hand(tab, fields, taps, ending):
    part, whole = (tab("ask", whole=flag, **fields) for flag in ("", "yes"))
    for ask in (part, whole):
        assert ask.tap(*(f"hand-{place}" for place in taps)).text(".verdict")
    assert "round is over" not in part.html
    assert (f"so the round is over ({ending})" in whole.text(".verdict")) == bool(ending)


def test_a_yes_to_scout_and_show_cites_the_clauses_of_both_steps(tab):
    ask = tab("ask", hand="5 3", table="9/4 9", scout=0, turned="yes", at=1, show="0.1.2")
    cited = [link.text.partition(":")[0] for link in ask.page.select(".yes .rules a")]
    assert cited == ["COMBO-1", "SCOUT-1", "SCOUT-2", "COMBO-3", "RANK-1"]


def test_no_other_number_is_offered_whose_card_is_in_play_or_in_the_box(tab):
    ask = tab("ask", hand="4/9 9/1", table="9 9/2", players=3).tap("table-0")
    offered = [button.text for button in ask.page.select("[name^=other]")]
    assert offered == ["3", "5", "6", "7", "8"]


def test_one_of_two_players_moves_again_with_a_chip_less(tab):
    ask = tab("ask", hand="1", table="3 4", players=2).tap("table-1", "hand-1")
    ask.tap("Move again from here")
    assert (ask.fields["hand"], ask.fields["table"], ask.fields["chips"]) == ("1 4", "3", "2")


def test_everything_in_the_list_is_answered_with_yes(tab):
    position = {"hand": "5 3 3 2", "table": "4/6 3/9"}
    choices = tab("ask", **position).page.select(".allowed button")
    assert len(choices) > 10
    for choice in choices:
        assert tab("ask", **position).tap(choice).text(".question").endswith("Yes.")


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"hand": "5 11"}, "Your cards: expected a value from 1 to 10"),
        ({"hand": "5", "table": "7/7"}, "On the table: there is no card 7/7"),
        ({"hand": "5", "table": "9 7"}, "9 7, which is no set"),
        ({"hand": "5/1 1/5"}, "in two places"),
        ({"hand": "10", "players": 3}, "no card with a 10"),
        ({"hand": "1 " * 1_000_000}, "longer than the limit"),
        ({"hand": "<img/src=x>"}, '"<img/src=x>"'),
    ],
)
def test_impossible_cards_get_a_plain_message(tab, fields, cause):
    ask = tab("ask", **fields)
    assert cause in ask.text(".notice")
    assert not ask.page.select("img")


@pytest.mark.parametrize(
    "damage",
    [
        {"show": "3"},
        {"show": "0..1"},
        {"scout": "-1"},
        {"scout": "0", "at": "9" * 5000},
        {"scout": "0", "turned": "yes"},
        {"players": "\N{SUPERSCRIPT TWO}"},
        {"spent": "maybe"},
        {"reading": "<b>"},
    ],
)
def test_a_damaged_link_says_so_and_keeps_the_cards(tab, damage):
    ask = tab("ask", hand="5 3 2", table="9 9", **damage)
    assert ask.text(".notice").startswith("This link is damaged")
    assert ask.tap("Leave that part out").cards(".board")[0] == "9 9"
