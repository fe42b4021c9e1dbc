"""The rules of the card game SCOUT, as immutable values and pure functions.

This is the reference engine. Records and drawings are in `scout_rules.formats`, the text of the
rules in `scout_rules.clauses`, Hypothesis strategies in `scout_rules.testing`, and the checker in
`scout_rules.conformance`. Importing this package loads none of those.
"""

from scout_rules.analysis.narrator import Effect, EffectKind, effects
from scout_rules.analysis.perft import perft
from scout_rules.analysis.preview import hand_after
from scout_rules.analysis.sampling import sample_game, sample_round
from scout_rules.analysis.seen import Seen
from scout_rules.rules.cards import DECK, Card, Cards, Deal
from scout_rules.rules.cards_like import CardsLike, ValuesLike
from scout_rules.rules.errors import IllegalMove, InvalidPosition, RuleError
from scout_rules.rules.game import Game, State, apply, new_game, new_round
from scout_rules.rules.legal import beats, is_set, legal_moves
from scout_rules.rules.moves import Attempt, Flip, Keep, Move, Scout, ScoutAndShow, Show
from scout_rules.rules.position import EmptiedTable, End, Ending
from scout_rules.rules.round import Round
from scout_rules.rules.scoring import Score
from scout_rules.rules.seeds import deals_from_seed
from scout_rules.rules.setup import deck_for, hand_size
from scout_rules.rules.views import View, view

__all__ = [
    "DECK",
    "Attempt",
    "Card",
    "Cards",
    "CardsLike",
    "Deal",
    "Effect",
    "EffectKind",
    "EmptiedTable",
    "End",
    "Ending",
    "Flip",
    "Game",
    "IllegalMove",
    "InvalidPosition",
    "Keep",
    "Move",
    "Round",
    "RuleError",
    "Score",
    "Scout",
    "ScoutAndShow",
    "Seen",
    "Show",
    "State",
    "ValuesLike",
    "View",
    "apply",
    "beats",
    "deals_from_seed",
    "deck_for",
    "effects",
    "hand_after",
    "hand_size",
    "is_set",
    "legal_moves",
    "new_game",
    "new_round",
    "perft",
    "sample_game",
    "sample_round",
    "view",
]
