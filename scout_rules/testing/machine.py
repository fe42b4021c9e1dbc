"""A Hypothesis state machine that plays whole games and holds every invariant on the way."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from scout_rules.formats.notation.writer import to_text
from scout_rules.formats.recording import record_game
from scout_rules.generate.deals import FULL_KINDS, DealKind, random_deals
from scout_rules.generate.near_misses import Try, near_misses
from scout_rules.generate.styles import STYLES, choose_move
from scout_rules.rules.game import Game, State, apply, new_game
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.moves import Attempt, Keep, Move, Scout, ScoutAndShow, Show
from scout_rules.rules.position import ENDS, READINGS, EmptiedTable
from scout_rules.rules.round import Round
from scout_rules.rules.setup import PLAYER_COUNTS, check_players
from scout_rules.rules.views import View, view
from scout_rules.testing import invariants, symmetries

_seeds = st.integers(0, 2**64)


class GameMachine(RuleBasedStateMachine):
    """Plays games with aimed deals and styles of play. A broken invariant raises `InvariantError`.

    Subclass it in your own tests:

    - extend `start` and `play` to keep a model of your own in step with `game`;
    - add rules and invariants, as in any Hypothesis machine. A step makes several moves;
    - override `apply`, `legal_moves` or `view` to put your own version under the invariants.
    """

    players: int | None = None
    """The player count, or `None` for all."""
    emptied_table: EmptiedTable | None = None
    """The reading of END-3, or `None` for both."""
    short_hands: bool = False
    """Whether some games are dealt only a few cards, which makes ties and rare endings common."""

    game: Game
    """The game so far."""

    def __init__(self) -> None:
        super().__init__()
        self._rng = Random(0)

    def apply(self, state: State, move: Attempt, seat: int | None = None) -> State:
        return apply(state, move, seat)

    def legal_moves(self, state: Game | Round | View) -> Sequence[Move]:
        return legal_moves(state)

    def view(self, state: Game | Round, seat: int) -> View:
        return view(state, seat)

    def start(self, game: Game) -> None:
        """Begin a new game, at its first opening choice."""
        if game.finished or game.round.opening != game.players:
            raise ValueError("the machine starts from a new game, before its first opening choice")
        self.game = self._beginning = game
        self._moves: list[Move] = []
        self._ledger = invariants.Ledger((game.round.hands, *game.deals), game.first)
        invariants.assert_position(game)

    def play(self, move: Move) -> None:
        """Make one legal move in `game`."""
        before = self.game
        self._moves.append(move)
        self.game = self.apply(before, move)
        invariants.assert_move(before, move, self.game)
        position = invariants.position_after(before, self.game)
        self._ledger.enter(move)
        invariants.chips_balance(position, self._ledger)
        if position.is_over:
            self._ledger.close_round()
            invariants.scores_match_the_ledger(self.game, self._ledger)
            invariants.assert_position(self.game)
            self._check_symmetries(before, move)
        invariants.unfinished_game_has_a_move(self, self.game)

    @initialize(seed=_seeds)
    def _deal(self, seed: int) -> None:
        # One seed makes all the choices: each changes all later ones, so they would not shrink.
        self._rng.seed(seed)
        self._start_another()

    @rule(seed=_seeds, count=st.integers(1, 40))
    def _advance(self, seed: int, count: int) -> None:
        """Play on in one style, but not past the end of a game. A step after that deals again."""
        self._rng.seed(seed + self._rng.getrandbits(64))
        if self.game.is_over:
            self._start_another()
        style = self._rng.choice(STYLES)
        with self._noting_the_game():
            for _ in range(count):
                if not self.game.is_over:
                    self.play(choose_move(self.game.round, style, self._rng))

    @invariant()
    def _probe(self) -> None:
        """The invariants that cost too much to try after every move."""
        game, rng = self.game, self._rng
        with self._noting_the_game():
            invariants.reached_position_can_be_built(game)
            tries = self._tries()
            invariants.apply_leaves_its_input(self, game, tries)
            invariants.listed_means_accepted(self, game, tries)
            if not game.is_over:
                self._check_symmetries(game, choose_move(game.round, "mixed", rng))
            for seat in (game.turn, (game.turn + rng.randrange(1, game.players)) % game.players):
                if twin := symmetries.with_hidden_swap(game, seat, rng):
                    symmetries.hidden_cards_change_nothing(self, game, twin, seat)

    def _start_another(self) -> None:
        rng = self._rng
        players = rng.choice(PLAYER_COUNTS) if self.players is None else check_players(self.players)
        kinds: tuple[DealKind, ...] = ("short", *FULL_KINDS) if self.short_hands else FULL_KINDS
        kind = rng.choice(kinds)
        game = new_game(
            deals=random_deals(players, kind, rng),
            first=rng.randrange(players),
            one_two_starts=rng.random() < 0.25,
            emptied_table=self.emptied_table or rng.choice(READINGS),
            short_hands=kind == "short",
        )
        self.start(game)

    def _tries(self) -> list[Try]:
        """Moves that are listed, moves that are legal, near misses, and blind guesses."""
        game, rng = self.game, self._rng
        moves: list[Attempt] = [Keep()]
        for listed in (self.legal_moves(game), legal_moves(game)):
            moves += rng.sample(listed, min(4, len(listed)))
        places = range(len(game.round.hands[game.turn]) + 2)
        for _ in range(3):
            end, flip, count = rng.choice(ENDS), rng.random() < 0.5, rng.randrange(4)
            at, start = rng.choices(places, k=2)
            moves += Show(start, count), Scout(end, flip, at)
            moves.append(ScoutAndShow(end, flip, at, start, count))
        misses = () if game.is_over else near_misses(game.round, rng)
        return [*((game.turn, move) for move in moves), *misses]

    def _check_symmetries(self, game: Game, move: Move) -> None:
        steps = self._rng.randrange(1, game.players)
        for seat in (game.turn, (game.turn + steps) % game.players, None):
            symmetries.mirror_gives_the_same_game(self, game.round, move, seat)
        symmetries.rotation_gives_the_same_game(self, game, move, steps)

    @contextmanager
    def _noting_the_game(self) -> Iterator[None]:
        """Seeds tell a reader nothing, so a failure carries the game in the text notation."""
        try:
            yield
        except Exception as failure:
            # There is no record of a half-made opening, or of a game that left the rules.
            with suppress(ValueError):
                record = record_game(self._beginning, self._moves)
                failure.add_note(f"The game so far, by the reference:\n{to_text(record)}")
            raise
