"""Hypothesis strategies for cards, deals, reachable positions and moves."""

from random import Random

from hypothesis import strategies as st

from scout_rules.generate.deals import FULL_KINDS, random_deal, random_deals
from scout_rules.generate.near_misses import near_misses
from scout_rules.generate.styles import STYLES, choose_move
from scout_rules.rules.cards import Card, Deal
from scout_rules.rules.game import Game, apply, new_game, new_round, round_of
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.moves import Attempt, Move
from scout_rules.rules.position import EmptiedTable
from scout_rules.rules.round import Round
from scout_rules.rules.setup import PLAYER_COUNTS, check_players, deck_for

# One drawn seed makes all of a game's choices. Each choice changes all later ones, so a game
# shrinks well by its number of moves and hardly at all by its choices.
_generators = st.integers(0, 2**64).map(Random)


def _players(players: int | None) -> st.SearchStrategy[int]:
    return st.sampled_from(PLAYER_COUNTS if players is None else [check_players(players)])


def cards(players: int = 5) -> st.SearchStrategy[Card]:
    """Any card in use with this many players, either way up."""
    return st.sampled_from([way for card in deck_for(players) for way in (card, card.turned)])


def deals(players: int | None = None) -> st.SearchStrategy[Deal]:
    """The hands of a lawful full deal: shuffled, or stacked with sets."""
    return st.builds(random_deal, _players(players), st.sampled_from(FULL_KINDS), _generators)


@st.composite
def positions(
    draw: st.DrawFn, players: int | None = None, emptied_table: EmptiedTable = "ends"
) -> Round:
    """A position that play can reach, past the opening, in a round that is not over."""
    hands = draw(deals(players))
    first = draw(st.integers(0, len(hands) - 1))
    position = new_round(hands, first=first, emptied_table=emptied_table)
    style, rng = draw(st.sampled_from(STYLES)), draw(_generators)
    for _ in range(len(hands) + draw(st.integers(0, 60))):
        after = apply(position, choose_move(position, style, rng))
        if after.is_over:
            break
        position = after
    return position


@st.composite
def games(
    draw: st.DrawFn, players: int | None = None, emptied_table: EmptiedTable = "ends"
) -> Game:
    """A game at any point that play can reach, from its opening to its end."""
    count, rng = draw(_players(players)), draw(_generators)
    game = new_game(
        deals=random_deals(count, draw(st.sampled_from(FULL_KINDS)), rng),
        first=draw(st.integers(0, count - 1)),
        emptied_table=emptied_table,
    )
    styles = draw(st.lists(st.sampled_from(STYLES), min_size=1, max_size=3))
    for _ in range(draw(st.integers(0, 400))):
        if not game.is_over:
            game = apply(game, choose_move(game.round, rng.choice(styles), rng))
    return game


def moves(state: Game | Round) -> st.SearchStrategy[Move]:
    """A legal move. The kind is drawn first, so that Scout & Show does not drown the others."""
    if not legal_moves(state):
        return st.nothing()
    return st.builds(choose_move, st.just(round_of(state)), st.sampled_from(STYLES), _generators)


def illegal_moves(state: Game | Round) -> st.SearchStrategy[tuple[int, Attempt]]:
    """A seat and a move that it may not make, for `apply(state, move, seat)`."""
    position = round_of(state)
    return _generators.map(lambda rng: next(near_misses(position, rng)))
