"""Talking to an engine: in this process or another, and through a mirror if need be."""
