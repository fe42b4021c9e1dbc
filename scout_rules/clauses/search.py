"""Finding the clauses that answer a question in a player's own words.

Each clause is a document: its title, statement and examples, and its entry in the vocabulary. They
are ranked by BM25, over single terms and pairs of neighbours. The site ranks by the same weights.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from math import log, sqrt
from statistics import mean

from scout_rules.clauses.spelling import corrected
from scout_rules.clauses.text import Clause, clause, clauses, group, plain
from scout_rules.clauses.vocabulary import in_our_words, terms_of, vocabulary
from scout_rules.formats.folding import fold
from scout_rules.rules.cards import Values
from scout_rules.rules.sets import makes_set, stronger_by

LONGEST_QUESTION = 1000
MOST_ANSWERS = 3
_ID, _LOOSE_ID = r"([a-z]+)-([0-9]+)", r"([a-z]+)[ _-]*([0-9]+)"

# What one occurrence counts for, by where it stands.
_IN_WORDS, _IN_TITLE, _IN_QUESTION, _IN_STATEMENT, _IN_EXAMPLE = 3.0, 1.5, 1.0, 0.5, 0.5
_PAIR = 0.4
# BM25's k1 and b: how soon repeats stop counting, and how much a long document is marked down.
_SATURATION, _LENGTH_PENALTY = 5.0, 0.8

LEAST_SCORES = (2.0, 8.0, 14.0, 15.0)
"""What the best clause must score, by how many of the question's words no clause knows."""
LEAST_SHARE = 0.3
"""The share of the best score that another clause needs."""

# These patterns are matched against a question in our words, here and on the site.
VALUE = r"10|[1-9]"
_NUMBER = rf"\b(?:{VALUE})+\b(?!/| (?:card|chip|score|player|round|turn))"
ROW = rf"{_NUMBER}(?: {_NUMBER})*"
"""Values with or without spaces between them. A number that counts something is no value."""
ABOUT_SETS = r"\b(?:beat|on|higher|win|show|table|run|match|set)\b"
"""Without one of these words, a number such as 45 is only a number."""
_COUNTED, _NAMED = r"(?:single|(?:one|two|three|four|five|\d) card)", r"(?:match|run)"
_AGAINST = r" (?:on|beat)(?: of| an?| the| his| her| their| my)* "
BY_SIZE = rf"\b(?:{_COUNTED}{_AGAINST}{_NAMED}|(?:{_NAMED}|card){_AGAINST}{_COUNTED}(?! run))\b"
"""Such as "one card on a pair", where the sizes decide."""


def searched_for(question: str) -> str:
    """The question with its slips of the keyboard put right."""
    return corrected(fold(question[:LONGEST_QUESTION]))


def find(question: str) -> list[Clause]:
    """The clauses that it names or asks about, the best first. It may find none."""
    typed, question = terms_of(question[:LONGEST_QUESTION]), searched_for(question)
    terms = terms_of(question)
    if named := named_by(question):
        return named
    if whole_group := group(question) or group(group_names().get(" ".join(terms), "")):
        return whole_group
    by_cards = _asked_by_cards(" ".join(in_our_words(question)))
    by_words = _ranked(terms) if _is_about_the_rules(typed, terms) else []
    return list(dict.fromkeys([*by_cards, *by_words]))[:MOST_ANSWERS]


def named_by(question: str) -> list[Clause]:
    """The clauses whose IDs it gives. In a sentence, "show 2" is no ID: it needs its hyphen."""
    question = fold(question[:LONGEST_QUESTION])
    is_only_ids = not re.sub(rf"{_LOOSE_ID}|[ ,]", "", question)
    found = re.findall(_LOOSE_ID if is_only_ids else _ID, question)
    by_id = {each.id.lower(): each for each in clauses()}
    ids = dict.fromkeys(f"{name}-{number}" for name, number in found)
    return [by_id[each] for each in ids if each in by_id]


