"""The first tab: a hand and a table, and whether the player may do this or that."""

from _telling.moves import YOU, told
from attrs import evolve
from htpy import Element, Node, div, h3, p

from _try_it.answers import clauses_that_allow, question, what_happens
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
from scout_rules import IllegalMove, InvalidPosition, Move, apply, hand_size
from scout_rules.analysis.partial_position import (
    THREE_OR_MORE,
    NamedCard,
    PartialPosition,
    partial_position,
)
from scout_rules.formats import FormatError
from scout_rules.referee.allowed import read_named_cards, sentence, why_stuck
from scout_rules.rules.cards import DECK, NUMBERS
from scout_rules.rules.position import READINGS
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
    picks = read_picks(fields, position)
    return [
        board(position, picks),
        adjustments(position, picks),
        _answer(position, picks),
        _other_numbers(position, picks),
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
    fields: Fields, hand: tuple[NamedCard, ...], table: tuple[NamedCard, ...]
) -> PartialPosition:
    return partial_position(
        hand,
        table,
        players=fields.number("players", PLAYER_COUNTS) or THREE_OR_MORE,
        chips=fields.number("chips", range(len(DECK))),
        spent=fields.flag("spent"),
        last=fields.flag("last"),
        emptied_table=fields.choice("reading", READINGS) or "ends",
    )


def _invitation() -> Node:
    samples = [
        action(f"{hand} on {table}", {"hand": hand, "table": table}) for hand, table in _SAMPLES
    ]
    words = "Enter the cards that you want to play, or your whole hand. Or try one of these:"
    return [p(".announced")[words], actions(samples)]


def _answer(position: PartialPosition, picks: Picks) -> Node:
    if position.round.is_over:
        return verdict(False, "May you move?", prose(why_stuck(position)))
    # Someone who enters a few cards and picks none is asking about those cards.
    is_guess = picks == Picks() and len(position.hand) < _FEWEST_DEALT
    if is_guess:
        picks = Picks(show=tuple(range(len(position.hand))))
    move = picks.attempt(position)
    if move is None:
        return None
    try:
        deeds = what_happens(position, picks, move)
    except IllegalMove as refusal:
        return refused(question(position, picks), refusal)

    if is_guess:
        # They may hold more cards than they entered.
        deeds = [deed for deed in deeds if deed.clause != "END-1"]
    names = [YOU] + ["The owner"] * (position.round.players - 1)
    return verdict(
        True,
        question(position, picks),
        told(prose, deeds, names),
        rules_behind(*clauses_that_allow(deeds)),
        None if picks.is_placing else _afterwards(position, move, with_hand=not is_guess),
    )


def _afterwards(position: PartialPosition, move: Move, with_hand: bool) -> Element:
    after = apply(position.round, move)
    hand, table = ([*map(position.named, cards)] for cards in (after.hands[0], after.table))
    rows = [row("Table", [*map(face, table)], "felt")]
    if with_hand:
        rows.append(row("Your hand", [*map(face, hand)]))
    again = None
    if after.turn == position.round.turn and not after.is_over:
        changes = {"hand": _typed(hand), "table": _typed(table), "chips": after.chips[0]}
        again = actions(action("Move again from here", {**changes, **Picks().as_changes()}))
    return div(".afterwards")[h3["Afterwards"], div(".board")[rows], again]


def _other_numbers(position: PartialPosition, picks: Picks) -> Node:
    """A card that was entered by its value can be turned over once its other number is known."""
    table = position.round.table
    if picks.scout not in (0, len(table) - 1) or table[picks.scout] not in position.made_up:
        return None
    value, names = table[picks.scout].up, [*map(position.named, table)]
    turned = evolve(picks, turned=True).as_changes()
    buttons = []
    for other in NUMBERS:
        if other != value:
            names[picks.scout] = f"{value}/{other}"
            buttons.append(action(other, {"table": _typed(names), **turned}))
    return [p(".lead")[f"To turn the {value} over, tap its other number:"], actions(buttons)]


def _typed(cards: list[NamedCard | str]) -> str:
    return " ".join(map(str, cards))
