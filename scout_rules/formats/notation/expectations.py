"""The `expect` lines of the text notation, one for each field of a `Snapshot`."""

from collections.abc import Callable, Iterator
from typing import Any

from attrs import evolve, fields

from scout_rules.formats.errors import FormatError, Place, quoted, suggestion
from scout_rules.formats.notation.words import (
    parse_cards,
    read_by_seat,
    read_flag,
    read_named_card,
    read_seat,
    read_seats,
    words_of,
    write_cards,
)
from scout_rules.formats.record import Snapshot
from scout_rules.rules.position import ENDINGS

_BY_SEAT = {"hand": "hands", "visible": "visible"}


def _ending(folded: str) -> str:
    if folded.upper() not in ENDINGS:
        raise FormatError(f"an ending is {' or '.join(ENDINGS)}, not {quoted(folded)}")
    return folded.upper()


def _readers(names: list[str]) -> dict[str, Callable[[str], object]]:
    return {
        "over": read_flag,
        "table": lambda text: tuple(map(read_named_card, words_of(text))),
        "turn": lambda text: read_seat(text, names),
        "owner": lambda text: read_seat(text, names),
        "captured": lambda text: read_by_seat(text, names),
        "chips": lambda text: read_by_seat(text, names),
        "can scout and show": lambda text: tuple(map(read_flag, words_of(text))),
        "scores": lambda text: read_by_seat(text, names),
        "totals": lambda text: read_by_seat(text, names),
        "game over": read_flag,
        "winners": lambda text: read_seats(text, names),
        "ending": _ending,
    }


def read_expectation(
    state: Snapshot, subject: str, folded: str, names: list[str], players: int
) -> tuple[Place, Snapshot]:
    """The place that `expect SUBJECT: ...` sets, and the state with it set."""
    word, _, who = subject.partition(" ")
    readers = _readers(names)
    claimed: Any
    said: object
    if word in _BY_SEAT and who:
        key, seat = _BY_SEAT[word], read_seat(who, names, players)
        place: Place = (key, seat)
        by_seat = list(getattr(state, key) or [None] * players)
        earlier, said = by_seat[seat], parse_cards(folded)
        by_seat[seat] = said
        claimed = tuple(by_seat)
    elif subject in readers:
        key = subject.replace(" ", "_")
        place = (key,)
        earlier = getattr(state, key)
        claimed = said = readers[subject](folded)
    else:
        hint = suggestion(subject, [*readers, "hand 0", "visible 0"])
        raise FormatError(f"there is nothing called {quoted(subject)} to expect{hint}")
    if earlier not in (None, said):
        raise FormatError(f"{quoted(subject)} is expected twice for one move")
    return place, evolve(state, **{key: claimed})


def write_expectations(state: Snapshot | None) -> Iterator[str]:
    for key in [each.name for each in fields(Snapshot)] if state else ():
        claimed = getattr(state, key)
        if claimed is None:
            continue
        if key in _BY_SEAT.values():
            for seat, cards in enumerate(claimed):
                if cards is not None:
                    yield f"expect {key.removesuffix('s')} {seat}: {write_cards(cards)}"
        elif key == "winners":
            # Not "none", which may be a player's name.
            yield f"expect winners: {', '.join(map(str, claimed))}".rstrip()
        else:
            yield f"expect {key.replace('_', ' ')}: {write_value(claimed, key == 'table')}"


def write_value(value: object, is_cards: bool = False) -> str:
    if isinstance(value, tuple):
        return " ".join(map(write_value, value)) or ("empty" if is_cards else "none")
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
