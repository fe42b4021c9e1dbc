"""The engine inside a larger program: its caches, threads, processes and imports."""

import gc
import importlib
import multiprocessing
import pkgutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from scout_rules import Keep, apply, new_game, rules, sample_game, view
from scout_rules.rules.marks import implements
from tests.rules.positions import playout

# How many different arguments the caches without a `maxsize` can ever be given.
FEW_ARGUMENTS = {
    "_deck_in_use": 4,
    "left_in_box": 4,
    "all_sets": 1,
    "_shapes": 1,
    "_links": 1,
    "_on_empty_table": 1,  # It leads to one contest for each of the 180 sets.
    "_show": 45 * 10,  # by start and count
    "scouts": 2 * 45 * 2,  # by ends and size of hand, passed by place or by name
    "_shows_by_start": 1 + 55,  # no counts, or a range within 1 to 10
}


def caches():
    names = [module.name for module in pkgutil.walk_packages(rules.__path__, "scout_rules.rules.")]
    members = [vars(importlib.import_module(name)).items() for name in names]
    return {name: item for items in members for name, item in items if hasattr(item, "cache_info")}


def final_game(players):
    *_, game = playout(new_game(players, players), seed=players)
    return game, sample_game(view(game, 0), 0)


def test_every_cache_is_bounded():
    for players in (2, 3, 4, 5):
        final_game(players)
    endless = {name: c.cache_info() for name, c in caches().items() if not c.cache_info().maxsize}
    assert set(endless) == set(FEW_ARGUMENTS)
    assert [name for name, info in endless.items() if info.currsize > FEW_ARGUMENTS[name]] == []


def test_no_state_outlives_its_game():
    def alive():
        gc.collect()
        return sum(type(item).__name__ in ("Game", "Round", "View") for item in gc.get_objects())

    before = alive()
    final_game(3)
    assert alive() <= before


def test_threads_that_fill_the_caches_together_agree_with_one_alone():
    counts = [2, 3, 3, 4]
    alone = list(map(final_game, counts))
    for cache in caches().values():
        cache.cache_clear()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(len(counts)) as pool:
            assert list(pool.map(final_game, counts)) == alone
    finally:
        sys.setswitchinterval(interval)


def test_games_and_refusals_cross_to_a_fresh_process_and_back():
    game, _ = final_game(3)
    start, seen = new_game(3, 0), view(game, 1)
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        assert pool.submit(apply, start, Keep()).result() == apply(start, Keep())
        assert pool.submit(sample_game, seen, 5).result() == sample_game(seen, 5)
        assert pool.submit(apply, game, Keep()).exception().clause == "END-4"


def test_importing_the_engine_loads_nothing_heavy():
    code = "import sys, scout_rules; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"cattrs", "click", "hypothesis", "markdown_it", "psutil", "rich"}
    assert heavy.isdisjoint(name.partition(".")[0] for name in loaded)
    ours = {name.split(".")[1] for name in loaded if name.startswith("scout_rules.")}
    assert ours == {"_arguments", "_wording", "analysis", "rules"}


@pytest.mark.parametrize("definition", [lambda: None, type("Marked", (), {})])
def test_a_mark_wraps_nothing(definition):
    assert implements("SET-1", "SET-3")(definition) is definition
    assert definition.__clauses__ == ("SET-1", "SET-3")
