"""The plans of generated games, drawn by Hypothesis."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryDirectory

import hypothesis
from attrs import frozen
from hypothesis import configuration
from hypothesis import strategies as st

from scout_rules.generate.deals import FULL_KINDS, DealKind
from scout_rules.generate.styles import STYLES, Style


@frozen
class Plan:
    players: int
    deals: DealKind
    styles: tuple[Style, ...]
    probes: float
    """The mean number of illegal moves a turn."""
    goes_on: bool
    """Whether to play a second round."""


def draw_plans(counts: Sequence[int], short_hands: bool, seed: int, count: int) -> list[Plan]:
    # Only small choices: Hypothesis mixes larger numbers with constants from whatever modules
    # are loaded, and then a seed would not repeat.
    plans = st.builds(
        Plan,
        # Rounds of two or three are short, so they are drawn more often.
        players=st.sampled_from([*counts, *(players for players in counts if players < 4)]),
        deals=st.sampled_from([*FULL_KINDS, *["short", "short"] * short_hands]),
        styles=st.lists(st.sampled_from(STYLES[:-1]), min_size=1, max_size=3).map(tuple),
        probes=st.sampled_from([0.7, 0, 2, 0]),
        goes_on=st.sampled_from([False, False, False, True]),
    )
    drawn: list[Plan] = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        max_examples=count,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(plans)
    def collect(plan: Plan) -> None:
        drawn.append(plan)

    with _no_files():
        collect()
    return drawn


@contextmanager
def _no_files() -> Iterator[None]:
    """Hypothesis keeps caches in the working directory, even with no database."""
    home = configuration.storage_directory(intent_to_write=False)
    with TemporaryDirectory() as scratch:
        configuration.set_hypothesis_home_dir(scratch)
        try:
            yield
        finally:
            configuration.set_hypothesis_home_dir(str(getattr(home, "path", home)))
