"""The steps of a record with hidden hands, and what they cannot show."""

from collections.abc import Iterator
from copy import deepcopy

from attrs import asdict, evolve, frozen

from scout_rules.analysis.narrator import listed
from scout_rules.analysis.partial_position import NamedCard
from scout_rules.formats.errors import FormatError, Place
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.named_moves import NamedMove
from scout_rules.formats.notation.moves import with_remark
from scout_rules.formats.record import Entry, Record, RoundRecord, Snapshot, is_only_scored
from scout_rules.formats.steps import DealStep, MoveStep, Step, deal_step, move_step
from scout_rules.referee.onlooker.card_count import CardCount
from scout_rules.referee.onlooker.moves import StandIn, Table, as_far_as_known, stand_in_for
from scout_rules.rules.cards import Cards
from scout_rules.rules.endings import ending_of
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.position import EmptiedTable, replaced
from scout_rules.rules.round import Round
from scout_rules.rules.seeds import deals_from_seed
from scout_rules.rules.setup import PLAYER_COUNTS
from scout_rules.rules.stand_ins import strongest_hand, weakest_hand
from scout_rules.rules.two_players import is_duo
from scout_rules.rules.unchecked import changed


@frozen(kw_only=True)
class OnlookerStep(MoveStep):
    """Its rounds and its parts hold stand-ins. The cards that were really seen are here."""

    table: Table
    """After the move."""
    scouted: NamedCard | None = None
    may_be_stuck: bool = False
    """The round goes on, but with another hand the player on turn would be stuck."""


@frozen
class SheetStep(DealStep):
    """A round of which only the scores were written. An end with them as chips stands in."""


def onlooker_walk(record: Record, emptied_table: EmptiedTable | None) -> Iterator[Step]:
    """Like `walk`. Raises `FormatError` at a scout that could be of either end."""
    game = GameSoFar(record.first, record.emptied_table or emptied_table or "ends")
    round_one: CardCount | None = None  # Of two players, whose rounds share a deck.
    for number, played in enumerate(record.rounds):
        deal = _deal(game, played, number)
        yield deal
        if deal.refusal:
            return
        ends_at = _move_that_ends_the_round(record, number, game)
        game, count = deal.after, CardCount(record.players, round_one)
        for index, entry in enumerate(played.moves):
            place = (*deal.place, "moves", index)
            step = _move(game, count, entry, place, is_last=index == ends_at)
            yield step
            game = step.after
        round_one = count if game.round.reserve else None


def _deal(game: GameSoFar, played: RoundRecord, number: int) -> DealStep:
    players, hands = len(played.hands), played.hands
    if players in PLAYER_COUNTS:
        lawful_deals = deals_from_seed(players, seed=0)
        hands = lawful_deals[number % len(lawful_deals)]
    deal = deal_step(game, evolve(played, hands=hands), ("rounds", number))
    if deal.refusal or not is_only_scored(played):
        return deal
    if played.state and played.state.scores not in (None, played.scores):
        place = (*deal.place, "state", "scores")
        raise FormatError("this round is given two different rows of scores", place=place)
    end = changed(deal.after.round, hands=played.hands, chips=played.scores, ending="END-1")
    return SheetStep(deal.place, game, deal.after.at(end), refusal=None, source=played)


def _move_that_ends_the_round(record: Record, number: int, earlier: GameSoFar) -> int | None:
    """The round's last legal move, if the record says or implies that the round is then over."""
    played = record.rounds[number]
    legal = [index for index, entry in enumerate(played.moves) if not entry.rejected]
    if not legal:
        return None
    states = [entry.state or Snapshot() for entry in played.moves[legal[-1] :]]
    totals_before = earlier.totals if earlier.rounds else (0,) * record.players
    is_over = (
        played.scores is not None
        or number + 1 < len(record.rounds)
        or record.winners
        or record.totals not in (None, totals_before)
        or any(state.over or state.ending or state.scores or state.game_over for state in states)
    )
    return legal[-1] if is_over else None


def _move(
    game: GameSoFar, count: CardCount, entry: Entry, place: Place, is_last: bool
) -> OnlookerStep:
    """The move's cards go into `count`, unless the record marks it as rejected."""
    position, named, table = game.round, entry.move, count.table
    seat = position.turn if entry.seat is None else entry.seat
    if isinstance(named, NamedMove):
        if named.scout and seat == position.turn and not position.is_over:
            table = as_far_as_known(named.scout, table, place)
        stand_in = stand_in_for(named, len(position.hands[seat]), table)
    else:
        stand_in = StandIn(named, position.hands[seat], position.table)
    hands = replaced(position.hands, seat, stand_in.hand)
    before = game.at(changed(position, hands=hands, table=stand_in.table))
    tried = move_step(before, evolve(entry, move=stand_in.move), place)
    step = OnlookerStep(**asdict(evolve(tried, source=entry), recurse=False), table=count.table)
    if tried.refusal:
        return evolve(step, refusal=with_remark(tried.refusal, stand_in.remark))

    assert isinstance(named, NamedMove), "no other move is legal"
    count = deepcopy(count) if entry.rejected else count
    try:
        scouted = count.follow(seat, named, table)
    except InvalidPosition as refusal:
        return evolve(step, after=before, refusal=refusal.with_traceback(None))
    after, may_be_stuck = _with_ending(tried.after.round, is_last)
    return evolve(
        step, after=before.at(after), table=count.table, scouted=scouted, may_be_stuck=may_be_stuck
    )


def _with_ending(position: Round, is_last: bool) -> tuple[Round, bool]:
    """Whether a player is stuck depends on their hand, so the record is believed where it can be.

    Also gives whether the round could have ended here, though it goes on.
    """
    size = len(position.hands[position.turn])
    weak, strong = (_holding(position, hand(size)) for hand in (weakest_hand, strongest_hand))
    if is_last:
        return weak, False
    return strong, weak.is_over and not strong.is_over


def _holding(position: Round, hand: Cards) -> Round:
    hands = replaced(position.hands, position.turn, hand)
    return changed(position, hands=hands, ending=ending_of(position, hands))


def not_checked(record: Record) -> Iterator[str]:
    """What only the moves, or the hands, could show."""
    scored = [str(number) for number, each in enumerate(record.rounds, 1) if is_only_scored(each)]
    if scored:
        rounds = f"round{'s' * (len(scored) > 1)} {listed(scored)}"
        yield f"Not checked, as no moves are written: the play and the scores of {rounds}."
    if len(scored) == len(record.rounds):
        return
    doubts = [
        "the deal (SETUP-4)",
        "whether players held the cards that they showed, side by side (SET-2)",
        "whether hands kept their order (HAND-1)",
    ]
    if is_duo(record.players):
        doubts.append("whether a player with no chips was really stuck (DUO-6)")
    if record.one_two_starts:
        doubts.append("who held the 1/2 card (SETUP-6)")
    yield f"Not checked, as the hands are hidden: {'; '.join(doubts)}."
