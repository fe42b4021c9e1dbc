"""Checks on what a caller hands in. They ask the rules, and state none."""
