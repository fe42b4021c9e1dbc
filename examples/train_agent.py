"""Train a small agent with MaskablePPO against the baseline bot, and measure it.

In a clone, first run `pip install ".[rl]" sb3-contrib`. docs/speed.md has the result.
"""

import argparse
import math
import random
import time

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from scout_rules import legal_moves, view
from scout_rules.bots import baseline
from scout_rules.rl import scout_v0

OPPONENTS = {
    "random": lambda own_view, rng: rng.choice(legal_moves(own_view)),
    "baseline": lambda own_view, rng: baseline(own_view),
}


class OneSeat(gymnasium.Env):
    """One seat of scout_v0 as a Gymnasium environment. A bot plays the others."""

    def __init__(self, players, episode, opponent):
        self.opponent = OPPONENTS[opponent]
        self.table = scout_v0.raw_env(players=players, episode=episode)
        self.action_space = self.table.action_space("player_0")
        self.highest = self.table.observation_space("player_0")["observation"].high
        self.observation_space = gymnasium.spaces.Box(-1, 1, self.highest.shape)
        self.rng = random.Random()

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        if seed is not None:
            self.rng.seed(seed)
        self.table.reset(seed=seed)
        self.agent = self.rng.choice(self.table.agents)
        self.play_the_others()
        return self.observe(), {}

    def step(self, action):
        self.table.step(action)
        points = self.table.rewards[self.agent] + self.play_the_others()
        terminated = self.table.terminations[self.agent]
        truncated = self.table.truncations[self.agent]
        return self.observe(), points / 10, terminated, truncated, {}

    def play_the_others(self):
        """Play until it is the agent's turn. Return what the agent scored meanwhile."""
        points = 0
        while self.table.agent_selection != self.agent and not self.is_done():
            game = self.table.game
            for action in scout_v0.actions_for(self.opponent(view(game, game.turn), self.rng)):
                self.table.step(action)
            points += self.table.rewards[self.agent]
        return points

    def is_done(self):
        return self.table.terminations[self.agent] or self.table.truncations[self.agent]

    def observe(self):
        seen = self.table.observe(self.agent)
        self.mask = seen["action_mask"]
        return seen["observation"].astype(np.float32) / self.highest

    def action_masks(self):
        return self.mask


def measure(choose, players, opponent, games):
    """Play whole games on new deals, and print means with their 95% intervals."""
    env, wins, leads = OneSeat(players, "game", opponent), [], []
    for seed in range(1_000_000, 1_000_000 + games):
        observation, _ = env.reset(seed=seed)
        while not env.is_done():
            observation, *_ = env.step(choose(observation, env.action_masks()))
        seat, game = env.table.possible_agents.index(env.agent), env.table.game
        wins.append(100 / len(game.winners) if seat in game.winners else 0)
        others = (sum(game.totals) - game.totals[seat]) / (players - 1)
        leads.append((game.totals[seat] - others) / players)
    print(f"against {opponent}: wins {interval(wins)}%, and leads by {interval(leads)} a round")


def interval(values):
    return f"{np.mean(values):.1f} +/- {1.96 * np.std(values, ddof=1) / math.sqrt(len(values)):.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, choices=(2, 3, 4, 5), default=4)
    parser.add_argument("--steps", type=int, default=50_000, help="steps of training")
    parser.add_argument("--games", type=int, default=100, help="games for each measurement")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    torch.set_num_threads(given.threads)
    # Checking each batch of 740 probabilities takes longer than the network does.
    torch.distributions.Distribution.set_default_validate_args(False)

    rounds = make_vec_env(lambda: OneSeat(given.players, "round", "baseline"), 16, given.seed)
    model = MaskablePPO(
        "MlpPolicy",
        rounds,
        n_steps=128,
        batch_size=256,
        n_epochs=4,
        learning_rate=2e-3,
        seed=given.seed,
    )

    def policy(observation, mask):
        return int(model.predict(observation, action_masks=mask)[0])

    def report(heading):
        print(heading)
        for opponent in OPPONENTS:
            measure(policy, given.players, opponent, given.games)

    report("Untrained")
    start = time.process_time()
    model.learn(given.steps)
    report(f"Trained for {model.num_timesteps} steps in {time.process_time() - start:.0f} CPU s")


if __name__ == "__main__":
    main()
