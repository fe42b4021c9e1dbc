"""The rules of the card game SCOUT, as immutable values and pure functions.

This is the reference engine. Records and drawings are in `scout_rules.formats`, the text of the
rules in `scout_rules.clauses`, Hypothesis strategies in `scout_rules.testing`, and the checker in
`scout_rules.conformance`. Importing this package loads none of those.
"""

from scout_rules.analysis.effects import Effect, effects
from scout_rules.analysis.perft import perft
from scout_rules.analysis.sampling import sample_game, sample_round
from scout_rules.rules.cards import DECK, Card
from scout_rules.rules.errors import IllegalMove, InvalidPosition, RuleError
from scout_rules.rules.game import Game, apply, new_game
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.moves import Flip, Keep, Move, Scout, ScoutAndShow, Show
from scout_rules.rules.round import EmptiedTable, Round, new_round
from scout_rules.rules.scoring import Score
from scout_rules.rules.sets import beats, is_set
from scout_rules.rules.setup import deals_from_seed, deck_for, hand_size
from scout_rules.rules.views import View, view

__all__ = [
    "DECK",
    "Card",
    "Effect",
    "EmptiedTable",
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
    "Show",
    "View",
    "apply",
    "beats",
    "deals_from_seed",
    "deck_for",
    "effects",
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
