"""A Hypothesis state machine with a rule for each thing that a player does or tries."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

from hypothesis import note
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from scout_rules.generate.deals import stacked_game
from scout_rules.generate.duels import duel
from scout_rules.generate.styles import STYLES, Style, choose_move
from scout_rules.generate.twins import with_hidden_swap
from scout_rules.rules.game import Game, State, apply
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.moves import Attempt, Flip, Keep, Move, Scout
from scout_rules.rules.position import EmptiedTable
from scout_rules.rules.round import Round
from scout_rules.rules.views import View, view
from scout_rules.testing import choices, effects, invariants, legality
from scout_rules.testing.assertions import assert_deal
from scout_rules.testing.checked_game import CheckedGame


class GameMachine(RuleBasedStateMachine):
    """Plays games that Hypothesis chooses. A failure shrinks, and shows its game.

    The invariants state the rules again, so a house rule fails however consistently it is applied.
    A broken one raises `InvariantError`. Subclass the machine in your own tests:

    - extend `start` and `play` to keep a model of your own in step with `game`;
    - add rules and invariants, as in any Hypothesis machine;
    - override `apply`, `legal_moves` or `view` to put your own version under the invariants.
    """

    players: int | None = None
    """The player count, or `None` for all."""
    emptied_table: EmptiedTable | None = None
    """The reading of END-3, or `None` for both."""
    short_hands: bool = False
    """Whether `game` may be dealt only a few cards, which makes ties and rare endings common."""

    game: Game
    """The game so far."""
    _checked: CheckedGame

    # What a player does or tries. Where the rules forbid it, the engine must refuse.

    @initialize(**choices.SETUP)
    def sit_down(self, **setup: Any) -> None:
        self._deal(**setup)

    @rule(**choices.SETUP)
    def deal_again(self, **setup: Any) -> None:
        self._deal(**setup)

    @rule(flip=st.booleans())
    def choose(self, flip: bool) -> None:
        self._attempt(Flip() if flip else Keep())

    @rule(which=choices.WHICH)
    def show(self, which: int) -> None:
        self._attempt(choices.show(self._past_the_opening(), which))

    @rule(scout=choices.SCOUTS)
    def scout(self, scout: Scout) -> None:
        self._attempt(choices.scout(self._past_the_opening(), scout))

    @rule(scout=choices.SCOUTS, which=choices.WHICH)
    def scout_and_show(self, scout: Scout, which: int) -> None:
        self._attempt(choices.scout_and_show(self._past_the_opening(), scout, which))

    @rule(seed=choices.SEEDS)
    def try_illegal_moves(self, seed: int) -> None:
        """Near misses of every kind, and legal moves beside them. None is played."""
        self._checked.try_moves(Random(seed))

    # What reaches further than single moves do.

    @rule(style=st.sampled_from(STYLES), turns=st.integers(1, 100))
    def play_on(self, style: Style, turns: int) -> None:
        """A stretch of moves. Early ones are cut short, so that a short run is a short game."""
        if self.game.is_over:
            self._deal(**self._rematch)
        rng = Random(self._moves_made)
        for _ in range(min(turns, self._moves_made**2 // 6 + 1)):
            if not self.game.is_over:
                self.play(choose_move(self.game.round, style, rng))

    @rule(seed=choices.SEEDS)
    def play_duels(self, seed: int) -> None:
        """Short games on the side, in which rare sets meet. `game` is left as it is."""
        main, rng = self._checked, Random(seed)
        for _ in range(3):
            game, moves = duel(self.players, self.emptied_table, rng)
            self._checked = CheckedGame(self, game)
            for move in moves:
                self._checked.play(move)
            self._checked.try_moves(rng)
        self._checked = main

    @rule(seed=choices.SEEDS)
    def swap_hidden_cards(self, seed: int) -> None:
        """In a twin of the game. A player who cannot see them must notice nothing."""
        for seat in {self.game.turn, seed % self.game.players}:
            if twin := with_hidden_swap(self.game, seat, Random(seed)):
                invariants.hidden_cards_change_nothing(self, self.game, twin, seat)

    # What holds after every step. `play` also holds each single move to its clauses.

    @invariant()
    def all_45_cards_are_conserved(self) -> None:
        invariants.cards_are_conserved(self.game.round)

    @invariant()
    def listed_moves_are_the_legal_ones(self) -> None:
        legality.listed_moves_are_the_legal_ones(self.game.round, self.legal_moves(self.game))

    @invariant()
    def totals_are_the_sums_of_the_scores(self) -> None:
        effects.totals_are_the_sums_of_the_scores(self.game)

    @invariant()
    def views_show_what_players_know(self) -> None:
        for seat in range(self.game.players):
            effects.view_shows_what_a_player_knows(self.game, seat, self.view(self.game, seat))

    # For subclasses.

    def apply(self, state: State, move: Attempt, seat: int | None = None) -> State:
        return apply(state, move, seat)

    def legal_moves(self, state: Game | Round | View) -> Sequence[Move]:
        return legal_moves(state)

    def view(self, state: Game | Round, seat: int) -> View:
        return view(state, seat)

    def start(self, game: Game) -> None:
        """Begin a new game, at its first opening choice."""
        self._checked, self.game = CheckedGame(self, game), game
        assert_deal(game, game.round.hands, game.round.emptied_table)

    def play(self, move: Move) -> None:
        """Make one legal move in `game`."""
        self._checked.play(move)
        self._moves_made += 1
        self.game = self._checked.game

    def teardown(self) -> None:
        if sys.exception():
            with suppress(Exception):  # A game that cannot be told must not hide the failure.
                note(f"The game so far:\n{self._checked.text()}")

    def __init__(self) -> None:
        super().__init__()
        self._moves_made = 0

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        choices.leave_out_explaining(cls)

    def _deal(self, **setup: Any) -> None:
        self._rematch = setup | {"shuffle": setup["shuffle"] + 1}
        self.start(game := stacked_game(**setup))
        effects.agreed_player_starts(game, setup["first"] % game.players, setup["one_two_starts"])

    def _past_the_opening(self) -> Round:
        while self.game.round.opening:
            self.play(Keep())
        return self.game.round

    def _attempt(self, move: Move) -> None:
        if legality.clauses_broken(self.game.round, move, self.game.turn):
            self._checked.answer(self.game, move)
        else:
            self.play(move)
