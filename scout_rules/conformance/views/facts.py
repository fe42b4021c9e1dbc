"""Taking a view of any shape apart into small facts that can be compared one by one.

A clock or a random id spoils only the facts that it is part of. So there are facts of several
grains: what stands at a path, each word of a text, and how often a value occurs in a list, which
holds however the list is shuffled.
"""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple, TypeAlias

Path: TypeAlias = tuple[str | int, ...]
"""Keys and indices. In an object, an index stands for a key that is only an id."""

LENGTH = ("length",)
"""The grain of a list's length."""

_WORD = re.compile(r"[A-Za-z0-9]+|\S")
_END_LETTERS = (0, 1, 2, -2, -1)
"""An id may be a card with random letters after it, or before it."""
_PLAIN_KEY = re.compile(r"\w+")
_DEEPEST = 30
_SAME = object()


class Kind(NamedTuple):
    """Facts of one kind tend to be all steady, or all noise."""

    pattern: str
    """A JSON path with wildcards, such as `$.players[*].hand[*][*]`."""
    grain: tuple[str | int, ...]
    is_count: bool

    @property
    def field(self) -> str:
        """The pattern as far as its second wildcard, such as `$.players[*].hand`."""
        return "[*]".join(self.pattern.split("[*]")[:2]).removesuffix("[*]")


class Fact(NamedTuple):
    kind: Kind
    subject: Any
    """A path, or for a count the JSON text of what is counted."""


Facts: TypeAlias = dict[Fact, Any]


def shallow(value: Any, depth: int = 0) -> Any:
    """What lies very deep becomes one text, so that nothing after this runs out of stack."""
    if depth == _DEEPEST and isinstance(value, dict | list):
        return repr([each for each in _nodes(value) if not isinstance(each, dict | list)])
    if isinstance(value, dict):
        return {key: shallow(item, depth + 1) for key, item in value.items()}
    return [shallow(item, depth + 1) for item in value] if isinstance(value, list) else value


def facts_of(view: Any, names: Collection[str]) -> Facts:
    """The view is `shallow`. `names` are the keys that are no random ids."""
    facts: Facts = {}
    counts: Counter[Fact] = Counter()
    for pattern, grain, path, value in _parts(view, names, "$", ()):
        if path is not None:
            facts[Fact(Kind(pattern, grain, False), path)] = value
        if "[*]" in pattern:
            counts[Fact(Kind(pattern, grain, True), value)] += 1
    return {**facts, **counts}


_Part: TypeAlias = tuple[str, tuple[str | int, ...], Path | None, str]


def _parts(value: Any, names: Collection[str], pattern: str, path: Path) -> Iterator[_Part]:
    if value is _SAME:
        return
    if isinstance(value, dict | list) and value:
        yield from _parts_within(value, names, pattern, path)
    elif isinstance(value, str):
        yield pattern, ("text",), path, json.dumps(value)
        words = _WORD.findall(value)
        for index, word in enumerate(words if len(words) > 1 else ()):
            yield pattern, ("word", index, len(words)), path, word
            yield f"{pattern}[*]", ("any word",), None, word
        for index in _END_LETTERS if len(words) == 1 and len(value) > len(_END_LETTERS) else ():
            yield pattern, ("letter", index), path, value[index]
    else:
        # In a vector of numbers, each index has a meaning of its own.
        grain = ("value", path[-1]) if pattern.endswith("[*]") else ("value",)
        yield pattern, grain, path, repr(value)
        if isinstance(value, float) and not value.is_integer():
            yield pattern, (*grain, "rounded"), path, f"{value:.0f}"


def _parts_within(
    container: dict[str, Any] | list[Any], names: Collection[str], pattern: str, path: Path
) -> Iterator[_Part]:
    if isinstance(container, list):
        yield f"{pattern}[*]", LENGTH, path, str(len(container))
        for index, item in enumerate(container):
            yield from _parts(item, names, f"{pattern}[*]", (*path, index))
            if item is not _SAME:
                yield f"{pattern}[*]", ("whole",), None, _in_any_order(item)
        return
    for index, (key, item) in enumerate(container.items()):
        if key not in names:
            yield from _parts(item, names, f"{pattern}[*]", (*path, index))
            yield f"{pattern}[*]", ("key",), None, key
        elif path and any(map(str.isdigit, key)):  # a seat or a card, as in {"p1": ...}
            yield from _parts(item, names, f"{pattern}[*]", (*path, key))
        else:
            yield from _parts(item, names, pattern + _selector(key), (*path, key))


