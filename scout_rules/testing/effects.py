"""What a legal move does, and what a round's end brings, stated again from the clauses.

Nothing here calls a function of `rules/`. Each invariant works out some fields of the next position
from the last one, and compares. Together they leave no field open.
"""

from collections.abc import Iterable

from scout_rules.rules.cards import Card, Cards, Deal, written
from scout_rules.rules.game import Game
from scout_rules.rules.moves import Flip, Move, Scout, ScoutAndShow, Show
from scout_rules.rules.round import Round
from scout_rules.rules.views import View
from scout_rules.testing.invariants import NAMES, TURNED, holds
from scout_rules.testing.legality import after_scout, winning_sets


def _difference(value: object, **due: object) -> str | None:
    """The first field of `value` that is not what is due."""
    for field, expected in due.items():
        found = getattr(value, field)
        if found != expected:
            return f"{field} is {_plain(found)}, but should be {_plain(expected)}"
    return None


def _plain(value: object) -> str:
    if isinstance(value, tuple):
        if value and isinstance(value[0], Card):
            return f"[{written(value)}]"
        return f"[{', '.join(map(_plain, value))}]"
    return str(value)


def _after(move: Move, difference: str | None) -> str | None:
    return difference and f"after {move}, {difference}"


def _face_down(cards: Iterable[Card]) -> Cards:
    """A pile as a `Round` keeps it: in deck order, with the low number up."""
    low_up = [card if card.up < card.down else TURNED[card] for card in cards]
    return tuple(sorted(low_up, key=lambda card: (card.up, card.down)))


@holds("HAND-1", "HAND-2", "SHOW-3", "SHOW-4", "SCOUT-1", "SCOUT-2", "SCOUT-4", "COMBO-1")
def cards_go_where_the_move_says(before: Round, move: Move, after: Round) -> str | None:
    seat, hands, captured, table = before.turn, [*before.hands], [*before.captured], before.table
    if isinstance(move, Flip):
        hands[seat] = tuple(TURNED[card] for card in hands[seat])
    if isinstance(move, Scout | ScoutAndShow):
        hands[seat], table = after_scout(hands[seat], table, move)
    if isinstance(move, Show | ScoutAndShow):
        captured[seat] = _face_down(captured[seat] + table)
        hand, stop = hands[seat], move.start + move.count
        hands[seat], table = hand[: move.start] + hand[stop:], hand[move.start : stop]
    difference = _difference(
        after,
        table=table,
        hands=tuple(hands),
        captured=tuple(captured),
        reserve=before.reserve,
        out_of_play=before.out_of_play,
    )
    return _after(move, difference)


@holds("SCOUT-3", "COMBO-2", "DUO-3", "DUO-4")
def chips_balance(before: Round, move: Move, after: Round) -> str | None:
    chips, unspent = [*before.chips], [*before.can_scout_and_show]
    if isinstance(move, Scout | ScoutAndShow):
        if len(before.hands) == 2:
            chips[before.turn] -= 1
        elif before.owner is not None:
            chips[before.owner] += 1
    if isinstance(move, ScoutAndShow):
        unspent[before.turn] = False
    return _after(move, _difference(after, chips=tuple(chips), can_scout_and_show=tuple(unspent)))


@holds("TURN-1", "HAND-2", "DUO-5")
def turn_passes_clockwise(before: Round, move: Move, after: Round) -> str | None:
    players = len(before.hands)
    moves_again = players == 2 and isinstance(move, Scout)
    turn = before.turn if moves_again else (before.turn + 1) % players
    return _after(move, _difference(after, turn=turn, opening=max(before.opening - 1, 0)))


@holds("END-1", "END-2", "END-3", "END-4", "COMBO-4", "DUO-6", "SHOW-4", "SCOUT-4")
def round_ends_when_it_should(before: Round, move: Move, after: Round) -> str | None:
    """It relies on the cards, the chips and the turn of `after`, which the three above settle."""
    shows = isinstance(move, Show | ScoutAndShow)
    owner, ending = before.turn if shows else before.owner, None
    if shows and not after.hands[before.turn]:
        ending = "END-1"
    elif len(before.hands) == 2:
        if after.chips[after.turn] == 0 and not winning_sets(after.hands[after.turn], after.table):
            ending = "DUO-6"
    elif isinstance(move, Scout) and after.turn == before.owner:
        ending = "END-2" if after.table or before.emptied_table == "ends" else None
    if not after.table and ending is None:
        owner = None
    difference = _difference(after, ending=ending, owner=owner, emptied_table=before.emptied_table)
    return _after(move, difference)


