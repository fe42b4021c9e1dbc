"""Playing a record through the reference engine, and writing a record of a game."""

from collections.abc import Iterable, Iterator

from attrs import evolve, frozen

from scout_rules.formats.errors import Place
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.record import Entry, Record, RoundRecord, check_record
from scout_rules.rules.errors import RuleError
from scout_rules.rules.game import Game, apply
from scout_rules.rules.moves import Flip, Move
from scout_rules.rules.round import EmptiedTable, Round


@frozen
class Step:
    """A deal or a move of a record, as the rules judge it. A refused one changes nothing."""

    place: Place
    source: RoundRecord | Entry
    before: GameSoFar
    after: GameSoFar
    refusal: RuleError | None

    @property
    def is_as_marked(self) -> bool:
        """Whether the rules refuse it just when the record says that they do."""
        return (self.refusal is not None) == self.source.rejected


def walk(record: Record, emptied_table: EmptiedTable | None = None) -> Iterator[Step]:
    """Every step, whatever the record claims of it. The record's own reading comes first."""
    check_record(record)
    reading = record.emptied_table or emptied_table or "ends"
    sitting = GameSoFar(record.first, reading, record.short_hands)
    for number, played in enumerate(record.rounds):
        step = judge(("rounds", number), played, sitting)
        yield step
        for index, entry in enumerate(() if step.refusal else played.moves):
            step = judge(("rounds", number, "moves", index), entry, step.after)
            yield step
        sitting = step.after


def judge(place: Place, source: RoundRecord | Entry, before: GameSoFar) -> Step:
    try:
        if isinstance(source, Entry):
            after = before.play(source.move, source.seat)
        else:
            after = before.deal(source.hands, source.flip)
    except RuleError as refusal:
        return Step(place, source, before, before, refusal.with_traceback(None))
    return Step(place, source, before, after, None)


def lawful_steps(record: Record) -> Iterator[Step]:
    for step in walk(record):
        if step.refusal is None:
            yield step
        elif not step.source.rejected:
            raise step.refusal


def replay(record: Record) -> Iterator[Round]:
    """The position after each deal, its opening choices made, and after each legal move.

    An illegal move or deal raises its `RuleError`, unless the record marks it as rejected.
    Scores and other claims are checked by `scout_rules.conformance.verify`, not here.
    """
    return (step.after.round for step in lawful_steps(record))


def record_game(game: Game, moves: Iterable[Move]) -> Record:
    """The record of a new game in which these moves are made, opening choices included.

    A record holds no half-made opening, so a later round that has not got past it is left out.
    """
    if not isinstance(game, Game):
        raise TypeError(f"expected a Game from new_game, not a {type(game).__name__}")
    if game.finished or game.round.opening != game.players:
        raise ValueError("a record starts from a new game, before its first opening choice")
    rounds: list[RoundRecord] = []
    hands, flip, entries = game.round.hands, set[int](), list[Entry]()
    for move in moves:
        before, game = game, apply(game, move)
        if not before.round.opening:
            entries.append(Entry(move, seat=before.turn))
        elif isinstance(move, Flip):
            flip.add(before.turn)
        if len(game.finished) > len(rounds):
            scores = game.finished[-1].scores
            rounds.append(RoundRecord(hands, tuple(sorted(flip)), tuple(entries), scores))
            hands, flip, entries = game.round.hands, set(), []
    if not game.is_over and not game.round.opening:
        rounds.append(RoundRecord(hands, tuple(sorted(flip)), tuple(entries)))
    if not rounds:
        raise ValueError("a record holds no half-made opening: every player must keep or flip")
    record = Record(
        tuple(rounds),
        first=game.first,
        short_hands=game.short_hands,
        emptied_table="continues" if game.round.emptied_table == "continues" else None,
        one_two_starts=game.one_two_starts,
    )
    return evolve(record, totals=game.totals, winners=game.winners) if game.is_over else record
