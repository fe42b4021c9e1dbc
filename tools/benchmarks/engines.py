"""Uniformly random play in each engine: list the legal moves, pick one, apply it.

A player function plays one game, or one round where an engine has no more, and returns the number
of turn moves. Dealing and the opening choices take time, but are not counted as moves.
"""

import importlib
import itertools
import random
import sys
import warnings

import scout_rules
from tests.naive import model


def reference(players, package=scout_rules):
    apply, legal_moves, new_game = package.apply, package.legal_moves, package.new_game
    choice, seeds = random.Random(players).choice, itertools.count()

    def play():
        game, moves = new_game(players, next(seeds)), 0
        while not game.is_over:
            game = apply(game, choice(legal_moves(game)))
            moves += 1
        return moves - players * players

    return play


def looking(players, package=scout_rules):
    """A bot that looks at every legal move before it picks one. It plays one round."""
    apply, legal_moves, new_game = package.apply, package.legal_moves, package.new_game
    choice, seeds = random.Random(players).choice, itertools.count()

    def play():
        position, moves = new_game(players, next(seeds)).round, 0
        while not position.is_over:
            position = apply(position, choice(list(legal_moves(position))))
            moves += 1
        return moves - players

    return play


def other_release(checkout):
    """The package of another checkout, loaded beside this one."""
    ours = {name: sys.modules.pop(name) for name in list(sys.modules) if _is_ours(name)}
    try:
        if not (checkout / "scout_rules").is_dir():
            raise SystemExit(f"there is no scout_rules in {checkout}")
        return _module_in(checkout, "scout_rules")
    finally:
        for name in list(filter(_is_ours, sys.modules)):
            del sys.modules[name]
        sys.modules.update(ours)


def _is_ours(module_name):
    return module_name.partition(".")[0] == "scout_rules"


def naive(players):
    choice, seeds = random.Random(players).choice, itertools.count()

    def play():
        state, moves = naive_round(players, next(seeds)), 0
        while not state["ending"]:
            state = model.play(state, choice(model.legal_moves(state)))
            moves += 1
        return moves - players

    return play


def naive_round(players, seed):
    """The model has no dealer, so it is given the seed's first deal."""
    deal = scout_rules.deals_from_seed(players, seed)[0]
    return model.new_round([[[card.up, card.down] for card in hand] for hand in deal])


def myselph(checkout, players):
    game_state = _module_in(checkout, "scout_engine.game_state").GameState
    choice = random.Random(players).choice
    openings = [lambda hand: choice((False, True))] * players

    def play():
        state, moves = game_state(players, 0), 0
        state.maybe_flip_hand(openings)
        while not state.is_finished():
            state.move(choice(state.info_state().possible_moves(coalesce=False)))
            moves += 1
        return moves

    return play


def scouter(checkout, players):
    env = _module_in(checkout, "scouter.env.scout_env").ScoutEnv()
    is_opening = _module_in(checkout, "scouter.env.game_logic").is_orientation_action
    choice = random.Random(players).choice
    warnings.filterwarnings("ignore", "agent_selector is deprecated")

    def play():
        env.reset()
        moves = 0
        while not env.terminations[env.agent_selection]:
            action = choice(env.observe(env.agent_selection)["action_mask"].nonzero()[0].tolist())
            env.step(action)
            moves += not is_opening(action)
        return moves

    return play


def _module_in(checkout, name):
    sys.path.insert(0, str(checkout))
    try:
        return importlib.import_module(name)
    except (ImportError, SyntaxError) as error:
        raise SystemExit(f"cannot import {name} from {checkout}: {error}") from error
    finally:
        sys.path.remove(str(checkout))
