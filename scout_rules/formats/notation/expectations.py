"""The `expect` lines of the text notation, one for each field of a `Snapshot`."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve, fields

from scout_rules.formats.errors import FormatError, Place, quoted, suggestion
from scout_rules.formats.notation import words
from scout_rules.formats.record import Snapshot
from scout_rules.rules.position import ENDINGS, replaced

_KEYS = [field.name for field in fields(Snapshot)]
_FOR_ONE_SEAT = {"hand": "hands", "visible": "visible"}
_SUBJECTS = {key.replace("_", " "): key for key in _KEYS if key not in _FOR_ONE_SEAT.values()}


def read_expectation(
    state: Snapshot, subject: str, folded: str, names: list[str], players: int
) -> tuple[Place, Snapshot]:
    """The place that `expect SUBJECT: ...` sets, and the state with it set."""
    word, _, who = subject.partition(" ")
    said: Any
    claimed: Any
    if word in _FOR_ONE_SEAT and who:
        key, seat = _FOR_ONE_SEAT[word], words.read_seat(who, names, players)
        by_seat, said = getattr(state, key) or (None,) * players, words.parse_cards(folded)
        place: Place = (key, seat)
        earlier, claimed = by_seat[seat], replaced(by_seat, seat, said)
    elif subject in _SUBJECTS:
        key = _SUBJECTS[subject]
        said = _read_value(key, folded, names)
        place, earlier, claimed = (key,), getattr(state, key), said
    else:
        hint = suggestion(subject, [*_SUBJECTS, "hand 0", "visible 0"])
        raise FormatError(f"there is nothing called {quoted(subject)} to expect{hint}")
    if earlier not in (None, said):
        raise FormatError(f"{quoted(subject)} is expected twice for one move")
    return place, evolve(state, **{key: claimed})


def _read_value(key: str, folded: str, names: list[str]) -> object:
    match key:
        case "over" | "game_over":
            return words.read_flag(folded)
        case "table":
            return tuple(map(words.read_named_card, words.words_of(folded)))
        case "turn" | "owner":
            return words.read_seat(folded, names)
        case "can_scout_and_show":
            return tuple(map(words.read_flag, words.words_of(folded)))
        case "winners":
            return words.read_seats(folded, names)
        case "ending" if folded.upper() not in ENDINGS:
            raise FormatError(f"an ending is {' or '.join(ENDINGS)}, not {quoted(folded)}")
        case "ending":
            return folded.upper()
    return words.read_by_seat(folded, names)


def write_expectations(state: Snapshot | None) -> Iterator[str]:
    for key in _KEYS:
        claimed = getattr(state, key, None)
        if key in _FOR_ONE_SEAT.values():
            for seat, cards in enumerate(claimed or ()):
                if cards is not None:
                    yield f"expect {key.removesuffix('s')} {seat}: {words.write_cards(cards)}"
        elif key == "winners" and claimed is not None:
            # Not "none", which may be a player's name.
            yield f"expect winners: {', '.join(map(str, claimed))}".rstrip()
        elif claimed is not None:
            yield f"expect {key.replace('_', ' ')}: {write_value(claimed, key == 'table')}"


def write_value(value: object, is_cards: bool = False) -> str:
    if isinstance(value, tuple):
        return " ".join(map(write_value, value)) or ("empty" if is_cards else "none")
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
