"""Reading spec/vocabulary.toml, and turning a player's words into the terms that are searched.

docs/_static/find-rules.js takes the same steps in the browser, and a test holds the two equal.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

from snowballstemmer.english_stemmer import EnglishStemmer

from scout_rules.clauses.text import SPEC
from scout_rules.formats.folding import fold

# Chinese and Japanese have no spaces, so each character is a token, and a word is a phrase.
TOKEN = r"[a-z_]+|[0-9]+|[&+\u3040-\u30ff\u4e00-\u9fff]"
KANA = r"[\u3040-\u30ff]"
LONGEST_PHRASE = 12


@cache
def vocabulary() -> dict[str, Any]:
    return tomllib.loads((SPEC / "vocabulary.toml").read_text(encoding="utf-8"))


@cache
def simplified() -> dict[str, str]:
    """The Simplified form of each Traditional character."""
    return dict(vocabulary()["simplified"].split())


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    # A stemmer keeps state, so threads cannot share one.
    return str(EnglishStemmer().stemWord(word))


def tokens_of(text: str) -> list[str]:
    return [simplified().get(token) or stem(token) for token in re.findall(TOKEN, fold(text))]


@cache
def phrases() -> dict[str, str]:
    """Our word for each phrase. A phrase is its tokens, joined by spaces."""
    return {
        " ".join(tokens_of(phrase)): word
        for word, others in vocabulary()["words"].items()
        for phrase in (word, *others)
    }


@cache
def ignored() -> frozenset[str]:
    return frozenset(tokens_of(vocabulary()["ignore"]))


def in_our_words(text: str) -> Iterator[str]:
    """The tokens of the text, with the longest known phrase at each place put in our word."""
    tokens, start = tokens_of(text), 0
    while start < len(tokens):
        for stop in range(min(start + LONGEST_PHRASE, len(tokens)), start, -1):
            if word := phrases().get(" ".join(tokens[start:stop])):
                break
        yield word or tokens[start]
        start = stop


def terms_of(text: str) -> list[str]:
    """The words that tell rules apart. Kana that are no part of a known phrase do not."""
    words = in_our_words(text)
    return [word for word in words if word not in ignored() and not re.match(KANA, word)]
