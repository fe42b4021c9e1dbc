"""Aimed deals, styles of play and near misses, from a seed. It loads no Hypothesis."""
