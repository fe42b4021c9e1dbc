"""The one value that Hypothesis draws for a run of a machine.

Each choice in a game changes all later ones, so separate choices would not shrink. They would cost
runs, too: Hypothesis makes many examples by altering one choice of an earlier example, which
replays the same game up to that point.
"""

from hypothesis import strategies as st

# Hypothesis begins by filling all choices, or all but the first, with zeros. With a seed in two
# halves that refuse zeros, those examples end before a card is dealt, and repeat no game.
_halves = st.binary(min_size=4, max_size=4).filter(any)
run_seeds = st.tuples(_halves, _halves).map(b"".join)
