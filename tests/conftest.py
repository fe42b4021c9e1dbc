"""One switch, `--long`: it runs the tests marked `long`, and gives the sampled ones more games."""

import os

import pytest
from hypothesis import settings

# A quick run repeats exactly. A long one explores afresh, and prints how to repeat a failure.
settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.register_profile("long", derandomize=False, deadline=None, database=None, print_blob=True)


def pytest_addoption(parser):
    parser.addoption("--long", action="store_true", help="also run long tests, and sample more")


def pytest_configure(config):
    os.environ.pop("COLUMNS", None)  # Parallel workers inherit one, and output would wrap at it.
    settings.load_profile("long" if config.getoption("--long") else "quick")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--long"):
        config.hook.pytest_deselected(
            items=[item for item in items if item.get_closest_marker("long")]
        )
        items[:] = [item for item in items if not item.get_closest_marker("long")]


@pytest.fixture(scope="session")
def long(request):
    """Whether this is a long run."""
    return request.config.getoption("--long")
