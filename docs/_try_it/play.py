"""The second tab: one round against bots.

Its fields are the player count, a seed, and the player's moves. The bots' moves follow from those,
so a link or a reload gives the same round.
"""

import random

from _telling.scores import score_table, who_is_spared
from attrs import evolve
from htpy import Element, Node, details, div, h3, li, ol, p, summary

from _try_it.answers import NARRATOR, SEAT, question, told, what_happens
from _try_it.board import adjustments, all_allowed, board
from _try_it.fields import Fields, dotted
from _try_it.markup import (
    action,
    actions,
    face,
    link_to,
    players_table,
    prose,
    refused,
    row,
    verdict,
)
from _try_it.picks import Picks, read_picks
from _try_it.round_so_far import RoundSoFar, replayed
from scout_rules import Attempt, Flip, IllegalMove, Keep, apply, legal_moves, new_game, view
from scout_rules.analysis.partial_position import PartialPosition
from scout_rules.formats import record_game, to_text
from scout_rules.rules.setup import PLAYER_COUNTS

_SEEDS = range(1_000_000)
_PLACES_OF_MOVES = range(100_000)


def render(fields: Fields) -> Node:
    players, seed = fields.number("players", PLAYER_COUNTS), fields.number("seed", _SEEDS)
    if players is None or seed is None:
        return [p(".announced")["How many players, counting you?"], _new_round_buttons()]
    choices = fields.numbers("moves", _PLACES_OF_MOVES)
    played = replayed(new_game(players, seed, first=seed % players), choices)
    if played.position.is_over:
        content = _ending(played)
    elif played.position.opening:
        content = _opening(played)
    else:
        content = _turn(played, fields)
    another = details(open=played.position.is_over)[
        summary["Deal a new round"], _new_round_buttons()
    ]
    return [content, _whole_log(played), another]


def _new_round_buttons() -> Element:
    start = {"seed": random.choice(_SEEDS), "moves": "", **Picks().as_changes()}
    return actions(
        [action(f"{n} players", {"players": n, **start}, name=f"deal-{n}") for n in PLAYER_COUNTS]
    )


def _move_button(label: str, played: RoundSoFar, move: Attempt) -> Element:
    choices = [*played.choices, legal_moves(played.position).index(move)]
    return action(label, {"moves": dotted(choices), **Picks().as_changes()}, "primary", name=label)


def _opening(played: RoundSoFar) -> Node:
    hand, starter = played.position.hands[SEAT], played.names[played.game.first]
    turned = apply(played.position, Flip()).hands[SEAT]
    words = (
        f"{starter} will start. First choose which way up to hold your hand (HAND-2). "
        "Look for neighbours that make sets, since you may not sort your cards (HAND-1)."
    )
    return [
        p(".announced")[prose(words)],
        div(".board")[
            row("As dealt", [*map(face, hand)]), row("Turned over", [*map(face, turned)])
        ],
        actions(
            _move_button("Keep it as dealt", played, Keep()),
            _move_button("Turn it over", played, Flip()),
        ),
    ]


def _turn(played: RoundSoFar, fields: Fields) -> Node:
    position = PartialPosition(played.position)
    picks, owner = read_picks(fields, position), played.position.owner
    return [
        players_table(view(played.position, SEAT), played.names),
        div(class_=["news", {"announced": picks == Picks()}])[
            [p[line] for line in played.log(latest=True)], p["Your turn."]
        ],
        board(position, picks, "" if owner is None else f"Shown by {played.names[owner]}."),
        adjustments(position, picks),
        _answer(played, position, picks),
        all_allowed(position, is_open=False),
    ]


def _answer(played: RoundSoFar, position: PartialPosition, picks: Picks) -> Node:
    move = picks.attempt(position)
    if move is None:
        return None
    try:
        deeds = what_happens(position, picks, move)
    except IllegalMove as refusal:
        return refused(question(position, picks), refusal)
    # Whether the opponent would be stuck is a fact about their hand, which INFO-1 hides.
    deeds = [deed for deed in deeds if deed.clause != "DUO-6" or deed.seat == SEAT]
    play = None if picks.is_placing else actions(_move_button("Make this move", played, move))
    return verdict(True, question(position, picks), told(deeds, played.names), play)


def _ending(played: RoundSoFar) -> Node:
    position, names = played.position, played.names
    hands = [
        row(name, [*map(face, hand)]) for name, hand in zip(names, position.hands, strict=True)
    ]
    record = record_game(played.game, [move for _, move in played.turns])
    text = to_text(evolve(record, names=("Player", *names[1:])))
    return [
        div(".news")[[p[line] for line in played.log(latest=True)]],
        h3(".announced")[f"The round is over. You score {position.scores[SEAT]}."],
        score_table(prose, position.breakdown, names),
        p[prose(" ".join(who_is_spared(position.breakdown, evolve(NARRATOR, names=names))))],
        div(".board")[row("Table", [*map(face, position.table)], "felt"), hands],
        p[link_to("referee", {"record": text}, "Step through this round, with every hand shown")],
    ]


def _whole_log(played: RoundSoFar) -> Node:
    lines = [li[line] for line in played.log()]
    return details[summary["Every move so far"], ol[lines]] if lines else None
