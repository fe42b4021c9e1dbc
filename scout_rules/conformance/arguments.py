"""What a caller hands to `check`, made into the values that a run works with."""

import math
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import TypeAlias

from scout_rules.clauses.text import clause as find_clause
from scout_rules.conformance.adapter.link import DirectLink, Link
from scout_rules.conformance.adapter.process import ProcessLink
from scout_rules.conformance.known.file import read_known_failures
from scout_rules.conformance.protocol.engine import Engine
from scout_rules.findings.report import KnownFault
from scout_rules.formats.record import Record, check_record
from scout_rules.rules.setup import PLAYER_COUNTS, check_players

Command: TypeAlias = Sequence[str | os.PathLike[str]] | os.PathLike[str]
"""The words that start an adapter, or the path of a program that needs no others."""

KnownFailures: TypeAlias = (
    Mapping[str, Sequence[int]] | Sequence[KnownFault] | str | os.PathLike[str]
)
"""The path of a known-failures file, or what `read_known_failures` makes of one."""

Records: TypeAlias = Record | Sequence[Record] | Mapping[str, Record]
"""One record, several, or several by the names that the report is to call them."""


def command_of(engine: Engine | Command) -> list[str]:
    """Empty for an engine in this process."""
    if isinstance(engine, os.PathLike):
        # A bare name would be looked for on the PATH.
        return [str(Path(engine).absolute())]
    if isinstance(engine, Sequence) and not isinstance(engine, str | bytes):
        return [*map(str, engine)]
    return []


def link_to(engine: Engine | Command, timeout: float) -> Link:
    if not isinstance(timeout, int | float):
        raise TypeError(f"the time-out must be a number of seconds, not {timeout!r}")
    if not (timeout > 0 and math.isfinite(timeout)):
        raise ValueError(f"the time-out must be a number of seconds above 0, not {timeout}")
    if command := command_of(engine):
        return ProcessLink(command, timeout)
    if isinstance(engine, type | Sequence | os.PathLike) or not hasattr(engine, "deal"):
        raise TypeError(f"expected an engine object, or a command as a list of words: {engine!r}")
    return DirectLink(engine)


def player_counts(players: Collection[int] | None) -> list[int]:
    if players is None:
        return [*PLAYER_COUNTS]
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise TypeError(f"players must be a list of counts, such as [3, 4], not {players!r}")
    return sorted({*map(check_players, players)})


def known_failures_of(
    given: KnownFailures | None,
) -> dict[str, list[int]] | tuple[KnownFault, ...]:
    """The player counts by clause, as in format 1, or the faults of format 2."""
    if isinstance(given, str | os.PathLike):
        return known_failures_of(read_known_failures(Path(given).read_bytes()))
    if not given:
        return {}
    if isinstance(given, Mapping):
        return {find_clause(clause).id: player_counts(at or ()) for clause, at in given.items()}
    if isinstance(given, Sequence):
        faults = tuple(each for each in given if isinstance(each, KnownFault))
        if len(faults) == len(given):
            return faults
    raise TypeError(
        f'known_failures must be the path of a file, or like {{"SET-3": [3, 4]}}, not {given!r}'
    )


def records_of(replay: Records | None) -> dict[str, Record]:
    if replay is None:
        return {}
    if isinstance(replay, Mapping):
        records = dict(replay)
    elif isinstance(replay, Sequence) and not isinstance(replay, str | bytes):
        records = {f"record {number}": record for number, record in enumerate(replay, 1)}
    else:
        records = {"the record": replay}
    if not records:
        raise ValueError("replay holds no record")
    for record in records.values():
        check_record(record)
    return records
