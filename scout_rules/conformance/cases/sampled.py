"""Games in many styles, for the checks of views and of steps to work on."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from random import Random

from attrs import frozen

from scout_rules.conformance.protocol.sendable import obstacle
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.record import Entry, Record, RoundRecord
from scout_rules.formats.steps import MoveStep, move_step
from scout_rules.generate.deals import DealKind, random_deal
from scout_rules.generate.near_misses import near_misses
from scout_rules.generate.styles import STYLES, Style, choose_move
from scout_rules.rules.legal import legal_moves, winning_shows
from scout_rules.rules.moves import Move, ScoutAndShow
from scout_rules.rules.position import EmptiedTable

_MOST_EARLIER_MOVES = 30
_MOST_SCOUTS = 4
_FEW_CARDS = 4


@frozen(kw_only=True)
class Sampler:
    features: Collection[str]
    emptied_table: EmptiedTable
    rng: Random
    avoids: Callable[[MoveStep], bool]
    """Whether a move, legal or not, is to be left out."""
    illegal_share: float = 0
    """The chance of an illegal move before each turn."""
    combo_share: float = 0.15
    """The chance that a player who may Scout & Show does so, whatever their style."""
    seeks_last_combo: bool = False
    """Whether a player who can go out by Scout & Show does so. Chance seldom gets there."""
    styles: tuple[Style, ...] = STYLES

    def game(self, players: int, rounds: int, most_moves: int, is_hurried: bool = False) -> Record:
        """Up to so many rounds of up to so many moves. If hurried, all but the last end fast."""
        rng, features = self.rng, self.features
        kinds: list[DealKind] = ["shuffled", "stacked", "stacked", "long sets"]
        kind = "short" if "short_hands" in features and rng.random() < 0.2 else rng.choice(kinds)
        first = rng.randrange(players) if "first" in features else 0
        game = GameSoFar(first, self.emptied_table, kind == "short")
        deals = [random_deal(players, kind, rng)]
        if "game" in features:
            deals += [random_deal(players, kind, rng, deals[0]) for _ in range(rounds - 1)]

        played: list[RoundRecord] = []
        for number, hands in enumerate(deals, 1):
            if game.rounds and not game.round.is_over:
                break
            flip = [seat for seat in range(players) if "flip" in features and rng.random() < 0.5]
            game = game.deal(hands, flip)
            if is_hurried and number < len(deals):
                steps = list(islice(self._hurried(game), _MOST_EARLIER_MOVES))
            else:
                steps = list(islice(self._styled(game), most_moves))
            played.append(RoundRecord(hands, tuple(flip), tuple(map(_entry, steps))))
            game = steps[-1].after if steps else game
        reading = None if self.emptied_table == "ends" else self.emptied_table
        return Record(
            tuple(played), first=first, short_hands=kind == "short", emptied_table=reading
        )

    def _hurried(self, game: GameSoFar) -> Iterator[MoveStep]:
        while not game.round.is_over:
            step = self._legal(game, "scouting") if game.round.table else self._lead(game)
            if step is None:
                return
            yield step
            game = step.after

    def _lead(self, game: GameSoFar) -> MoveStep | None:
        """A set for all the others to scout from, but no longer: an engine may have a limit."""
        shows = winning_shows(game.round.hands[game.round.turn], ())
        show = max(shows, key=lambda show: (min(show.count, _MOST_SCOUTS), -show.count))
        step = move_step(game, Entry(show))
        return None if self.avoids(step) else step

    def _styled(self, game: GameSoFar) -> Iterator[MoveStep]:
        styles = [self.rng.choice(self.styles) for _ in range(self.rng.choice((1, 2)))]
        moves_made = 0
        while not game.round.is_over:
            if self.rng.random() < self.illegal_share:
                yield from islice(self._illegal(game, moves_made), 1)
            step = self._combo(game) or self._legal(game, styles[game.round.turn % len(styles)])
            if step is None:
                return
            yield step
            game, moves_made = step.after, moves_made + 1

    def _legal(self, game: GameSoFar, style: Style) -> MoveStep | None:
        tried: tuple[Style, ...] = (style, style, "mixed", "mixed", "mixed", "thrifty")
        moves = (choose_move(game.round, each, self.rng) for each in tried)
        steps = (move_step(game, Entry(move)) for move in moves)
        return next((step for step in steps if not self.avoids(step)), None)

    def _combo(self, game: GameSoFar) -> MoveStep | None:
        held = len(game.round.hands[game.round.turn])
        drawn: Iterable[Move] = ()
        if self.seeks_last_combo and held <= _FEW_CARDS:
            moves = legal_moves(game.round)
            drawn = (each for each in moves if isinstance(each, ScoutAndShow) and each.count > held)
        elif self.rng.random() < self.combo_share:
            moves = legal_moves(game.round)
            drawn = (self.rng.choice(moves) for _ in range(10))
        steps = (move_step(game, Entry(move)) for move in drawn if isinstance(move, ScoutAndShow))
        return next((step for step in steps if not self.avoids(step)), None)

    def _illegal(self, game: GameSoFar, moves_made: int) -> Iterator[MoveStep]:
        for seat, move in near_misses(game.round, self.rng):
            step = move_step(game, Entry(move, seat))
            if not obstacle(step, self.features, moves_made) and not self.avoids(step):
                yield step


def _entry(step: MoveStep) -> Entry:
    return Entry(step.move, step.seat, rejected=step.refusal is not None)
