"""Hypothesis strategies for cards, deals, reachable positions and moves."""

from random import Random

from attrs import asdict
from hypothesis import strategies as st

from scout_rules.formats import parse_cards
from scout_rules.generate.deals import FULL_KINDS, random_deal, random_deals
from scout_rules.generate.near_misses import near_misses
from scout_rules.generate.styles import STYLES, Style, choose_move
from scout_rules.rules.cards import Card, Cards, Deal, written
from scout_rules.rules.game import Game, State, apply, new_game, round_of
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.moves import Attempt, Move
from scout_rules.rules.position import EmptiedTable
from scout_rules.rules.round import Round
from scout_rules.rules.setup import PLAYER_COUNTS, check_players, deck_for

# One drawn seed makes all of a game's choices. Each choice changes all later ones, so a game
# shrinks well by its number of moves and hardly at all by its choices.
_generators = st.integers(0, 2**64).map(Random)
_turns, _styles = st.integers(0, 60), st.sampled_from(STYLES)


def _players(players: int | None) -> st.SearchStrategy[int]:
    return st.sampled_from(PLAYER_COUNTS if players is None else [check_players(players)])


def cards(players: int = 5) -> st.SearchStrategy[Card]:
    """Any card in use with this many players, either way up."""
    return st.sampled_from([way for card in deck_for(players) for way in (card, card.turned)])


def deals(players: int | None = None) -> st.SearchStrategy[Deal]:
    """The hands of a lawful full deal: shuffled, or stacked with sets."""
    dealt = st.builds(random_deal, _players(players), st.sampled_from(FULL_KINDS), _generators)
    return dealt.flatmap(lambda deal: st.tuples(*map(_readable_cards, deal)))


@st.composite
def positions(
    draw: st.DrawFn, players: int | None = None, emptied_table: EmptiedTable = "ends"
) -> Round:
    """A position that play can reach, past the opening, in a round that is not over."""
    game = _new_game(draw, players, emptied_table)
    return draw(_readable(_in_play(game, draw(_turns), draw(_styles), draw(_generators)).round))


@st.composite
def games(
    draw: st.DrawFn, players: int | None = None, emptied_table: EmptiedTable = "ends"
) -> Game:
    """A game at any point that play can reach. Most are in play, and some in an opening or over."""
    game, rng = _new_game(draw, players, emptied_table), draw(_generators)
    stage = draw(st.sampled_from([*["in play"] * 8, "opening", "over"]))
    finished = draw(st.integers(0, game.players - 1))
    to_choose = game.players - draw(st.integers(0, game.players - 1))
    turns, style = draw(_turns), draw(_styles)  # Or a failure shrinks to a stage that draws less.
    rounds = game.players if stage == "over" else finished
    while len(game.finished) < rounds or game.round.opening > to_choose:
        game = apply(game, choose_move(game.round, rng.choice(STYLES), rng))
    return draw(_readable(_in_play(game, turns, style, rng) if stage == "in play" else game))


def _new_game(draw: st.DrawFn, players: int | None, emptied_table: EmptiedTable) -> Game:
    count = draw(_players(players))
    return new_game(
        deals=[*random_deals(count, draw(st.sampled_from(FULL_KINDS)), draw(_generators))],
        first=draw(st.integers(0, count - 1)),
        one_two_starts=draw(st.booleans()),
        emptied_table=emptied_table,
    )


def _in_play(game: Game, turns: int, style: Style, rng: Random) -> Game:
    """The game past its round's opening, and short of that round's end."""
    for _ in range(game.round.opening + turns):
        after = apply(game, choose_move(game.round, style, rng))
        if after.finished != game.finished:
            break
        game = after
    return game


def _readable(state: State) -> st.SearchStrategy[State]:
    """Just this game or round, which Hypothesis then prints as a call with a line for each hand."""
    fields = asdict(state, recurse=False, filter=lambda field, _: field.name != "out_of_play")
    arguments = {name: st.just(_written(value)) for name, value in fields.items()}
    if isinstance(state, Game):
        arguments["round"] = _readable(state.round)
        arguments["finished"] = st.tuples(*map(_readable, state.finished))
    return st.builds(type(state), **arguments)


def _readable_cards(row: Cards) -> st.SearchStrategy[Cards]:
    return st.builds(parse_cards, st.just(written(row)))


class _Written(list[Card]):
    def __repr__(self) -> str:
        return f"parse_cards('{written(self)}')"


def _written(value: object) -> object:
    if not isinstance(value, tuple) or not value:
        return value
    return _Written(value) if isinstance(value[0], Card) else tuple(map(_written, value))


def moves(state: Game | Round) -> st.SearchStrategy[Move]:
    """A legal move. The kind is drawn first, so that Scout & Show does not drown the others."""
    if not legal_moves(state):
        return st.nothing()
    return st.builds(choose_move, st.just(round_of(state)), _styles, _generators)


def illegal_moves(state: Game | Round) -> st.SearchStrategy[tuple[int, Attempt]]:
    """A seat and a move that it may not make, for `apply(state, move, seat)`."""
    position = round_of(state)
    return _generators.map(lambda rng: next(near_misses(position, rng)))