def _scores(last: Round) -> tuple[int, ...]:
    scores = []
    for seat, hand in enumerate(last.hands):
        is_spared = last.ending in ("END-2", "DUO-6") and seat == last.owner
        scores.append(len(last.captured[seat]) + last.chips[seat] - (0 if is_spared else len(hand)))
    return tuple(scores)


@holds("SCORE-1", "SCORE-2", "SCORE-3", "SCORE-4", "SCORE-5", "DUO-7")
def round_is_scored(last: Round) -> str | None:
    return _difference(last, scores=_scores(last))


@holds("GAME-1")
def game_keeps_its_rounds(before: Game, position: Round, after: Game) -> str | None:
    """`position` is where the move left its own round."""
    finished, deals = before.finished, before.deals
    if position.ending is not None:
        finished, deals = (*finished, position), deals[1:]
    is_over = len(finished) == len(position.hands)
    return _difference(
        after,
        round=position if is_over else after.round,
        is_over=is_over,
        finished=finished,
        deals=deals,
        first=before.first,
        one_two_starts=before.one_two_starts,
        short_hands=before.short_hands,
    )


@holds("GAME-3", "GAME-4")
def totals_are_the_sums_of_the_scores(game: Game) -> str | None:
    seats, scores = range(len(game.round.hands)), [*map(_scores, game.finished)]
    totals = tuple(sum(scored[seat] for scored in scores) for seat in seats)
    best = tuple(seat for seat in seats if totals[seat] == max(totals))
    return _difference(game, totals=totals, winners=best if len(scores) == len(seats) else ())


@holds("SETUP-5", "GAME-1", "GAME-2", "DUO-1")
def round_starts_afresh(game: Game, deal: Deal, emptied_table: str) -> str | None:
    players = len(deal)
    return _difference(
        game.round,
        hands=deal,
        turn=(game.first + len(game.finished)) % players,
        opening=players,
        table=(),
        owner=None,
        captured=((),) * players,
        chips=(3 if players == 2 else 0,) * players,
        can_scout_and_show=(players > 2,) * players,
        ending=None,
        emptied_table=emptied_table,
    )


@holds("SETUP-2", "SETUP-3", "DUO-2")
def full_deal_uses_the_deck(game: Game) -> str | None:
    """`game` is at the start of a round."""
    position, players = game.round, len(game.round.hands)
    size = {2: 11, 3: 12, 4: 11, 5: 9}[players]
    if any(len(hand) != size for hand in position.hands):
        return f"{players} players are dealt {_plain(position.hands)}"
    if players == 2 and game.finished:
        dealt = _face_down(position.hands[0] + position.hands[1])
        is_reserve = dealt == game.finished[0].reserve and not position.reserve
        return None if is_reserve else "round 2 is not dealt from the reserve"
    in_box = {3: [f"{low}/10" for low in range(1, 10)], 5: []}.get(players, ["9/10"])
    if [NAMES[card] for card in position.out_of_play] != in_box:
        return f"{players} players leave {_plain(position.out_of_play)} in the box"
    return None


@holds("SETUP-6")
def agreed_player_starts(game: Game, first: int, one_two_starts: bool) -> str | None:
    """`first` and `one_two_starts` are what the players agreed for this new game."""
    for seat, hand in enumerate(game.round.hands):
        if one_two_starts and any(NAMES[card] == "1/2" for card in hand):
            return _difference(game, first=seat, one_two_starts=True)
    return _difference(game, first=first, one_two_starts=False)


@holds("INFO-1", "INFO-2")
def view_shows_what_a_player_knows(game: Game, seat: int, seen: View) -> str | None:
    if len(seen.finished) != len(game.finished):
        return f"the view of seat {seat} has {len(seen.finished)} finished rounds"
    for number, (last, seen_last) in enumerate(zip(game.finished, seen.finished, strict=True), 1):
        if difference := _misses(seen_last, last, seat) or _difference(seen_last, finished=()):
            return f"in seat {seat}'s view of round {number}, {difference}"
    difference = _misses(seen, game.round, seat) or _difference(
        seen, first=game.first, one_two_starts=game.one_two_starts, short_hands=game.short_hands
    )
    return difference and f"in the view of seat {seat}, {difference}"


def _misses(seen: View, position: Round, seat: int) -> str | None:
    return _difference(
        seen,
        seat=seat,
        hand=position.hands[seat],
        hand_sizes=tuple(map(len, position.hands)),
        captured=tuple(map(len, position.captured)),
        table=position.table,
        owner=position.owner,
        turn=position.turn,
        chips=position.chips,
        can_scout_and_show=position.can_scout_and_show,
        opening=position.opening,
        ending=position.ending,
        reserve_size=len(position.reserve),
        emptied_table=position.emptied_table,
    )
