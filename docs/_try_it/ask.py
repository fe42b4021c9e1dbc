"""The first tab: a hand and a table, and whether the player may do this or that."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import get_args

from _telling.prose import values
from attrs import evolve
from htpy import Element, Node, div, h3, p

from _try_it.answers import SEAT, clauses_that_allow, question, told, what_happens
from _try_it.board import adjustments, all_allowed, board
from _try_it.fields import Fields
from _try_it.markup import (
    action,
    actions,
    face,
    notice,
    prose,
    refused,
    row,
    rules_behind,
    verdict,
)
from _try_it.picks import Picks, read_picks
from scout_rules import (
    DECK,
    Attempt,
    Card,
    Effect,
    EmptiedTable,
    IllegalMove,
    InvalidPosition,
    Scout,
    apply,
    hand_size,
)
from scout_rules.analysis.allowed import sentence, why_stuck
from scout_rules.analysis.partial_position import THREE_OR_MORE, PartialPosition, partial_position
from scout_rules.formats import FormatError, NamedCard
from scout_rules.formats.one_move import read_named_cards
from scout_rules.rules.setup import PLAYER_COUNTS

_SAMPLES = [("5 3 2", "9/4 9/1"), ("3 4", "2 2"), ("1 2 3", "10 10"), ("6 5", "5 6")]
_FEWEST_DEALT = min(map(hand_size, PLAYER_COUNTS))


def render(fields: Fields) -> Node:
    try:
        hand, table = _cards(fields, "hand", "Your cards"), _cards(fields, "table", "On the table")
        if not hand:
            return _invitation()
        position = _position(fields, hand, table)
    except FormatError as error:
        return notice(sentence(str(error)))
    except InvalidPosition as error:
        return notice(f"That cannot happen in a game: {error.reason} ({error.clause}).")
    picks, is_whole = read_picks(fields, position), fields.flag("whole")
    if position.round.is_over:
        return [board(position, Picks()), _stuck(position, is_whole)]
    return [
        board(position, picks),
        adjustments(position, picks),
        _answer(position, picks, is_whole),
        _other_numbers(fields, position, picks),
        all_allowed(position, is_open=picks == Picks()),
    ]


def _cards(fields: Fields, name: str, label: str) -> tuple[NamedCard, ...]:
    try:
        # A slash at the end is a card that is still being typed.
        return read_named_cards(fields.text(name).rstrip().removesuffix("/"))
    except FormatError as error:
        cause = f"{error.reason} ({error.clause})" if error.clause else error.reason
        raise FormatError(f"{label}: {cause}") from None


def _position(
    fields: Fields, hand: Sequence[NamedCard], table: Sequence[NamedCard]
) -> PartialPosition:
    return partial_position(
        hand,
        table,
        players=fields.number("players", PLAYER_COUNTS) or THREE_OR_MORE,
        chips=fields.number("chips", range(len(DECK))),
        spent=fields.flag("spent"),
        last=fields.flag("last"),
        emptied_table=fields.choice("reading", get_args(EmptiedTable)) or "ends",
    )


def _invitation() -> Node:
    samples = [
        action(f"{hand} on {table}", {"hand": hand, "table": table}) for hand, table in _SAMPLES
    ]
    words = "Enter the cards that you want to play, or your whole hand. Or try one of these:"
    return [p(".announced")[words], actions(samples)]


def _stuck(position: PartialPosition, is_whole: bool) -> Element:
    if is_whole:
        return verdict(False, "May you move?", prose(why_stuck(position)))
    reason = (
        f"No set among them beats {values(position.round.table)} (SHOW-2), and with no Scout chip "
        "you may not scout (DUO-3). Any other cards of yours may still make a set that does."
    )
    whole = actions(action("These are all my cards", {"whole": "yes"}))
    return verdict(False, "May you play any of these cards?", prose(reason), whole)


def _answer(position: PartialPosition, picks: Picks, is_whole: bool) -> Node:
    # Someone who enters a few cards and picks none is asking about those cards.
    if picks == Picks() and not is_whole and len(position.hand) < _FEWEST_DEALT:
        picks = Picks(show=tuple(range(len(position.hand))))
    move = picks.attempt(position)
    if move is None:
        return None
    try:
        deeds = what_happens(position, picks, move)
    except IllegalMove as refusal:
        return refused(question(position, picks), refusal)
    names = ["You"] + ["The owner"] * (position.round.players - 1)
    return verdict(
        True,
        question(position, picks),
        told(deeds if is_whole else [*_whatever_else_is_held(deeds)], names),
        rules_behind(*clauses_that_allow(deeds)),
        None if picks.is_placing else _afterwards(position, move, is_whole),
    )


def _whatever_else_is_held(deeds: Sequence[Effect]) -> Iterator[Effect]:
    """Going out and being stuck depend on cards that may not have been entered."""
    for deed in deeds:
        if deed.clause == "DUO-6":
            yield Effect("again", "DUO-5", SEAT, "move again, if you can")
        elif deed.clause != "END-1":
            yield deed


def _afterwards(position: PartialPosition, move: Attempt, is_whole: bool) -> Element:
    after = apply(position.round, move)
    hand, table = ([*map(position.named, cards)] for cards in (after.hands[SEAT], after.table))
    rows = [row("Table", [*map(face, table)], "felt")]
    if hand or is_whole:
        rows.append(row("Your hand" if is_whole else "Your cards", [*map(face, hand)]))
    again = None
    if isinstance(move, Scout) and after.turn == SEAT and not (after.is_over and is_whole):
        changes = {"hand": _typed(hand), "table": _typed(table), "chips": after.chips[SEAT]}
        again = action("Move again from here", {**changes, **Picks().as_changes()}, name="again")
    return div(".afterwards")[h3["Afterwards"], div(".board")[rows], again and actions(again)]


def _other_numbers(fields: Fields, position: PartialPosition, picks: Picks) -> Node:
    """A card that was entered by its value can be turned over once its other number is known."""
    table, place = position.round.table, picks.scout
    if place is None or 0 < place < len(table) - 1 or table[place] not in position.made_up:
        return None
    value, buttons = table[place].up, []
    hand, names = [*map(position.named, position.hand)], [*map(position.named, table)]
    for other in sorted({number for card in DECK for number in (card.up, card.down)} - {value}):
        names[place] = Card(value, other)
        # The rules refuse a card that is in play elsewhere, or in the box.
        with suppress(InvalidPosition):
            _position(fields, hand, names)
            changes = {"table": _typed(names), **evolve(picks, turned=True).as_changes()}
            buttons.append(action(other, changes, name=f"other-{other}"))
    return [p(".lead")[f"To turn the {value} over, tap its other number:"], actions(buttons)]


def _typed(cards: Sequence[NamedCard]) -> str:
    return " ".join(map(str, cards))