def _in_any_order(value: Any) -> str:
    if isinstance(value, list):
        return f"[{','.join(sorted(_in_any_order(item) for item in value))}]"
    if isinstance(value, dict):
        items = (f"{json.dumps(key)}:{_in_any_order(item)}" for key, item in value.items())
        return f"{{{','.join(sorted(items))}}}"
    return json.dumps(value)


def differing_facts(one: Any, other: Any, names: set[str]) -> set[Fact]:
    """Also adds to `names` the keys that both views have."""
    if one == other:
        return set()
    one, other = _without_agreement(shallow(one), shallow(other))
    names |= keys_of(one) & keys_of(other)
    return disagreements(facts_of(one, names), facts_of(other, names))


def disagreements(one: Facts, other: Facts) -> set[Fact]:
    return {fact for fact, _ in one.items() ^ other.items()}


def _without_agreement(one: Any, other: Any) -> tuple[Any, Any]:
    """Blank out equal fields and items, as most of a view is equal and facts take time to make."""
    if one == other:
        return _SAME, _SAME
    if isinstance(one, list) and isinstance(other, list):
        one, other = list(one), list(other)
        for index in range(min(len(one), len(other))):
            if one[index] == other[index]:
                one[index] = other[index] = _SAME
    if not isinstance(one, dict) or not isinstance(other, dict):
        return one, other
    one, other = dict(one), dict(other)
    for key in one.keys() & other.keys():
        one[key], other[key] = _without_agreement(one[key], other[key])
    return one, other


def keys_of(view: Any) -> set[str]:
    return {key for node in _nodes(view) if isinstance(node, dict) for key in node}


def _nodes(view: Any) -> list[Any]:
    nodes = [view]
    for node in nodes:
        if isinstance(node, dict | list):
            nodes += node.values() if isinstance(node, dict) else node
    return nodes


def located(
    fact: Fact, views: tuple[Any, Any], names: Collection[str]
) -> tuple[str, tuple[Any, Any]]:
    """The JSON path of a fact, and what each view holds there. An absent value is `None`."""
    if not fact.kind.is_count:
        # If one view has null where the other has nothing, what holds the two shows it better.
        for length in range(len(fact.subject), -1, -1):
            (first, one), (second, other) = (
                _look_up(view, fact.subject[:length]) for view in views
            )
            if one != other:
                break
        return max(first, second, key=len), (one, other)
    pattern = fact.kind.pattern
    if fact.kind.grain == ("any word",):
        pattern = pattern.removesuffix("[*]")
    one, other = (sorted(_matching(view, names, pattern), key=json.dumps) for view in views)
    return pattern, (one, other)


def _look_up(view: Any, path: Path) -> tuple[str, Any]:
    text = "$"
    for part in path:
        if isinstance(view, dict) and isinstance(part, int) and part < len(view):
            part = list(view)[part]
        text += f"[{part}]" if isinstance(part, int) else _selector(part)
        is_index = isinstance(view, list) and isinstance(part, int) and part < len(view)
        view = view[part] if is_index or (isinstance(view, dict) and part in view) else None
    return text, view


def _matching(view: Any, names: Collection[str], pattern: str) -> Iterator[Any]:
    """The values at the paths that this pattern stands for."""
    depth = len(selectors(pattern))
    parts = _parts(view, names, "$", ())
    paths = {
        path[:depth] for at, _, path, _ in parts if path is not None and at.startswith(pattern)
    }
    return (_look_up(view, path)[1] for path in paths)


def selectors(pattern: str) -> list[str]:
    """The keys and wildcards that it is made of."""
    return re.findall(r'\.\w+|\[\*\]|\["(?:[^"\\]|\\.)*"\]', pattern)


def _selector(key: str) -> str:
    return f".{key}" if _PLAIN_KEY.fullmatch(key) else f"[{json.dumps(key)}]"
