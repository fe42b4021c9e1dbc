"""The one value that Hypothesis draws for a run of a machine.

Each choice in a game changes all later ones, so separate choices would not shrink. They would cost
runs, too: Hypothesis makes many examples by altering one choice of an earlier example, which
replays the same game up to that point.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from weakref import WeakKeyDictionary

from hypothesis import assume, currently_in_test_context
from hypothesis import strategies as st
from hypothesis.control import current_build_context
from hypothesis.errors import HypothesisException

# Hypothesis begins by filling all choices, or all but the first, with zeros. With a seed in two
# halves that refuse zeros, those examples end before a card is dealt, and repeat no game.
_halves = st.binary(min_size=4, max_size=4).filter(any)
run_seeds = st.tuples(_halves, _halves).map(b"".join)

_failing_seeds: WeakKeyDictionary[object, bytes] = WeakKeyDictionary()
"""By running test, the seed with which it first failed."""


class RunRandom(Random):
    """The chance in one run.

    A smaller seed is no simpler game, but Hypothesis would spend minutes in looking for one. So
    once a run has failed, its test turns every other seed away.
    """

    _run_seed = b""

    def begin(self, seed: bytes) -> None:
        if currently_in_test_context():
            assume(_failing_seeds.get(_running_test(), seed) == seed)
        self._run_seed = seed
        self.seed(seed)

    @contextmanager
    def keeping_a_failing_seed(self) -> Iterator[None]:
        try:
            yield
        except HypothesisException:
            raise  # Such as a user's own `assume`, which is no failure.
        except Exception:
            if self._run_seed and currently_in_test_context():
                _failing_seeds.setdefault(_running_test(), self._run_seed)
            raise


def _running_test() -> object:
    return current_build_context().wrapped_test
