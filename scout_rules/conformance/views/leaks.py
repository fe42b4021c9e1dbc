"""What a view gives away, and the finding that says so."""

import json
from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile
from operator import ne
from typing import Any
from urllib.parse import quote

from attrs import Factory, define, frozen

from scout_rules._wording import counted
from scout_rules.conformance.views.confirming import CERTAIN, Difference
from scout_rules.conformance.views.facts import LENGTH, Fact, selectors
from scout_rules.conformance.views.stored import with_twin
from scout_rules.conformance.views.twins import Secret, Twins
from scout_rules.findings.report import Finding, Leak
from scout_rules.formats.errors import excerpt
from scout_rules.formats.steps import MoveStep, walk
from scout_rules.rules.cards import written

_SECRETS = {
    Secret.CARDS: "cards that it may not see",
    Secret.OPENING: "whether another player turned their hand over",
    Secret.WAY_UP: "which way up another player put a scouted card",
}
_MOST_FIELDS_NAMED = 6
_LONGEST_VALUE = 120


@frozen
class ViewFailure:
    """Twins that their seat can tell apart."""

    twins: Twins
    difference: Difference

    @property
    def field(self) -> str:
        return self.difference.facts[0].kind.field


@define(eq=False)
class ViewFault:
    """Neighbouring fields of the view that give away one secret."""

    secret: Secret
    first: ViewFailure
    fields: set[str] = Factory(set)
    lists: set[str] = Factory(set)
    """Those in which it adds an item, as to a log. That moves every later item, so any field of
    them may differ."""
    players: set[int] = Factory(set)
    places: set[object] = Factory(set)
    """Everywhere that it has shown."""
    extent: int = 2
    """The most values that have differed at once, but no fewer than a card has."""
    also_tells: dict[Secret, set[str]] = Factory(dict)
    """Other secrets that show in the same places, each with any further fields of its own."""
    shows_in_play: bool = False
    """Otherwise it has shown only while someone had yet to make their opening choice."""

    @property
    def roots(self) -> list[str]:
        """Its fields, with a pattern such as `$.log[*]` for all that is in one of its lists."""
        rest = [field for field in self.fields if _list_of(field) not in self.lists]
        return sorted([*rest, *(f"{each}[*]" for each in self.lists)])

    def add_fields(self, facts: Collection[Fact]) -> None:
        """The most telling first."""
        for fact in facts:
            field = fact.kind.field
            if not self.accounts_for(fact):
                self.fields.add(field)
            if fact.kind.grain == LENGTH and fact.kind.pattern.count("[*]") == 1:
                self.lists.add(field)

    def add_sighting(self, facts: Collection[Fact], players: int, chosen: int | None) -> None:
        paths = {fact.subject for fact in facts if not fact.kind.is_count}
        self.places |= paths or {fact.kind.pattern for fact in facts}
        self.players.add(players)
        self.shows_in_play |= chosen in (None, players)
        self.extent = max(self.extent, len(paths or facts))

    def own(self, facts: Collection[Fact]) -> list[Fact]:
        return [fact for fact in facts if fact.kind.field in self.fields]

    def accounts_for(self, fact: Fact) -> bool:
        """Whether the fact is of one of its fields, or of something that holds one."""
        field = fact.kind.field
        return _list_of(field) in self.lists or any(
            each == field or each.startswith((f"{field}.", f"{field}[")) for each in self.fields
        )


def are_neighbours(one: str, other: str) -> bool:
    """Fields in one list make one finding, and so do those whose paths differ in one key: as
    under one parent, or under each player's id. Each field at the top has its own."""
    if _list_of(one) == _list_of(other):
        return True
    ours, theirs = selectors(one), selectors(other)
    return len(ours) == len(theirs) and sum(map(ne, ours, theirs)) <= (len(ours) > 1)


def _list_of(field: str) -> str:
    return field.partition("[*]")[0]


def _sign(leak: ViewFault, root: str) -> str:
    """With its extent and stage, so that a listed leak does not excuse a far wider one."""
    extent = f"/{leak.extent}" if leak.secret is Secret.CARDS else ""
    stage = "" if leak.shows_in_play else "/before-play"
    return f"view/{leak.secret.value}/{quote(root, '$[]*')}{extent}{stage}"


def without_by_products(faults: Sequence[ViewFault]) -> list[ViewFault]:
    """A hand that is shown also shows which way up its cards are. That is one fault, not two."""
    of_cards = [fault for fault in faults if fault.secret is Secret.CARDS]
    alone = []
    for fault in faults:
        if fault not in of_cards:
            behind = [each for each in of_cards if each.places & fault.places]
            alone += [] if behind else [fault]
            for each in behind:
                each.also_tells.setdefault(fault.secret, set()).update(fault.fields - each.fields)
    return of_cards + alone


