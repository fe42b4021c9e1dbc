"""What a move does, step by step, with the clause behind each step."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from attrs import frozen

from scout_rules.rules._wording import counted
from scout_rules.rules.cards import Cards, spoken, values_of
from scout_rules.rules.game import Game, apply, round_of
from scout_rules.rules.moves import Attempt, Flip, Keep, Scout, ScoutAndShow, Show
from scout_rules.rules.round import Round
from scout_rules.rules.scout import split
from scout_rules.rules.sets import stronger_by
from scout_rules.rules.two_players import moves_again_after_scout

EffectKind: TypeAlias = Literal[
    "keep", "flip", "spend", "scout", "earn", "again", "show", "capture", "end", "start", "win"
]

_WHY_STRONGER = {
    "RANK-1": "it has more cards",
    "RANK-2": "a match beats a run",
    "RANK-3": "it is higher",
}


@frozen
class Effect:
    """One thing that a move does. It is the referee's knowledge, hidden facts included."""

    kind: EffectKind
    clause: str
    seat: int
    """Whom it concerns."""
    text: str
    """A sentence without its subject, which is that player: "captures 2 cards"."""
    cards: Cards = ()

    def __str__(self) -> str:
        return f"seat {self.seat} {self.text} ({self.clause})"


def effects(state: Game | Round, move: Attempt) -> tuple[Effect, ...]:
    """What `apply` would do, in order. Raises `IllegalMove` as it would."""
    before = round_of(state)
    after = apply(before, move)
    found = [*_action(before, after, move), *_ending(after)]
    if isinstance(state, Game) and after.is_over:
        found += _after_the_round(apply(state, move))
    return tuple(found)


def _action(before: Round, after: Round, move: Attempt) -> Iterator[Effect]:
    seat, table = before.turn, before.table
    if isinstance(move, Keep):
        yield Effect("keep", "HAND-2", seat, "keeps the hand as dealt")
    if isinstance(move, Flip):
        yield Effect("flip", "HAND-2", seat, "turns the hand over", after.hands[seat])
    if isinstance(move, ScoutAndShow):
        yield Effect("spend", "COMBO-2", seat, "spends the Scout & Show chip")
    if isinstance(move, Scout | ScoutAndShow):
        yield from _scout(before, after, move)
        table = split(table, move.end)[1]
    if isinstance(move, Show | ScoutAndShow):
        yield from _show(seat, after.table, table)


def _scout(before: Round, after: Round, move: Scout | ScoutAndShow) -> Iterator[Effect]:
    seat, card = before.turn, split(before.table, move.end)[0]
    turned = f", turned to {card.down}," if move.flip else ""
    yield Effect("scout", "SCOUT-1", seat, f"scouts {card}{turned} to position {move.at}", (card,))
    if after.chips[seat] < before.chips[seat]:
        yield Effect("spend", "DUO-3", seat, "pays a Scout chip to the supply")
    for other, chips in enumerate(after.chips):
        if chips > before.chips[other]:
            yield Effect("earn", "SCOUT-3", other, "gets a Scout chip")
    if moves_again_after_scout(before.players) and not after.is_over:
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
