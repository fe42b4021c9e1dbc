"""Driving the environment in tests."""

from random import Random

import numpy as np

from scout_rules.rl import scout_v0


def started(start, **options):
    env = scout_v0.raw_env(start.players, **options)
    env.reset(options={"start": start})
    return env


def allowed(env):
    return np.flatnonzero(env.observe(env.agent_selection)["action_mask"]).tolist()


def is_done(env):
    return env.terminations[env.agent_selection] or env.truncations[env.agent_selection]


def random_actions(env, seed):
    """Yield a legal action for each step of the episode. The caller makes it."""
    rng = Random(seed)
    while not is_done(env):
        actions = allowed(env)
        # Shows come first, and rounds are long unless they are favoured.
        yield rng.choice(actions[:2] if rng.random() < 0.5 else actions)


def make(env, move):
    for action in scout_v0.actions_for(move):
        env.step(action)


def parts(env, agent):
    array = env.observe(agent)["observation"]
    return {name: array[place].tolist() for name, place in scout_v0.layout(env.players).items()}


def plain(observation):
    return {key: array.tolist() for key, array in observation.items()}
