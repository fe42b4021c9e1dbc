"""Finding a clause by a player's words."""

import re

import pytest

from scout_rules.clauses import clauses
from scout_rules.clauses.search import find, searched_for
from scout_rules.clauses.text import SPEC
from scout_rules.clauses.vocabulary import LONGEST_PHRASE, phrases, tokens_of, vocabulary

FIRST_ANSWERS = {
    "rearrange": "HAND-1",
    "adjacent": "SET-2",
    "consecutive": "SET-3",
    "upside down": "HAND-2",
    "flip": "HAND-2",
    "token": "CARD-4",
    "penalty": "SCORE-3",
    "points": "SCORE-1",
    "tie": "GAME-4",
    "S&S": "COMBO-1",
    "scout and show": "COMBO-1",
    "Double Action": "COMBO-1",
    "two players": "DUO-1",
    "can I pass": "TURN-2",
    "how many rounds": "GAME-1",
    "run out of cards": "END-1",
    "does 3 4 beat 2 2": "RANK-2",
    "does 1-2-3 beat 9, 9?": "RANK-1",
    "can I play a 7 on a 7": "RANK-3",
    "may I play 5 3 2 on 9 9?": "SET-3",
    "what does end-3 mean": "END-3",
    "my wife reckons that you lose points for leftovers": "SCORE-3",
    "can i take the midle card": "SCOUT-1",
    "can i pas": "TURN-2",
    "can i play one card on a pair": "RANK-1",
    "can I play 2 cards on 3 cards": "RANK-1",
    "55 on 67": "RANK-2",
    "does 910 beat 1010": "RANK-2",
    "can I play 354": "SET-3",
    "is it 11 or 12 cards each": "SETUP-3",
    "555贏678嗎": "RANK-2",
    "567和999哪个大": "RANK-2",
    "一張可以壓一對嗎": "RANK-1",
    "招募的牌可以翻面吗": "SCOUT-2",
    "展演": "SHOW-1",
    "板塊": "CARD-4",
    "可以理牌嗎": "HAND-1",
    "可以从中间挖角吗": "SCOUT-1",
    "順子可以壓對子嗎": "RANK-2",
    "平手怎麼辦": "GAME-4",
    "ダブルアクション": "COMBO-1",
    "ｽｶｳﾄしたカードは反転できますか": "SCOUT-2",
    "パスできますか": "TURN-2",
    "何ラウンド遊びますか": "GAME-1",
}
NOT_ABOUT_THE_RULES = [
    "",
    "the",
    "pizza",
    "constructor",
    "legal_moves",
    "how do I install the game",
    "what is the best strategy",
    "where can I buy it",
    "how do I castle in chess",
    "今天天氣如何",
    "catan longest road",
    "does a flush beat a full house in poker",
    "where to buy scout cheap",
]

SLIPS = {
    "what beats a tripple": "what beats a triple",
    "can i flp my hand": "can i flip my hand",
    "who goes frist": "who goes first",
    "is play clockwize": "is play clockwise",
    "cani pass": "can i pass",
    "i cant beat it": "i can't beat it",
    "does a par beat a run": "does a pair beat a run",
    "is my oponnent stuck": "is my opponent stuck",
}


def ids(question):
    return [each.id for each in find(question)]


@pytest.mark.parametrize(("question", "first"), FIRST_ANSWERS.items())
def test_the_right_clause_comes_first(question, first):
    assert ids(question)[0] == first


@pytest.mark.parametrize("question", NOT_ABOUT_THE_RULES)
def test_what_is_not_about_the_rules_finds_none(question):
    assert ids(question) == []


@pytest.mark.parametrize(("typed", "meant"), SLIPS.items())
def test_a_slip_is_put_right(typed, meant):
    assert searched_for(typed) == meant
    assert ids(typed) == ids(meant) != []


def test_a_question_with_two_subjects_finds_the_clause_that_has_both():
    assert "SCOUT-1" in ids("can the first player scout")


@pytest.mark.parametrize(
    ("traditional", "simplified"),
    [("雙人局誰先開始", "双人局谁先开始"), ("籌碼不夠怎麼辦", "筹码不够怎么办")],
)
def test_both_kinds_of_chinese_are_searched_alike(traditional, simplified):
    assert tokens_of(traditional) == tokens_of(simplified) == list(simplified)


def test_an_id_finds_its_clause_alone():
    for each in clauses():
        assert ids(each.id) == ids(each.id.lower().replace("-", " ")) == [each.id]


def test_a_number_in_a_sentence_is_no_id():
    assert ids("can I scout 2 cards")[0] == "SCOUT-1"


def test_a_chapter_gives_all_its_clauses():
    assert ids("2 players") == ids("duo") == [f"DUO-{number}" for number in range(1, 8)]


def test_every_clause_has_words_and_questions():
    entries = {
        name: each for name, each in vocabulary().items() if re.fullmatch(r"[A-Z]+-\d", name)
    }
    assert list(entries) == [each.id for each in clauses()]
    assert all(each["words"] and len(each["questions"]) >= 10 for each in entries.values())


def test_every_phrase_stands_for_one_word_and_can_be_matched():
    for word, others in vocabulary()["words"].items():
        for phrase in (word, *others):
            assert 0 < len(tokens_of(phrase)) <= LONGEST_PHRASE
            assert phrases()[" ".join(tokens_of(phrase))] == word, phrase


def test_every_chinese_term_of_the_glossary_finds_a_rule():
    glossary = (SPEC.parent / "docs" / "glossary.md").read_text("utf-8")
    terms = re.findall(r"\*\* ([\u4e00-\u9fff]+) \|", glossary)
    assert len(terms) > 10
    assert [term for term in terms if not find(term)] == []
