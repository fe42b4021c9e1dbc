"""The one voice that tells the game: for `effects`, logs, the referee and the site."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, TypeAlias

from attrs import field, frozen

from scout_rules._arguments import one_of, ordered, seat_or_none
from scout_rules._wording import counted
from scout_rules.analysis.partial_position import NamedCard
from scout_rules.analysis.seen import Seen, captured_by, seen_move
from scout_rules.rules.cards import Card, Cards, spoken, values_of
from scout_rules.rules.game import Game, apply, round_of
from scout_rules.rules.moves import Attempt
from scout_rules.rules.position import End
from scout_rules.rules.round import Round
from scout_rules.rules.scoring import Score
from scout_rules.rules.sets import stronger_by
from scout_rules.rules.turns import is_opening
from scout_rules.rules.two_players import is_duo, turn_after_scout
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
_IRREGULAR = {"have": "has", "can": "can", "try": "tries"}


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
    """What `apply` would do, in order, as far as `seen_by` may know. Raises `IllegalMove`.

    `None` is an onlooker. Only the mover learns which way up a hand or a card is held (INFO-2).
    """
    listener = seat_or_none("seen_by", seen_by, round_of(state).players)
    return Narrator(listener=listener).effects(state, move)


@frozen
class Narrator:
    """Puts moves into words for one listener, who is told only what they may know (INFO-2).

    - `names`: the players, by seat. They are not escaped. The default is "Seat 0" and so on.
    - `listener`: a seat, or `None` for an onlooker.
    - `you`: whether the listener is called "You".
    - `places`: how the place of a scouted card is told: as a `"position"` from 0, as a `"player"`
      would point it out, or not at all if `None`.
    - `named`: what is known of a scouted card, if that may be only its value.
    """

    names: Sequence[str] | None = None
    listener: int | None = None
    you: bool = field(default=False, kw_only=True)
    places: Literal["position", "player"] | None = field(default="position", kw_only=True)
    named: Callable[[Card], NamedCard] = field(default=lambda card: card, kw_only=True)

    def __attrs_post_init__(self) -> None:
        one_of("places", self.places, ("position", "player", None))

    def name(self, seat: int) -> str:
        if self.you and seat == self.listener:
            return "You"
        return self.names[seat] if self.names else f"Seat {seat}"

    def verb(self, seat: int, plain: str) -> str:
        """A verb such as "show", as it goes with that player's name."""
        if self.you and seat == self.listener:
            return plain
        return _IRREGULAR.get(plain, f"{plain}s")

    def effects(self, state: Game | Round, move: Attempt) -> tuple[Effect, ...]:
        """As the function `effects`, in this narrator's words."""
        before = round_of(state)
        after = apply(before, move)
        seat_names(self.names, before.players)
        # It is told from what the listener saw, so it cannot give away more.
        seen = seen_move(before, move, view(after, self.listener))
        found = [*self._action(before, seen), *self._ending(after)]
        if isinstance(state, Game) and after.is_over:
            found += self._after_the_round(apply(state, move))
        return tuple(found)

    def sentences(self, told: Iterable[Effect]) -> list[str]:
        """A sentence for each player in turn and one for the end of the round, with the clauses."""
        found = []
        for (seat, _), own in groupby(told, key=lambda effect: (effect.seat, effect.kind == "end")):
            deeds = [f"{effect.text} ({effect.clause})" for effect in own]
            found.append(f"{self.name(seat)} {listed(deeds, ', and ')}.")
        return found

    def log(self, state: Game | Round, move: Attempt) -> Iterator[str]:
        """A sentence for each effect, without its clause, and each score when the round ends."""
        for effect in self.effects(state, move):
            yield f"{self.name(effect.seat)} {effect.text}."
            if effect.kind == "end":
                for seat, score in enumerate(apply(round_of(state), move).scores):
                    yield f"{self.name(seat)} {self.verb(seat, 'score')} {score}."

    def _effect(
        self, kind: EffectKind, clause: str, seat: int, verb: str, rest: str, cards: Cards = ()
    ) -> Effect:
        return Effect(kind, clause, seat, f"{self.verb(seat, verb)} {rest}", cards)

    def _action(self, before: Round, seen: Seen) -> Iterator[Effect]:
        seat = before.turn
        if is_opening(before):
            yield self._opening_choice(seat, seen)
        if seen.scouted and seen.shown:
            yield self._effect("spend", "COMBO-2", seat, "spend", "the Scout & Show chip")
        if seen.scouted:
            yield from self._scout(before, seen.scouted, seen)
        if seen.shown:
            yield from self._show(seat, seen.shown, captured_by(seen, before.table))

    def _opening_choice(self, seat: int, seen: Seen) -> Effect:
        if seen.turned is None:
            return self._effect("choose", "HAND-2", seat, "choose", "which way up to hold the hand")
        if seen.turned:
            return self._effect("flip", "HAND-2", seat, "turn", "the hand over", seen.view.hand)
        return self._effect("keep", "HAND-2", seat, "keep", "the hand as dealt")

    def _scout(self, before: Round, card: Card, seen: Seen) -> Iterator[Effect]:
        seat, after = before.turn, seen.view
        words = self._scouted(before, card, seen)
        yield self._effect("scout", "SCOUT-1", seat, "scout", words, (card,))
        if after.chips[seat] < before.chips[seat]:
            yield self._effect("spend", "DUO-3", seat, "pay", "a Scout chip to the supply")
        for other, chips in enumerate(after.chips):
            if chips > before.chips[other]:
                yield self._effect("earn", "SCOUT-3", other, "get", "a Scout chip")
        if turn_after_scout(before) == seat and not after.is_over:
            yield self._effect("again", "DUO-5", seat, "move", "again")

    def _scouted(self, before: Round, card: Card, seen: Seen) -> str:
        """Which card it is, and where it goes."""
        assert seen.end is not None
        assert seen.at is not None
        name, turned = self.named(card), f", turned to {card.down}," if seen.turned else ""
        if self.places is None:
            return f"{name}{turned.removesuffix(',')}"
        if self.places == "position":
            return f"{name}{turned} to position {seen.at}"
        hand = before.hands[before.turn]
        if self.listener != before.turn:
            place = f"as card {seen.at + 1} of {len(hand) + 1}"
        elif 0 < seen.at < len(hand):
            place = f"between the {hand[seen.at - 1].up} and the {hand[seen.at].up}"
        else:
            place = f"at the {'right' if seen.at else 'left'} end"
        return f"{card_at_end(name, seen.end, before.table)}{turned} into the hand {place}"

    def _show(self, seat: int, shown: Cards, beaten: Cards) -> Iterator[Effect]:
        if not beaten:
            words = f"{spoken(shown)} on an empty table"
            yield self._effect("show", "SHOW-1", seat, "show", words, shown)
            return
        clause = stronger_by(values_of(shown), values_of(beaten))
        assert clause is not None
        words = f"{spoken(shown)}, which beats {spoken(beaten)} because {_WHY_STRONGER[clause]}"
        yield self._effect("show", "SHOW-2", seat, "show", words, shown)
        count = counted(len(beaten), "card")
        yield self._effect("capture", "SHOW-3", seat, "capture", count, beaten)

    def _ending(self, after: Round) -> Iterator[Effect]:
        if after.ending is None or after.owner is None:
            return
        seat, verb, cause = {
            "END-1": (after.owner, "have", "no cards left"),
            "END-2": (after.owner, "own", "a set that nobody beat"),
            "DUO-6": (after.turn, "can", "neither show nor scout"),
        }[after.ending]
        yield self._effect("end", after.ending, seat, verb, f"{cause}, so the round is over")

    def _after_the_round(self, game: Game) -> Iterator[Effect]:
        for seat in game.winners:
            yield self._effect("win", "GAME-4", seat, "win", "the game")
        if not game.is_over:
            number = len(game.finished) + 1
            yield self._effect("start", "GAME-2", game.turn, "start", f"round {number}")


def card_at_end(card: NamedCard, end: End, table: Cards) -> str:
    """Such as "the left 9/4"."""
    return f"the {end} {card}" if len(table) > 1 else f"the {card}"


def worked_out(score: Score) -> str:
    hand = f"0 for {score.in_hand} in hand" if score.exempt else f"{score.in_hand} in hand"
    return f"{score.captured} captured + {score.chips} in chips - {hand} = {score.total}"


def sparing_clause(players: int) -> str:
    """The clause by which a hand costs nothing."""
    return "DUO-7" if is_duo(players) else "SCORE-4"


def listed(words: Sequence[str], last_join: str = " and ") -> str:
    """Such as "Ann, Bo and Cy"."""
    *others, last = words
    return f"{', '.join(others)}{last_join}{last}" if others else last


def seat_names(names: Sequence[str] | None, players: int) -> Sequence[str]:
    """The names that a caller gave, checked, or else "Seat 0" and so on."""
    if names is None:
        return [*map(Narrator().name, range(players))]
    given = ordered("names", names)
    if not all(isinstance(name, str) for name in given):
        raise TypeError(f"names must be strings, not {names!r}")
    if len(given) != players:
        raise ValueError(f"there are {players} players, but {counted(len(given), 'name')}")
    return given
