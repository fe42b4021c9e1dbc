"""The game and nothing else: no input, no output, no state that a caller can see change.

To read it in order: cards, sets, deals, position, moves, turns, endings, scoring, game, views.
Import the public names from `scout_rules`; the layout of this package is not promised.
"""
