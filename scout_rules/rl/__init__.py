"""SCOUT for reinforcement learning: the PettingZoo environment `scout_v0`."""

try:
    from scout_rules.rl import scout_v0
except ModuleNotFoundError as missing:
    if missing.name not in ("gymnasium", "numpy", "pettingzoo"):
        raise
    raise ModuleNotFoundError(
        f'scout_rules.rl needs {missing.name}. Install the extra: pip install "scout-rules[rl]", '
        'or in a checkout, pip install ".[rl]"',
        name=missing.name,
    ) from None

__all__ = ["scout_v0"]
