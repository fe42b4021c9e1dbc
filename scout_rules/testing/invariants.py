"""What holds in every position and across every move. docs/assurance.md lists these by name.

Each is stated afresh from its clauses, and does not ask the code that it judges for the answer.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import wraps
from itertools import chain, pairwise, permutations
from typing import Any, ParamSpec, Protocol

from attrs import astuple, evolve

from scout_rules.rules.cards import Card, Cards, written
from scout_rules.rules.errors import IllegalMove, InvalidPosition
from scout_rules.rules.game import Game, State, round_of
from scout_rules.rules.moves import Attempt, Flip, Keep, Move, Scout, ScoutAndShow, Show
from scout_rules.rules.round import Round
from scout_rules.rules.views import View

Given = ParamSpec("Given")

CLAUSES: dict[str, tuple[str, ...]] = {}
"""The clauses of each invariant, by its name."""


class InvariantError(AssertionError):
    """An invariant does not hold. `invariant` is its name, and `clauses` are its clauses."""

    def __init__(self, invariant: str, reason: str) -> None:
        super().__init__(invariant, reason)
        self.invariant, self.reason, self.clauses = invariant, reason, CLAUSES[invariant]

    def __str__(self) -> str:
        return f"{self.invariant} ({', '.join(self.clauses)}): {self.reason}"


class Engine(Protocol):
    def apply(self, state: State, move: Attempt, seat: int | None = None) -> State: ...
    def legal_moves(self, state: Game | Round | View) -> Sequence[Move]: ...
    def view(self, state: Game | Round, seat: int) -> View: ...


def holds(*clauses: str) -> Callable[[Callable[Given, str | None]], Callable[Given, None]]:
    """Make an invariant of a function that returns what is wrong, or `None`."""

    def register(find_fault: Callable[Given, str | None]) -> Callable[Given, None]:
        CLAUSES[find_fault.__name__] = clauses

        @wraps(find_fault)
        def check(*values: Given.args, **named: Given.kwargs) -> None:
            if fault := find_fault(*values, **named):
                raise InvariantError(find_fault.__name__, fault)

        return check

    return register


def assert_position(state: Game | Round) -> None:
    """Raise `InvariantError` unless all 45 cards are there once and the table is empty or a set."""
    position = round_of(state)
    cards_are_conserved(position)
    table_is_a_set(position)


def assert_move(before: Game | Round, move: Move, after: Game | Round) -> None:
    """Raise `InvariantError` unless `after` is sound, hands kept their order, and no owner scouted.

    This is no referee: whether the move was legal is for `apply` to say.
    """
    start, end = round_of(before), position_after(before, after)
    assert_position(end)
    hands_keep_their_order(start, move, end)
    nobody_scouts_their_own_set(start, move)


def position_after(before: Game | Round, after: Game | Round) -> Round:
    """Where a move left its own round, even if the game has rolled into the next."""
    if not isinstance(before, Game) or not isinstance(after, Game):
        return round_of(after)
    return after.finished[-1] if len(after.finished) > len(before.finished) else after.round


_NAMES = {Card(*ends): f"{min(ends)}/{max(ends)}" for ends in permutations(range(1, 11), 2)}
_ALL_NAMES = frozenset(_NAMES.values())


@holds("CARD-1", "CARD-3")
def cards_are_conserved(position: Round) -> str | None:
    places = *position.hands, position.table, *position.captured, position.reserve
    names = [*map(_NAMES.__getitem__, chain(*places, position.out_of_play))]
    if len(names) == len(set(names)) == 45:
        return None
    name = min(name for name in _ALL_NAMES if names.count(name) != 1)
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
            kept = new == tuple(Card(card.down, card.up) for card in old)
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


class Ledger:
    """A game's accounts, kept from its deals and moves without a look at any position."""

    def __init__(self, deals: Iterable[Sequence[Cards]], first: int) -> None:
        self._dealt = [[len(hand) for hand in deal] for deal in deals]
        self._first = first
        self.scores: list[tuple[int, ...]] = []
        self._open_round()

    def _open_round(self) -> None:
        self._held = self._dealt[len(self.scores)]
        players = len(self._held)
        self._turn = self._owner = (self._first + len(self.scores)) % players
        self._on_table, self._captured = 0, [0] * players
        self.chips = [3 if players == 2 else 0] * players
        self.can_scout_and_show = [players > 2] * players

    def enter(self, move: Move) -> None:
        seat, duo = self._turn, len(self._held) == 2
        if isinstance(move, Scout | ScoutAndShow):
            self._on_table -= 1
            self._held[seat] += 1
            self.chips[seat if duo else self._owner] += -1 if duo else 1
        if isinstance(move, ScoutAndShow):
            self.can_scout_and_show[seat] = False
        if isinstance(move, Show | ScoutAndShow):
            self._captured[seat] += self._on_table
            self._held[seat] -= move.count
            self._on_table, self._owner = move.count, seat
        if not (duo and isinstance(move, Scout)):
            self._turn = (seat + 1) % len(self._held)

    def close_round(self) -> None:
        # Whoever showed last has either gone out or gone unanswered.
        self._held[self._owner] = 0
        columns = zip(self._captured, self.chips, self._held, strict=True)
        self.scores.append(tuple(captured + chips - held for captured, chips, held in columns))
        if len(self.scores) < len(self._dealt):
            self._open_round()


