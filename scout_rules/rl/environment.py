"""The AEC environment. Every move is made by `apply`."""

from random import Random
from typing import TYPE_CHECKING, Any, Literal, NoReturn, TypeAlias, cast

import numpy as np
from gymnasium import logger, spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils import wrappers  # type: ignore[import-untyped]

from scout_rules._arguments import integer, one_of
from scout_rules.rl import actions
from scout_rules.rl.observations import Observation, bounds, encode, standing_part
from scout_rules.rl.rendering import as_text
from scout_rules.rl.tracker import tracker_at
from scout_rules.rules.cards import DECK
from scout_rules.rules.errors import IllegalMove
from scout_rules.rules.game import Game, apply, new_game, round_of
from scout_rules.rules.moves import Move, Scout, ScoutAndShow
from scout_rules.rules.passage import rounds_in_game
from scout_rules.rules.position import READINGS, EmptiedTable
from scout_rules.rules.round import Round
from scout_rules.rules.setup import check_players
from scout_rules.rules.turns import is_opening
from scout_rules.rules.views import view

Episode: TypeAlias = Literal["game", "round"]
RenderMode: TypeAlias = Literal["ansi", "human"]


def env(
    players: int = 4,
    *,
    episode: Episode = "game",
    emptied_table: EmptiedTable = "ends",
    max_turns: int = 1000,
    render_mode: RenderMode | None = None,
) -> "WrappedEnv":
    """`raw_env` in the wrappers of PettingZoo's classic games.

    An action that the mask forbids ends the episode, and costs that agent 45 points for each round
    of a game. That is more than it could lose by playing on, as no hand holds the whole deck.
    """
    raw = raw_env(
        players,
        episode=episode,
        emptied_table=emptied_table,
        max_turns=max_turns,
        render_mode=render_mode,
    )
    forfeit = -len(DECK) * rounds_in_game(raw.players)
    guarded = wrappers.TerminateIllegalWrapper(raw, illegal_reward=forfeit)
    return WrappedEnv(wrappers.AssertOutOfBoundsWrapper(guarded))


class WrappedEnv(wrappers.OrderEnforcingWrapper):  # type: ignore[misc]
    """A plain wrapper would keep a `game` that is set on it, and go on playing the old one."""

    @property
    def unwrapped(self) -> "raw_env":
        return cast("raw_env", self.env.unwrapped)

    @property
    def game(self) -> Game | Round:
        return self.unwrapped.game

    @game.setter
    def game(self, other: NoReturn) -> None:
        self.unwrapped.game = other

    def __str__(self) -> str:
        return str(self.unwrapped)


