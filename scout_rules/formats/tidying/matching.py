"""Applying the table of everyday forms to a line, or to a part of one."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from scout_rules.formats.folding import fold
from scout_rules.formats.notation.grammar import is_move
from scout_rules.formats.tidying.phrases import NUMBER, NUMBER_WORDS, PHRASES, WORDS, Phrase

# Whatever is longer, or nested deeper, is left to the grammar. This bounds the time for a line.
_LONGEST_TEXT, _MOST_PHRASES = 300, 30

_SLOT = re.compile(r"(?<!\?P)<([a-z]+)>")
_PLAYERS = ("who", "owner", "name")


class Tidier:
    """Tidies one line. `where` says which of the conditions in `Phrase.only` hold."""

    def __init__(self, names: Sequence[str] = (), where: Collection[str] = ()) -> None:
        self._names = {fold(name): name for name in names}
        self._where = where
        self._phrases = 0
        self._used: list[tuple[Phrase, dict[str, str]]] = []

    def lines(self, code: str) -> list[str]:
        """What a folded line says, as lines of the grammar. Raises `FormatError`."""
        own = self.phrase("line", code)
        parts = {"who": ""} | {key: part for _, found in self._used for key, part in found.items()}
        before = "\n".join(phrase.before for phrase, _ in self._used).split("\n")
        after = "\n".join(phrase.after for phrase, _ in self._used).split("\n")
        return [*_filled(before, parts), *own.split("\n"), *_filled(after, parts)]

    def phrase(self, kind: str, text: str) -> str:
        """Folded text in the grammar's words, as far as the phrases of this kind tell."""
        self._phrases += 1
        is_too_much = len(text) > _LONGEST_TEXT or self._phrases > _MOST_PHRASES
        if is_too_much or (kind == "move" and is_move(text)):
            return text
        for phrase in PHRASES[kind]:
            if all(each in self._where for each in phrase.only):
                match = self.match(phrase.pattern, text)
                if match:
                    return self._read(phrase, match)
        return text

    def match(self, pattern: str, text: str) -> re.Match[str] | None:
        has_players = any(f"<{slot}>" in pattern for slot in _PLAYERS)
        return _compiled(pattern, tuple(self._names) if has_players else ()).fullmatch(text)

    def _read(self, phrase: Phrase, match: re.Match[str]) -> str:
        parts = {slot: self._part(slot, text) for slot, text in match.groupdict("").items()}
        self._used.append((phrase, parts))
        words = phrase.reads(**parts) if callable(phrase.reads) else phrase.reads.format(**parts)
        return re.sub(" +", " ", words).strip(" ,")

    def _part(self, slot: str, text: str) -> str:
        if slot in PHRASES:
            return self.phrase(slot, text.strip())
        if slot in _PLAYERS:
            return self._names.get(text, text)
        if slot in ("round", "value", "count") and (number := re.search(NUMBER, text)):
            return NUMBER_WORDS.get(number[0], number[0])
        return text.upper().replace(" ", "") if slot in ("clause", "card") else text


def _filled(templates: Sequence[str], parts: dict[str, str]) -> list[str]:
    """A line about a part that was not typed, such as who moved, is left out."""
    return [
        template.format(**parts)
        for template in templates
        if template and all(parts[slot] for slot in re.findall(r"\{(\w+)\}", template))
    ]


@lru_cache(maxsize=256)
def _compiled(pattern: str, names: tuple[str, ...]) -> re.Pattern[str]:
    # The longest first, as "Ann B" begins with "Ann".
    name = "|".join([*map(re.escape, sorted(names, key=len, reverse=True)), "(?!)"])
    slots = dict.fromkeys(PHRASES, ".*?") | WORDS | dict.fromkeys(_PLAYERS, name)
    slots["who"] += r"|(?:seat )?\d(?=:)"
    return re.compile(_SLOT.sub(lambda slot: f"(?P<{slot[1]}>{slots[slot[1]]})", pattern))
