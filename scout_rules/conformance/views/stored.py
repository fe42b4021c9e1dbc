"""Twins as one record, whose `meta` says how the other differs. spec/protocol.md has the keys."""

from attrs import evolve

from scout_rules.conformance.protocol.cards import pairs
from scout_rules.conformance.views.twins import Secret, Twins, with_scouts_turned
from scout_rules.formats.record import Record, RoundRecord
from scout_rules.rules.errors import RuleError

_KEY = "views"


def is_twin_record(record: Record) -> bool:
    return isinstance(record.meta, dict) and _holds_twin(record.meta.get(_KEY))


def _holds_twin(data: object) -> bool:
    """`meta` is free for people's own use, so the key alone is not enough."""
    return isinstance(data, dict) and "twin" in data


def with_twin(twins: Twins, secret: Secret, field: str) -> Record:
    ours, theirs = (record.rounds[-1] for record in twins.records)
    moves = zip(ours.moves, theirs.moves, strict=True)
    twin = {
        "hands": [pairs(hand) for hand in theirs.hands],
        "flip": list(theirs.flip),
        "turned": [index for index, (one, other) in enumerate(moves) if one != other],
    }
    data = {"seat": twins.seat, "secret": secret.value, "field": field, "twin": twin}
    if twins.in_steps:
        data["steps"] = "halfway" if twins.ends_halfway else "finished"
    return evolve(twins.records[0], clauses=(secret.clause,), meta={_KEY: data})


def read_twins(record: Record) -> tuple[Twins, Secret, str] | None:
    """The twins, their secret and the field that leaked, or `None` if the `meta` is malformed."""
    data = record.meta[_KEY]
    game = evolve(record, clauses=(), meta=None)
    try:
        twin, seat, field, steps = data["twin"], data["seat"], data["field"], data.get("steps")
        moves = with_scouts_turned(game.rounds[-1].moves, twin["turned"])
        last = RoundRecord(twin["hands"], twin["flip"], moves)
        other = evolve(game, rounds=(*game.rounds[:-1], last))
        secret = Secret(data["secret"])
    except (LookupError, TypeError, ValueError, RuleError):
        return None
    if type(seat) is not int or type(field) is not str:
        return None
    return Twins((game, other), seat, steps is not None, steps == "halfway"), secret, field