class raw_env(AECEnv[str, Observation, int | None]):  # type: ignore[misc]
    """SCOUT for the agents `player_0`, `player_1` and so on, by seat.

    - `players`: 2 to 5.
    - `episode`: a whole `"game"`, or one `"round"`.
    - `emptied_table`: the reading of END-3.
    - `max_turns`: the episode is truncated when a round has had this many turns and goes on.
    - `render_mode`: `"ansi"` makes `render` return text, and `"human"` prints it at every step.

    An action that the mask forbids raises `ValueError`, and changes nothing.
    """

    metadata = {  # noqa: RUF012 (PettingZoo declares it so)
        "name": "scout_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
        "render_fps": 1,
    }

    def __init__(
        self,
        players: int = 4,
        *,
        episode: Episode = "game",
        emptied_table: EmptiedTable = "ends",
        max_turns: int = 1000,
        render_mode: RenderMode | None = None,
    ) -> None:
        self.players = check_players(players)
        self.episode = one_of("episode", episode, ("game", "round"))
        self.emptied_table = one_of("emptied_table", emptied_table, READINGS)
        self.max_turns = integer("max_turns", max_turns)
        if self.max_turns < 1:
            raise ValueError(f"max_turns must be 1 or more, not {max_turns}")
        self.render_mode = one_of("render_mode", render_mode, (None, "ansi", "human"))

        self.possible_agents = [f"player_{seat}" for seat in range(self.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces = {agent: spaces.Discrete(actions.ACTION_COUNT) for agent in self._seats}
        self.observation_spaces = {agent: _observation_space(self.players) for agent in self._seats}
        self._seeds = Random()

    if not TYPE_CHECKING:  # A type checker would take every name for an attribute.

        def __getattr__(self, name: str) -> NoReturn:
            """Python asks this only for an attribute that is missing."""
            advice = "" if "_game" in vars(self) else " before reset() is called"
            raise AttributeError(f"scout_v0 has no {name!r}{advice}")

    @property
    def game(self) -> Game | Round:
        """The true state, with every hand. Do not give it to an agent."""
        return self._game

    @game.setter
    def game(self, _: NoReturn) -> None:
        raise AttributeError('game cannot be set: call reset(options={"start": game})')

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal as `new_game` does from this seed, which also fixes the episodes after it.

        `options={"start": state}` plays on from a `Game` or a `Round` of your own instead. With
        `"history"` too, a seat's `Seen` steps up to there, all remember what is public in them.
        """
        options = options or {}
        # PettingZoo's api_test passes the key "options", and expects it to be ignored.
        if unknown := [key for key in options if key not in ("start", "history", "options")]:
            raise ValueError(f"the options are 'start' and 'history', not {unknown[0]!r}")
        start, history = options.get("start"), options.get("history")
        if start is not None:
            self._check_start(start)
        elif history is not None:
            raise ValueError("a history needs the start that it leads to")
        if seed is not None:
            self._seeds.seed(integer("seed", seed))
        start = start or self._deal(self._seeds.getrandbits(64) if seed is None else seed)
        self._tracker = tracker_at(start, history)
        self._game = start

        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}

        self._turns = 0
        self._begun: int | None = None
        self._standing = standing_part(view(start, None))
        self._prepare_step()

    def _deal(self, seed: int) -> Game | Round:
        game = new_game(self.players, seed, emptied_table=self.emptied_table)
        return game if self.episode == "game" else game.round

    def _check_start(self, start: Game | Round) -> None:
        position = round_of(start)
        if position.players != self.players:
            raise ValueError(f"start must have {self.players} players, not {position.players}")
        if position.is_over:
            raise ValueError("start is over, so there is nothing to play")
        actions.check_room([len(hand) for hand in position.hands], position.table)
        for deal in start.deals if isinstance(start, Game) else ():
            actions.check_room([len(hand) for hand in deal], table=())

    def observe(self, agent: str) -> Observation:
        seat, position = self._seats[agent], self._round
        on_turn = seat == position.turn
        return encode(
            position,
            seat,
            position.hands[seat],
            self._begun if on_turn else None,
            self._tracker.scouted,
            self._tracker.gone[seat],
            map(len, position.hands),
            map(len, position.captured),
            self._standing,
            self._mask if on_turn else actions.no_actions(),
        )

    def step(self, action: int | None) -> None:
        if not self.agents:
            raise ValueError("the episode is over, and every agent has left: call reset()")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        action = actions.as_action(action)
        if not self._mask[action]:
            self._refuse(action)

        self._cumulative_rewards[agent] = 0
        self.rewards = dict.fromkeys(self.agents, 0)
        if self._begun is not None:
            self._make(actions.combined(self._begun, action))
            self._begun = None
        elif actions.begins_scout_and_show(action):
            self._begun = action
        else:
            self._make(actions.MOVES[action])
        self._prepare_step()

    def _make(self, move: Move) -> None:
        before, earlier = self._round, self._game
        if isinstance(earlier, Game):
            self._game = game = apply(earlier, move)
            after = game.finished[-1] if len(game.finished) > len(earlier.finished) else game.round
        else:
            self._game = after = apply(earlier, move)
        self._tracker.watch(before, after)
        if not is_opening(before):
            self._turns += 1
        if after.is_over:
            self._end_round(after)
        elif self._turns == self.max_turns:
            self.truncations = dict.fromkeys(self.agents, True)

    def _end_round(self, last: Round) -> None:
        self.rewards = dict(zip(self.agents, last.scores, strict=True))
        self._accumulate_rewards()
        self._turns = 0
        self._standing = standing_part(view(self.game, None))
        if self.game.is_over:
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self._tracker = self._tracker.following(last, round_of(self.game))

    def _prepare_step(self) -> None:
        self._round = position = round_of(self._game)
        self.agent_selection = self.possible_agents[position.turn]
        self._mask = actions.legal_actions(position, position.hands[position.turn], self._begun)
        if self.render_mode == "human":
            self.render()

    def _refuse(self, action: int) -> NoReturn:
        """Let the rules say what is wrong with an action that the mask forbids."""
        if self._begun is not None:
            if not actions.is_show(action):
                raise IllegalMove("COMBO-3", "Scout & Show has begun, so a show must follow")
            apply(self._round, actions.combined(self._begun, action))
        elif actions.begins_scout_and_show(action):
            _refuse_beginning(self._round, actions.scout_of(action))
        else:
            apply(self._round, actions.MOVES[action])
        raise ValueError("a lone card on the table is scouted as the left end, not as the right")

    def render(self) -> str | None:
        if self.render_mode is None:
            logger.warn('To render, make the environment with render_mode="ansi" or "human".')
            return None
        begun = None if self._begun is None else actions.scout_of(self._begun)
        text = as_text(self.game, self.possible_agents, begun)
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""


def _refuse_beginning(position: Round, scout: Scout) -> None:
    """The rules judge only whole moves, so any show stands in for the one that is to come."""
    try:
        apply(position, ScoutAndShow(scout.end, scout.flip, scout.at, start=0, count=1))
    except IllegalMove as refusal:
        if refusal.clause == "COMBO-3":
            raise IllegalMove("COMBO-3", "after that scout, no show would beat the table") from None
        raise


def _observation_space(players: int) -> spaces.Space[Any]:
    return spaces.Dict(
        {
            "observation": spaces.Box(*bounds(players), dtype=np.int8),
            "action_mask": spaces.Box(0, 1, (actions.ACTION_COUNT,), np.int8),
        }
    )
