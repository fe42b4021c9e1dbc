"""Twins as one record, whose `meta` says how the other differs. spec/protocol.md has the keys."""

from attrs import evolve

from scout_rules.conformance.loop import CannotReplay
from scout_rules.conformance.protocol.cards import pairs
from scout_rules.conformance.views.twins import Secret, Twins, are_lawful, with_scouts_turned
from scout_rules.formats.record import Record, RoundRecord
from scout_rules.rules.errors import RuleError

_MALFORMED = 'its "meta" does not describe a lawful twin'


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
    if twins.chosen is not None:
        data["chosen"] = twins.chosen
    return evolve(twins.records[0], clauses=(secret.clause,), meta={"views": data})


def read_twins(record: Record) -> tuple[Twins, Secret, str]:
    """The twins, their secret and the field that leaked. Raises `CannotReplay`."""
    data = record.meta["views"]
    game = evolve(record, clauses=(), meta=None)
    try:
        twin, seat, field, steps = data["twin"], data["seat"], data["field"], data.get("steps")
        moves = with_scouts_turned(game.rounds[-1].moves, twin["turned"])
        last = RoundRecord(twin["hands"], twin["flip"], moves)
        other = evolve(game, rounds=(*game.rounds[:-1], last))
        secret = Secret(data["secret"])
    except (LookupError, TypeError, ValueError, RuleError):
        raise CannotReplay(_MALFORMED) from None
    chosen = data.get("chosen")
    if chosen not in (None, *range(game.players + 1)):
        raise CannotReplay(_MALFORMED)
    twins = Twins((game, other), seat, steps is not None, steps == "halfway", chosen=chosen)
    if type(seat) is not int or type(field) is not str or not are_lawful(twins):
        raise CannotReplay(_MALFORMED)
    return twins, secret, field
