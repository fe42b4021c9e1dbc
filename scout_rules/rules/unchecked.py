"""Frozen values built without their checks, from fields that are known to be lawful."""

from typing import Any, TypeVar

Value = TypeVar("Value")


def fill(value: Value, /, **fields: object) -> Value:
    """Set the fields of a frozen value that nobody else has seen yet."""
    for name, content in fields.items():
        object.__setattr__(value, name, content)
    return value


def trusted(kind: type[Value], /, **fields: object) -> Value:
    """Like `kind(**fields)`, without the checks."""
    draft = object.__new__(DRAFTS[kind])
    for name, content in fields.items():
        setattr(draft, name, content)
    return _finished(draft, kind)


def changed(value: Value, /, **changes: object) -> Value:
    """Like `attrs.evolve`, without the checks."""
    kind: Any = type(value)
    draft = DRAFTS[kind]()
    for field in kind.__attrs_attrs__:
        name = field.name
        setattr(draft, name, changes[name] if name in changes else getattr(value, name))
    return _finished(draft, type(value))


def _finished(draft: Any, kind: type[Value]) -> Value:
    if hasattr(draft, "hands"):
        draft.players = len(draft.hands)  # A round stores this beside its fields.
    draft.__class__ = kind
    return draft  # type: ignore[no-any-return]


class _Drafts(dict[type, Any]):
    def __missing__(self, kind: type) -> Any:
        plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
        draft = self[kind] = type("Draft", (kind,), {"__slots__": (), **plain})
        return draft


DRAFTS = _Drafts()
"""For each frozen class, a writable twin.

Filling a draft and then setting its `__class__` is several times faster than `fill`.
"""
