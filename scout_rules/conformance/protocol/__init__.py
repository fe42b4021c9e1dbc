"""The protocol's messages, and the engine's side of it."""
