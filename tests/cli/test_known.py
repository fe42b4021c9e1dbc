"""`--write-known` and `--known-failures`, as a project's CI uses them."""

from pathlib import Path

import pytest

from scout_rules.conformance import KnownFault, known_failures_text, read_known_failures
from tests.cli.running import adapter_with, run

pytestmark = pytest.mark.usefixtures("empty_folder")

EQUAL, OWNER = "an equal set wins", "the owner pays for their hand"
QUICK = ["--budget", "1500", "--timeout", "60"]


def listed():
    return read_known_failures(Path("known.txt").read_bytes())


def test_the_life_of_a_known_failures_file():
    first = [*QUICK, "--players", "3,4", "--seed", 1, "--write-known", "known.txt"]
    run("check", *first, "--", *adapter_with(OWNER))
    (fault,) = listed()
    assert fault.clause == "SCORE-4"
    Path("known.txt").write_text(Path("known.txt").read_text().replace(fault.message, "My note."))

    options = [*QUICK, "--known-failures", "known.txt", "--players", "4"]
    same = run("check", *options, "--seed", 2, "--", *adapter_with(OWNER))
    assert (same.exit_code, same.stdout.count("KNOWN SCORE-4")) == (0, 1)

    update = ["check", *options, "--seed", 3, "--write-known", "known.txt", "--"]
    worse = run(*update, *adapter_with(OWNER, EQUAL))
    assert (worse.exit_code, worse.stdout.count("BROKEN RANK-3")) == (1, 1)
    assert [each.clause for each in listed()] == ["SCORE-4", "RANK-3"]
    assert listed()[0].message == "My note."

    better = run(*update, *adapter_with(EQUAL))
    assert better.exit_code == 1
    assert "MENDED    SCORE-4" in better.stdout
    assert [each.clause for each in listed()] == ["RANK-3"]


@pytest.mark.parametrize("also_given", [[], ["--known-failures", "known.txt"]])
def test_all_that_the_owner_wrote_stays_and_so_does_an_entry_that_was_not_tested(also_given):
    mine = (
        "# Ours\nformat: 2\n\n# A house rule: ask Ann.\n"
        f"set-3 3  # {'A long note. ' * 40}\n  # Why:\n  sign: refused/falling  # or so\n"
    )
    Path("known.txt").write_text(mine)
    options = ["--budget", 200, "--players", 3, "--clauses", "SETUP", *also_given]
    engine = adapter_with("three players use 37 cards")
    assert run("check", *options, "--write-known", "known.txt", "--", *engine).exit_code == 1
    assert Path("known.txt").read_text().startswith(mine)
    assert [each.clause for each in listed()] == ["SET-3", "SETUP-2"]


def test_a_run_that_checked_nothing_leaves_the_list_as_it_was():
    text = known_failures_text([KnownFault("SET-3", ("refused/falling",))])
    Path("known.txt").write_text(text)
    result = run("check", "--write-known", "known.txt", "--", "no-such-adapter")
    assert (result.exit_code, Path("known.txt").read_text()) == (3, text)
    assert "known.txt was not written" in result.stderr


@pytest.mark.parametrize("mine", ["SCORE-4 3  # my reasons\n", "import engine\n"])
def test_it_replaces_no_file_that_a_person_typed(mine):
    Path("known.txt").write_text(mine)
    result = run("check", "--write-known", "known.txt", "--", "x")
    assert (result.exit_code, Path("known.txt").read_text()) == (2, mine)
    assert "would be overwritten" in result.stderr
