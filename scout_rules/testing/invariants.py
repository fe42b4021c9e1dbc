"""What an invariant is, and those that say a game stays sound, whatever move is made.

Those that state the rules again are in `legality` and `effects`. docs/testing.md lists them all.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from itertools import chain, pairwise, permutations
from typing import Any, ParamSpec, Protocol, TypeAlias

from attrs import astuple

from scout_rules.rules.cards import Card, written
from scout_rules.rules.errors import IllegalMove
from scout_rules.rules.game import Game, State, round_of
from scout_rules.rules.moves import Attempt, Flip, Keep, Move, Scout, ScoutAndShow
from scout_rules.rules.round import Round
from scout_rules.rules.views import View

Given = ParamSpec("Given")

CLAUSES: dict[str, tuple[str, ...]] = {}
"""The clauses of each invariant, by its name."""


class InvariantError(AssertionError):
    """An invariant does not hold.

    `invariant` is its name. `clauses` are its clauses, or those of them that are at stake.
    """

    def __init__(self, invariant: str, reason: str, clauses: tuple[str, ...] = ()) -> None:
        super().__init__(invariant, reason, clauses)
        self.invariant, self.reason = invariant, reason
        self.clauses = clauses or CLAUSES[invariant]

    def __str__(self) -> str:
        return f"{self.invariant} ({', '.join(self.clauses)}): {self.reason}"


Breach: TypeAlias = str | tuple[str, tuple[str, ...]] | None
"""What is wrong, if anything. With it come the clauses at stake, where an invariant can tell."""


class Engine(Protocol):
    def apply(self, state: State, move: Attempt, seat: int | None = None) -> State: ...
    def legal_moves(self, state: Game | Round | View) -> Sequence[Move]: ...
    def view(self, state: Game | Round, seat: int) -> View: ...


def holds(*clauses: str) -> Callable[[Callable[Given, Breach]], Callable[Given, None]]:
    """Make an invariant of a function that returns what is wrong, or `None`."""

    def register(find_fault: Callable[Given, Breach]) -> Callable[Given, None]:
        CLAUSES[find_fault.__name__] = clauses

        @wraps(find_fault)
        def check(*values: Given.args, **named: Given.kwargs) -> None:
            if found := find_fault(*values, **named):
                reason, at_stake = (found, clauses) if isinstance(found, str) else found
                raise InvariantError(find_fault.__name__, reason, at_stake)

        return check

    return register


def answer(
    engine: Engine, state: State, move: Attempt, seat: int | None = None
) -> State | IllegalMove:
    """A refusal is returned, so that an invariant's error is not chained to it."""
    try:
        return engine.apply(state, move, seat)
    except IllegalMove as refusal:
        return refusal


def position_after(before: Game | Round, after: Game | Round) -> Round:
    """Where a move left its own round, even if the game has rolled into the next."""
    if not isinstance(before, Game) or not isinstance(after, Game):
        return round_of(after)
    return after.finished[-1] if len(after.finished) > len(before.finished) else after.round


NAMES = {Card(*ends): f"{min(ends)}/{max(ends)}" for ends in permutations(range(1, 11), 2)}
"""Each card's name, which is the same either way up."""
TURNED = {card: Card(card.down, card.up) for card in NAMES}


@holds("CARD-1", "CARD-3")
def cards_are_conserved(position: Round) -> str | None:
    places = *position.hands, position.table, *position.captured, position.reserve
    names = [NAMES[card] for card in chain(*places, position.out_of_play)]
    if len(names) == len(set(names)) == 45:
        return None
    name = min(name for name in NAMES.values() if names.count(name) != 1)
    return f"the card {name} is in {names.count(name)} places"


@holds("SET-3", "SCOUT-4")
def table_is_a_set(position: Round) -> str | None:
    steps = {right.up - left.up for left, right in pairwise(position.table)}
    if len(steps) > 1 or not steps <= {-1, 0, 1}:
        return f"the table holds {written(position.table)}"
    return None


@holds("HAND-1", "HAND-2")
def hands_keep_their_order(before: Round, move: Move, after: Round) -> str | None:
    for seat, (old, new) in enumerate(zip(before.hands, after.hands, strict=True)):
        if seat != before.turn or isinstance(move, Keep):
            kept = new == old
        elif isinstance(move, Flip):
            kept = new == tuple(TURNED[card] for card in old)
        else:
            stayed = [card for card in old if card not in after.table]
            kept = [card for card in new if card in old] == stayed
        if not kept:
            return f"{move} took the hand of seat {seat} from {written(old)} to {written(new)}"
    return None


@holds("END-2", "DUO-5")
def nobody_scouts_their_own_set(before: Round, move: Move) -> str | None:
    if isinstance(move, Scout | ScoutAndShow) and before.owner == before.turn:
        return f"seat {before.turn} owns the set, and played {move}"
    return None


@holds("END-4", "DUO-6")
def unfinished_game_has_a_move(engine: Engine, state: Game | Round) -> str | None:
    count = len(engine.legal_moves(state))
    if bool(count) == state.is_over:
        return f"play is {'over' if state.is_over else 'not over'}, and {count} moves are listed"
    return None


@holds("CARD-3", "COMBO-3")
def apply_leaves_its_input(
    engine: Engine, game: Game, tries: Iterable[tuple[int, Attempt]]
) -> str | None:
    def contents() -> list[tuple[Any, ...]]:
        # Below these fields there are only tuples and cards.
        values: list[Game | Round] = [game, game.round, *game.finished]
        return [astuple(each, recurse=False) for each in values]

    before = contents()
    for seat, move in tries:
        answer(engine, game, move, seat)
        if contents() != before:
            return f"trying {move} changed the game that was passed in"
    return None


@holds("INFO-1", "INFO-2")
def hidden_cards_change_nothing(engine: Engine, game: Game, twin: Game, seat: int) -> str | None:
    """`twin` differs from `game` only in cards that `seat` cannot see."""
    seen, twin_seen = engine.view(game, seat), engine.view(twin, seat)
    if seen != twin_seen:
        return f"the view of seat {seat} depends on cards that it cannot see"
    if seat == game.turn:
        moves = tuple(engine.legal_moves(game))
        if any(tuple(engine.legal_moves(each)) != moves for each in (twin, twin_seen)):
            return f"the moves of seat {seat} depend on cards that it cannot see"
    return None