@holds("SCOUT-3", "COMBO-2", "DUO-1", "DUO-3", "DUO-4")
def chips_balance(position: Round, ledger: Ledger) -> str | None:
    held = [*position.chips], [*position.can_scout_and_show]
    due = ledger.chips, ledger.can_scout_and_show
    return None if held == due else f"the chips are {held}, but the moves give {due}"


@holds("SCORE-1", "SCORE-2", "SCORE-3", "SCORE-4", "SCORE-5", "DUO-7", "GAME-1", "GAME-3", "GAME-4")
def scores_match_the_ledger(game: Game, ledger: Ledger) -> str | None:
    totals = tuple(sum(scores[seat] for scores in ledger.scores) for seat in range(game.players))
    is_over = len(ledger.scores) == game.players
    winners = tuple(seat for seat, total in enumerate(totals) if is_over and total == max(totals))
    told = [position.scores for position in game.finished], game.totals, game.winners
    due = ledger.scores, totals, winners
    return None if told == due else f"scores, totals and winners are {told}, but should be {due}"


@holds("END-4", "DUO-6")
def unfinished_game_has_a_move(engine: Engine, state: Game | Round) -> str | None:
    count = len(engine.legal_moves(state))
    if bool(count) == state.is_over:
        return f"play is {'over' if state.is_over else 'not over'}, and {count} moves are listed"
    return None


@holds("TURN-1", "TURN-2", "SET-2", "SHOW-2", "SCOUT-1", "SCOUT-2", "COMBO-3")
def listed_means_accepted(
    engine: Engine, state: Game, tries: Iterable[tuple[int, Attempt]]
) -> str | None:
    position, listed = round_of(state), engine.legal_moves(state)
    for seat, move in tries:
        as_listed = move
        if isinstance(move, Scout | ScoutAndShow) and len(position.table) == 1:
            as_listed = evolve(move, end="left")
        is_listed = seat == position.turn and as_listed in listed
        try:
            engine.apply(state, move, seat)
        except IllegalMove as refusal:
            if is_listed:
                return f"{move} is listed, but refused by {refusal}"
        else:
            if not is_listed:
                return f"{move} is accepted from seat {seat}, but not listed"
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
        with suppress(IllegalMove):
            engine.apply(game, move, seat)
        if contents() != before:
            return f"trying {move} changed the game that was passed in"
    return None


@holds("CARD-3", "SETUP-2", "DUO-2", "GAME-2")
def reached_position_can_be_built(game: Game) -> str | None:
    try:
        rebuilt = evolve(game, round=evolve(game.round))
    except InvalidPosition as refusal:
        return f"built by hand, it is refused by {refusal}"
    return None if rebuilt == game else "built by hand, it is another value"
