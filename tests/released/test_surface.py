"""A program that was written against a release keeps working. Additions are free."""

import json
from pathlib import Path

import pytest

from scout_rules.clauses import clauses
from tests.released import surface

RELEASES = sorted(Path(__file__).parent.glob("*/surface.json"))
BY_POSITION = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


@pytest.fixture(params=RELEASES, ids=lambda path: path.parent.name)
def released(request):
    return json.loads(request.param.read_text("utf-8"))


def broken_calls(before, now):
    """The ways in which a call that fitted the parameters `before` can go wrong `now`."""
    places = {name: place for place, (name, _, _) in enumerate(now)}
    for place, (name, kind, default) in enumerate(before):
        if name not in places:
            if not kind.startswith("VAR_"):  # Those may be spelt out.
                yield f"{name} is gone"
            continue
        _, kind_now, default_now = now[places[name]]
        if kind in BY_POSITION and places[name] != place:
            yield f"{name} has moved"
        if kind_now not in (kind, "POSITIONAL_OR_KEYWORD"):
            yield f"{name} is passed in another way"
        if default is not None and default_now != default:
            yield f"{name} has another default"
    known = {name for name, _, _ in before}
    for name, kind, default in now:
        if name not in known and default is None and not kind.startswith("VAR_"):
            yield f"{name} is new and required"


def breaks(before, now):
    yield from broken_calls(before.get("parameters", []), now.get("parameters", []))
    for base in before.get("bases", []):
        if base not in now["bases"]:
            yield f"it is no longer a {base}"
    for name, parameters in before.get("members", {}).items():
        if name not in now["members"]:
            yield f"{name} is gone"
        elif parameters is not None:
            yield from broken_calls(parameters, now["members"][name] or [])


def test_every_name_takes_the_calls_that_it_took(released):
    now = surface.public_names()
    assert set(released["names"]) <= set(now)
    found = {name: list(breaks(before, now[name])) for name, before in released["names"].items()}
    assert {name: problems for name, problems in found.items() if problems} == {}


@pytest.mark.parametrize(
    ("now", "problem"),
    [
        (lambda state: None, "seat is gone"),
        (lambda seat, state, other=0: None, "state has moved"),
        (lambda state, *, seat=None: None, "seat is passed in another way"),
        (lambda state, seat=0: None, "seat has another default"),
        (lambda state, seat=None, *, rng: None, "rng is new and required"),
    ],
)
def test_a_changed_signature_is_noticed(now, problem):
    before = surface.parameters(lambda state, seat=None: None)
    assert problem in broken_calls(before, surface.parameters(now))


def test_every_command_keeps_its_flags_and_their_choices(released):
    now = surface.flags()
    for command, flags in released["commands"].items():
        for flag, choices in flags.items():
            assert set(choices) <= set(now[command][flag])


def test_every_clause_keeps_its_id(released):
    assert set(released["clauses"]) <= {clause.id for clause in clauses()}


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_seed_gives_the_same_deals(released, players):
    assert surface.deals(players) == released["deals"][str(players)]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_legal_moves_come_in_the_same_order(released, players):
    assert surface.listed_moves(players) == released["listed moves"][str(players)]
