"""SCOUT as a PettingZoo AEC environment.

What an action or an observation means never changes under this name, so a trained agent keeps
working. Another encoding would be `scout_v1`.
"""

from scout_rules.rl.actions import ACTION_COUNT, actions_for, move_for
from scout_rules.rl.environment import Episode, RenderMode, env, raw_env
from scout_rules.rl.observations import Observation, layout, observe

__all__ = [
    "ACTION_COUNT",
    "Episode",
    "Observation",
    "RenderMode",
    "actions_for",
    "env",
    "layout",
    "move_for",
    "observe",
    "raw_env",
]
