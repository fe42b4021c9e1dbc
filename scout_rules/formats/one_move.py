"""One move as text and back, for a game, a round or a view."""

import re
from typing import cast

from attrs import evolve

from scout_rules.analysis.partial_position import NamedCard
from scout_rules.formats.decoding import check_length
from scout_rules.formats.errors import FormatError
from scout_rules.formats.folding import fold
from scout_rules.formats.notation.moves import HandAndTable, read_move, with_remark, write_move
from scout_rules.formats.notation.words import read_named_card, words_of
from scout_rules.formats.tidying.matching import Tidier
from scout_rules.formats.tidying.phrases import FULL_STOPS
from scout_rules.rules.cards import DECK
from scout_rules.rules.errors import IllegalMove
from scout_rules.rules.game import Game, round_of
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.moves import Attempt, Keep, Move, Scout, ScoutAndShow, Show
from scout_rules.rules.play import take_turn
from scout_rules.rules.round import Round
from scout_rules.rules.stand_ins import any_round
from scout_rules.rules.views import View, view


def move_text(state: Game | Round | View, move: Attempt) -> str:
    """The move in the text notation, such as `show 5 6` or `scout 9/4 to 0 turned`.

    `state` is the position before it. The text names the mover's cards and tells which way up a
    scouted card goes, so it is for the mover's eyes only.
    """
    if not isinstance(move, Attempt):
        raise TypeError(f"a move must be Keep, Flip, Show, Scout or ScoutAndShow, not {move!r}")
    return write_move(move, _cards_in(_view_of(state)))


def parse_move(state: Game | Round | View, text: str) -> Move:
    """The one of `legal_moves` that the text means here. In the opening that is `keep` or `flip`.

    Raises `FormatError` if the text is no move, or fits several, and `IllegalMove` if it breaks a
    clause. Both are kinds of `ValueError`, and have a `reason` that is written for a player.
    """
    if not isinstance(text, str):
        raise TypeError(f"expected the text of a move, not {text!r}")
    seen = _view_of(state)
    move, remark = _read(_tidied("move", text), seen)
    if move not in legal_moves(seen):
        _check_legal(seen, move, remark)
        # Of the legal moves, the list leaves out only a lone card as the right end.
        assert isinstance(move, Scout | ScoutAndShow)
        return evolve(move, end="left")
    return cast("Move", move)


def read_named_cards(text: str) -> tuple[NamedCard, ...]:
    """Cards as a player types them, such as `5 3/1 2`. Raises `FormatError`."""
    cards = tuple(map(read_named_card, words_of(_tidied("cards", re.sub(r"\b-\b", " ", text)))))
    if len(cards) > len(DECK):
        raise FormatError(f"that is {len(cards)} cards, and the deck has {len(DECK)}")
    return cards


def _tidied(kind: str, text: str) -> str:
    return Tidier().phrase(kind, fold(check_length(text)).rstrip(FULL_STOPS))


def _view_of(state: Game | Round | View) -> View:
    """No hidden card bears on a move's words, or on whether it is legal."""
    if not isinstance(state, Game | Round | View):
        raise TypeError(f"expected a Game, a Round or a View, not {state!r}")
    return state if isinstance(state, View) else view(round_of(state), state.turn)


def _cards_in(seen: View) -> HandAndTable:
    may_move = seen.seat == seen.turn and not seen.opening and not seen.is_over
    return HandAndTable(seen.hand, seen.table, are_known=may_move)


def _read(words: str, seen: View) -> tuple[Attempt, str | None]:
    if words == "keep":
        return Keep(), None
    if words == "pass":
        return Show(start=0, count=0), None
    if seen.opening and not words.startswith(("flip", "show", "scout")):
        raise FormatError('first choose: "keep" the hand as it is, or "flip" it over')
    return read_move(words, _cards_in(seen))


def _check_legal(seen: View, move: Attempt, remark: str | None) -> None:
    if seen.seat is None:
        raise IllegalMove("TURN-1", "an onlooker has no turn")
    try:
        take_turn(any_round(seen), move, seen.seat)
    except IllegalMove as refusal:
        raise with_remark(refusal, remark) from None
