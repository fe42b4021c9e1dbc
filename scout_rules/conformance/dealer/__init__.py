"""Testing an engine's own deals."""
