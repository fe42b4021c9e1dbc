"""Putting right a slip of the keyboard, against the words of the vocabulary and the clauses.

docs/_static/find-rules.js takes the same steps in the browser, and a test holds the two equal.
"""

import re
from collections import Counter
from functools import cache
from itertools import pairwise
from math import prod

from rapidfuzz import process
from rapidfuzz.distance import OSA

from scout_rules.clauses.text import clauses, plain
from scout_rules.clauses.vocabulary import stem, vocabulary

WORD = r"[a-z_]+(?:'[a-z]+)?"
LONG_WORD = 7
"""From this many letters on, a word may have two slips."""
LIKELIER = 20
"""The factor for a word that has every letter typed, and for one known beside its neighbour."""


@cache
def spellings() -> dict[str, int]:
    """How often each word occurs, and each two words in a row, which mend a missing space."""
    texts = vocabulary()["ignore"].split()
    texts += [each for word, others in vocabulary()["words"].items() for each in (word, *others)]
    for each in clauses():
        entry = vocabulary()[each.id]
        texts += [each.id, each.title, plain(each.text), *entry["words"], *entry["questions"]]
    counts: Counter[str] = Counter()
    for text in texts:
        words = re.findall(WORD, text.lower())
        counts.update([*words, *map(" ".join, pairwise(words))])
    return dict(counts)


@cache
def _stems() -> frozenset[str]:
    return frozenset(stem(word) for word in spellings() if " " not in word)


def corrected(text: str) -> str:
    """The text, which is in lower case, with the likeliest known word for each unknown one."""
    words = ["", *re.findall(WORD, text), ""]
    meant = map(_meant, words, words[1:], words[2:])
    return re.sub(WORD, lambda _: next(meant), text)


def _meant(before: str, typed: str, after: str) -> str:
    if len(typed) < 2 or not typed.isalpha() or stem(typed) in _stems():
        return typed

    def likelihood(word: str) -> int:
        signs = [set(typed) <= set(word)]
        signs += [pair in spellings() for pair in (f"{before} {word}", f"{word} {after}")]
        return spellings()[word] * prod(LIKELIER for sign in signs if sign)

    near = _within(1, typed)
    if not near and len(typed) >= LONG_WORD:
        near = [word for word in _within(2, typed) if " " not in word]
    return max(near, key=likelihood, default=typed)


def _within(slips: int, typed: str) -> list[str]:
    """A slip drops, adds or replaces a letter, or swaps two."""
    known = [*spellings()]
    found = process.extract(typed, known, scorer=OSA.distance, score_cutoff=slips, limit=None)
    return [word for word, _, _ in found]
