"""A Hypothesis state machine that plays whole games and holds every invariant on the way."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import cast

from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from scout_rules.formats import to_json
from scout_rules.formats.notation.writer import to_text
from scout_rules.formats.recording import record_game
from scout_rules.generate.deals import FULL_KINDS, DealKind, random_deals
from scout_rules.generate.positions import aimed_position
from scout_rules.generate.styles import STYLES, choose_move
from scout_rules.rules.errors import IllegalMove
from scout_rules.rules.game import Game, State, apply, new_game, round_of
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.moves import Attempt, Move
from scout_rules.rules.position import READINGS, EmptiedTable
from scout_rules.rules.round import Round
from scout_rules.rules.setup import PLAYER_COUNTS, check_players
from scout_rules.rules.views import View, view
from scout_rules.testing import effects, invariants, legality, symmetries
from scout_rules.testing.assertions import assert_deal, assert_effect, assert_move
from scout_rules.testing.seeds import RunRandom, run_seeds
from scout_rules.testing.tries import moves_to_try


class GameMachine(RuleBasedStateMachine):
    """Plays games with aimed deals and styles of play. A broken invariant raises `InvariantError`.

    The invariants state the rules again, so a house rule fails however consistently it is applied.
    Between moves the machine also tries legal and illegal moves, in its game and in positions that
    are built by hand and that games seldom reach.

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
        self._rng = RunRandom(0)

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
        effects.round_starts_afresh(game, game.round.hands, game.round.emptied_table)
        assert_deal(game)

    def play(self, move: Move) -> None:
        """Make one legal move in `game`."""
        before = self.game
        after = self._answer(before, move)
        if isinstance(after, IllegalMove):
            legality.no_legal_move_is_refused(before.round, move, before.turn, after)
            raise after
        self.game = after
        self._moves.append(move)
        assert_move(before, move, after)
        invariants.unfinished_game_has_a_move(self, after)
        if len(after.finished) > len(before.finished):
            self._check_symmetries(before, move)

    @initialize(seed=run_seeds)
    def _deal(self, seed: bytes) -> None:
        self._rng.begin(seed)
        self._start_another()

    @rule()
    def _advance(self) -> None:
        """Play on in one style, but not past the end of a game. A step after that deals again."""
        if self.game.is_over:
            self._start_another()
        style = self._rng.choice(STYLES)
        with self._noting_the_game():
            for _ in range(self._rng.randint(1, 40)):
                if self.game.is_over:
                    break
                self._check_a_short_list()
                self.play(choose_move(self.game.round, style, self._rng))
        self._probe_an_aimed_position()

    @invariant()
    def _probe_the_game(self) -> None:
        """The invariants that cost too much to try after every move."""
        game, rng = self.game, self._rng
        with self._noting_the_game():
            invariants.reached_position_can_be_built(game)
            tries = moves_to_try(game.round, self._checked_list(game), rng)
            invariants.apply_leaves_its_input(self, game, rng.sample(tries, len(tries) // 8))
            for seat, attempt in tries:
                self._try(game, attempt, seat)
            if not game.is_over:
                move = choose_move(game.round, "mixed", rng)
                self._try(game, move)
                self._check_symmetries(game, move)
            for seat in (game.turn, (game.turn + rng.randrange(1, game.players)) % game.players):
                effects.view_shows_what_a_player_knows(game.round, seat, self.view(game, seat))
                if twin := symmetries.with_hidden_swap(game, seat, rng):
                    symmetries.hidden_cards_change_nothing(self, game, twin, seat)

    def _start_another(self) -> None:
        rng = self._rng
        kinds: tuple[DealKind, ...] = ("short", *FULL_KINDS) if self.short_hands else FULL_KINDS
        players, kind = self._any_players(), rng.choice(kinds)
        first, one_two_starts = rng.randrange(players), rng.random() < 0.25
        game = new_game(
            deals=random_deals(players, kind, rng),
            first=first,
            one_two_starts=one_two_starts,
            emptied_table=self._any_reading(),
            short_hands=kind == "short",
        )
        effects.agreed_player_starts(game, first, one_two_starts)
        self.start(game)

    def _any_players(self) -> int:
        if self.players is None:
            return self._rng.choice(PLAYER_COUNTS)
        return check_players(self.players)

    def _any_reading(self) -> EmptiedTable:
        return self.emptied_table or self._rng.choice(READINGS)

    def _check_a_short_list(self) -> None:
        """Only Scout & Show makes a list of moves too long to check before every move."""
        position = self.game.round
        if not (position.table and position.can_scout_and_show[position.turn]):
            self._checked_list(self.game)

    def _probe_an_aimed_position(self) -> None:
        position = aimed_position(self._any_players(), self._any_reading(), self._rng)
        if position is not None:
            with self._noting(lambda: f"The position, built by hand:\n{to_json(position)}"):
                legal = self._checked_list(position)
                for seat, move in moves_to_try(position, legal, self._rng):
                    if seat == position.turn:
                        self._try(position, move)

    def _checked_list(self, state: State) -> list[Move]:
        """The legal moves, once the engine has been seen to list just those."""
        legal = legality.every_legal_move(round_of(state))
        legality.listed_moves_are_the_legal_ones(round_of(state), self.legal_moves(state), legal)
        return legal

    def _try(self, state: State, move: Attempt, seat: int | None = None) -> None:
        position, answer = round_of(state), self._answer(state, move, seat)
        mover = position.turn if seat is None else seat
        if isinstance(answer, IllegalMove):
            legality.no_legal_move_is_refused(position, move, mover, answer)
        else:
            legality.no_illegal_move_is_accepted(position, move, mover)
            assert_effect(state, cast(Move, move), answer)

    def _answer(self, state: State, move: Attempt, seat: int | None = None) -> State | IllegalMove:
        """A refusal is returned, so that an invariant's error is not chained to it."""
        try:
            return self.apply(state, move, seat)
        except IllegalMove as refusal:
            return refusal

    def _check_symmetries(self, game: Game, move: Move) -> None:
        steps = self._rng.randrange(1, game.players)
        for seat in (game.turn, (game.turn + steps) % game.players, None):
            symmetries.mirror_gives_the_same_game(self, game.round, move, seat)
        symmetries.rotation_gives_the_same_game(self, game, move, steps)

    def _noting_the_game(self) -> AbstractContextManager[None]:
        def game_so_far() -> str:
            record = record_game(self._beginning, self._moves)
            return f"The game so far, by the reference:\n{to_text(record)}"

        return self._noting(game_so_far)

    @contextmanager
    def _noting(self, describe: Callable[[], str]) -> Iterator[None]:
        """A seed tells a reader nothing, so a failure carries the game or the position."""
        try:
            with self._rng.keeping_a_failing_seed():
                yield
        except Exception as failure:
            # There is no record of a half-made opening, or of a game that left the rules.
            with suppress(ValueError):
                failure.add_note(describe())
            raise
