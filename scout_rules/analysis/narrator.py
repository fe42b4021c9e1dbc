"""What a move does, step by step, with the clause behind each step."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from attrs import frozen

from scout_rules._arguments import seat_of
from scout_rules._wording import counted
from scout_rules.analysis.seen import Seen, captured_by, seen_move
from scout_rules.rules.cards import Card, Cards, spoken, values_of
from scout_rules.rules.game import Game, apply, round_of
from scout_rules.rules.moves import Attempt
from scout_rules.rules.round import Round
from scout_rules.rules.sets import stronger_by
from scout_rules.rules.turns import is_opening
from scout_rules.rules.two_players import turn_after_scout
from scout_rules.rules.views import view

EffectKind: TypeAlias = Literal[
    "keep",
    "flip",
    "choose",
    "spend",
    "scout",
    "earn",
    "again",
    "show",
    "capture",
    "end",
    "start",
    "win",
]

_WHY_STRONGER = {
    "RANK-1": "it has more cards",
    "RANK-2": "a match beats a run",
    "RANK-3": "it is higher",
}


@frozen
class Effect:
    """One thing that a move does.

    - `kind`: what happens. `"choose"` is another player's opening choice, which is secret.
    - `clause`: the ID of the clause behind it.
    - `seat`: whom it concerns.
    - `text`: a sentence without its subject, which is that player: "captures 2 cards".
    - `cards`: the cards that it is about.
    """

    kind: EffectKind
    clause: str
    seat: int
    text: str
    cards: Cards = ()

    def __str__(self) -> str:
        return f"seat {self.seat} {self.text} ({self.clause})"


def effects(
    state: Game | Round, move: Attempt, *, seen_by: int | None = None
) -> tuple[Effect, ...]:
    """What `apply` would do, in order. Raises `IllegalMove` as it would.

    With `seen_by`, the effects tell only what that seat may know. Without it they tell all that
    the mover knows, so do not show them to the other players (INFO-2).
    """
    before = round_of(state)
    watcher = before.turn if seen_by is None else seat_of("seen_by", seen_by, before.players)
    after = apply(before, move)
    seen = seen_move(before, move, view(after, watcher))
    found = [*_action(before, seen), *_ending(after)]
    if isinstance(state, Game) and after.is_over:
        found += _after_the_round(apply(state, move))
    return tuple(found)


def _action(before: Round, seen: Seen) -> Iterator[Effect]:
    """It is told from what one seat saw, so it cannot give away more."""
    seat = before.turn
    if is_opening(before):
        yield _opening_choice(seat, seen)
    if seen.scouted and seen.shown:
        yield Effect("spend", "COMBO-2", seat, "spends the Scout & Show chip")
    if seen.scouted:
        yield from _scout(before, seen.scouted, seen)
    if seen.shown:
        yield from _show(seat, seen.shown, captured_by(seen, before.table))


def _opening_choice(seat: int, seen: Seen) -> Effect:
    if seen.turned is None:
        return Effect("choose", "HAND-2", seat, "chooses which way up to hold the hand")
    if seen.turned:
        return Effect("flip", "HAND-2", seat, "turns the hand over", seen.view.hand)
    return Effect("keep", "HAND-2", seat, "keeps the hand as dealt")


def _scout(before: Round, card: Card, seen: Seen) -> Iterator[Effect]:
    seat, after = before.turn, seen.view
    turned = f", turned to {card.down}," if seen.turned else ""
    yield Effect("scout", "SCOUT-1", seat, f"scouts {card}{turned} to position {seen.at}", (card,))
    if after.chips[seat] < before.chips[seat]:
        yield Effect("spend", "DUO-3", seat, "pays a Scout chip to the supply")
    for other, chips in enumerate(after.chips):
        if chips > before.chips[other]:
            yield Effect("earn", "SCOUT-3", other, "gets a Scout chip")
    if turn_after_scout(before) == seat and not after.is_over:
        yield Effect("again", "DUO-5", seat, "moves again")


def _show(seat: int, shown: Cards, beaten: Cards) -> Iterator[Effect]:
    if not beaten:
        yield Effect("show", "SHOW-1", seat, f"shows {spoken(shown)} on an empty table", shown)
        return
    clause = stronger_by(values_of(shown), values_of(beaten))
    assert clause is not None
    text = f"shows {spoken(shown)}, which beats {spoken(beaten)} because {_WHY_STRONGER[clause]}"
    yield Effect("show", "SHOW-2", seat, text, shown)
    yield Effect("capture", "SHOW-3", seat, f"captures {counted(len(beaten), 'card')}", beaten)


def _ending(after: Round) -> Iterator[Effect]:
    if after.ending is None or after.owner is None:
        return
    seat, cause = {
        "END-1": (after.owner, "has no cards left"),
        "END-2": (after.owner, "owns a set that nobody beat"),
        "DUO-6": (after.turn, "can neither show nor scout"),
    }[after.ending]
    yield Effect("end", after.ending, seat, f"{cause}, so the round is over")


def _after_the_round(game: Game) -> Iterator[Effect]:
    if game.is_over:
        for seat in game.winners:
            yield Effect("win", "GAME-4", seat, "wins the game")
    else:
        yield Effect("start", "GAME-2", game.turn, f"starts round {len(game.finished) + 1}")
