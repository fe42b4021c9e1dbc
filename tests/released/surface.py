"""What a program can depend on, as plain data.

`python -m tests.released.surface` prints as much of it as the manual shows. That of the last
release is kept in the folder that is named after its commit.
"""

import inspect
import json
import re
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name
from random import Random

import click

from scout_rules import apply, deals_from_seed, legal_moves, new_game
from scout_rules.clauses import clauses
from scout_rules.cli import commands

PACKAGES = (
    "scout_rules",
    "scout_rules.bots",
    "scout_rules.clauses",
    "scout_rules.conformance",
    "scout_rules.formats",
    "scout_rules.referee",
    "scout_rules.rl.scout_v0",
    "scout_rules.testing",
)


def parameters(function):
    """The name, kind and default of each parameter. A required one has the default `None`."""
    return [
        [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
        for each in inspect.signature(function).parameters.values()
    ]


def members(kind):
    """The public attributes that our own classes give it, with the parameters of each method."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("scout_rules")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return {
        name: parameters(member) if inspect.isfunction(member) else None
        for name in sorted(names)
        if not name.startswith("_") or name == "__init__"
        for member in [getattr(kind, name, None)]
    }


def described(value):
    if inspect.isclass(value):
        return {
            "bases": [base.__name__ for base in value.__mro__[1:-1]],
            "members": members(value),
        }
    if inspect.isfunction(inspect.unwrap(value)):
        return {"parameters": parameters(value)}
    return {}


def public_names():
    return {
        f"{package}.{name}": described(getattr(import_module(package), name))
        for package in PACKAGES
        for name in import_module(package).__all__
    }


def as_the_manual_shows(names):
    """Without the bases and members that neither a page nor the class's docstring names.

    A constructor that takes such a member is left out too: users get those values, not build them.
    """
    pages = [Path("README.md"), *Path("docs").glob("*.md"), *Path("spec").glob("*.md")]
    manual = "\n".join(page.read_text("utf-8") for page in pages)
    for name, description in names.items():
        if "members" in description:
            text = f"{manual}\n{resolve_name(name).__doc__}"
            code = " ".join(re.findall(r"```.*?```|`[^`]*`", text, re.DOTALL))
            shown, found = set(re.findall(r"\w+", code)), description["members"]
            taken = {parameter for parameter, _, _ in found.get("__init__") or []}
            if taken & found.keys() <= shown:
                shown.add("__init__")
            else:
                shown.discard("__init__")
            description["bases"] = [base for base in description["bases"] if base in shown]
            description["members"] = {member: found[member] for member in found if member in shown}
    return names


def flags():
    """Each command's flags, and the choices of those that have them."""
    context = click.Context(commands)
    return {
        name: {
            flag: list(getattr(parameter.type, "choices", []))
            for parameter in commands.get_command(context, name).params
            for flag in parameter.opts + parameter.secondary_opts
            if flag.startswith("-")
        }
        for name in commands.list_commands(context)
    }


def digest(value):
    return sha256(repr(value).encode()).hexdigest()[:16]


def deals(players):
    return digest([deals_from_seed(players, seed) for seed in (-1, 0, 1, 2026, 2**70)])


def listed_moves(players):
    """Every list of legal moves in one seeded game, in order, and the result."""
    rng, game, lists = Random(players), new_game(players, seed=players), []
    while not game.is_over:
        moves = list(legal_moves(game))
        lists.append(digest(moves))
        game = apply(game, moves[int(rng.random() * len(moves))])
    return digest([lists, game.totals])


def surface():
    return {
        "names": as_the_manual_shows(public_names()),
        "commands": flags(),
        "clauses": [clause.id for clause in clauses()],
        "deals": {players: deals(players) for players in (2, 3, 4, 5)},
        "listed moves": {players: listed_moves(players) for players in (2, 3, 4, 5)},
    }


if __name__ == "__main__":
    sections = [
        f'"{title}": {{\n'
        + ",\n".join(f' "{key}": {json.dumps(value)}' for key, value in section.items())
        + "\n}"
        if isinstance(section, dict)
        else f'"{title}": {json.dumps(section)}'
        for title, section in surface().items()
    ]
    print("{\n" + ",\n".join(sections) + "\n}")