def _asked_by_cards(words: str) -> Iterator[Clause]:
    """For "does 3 4 beat 2 2" or "55 on 67", the clause that decides it."""
    is_about_sets = re.search(ABOUT_SETS, words)
    written = [row for row in re.findall(ROW, words) if is_about_sets or len(row) > 2]
    rows = [tuple(map(int, re.findall(VALUE, row))) for row in written]
    if not all(map(makes_set, rows)):
        yield clause("SET-3")
    elif len(rows) == 2 and (re.search(r"\b(?:beat|on)\b", words) or max(map(len, rows)) > 1):
        yield clause(deciding_clause(*rows))
    elif re.search(BY_SIZE, words):
        yield clause("RANK-1")


def deciding_clause(one: Values, other: Values) -> str:
    return stronger_by(one, other) or stronger_by(other, one) or "RANK-3"


def _is_about_the_rules(typed: list[str], meant: list[str]) -> bool:
    """A correction counts only if it gives a term, and leaves no word unknown.

    Among other strange words, "poker" is hardly a slip for "joker".
    """
    terms = meant if set(meant) - set(typed) and not _unknown_words(meant) else typed
    least = LEAST_SCORES[min(_unknown_words(terms), len(LEAST_SCORES) - 1)]
    return max(_scores(terms).values(), default=0) >= least


def _unknown_words(terms: list[str]) -> int:
    """A Chinese character is a third of a word."""
    unknown = {term for term in terms if term not in weights() and not term.isdigit()}
    return sum(3 if term.isascii() else 1 for term in unknown) // 3


def _ranked(terms: list[str]) -> list[Clause]:
    scores = _scores(terms)
    close = [each for each in scores if scores[each] >= LEAST_SHARE * max(scores.values())]
    return [clause(each) for each in sorted(close, key=lambda each: -scores[each])]


def _scores(terms: list[str]) -> dict[str, float]:
    """A clause that has only some of the terms is marked down, however well it fits those."""
    sums: dict[str, float] = defaultdict(float)
    for feature in dict.fromkeys(_features(terms)):
        for name, weight in weights().get(feature, {}).items():
            sums[name] += weight
    held = Counter(name for term in set(terms) for name in weights().get(term, {}))
    return {name: total * sqrt(held[name] / max(held.values())) for name, total in sums.items()}


def _features(terms: list[str]) -> list[str]:
    return terms + [f"{left}|{right}" for left, right in pairwise(terms)]


@cache
def group_names() -> dict[str, str]:
    """The group that some terms, joined by spaces, stand for."""
    groups = vocabulary()["groups"].items()
    return {" ".join(terms_of(name)): prefix for prefix, names in groups for name in names}


@cache
def weights() -> dict[str, dict[str, float]]:
    """What each term, or pair of terms, adds to the score of each clause."""
    documents = {each.id: _occurrences(each) for each in clauses()}
    lengths = {name: sum(counts.values()) for name, counts in documents.items()}
    usual_length = mean(lengths.values())
    by_feature: dict[str, dict[str, float]] = defaultdict(dict)
    for name, counts in documents.items():
        for feature, count in counts.items():
            by_feature[feature][name] = count

    def saturated(name: str, count: float) -> float:
        damping = _SATURATION * (1 + _LENGTH_PENALTY * (lengths[name] / usual_length - 1))
        return count * (_SATURATION + 1) / (count + damping)

    found = {}
    for feature, counts in by_feature.items():
        worth = _focus(list(counts.values())) * (_PAIR if "|" in feature else 1)
        found[feature] = {name: round(worth * saturated(name, n), 3) for name, n in counts.items()}
    return found


def _focus(counts: list[float]) -> float:
    """How far a term is from being spread evenly over all clauses. It stands for BM25's rarity."""
    shares = [count / sum(counts) for count in counts]
    return log(len(clauses())) + sum(share * log(share) for share in shares)


def _occurrences(each: Clause) -> dict[str, float]:
    entry = vocabulary()[each.id]
    counts: dict[str, float] = defaultdict(float)
    for texts, worth in (
        (entry["words"], _IN_WORDS),
        ([each.title], _IN_TITLE),
        (entry["questions"], _IN_QUESTION),
        ([re.sub(r"[A-Z]+-\d+", "", plain(each.text))], _IN_STATEMENT),
        ([example.name.partition(":")[2] for example in each.examples], _IN_EXAMPLE),
    ):
        for text in texts:
            for feature in _features(terms_of(text)):
                counts[feature] += worth
    return counts