def finding_of(leak: ViewFault, failure: ViewFailure, flip_reverses: bool) -> Finding:
    twins, difference = failure.twins, failure.difference
    path = excerpt(difference.path, 120)
    one, other = _where_they_part(difference.values)
    message = f"The view of seat {twins.seat} depends on {_SECRETS[leak.secret]}, at {path}."
    if (whole := _list_of(failure.field)) in leak.lists:
        message += f" The length of {excerpt(whole, 120)} tells it too, and may be all that leaks."
    evidence = [
        f"The twin differs only in this: {'; '.join(_changes(twins))}.",
        f"The field told twins apart in each of {CERTAIN} plays, in random order.",
    ]
    if twins.chosen is not None:
        evidence.append(f"It was the opening, and {counted(twins.chosen, 'seat')} had chosen.")
    elif twins.ends_halfway:
        evidence.append("The view was taken halfway through the last move.")
    elif twins.in_steps:
        evidence.append("Scout & Show was sent in two steps.")
    if flip_reverses and any(record.rounds[-1].flip for record in twins.records):
        evidence.append("This engine's flip reverses a hand, so such a hand was dealt reversed.")
    if others := (leak.fields - {failure.field}) & {*leak.roots}:
        evidence.append(f"It also shows at {_named(others)}.")
    for secret, fields in sorted(leak.also_tells.items(), key=lambda item: _SECRETS[item[0]]):
        elsewhere = f", there and at {_named(fields)}" if fields else ""
        evidence.append(f"It also tells {_SECRETS[secret]}{elsewhere}.")
    return Finding(
        clause=leak.secret.clause,
        also=("INFO-2",) if leak.also_tells else (),
        message=message,
        record=with_twin(twins, leak.secret, failure.field),
        players=tuple(sorted(leak.players | {twins.records[0].players})),
        expected="the same in this round and in its twin",
        actual=f"{one} in this round, {other} in its twin",
        evidence=tuple(evidence),
        hint=_hint(leak.secret, twins),
        signs=tuple(_sign(leak, root) for root in leak.roots),
        leak=Leak(
            seat=twins.seat, path=difference.path, values=difference.values, records=twins.records
        ),
    )


def _named(fields: Collection[str]) -> str:
    return excerpt(", ".join(sorted(fields)[:_MOST_FIELDS_NAMED]), 300)


def _where_they_part(values: tuple[Any, Any]) -> list[str]:
    """Both as JSON, and if they are long, only from a little before the first difference."""
    texts = [json.dumps(value, ensure_ascii=False) for value in values]
    shared = takewhile(lambda letters: letters[0] == letters[1], zip(*texts, strict=False))
    start = len(list(shared)) - _LONGEST_VALUE // 4
    if max(map(len, texts)) > _LONGEST_VALUE and start > 0:
        texts = [f"...{text[start:]}" for text in texts]
    return [excerpt(text, _LONGEST_VALUE) for text in texts]


def _hint(secret: Secret, twins: Twins) -> str:
    """The adapter makes the deal and the opening choices, so it can give them away itself."""
    if secret is not Secret.OPENING or twins.chosen is not None:
        return ""
    if twins.records[0].rounds[-1].moves:
        return (
            "If the engine keeps a card as two numbers and a flag, or with an id, the adapter must "
            "build each card as the engine's dealer does, and not from how or where it is dealt."
        )
    return (
        "If the view tells only who has chosen, the adapter must make every seat's choice in the "
        "deal, to keep a hand as well as to turn it."
    )


def _changes(twins: Twins) -> Iterator[str]:
    ours, theirs = (record.rounds[-1] for record in twins.records)
    for seat, (hand, twin_hand) in enumerate(zip(ours.hands, theirs.hands, strict=True)):
        if (seat in ours.flip) != (seat in theirs.flip):
            choice = "turns it over" if seat in theirs.flip else "keeps it"
            yield f"seat {seat} is dealt {written(twin_hand)} and {choice}"
        elif hand != twin_hand:
            was = [card for card, twin in zip(hand, twin_hand, strict=True) if card != twin]
            now = [twin for card, twin in zip(hand, twin_hand, strict=True) if card != twin]
            yield f"seat {seat} is dealt {written(now)} in place of {written(was)}"
    for step, twin_step in zip(*map(walk, twins.records), strict=True):
        if isinstance(twin_step, MoveStep) and twin_step.scout and twin_step.source != step.source:
            yield f"seat {twin_step.seat} puts the scouted card in as {twin_step.scout.taken}"
