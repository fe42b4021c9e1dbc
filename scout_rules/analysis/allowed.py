"""What a player may do, grouped as they think of it and told in their words.

`legal_moves` lists each place for a scouted card as a move of its own, hundreds in all. A player
thinks of a few: which card to take, which way up, and which set to show.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import frozen

from scout_rules.analysis import narrator
from scout_rules.analysis.partial_position import PartialPosition
from scout_rules.rules.cards import Card, spoken
from scout_rules.rules.errors import IllegalMove
from scout_rules.rules.game import apply
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.moves import Move, Scout, ScoutAndShow, Show
from scout_rules.rules.scout import split
from scout_rules.rules.two_players import is_duo


@frozen
class Choice:
    text: str
    """Such as "5 4 3"."""
    move: Show | Scout | ScoutAndShow
    """One of the moves that do it."""


@frozen
class Group:
    """Choices that begin alike."""

    lead: str
    """Such as "Scout the left 9/4, turn it to 4, and show"."""
    choices: tuple[Choice, ...]


@frozen
class Action:
    """One of the three things that a turn can be. It is allowed if it has any groups."""

    name: str
    remark: str
    """How it goes, or why it is not allowed, with the clauses."""
    groups: tuple[Group, ...] = ()


def allowed_actions(position: PartialPosition) -> tuple[Action, ...]:
    """Show, scout, and Scout & Show. A card whose other number is not known is never turned."""
    if position.round.is_over:
        return (Action("Any move", why_stuck(position)),)
    moves = legal_moves(position.round)
    known = [move for move in moves if not _turns_unknown_card(position, move)]
    return (
        _show(position, [move for move in known if isinstance(move, Show)]),
        _scout(position, [move for move in known if isinstance(move, Scout)]),
        _scout_and_show(position, [move for move in known if isinstance(move, ScoutAndShow)]),
    )


def why_stuck(position: PartialPosition) -> str:
    return (
        f"You have no Scout chip, and no set that beats {spoken(position.round.table)}. "
        "You are stuck, so the round is over (DUO-6)."
    )


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def card_at_end(position: PartialPosition, move: Scout | ScoutAndShow) -> str:
    card = position.named(_scouted(position, move))
    return narrator.card_at_end(card, move.end, position.round.table)


def _scouted(position: PartialPosition, move: Scout | ScoutAndShow) -> Card:
    return split(position.round.table, move.end)[0]


def _turns_unknown_card(position: PartialPosition, move: Move) -> bool:
    if not isinstance(move, Scout | ScoutAndShow):
        return False
    return move.flip and _scouted(position, move) in position.made_up


def _refusal(position: PartialPosition, move: Move) -> IllegalMove | None:
    try:
        apply(position.round, move)
    except IllegalMove as refusal:
        return refusal
    return None


def _show(position: PartialPosition, shows: Sequence[Show]) -> Action:
    table = position.round.table
    if not shows:
        return Action("Show", f"No set among these cards beats {spoken(table)} (SHOW-2).")
    remark = (
        f"Each of these beats {spoken(table)} (SHOW-2), which you then capture (SHOW-3)."
        if table
        else "The table is empty, so any set will do (SHOW-1)."
    )
    return Action("Show", remark, (Group("Show", _sets(position, shows)),))


def _scout(position: PartialPosition, scouts: Sequence[Scout]) -> Action:
    if refusal := _refusal(position, Scout("left", False, 0)):
        return Action("Scout", sentence(f"{refusal.reason} ({refusal.clause})"))
    choices = tuple(
        Choice(card_at_end(position, scout) + _turning(position, scout), scout)
        for scout in scouts
        if scout.at == 0
    )
    remark = "Put the card anywhere in your hand, either way up (SCOUT-2). "
    if is_duo(position.round.players):
        remark += "It costs you a Scout chip (DUO-3), and you move again (DUO-5)."
    else:
        remark += "The owner gets a Scout chip (SCOUT-3)."
    if apply(position.round, scouts[0]).ending == "END-2":
        remark += " Nobody has then beaten the set, so the round is over (END-2)."
    return Action("Scout", remark, (Group("Scout", choices),))


def _turning(position: PartialPosition, move: Scout | ScoutAndShow) -> str:
    return f", turned to {_scouted(position, move).down}" if move.flip else ""


def _scout_and_show(position: PartialPosition, moves: Sequence[ScoutAndShow]) -> Action:
    refusal = _refusal(position, ScoutAndShow("left", False, 0, 0, 1))
    if refusal and refusal.clause != "COMBO-3":
        return Action("Scout & Show", sentence(f"{refusal.reason} ({refusal.clause})"))
    remark = (
        "Spend your chip (COMBO-2), scout a card, and beat what is left (COMBO-3)."
        if moves
        else "No scout lets you beat what is left (COMBO-3)."
    )
    table = position.round.table
    if {table[0], table[-1]} & position.made_up:
        remark += " To see what turning a card over allows, give both its numbers, as in 7/2."
    return Action("Scout & Show", remark, tuple(_by_scout(position, moves)))


def _by_scout(position: PartialPosition, moves: Sequence[ScoutAndShow]) -> Iterator[Group]:
    """The sets that hold the scouted card, for each way up, and then the sets that do not."""
    by_lead: dict[str, list[ScoutAndShow]] = {}
    for move in sorted(moves, key=lambda move: (move.end, not _holds_scouted_card(move))):
        scout = f"Scout {card_at_end(position, move)}"
        if _holds_scouted_card(move):
            lead = f"{scout}{_turning(position, move)}, and show it in"
        else:
            lead = f"{scout}, keep it in your hand, and show"
        by_lead.setdefault(lead, []).append(move)
    for lead, alike in by_lead.items():
        yield Group(lead, _sets(position, alike))


def _holds_scouted_card(move: ScoutAndShow) -> bool:
    return move.start <= move.at < move.start + move.count


def _places_in_hand(move: Show | ScoutAndShow) -> range:
    """Where the cards shown lay when the turn began."""
    if isinstance(move, Show) or move.at >= move.start + move.count:
        return range(move.start, move.start + move.count)
    if _holds_scouted_card(move):
        return range(move.start, move.start + move.count - 1)
    return range(move.start - 1, move.start + move.count - 1)


def _sets(position: PartialPosition, moves: Sequence[Show | ScoutAndShow]) -> tuple[Choice, ...]:
    """One choice for each set, the largest first. Sets that read alike say where they lie."""
    distinct: dict[tuple[str, range], Show | ScoutAndShow] = {}
    for move in sorted(moves, key=lambda move: (-move.count, _places_in_hand(move).start)):
        values = spoken(apply(position.round, move).table)
        distinct.setdefault((values, _places_in_hand(move)), move)
    times = Counter(values for values, _ in distinct)
    return tuple(
        Choice(f"{values} ({_your_cards(places)})" if times[values] > 1 else values, move)
        for (values, places), move in distinct.items()
    )


def _your_cards(places: range) -> str:
    """Players count from 1, and would take "card 2" for a card whose value is 2."""
    first, last = _ordinal(places.start + 1), _ordinal(places.stop)
    if len(places) == 1:
        return f"with your {first} card"
    return f"with your {first} {'and' if len(places) == 2 else 'to'} {last} cards"


def _ordinal(number: int) -> str:
    endings = {} if 11 <= number <= 13 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"
