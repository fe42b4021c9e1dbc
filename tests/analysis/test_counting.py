"""Sampling with a history. The expected samples come from playing every possible deal."""

from collections import Counter
from itertools import chain, permutations, product

import attrs
import pytest

from scout_rules import (
    Card,
    IllegalMove,
    InvalidPosition,
    Keep,
    Round,
    Scout,
    ScoutAndShow,
    Show,
    apply,
    deck_for,
    new_game,
    new_round,
    sample_game,
    sample_round,
    view,
)
from scout_rules.analysis import sampling
from scout_rules.analysis.memory import recall
from scout_rules.formats import history, record_game, seen
from scout_rules.rules.cards import pile, without
from scout_rules.rules.game import round_of
from tests.analysis.watching import random_moves, watch
from tests.rules.positions import LEFT, cards, fits, hands


def short_round(deal):
    return new_round(deal, short_hands=True)


def short_game_started_by_one_two(deal):
    return new_game(deals=[deal] * len(deal), short_hands=True, one_two_starts=True)


def every_deal(deal, hidden):
    """The deal with any other cards, either way up, in these (seat, position) places."""
    kept = without(pile(chain(*deal)), [deal[seat][position] for seat, position in hidden])
    spare = without(deck_for(len(deal)), kept)
    for chosen in permutations(spare, len(hidden)):
        for ways in product(*((card, card.turned) for card in chosen)):
            other = [list(hand) for hand in deal]
            for (seat, position), card in zip(hidden, ways, strict=True):
                other[seat][position] = card
            yield other


def every_way_up(moves, secret):
    """The moves, with each scout at these indices made either way up."""
    choices = [[move] for move in moves]
    for index in secret:
        choices[index] = [attrs.evolve(moves[index], flip=flip) for flip in (False, True)]
    return list(product(*choices))


def look_alike(state, moves, steps):
    """The state that these moves reach, if the seat sees exactly these steps on the way."""
    for move, step in zip(moves, steps, strict=True):
        try:
            if seen(state, move, step.view.seat) != step:
                return None
        except IllegalMove:
            return None
        state = apply(state, move)
    return state


# Seat 0 watches. All cards but those in the hidden places are its own, or are shown.
CASES = {
    "scouted cards shift as others are shown, and one is captured": (
        short_round,
        "2/5 3/9 4/7 1/9 1/6 | 8/1 3/1 | 9/2",
        [
            Show(0, 3),
            Scout("right", True, 2),
            ScoutAndShow("left", False, 0, 1, 1),
            LEFT,
            Show(0, 1),
        ],
        [(1, 1)],
    ),
    "stuck, with scouted cards in the hand": (
        short_round,
        "6/1 6/2 6/3 6/7 1/9 | 1/4",
        [Show(0, 4), LEFT, Scout("left", False, 2), Scout("left", True, 1)],
        [(1, 0)],
    ),
    "not stuck, with scouted cards in the hand": (
        short_round,
        "6/1 6/2 6/3 6/7 1/9 | 1/4",
        [Show(0, 4), LEFT, LEFT, LEFT],
        [(1, 0)],
    ),
    "the starter still holds the 1/2 card": (
        short_game_started_by_one_two,
        "3/4 5/6 | 7/8 1/2 | 9/1 8/2",
        [Show(0, 1), Show(0, 1)],
        [(1, 1), (2, 1)],
    ),
}


@pytest.mark.clauses("INFO-1", "INFO-2", "DUO-6", "SETUP-6")
@pytest.mark.parametrize(
    ("case", "plain_tries"),
    [(case, 200) for case in CASES]
    + [pytest.param(case, 0, marks=pytest.mark.slow) for case in CASES if "stuck" in case],
)
def test_samples_are_even_among_the_rounds_that_look_the_same(case, plain_tries, monkeypatch):
    begin, deal, turns, hidden = CASES[case]
    deal = hands(deal)
    monkeypatch.setattr(sampling, "_PLAIN_TRIES", plain_tries)
    moves = [Keep()] * len(deal) + turns
    end, steps = watch(begin(deal), moves, seat=0)
    scouts = [index for index, step in enumerate(steps) if step.scouted]
    ends = {
        look_alike(begin(other), other_moves, steps)
        for other in every_deal(deal, hidden)
        for other_moves in every_way_up(moves, scouts)
    }
    possible = {round_of(state) for state in ends if state}
    drawn = Counter(
        sample_round(view(end, 0), seed, history=steps) for seed in range(10 * len(possible))
    )
    assert set(drawn) == possible
    assert fits(drawn, dict.fromkeys(possible, 1))


@pytest.mark.clauses("DUO-2", "DUO-6")
def test_both_rounds_of_two_players_are_even_together():
    """Seat 1 is stuck in both rounds, and seat 0 has seen all but three of the 44 cards."""
    start = new_game(2, seed=65)
    moves = random_moves(start, seed=65)
    end, steps = watch(start, moves, seat=0)
    never_seen = without(deck_for(2), chain(*(step.view.hand + step.view.table for step in steps)))
    assert [last.ending for last in end.finished] == ["DUO-6", "DUO-6"]
    assert len(never_seen) == 3

    def dealt_with(stand_ins):
        exchanged = dict(zip(never_seen, stand_ins, strict=True))
        deals = [
            [[exchanged.get(*pile([card]), card) for card in hand] for hand in deal]
            for deal in (start.round.hands, *start.deals)
        ]
        return new_game(deals=deals)

    still_held = pile(end.finished[0].hands[1] + end.finished[1].hands[1])
    secret = [
        i for i, step in enumerate(steps) if step.scouted and pile([step.scouted])[0] in still_held
    ]
    possible = {
        look_alike(dealt_with(ways), other_moves, steps)
        for order in permutations(never_seen)
        for ways in product(*((card, card.turned) for card in order))
        for other_moves in every_way_up(moves, secret)
    } - {None}
    assert 50 < len(possible) < 6 * 2**3 * 2**3
    drawn = Counter(
        sample_game(view(end, 0), seed, history=steps) for seed in range(10 * len(possible))
    )
    assert set(drawn) == possible
    assert fits(drawn, dict.fromkeys(possible, 1))


def replayed(guess, start, moves, seat):
    """What the seat would have seen of the deal and the choices that lead to the guess.

    Each hidden card of the true round is exchanged for the one that the guess has in its place.
    """
    true_end, _ = watch(start, moves, seat)
    exchanged = {}
    for true_hand, hand in zip(true_end.hands, guess.hands, strict=True):
        for true_card, card in zip(true_hand, hand, strict=True):
            if card not in (true_card, true_card.turned):
                exchanged |= {true_card: card, true_card.turned: card.turned}
    deal = [[exchanged.get(card, card) for card in hand] for hand in start.hands]
    return watch(new_round(deal), moves, seat)[1]


@pytest.mark.clauses("INFO-1", "INFO-2", "CARD-3")
@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("seed", range(3))
def test_a_full_deal_that_leads_to_the_sample_looks_the_same(players, seed):
    start = new_game(players, seed).round
    moves = random_moves(start, seed)[:-1]
    end, steps = watch(start, moves, seat=1)
    guess = sample_round(view(end, 1), seed, history=steps)
    assert guess != end
    assert guess.captured == end.captured
    assert replayed(guess, start, moves, seat=1) == steps


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_sampled_game_is_lawful_and_keeps_every_captured_card(players):
    game, steps = new_game(players, seed=2, one_two_starts=True), []
    for seed, move in enumerate(random_moves(game, seed=2)):
        steps.append(seen(game, move, 1))
        game = apply(game, move)
        if seed % (players - 1) and not game.is_over:
            continue
        guess = sample_game(view(game, 1), seed, history=steps)
        assert view(guess, 1) == view(game, 1)
        attrs.evolve(guess, round=attrs.evolve(guess.round))
        for sampled, true in zip(
            (*guess.finished, guess.round), (*game.finished, game.round), strict=True
        ):
            assert sampled.captured == true.captured


@pytest.mark.clauses("DUO-2")
@pytest.mark.parametrize("steps_of", ["game", "round"])
@pytest.mark.parametrize("view_of", ["game", "round"])
def test_no_card_that_was_seen_in_round_one_is_in_round_two(steps_of, view_of):
    game, steps = new_game(2, seed=0), []
    for move in random_moves(game, seed=0):
        steps.append(seen(game if steps_of == "game" else game.round, move, 0))
        game = apply(game, move)
        if game.finished:
            break
    watched = {*pile(chain(*(step.view.hand + step.view.table for step in steps)))}
    in_view = {*pile(game.finished[0].hands[0] + game.finished[0].table)}
    assert len(watched) > len(in_view) + 5
    latest = view(game if view_of == "game" else game.round, 0)
    held = {
        card
        for seed in range(40)
        for card in pile(sample_round(latest, seed, history=steps).hands[1])
    }
    assert held == set(without(deck_for(2), [*watched, *latest.hand]))


def test_the_history_of_a_record_gives_the_same_samples_as_the_steps_of_play():
    start = new_game(3, seed=5, one_two_starts=True)
    moves = random_moves(start, seed=5)
    for count in (3, 9, len(moves)):
        game, steps = watch(start, moves[:count], seat=2)
        recorded = history(record_game(start, moves[:count]), 2)
        assert sample_game(view(game, 2), 0, history=recorded) == sample_game(
            view(game, 2), 0, history=steps
        )


START = short_round(hands("2/5 3/9 1/9 1/7 | 8/1 3/1 | 9/2 6/1"))
MOVES = [*[Keep()] * 3, Show(0, 2), Scout("right", False, 2), Show(1, 1), LEFT, Show(2, 1)]


def test_a_history_that_begins_late_remembers_from_there_on():
    end, steps = watch(START, MOVES[:6], seat=0)

    def guesses(steps):
        return [sample_round(view(end, 0), seed, history=steps) for seed in range(20)]

    assert {guess.hands[1][2] for guess in guesses(steps[4:])} == {Card(3, 9), Card(9, 3)}
    assert {guess.captured[2] for guess in guesses(steps[4:])} == {cards("2/5")}
    assert len({guess.hands[1][2] for guess in guesses(steps[5:])}) > 2
    assert guesses([]) == guesses(None)


def with_table(step, table):
    return attrs.evolve(step, shown=cards(table), view=attrs.evolve(step.view, table=cards(table)))


END, STEPS = watch(START, MOVES, seat=0)


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        (STEPS[:-1], "INFO-2: .* lead elsewhere, to another hand_sizes, table, owner, turn"),
        (STEPS[:4] + STEPS[5:], "TURN-1: .* step 4 cannot follow step 3: it is the turn of seat 1"),
        ([*STEPS, STEPS[-1]], "step 8 cannot follow step 7"),
        (STEPS[::-1], "step 1 cannot follow step 0"),
        (watch(START, MOVES, seat=1)[1], "step 0 was seen by seat 1 of 3, and the view by seat 0"),
        ([*STEPS[:-1], with_table(STEPS[-1], "7/8")], "HAND-1: .* shows 7/8 from where 3/9 was"),
        (
            [*STEPS[:4], attrs.evolve(STEPS[4], scouted=Card(7, 8)), *STEPS[5:]],
            "step 4 cannot follow step 3: the rules give another scouted",
        ),
        ([*STEPS[:4], attrs.evolve(STEPS[2], mover=None)], "END-4: .* step 4 is a deal"),
        ([*STEPS[:5], with_table(STEPS[5], "5/2")], "CARD-3: .* the card 2/5 is in two places"),
    ],
)
def test_a_history_that_contradicts_the_view_is_refused(steps, message):
    with pytest.raises(InvalidPosition, match=message) as refusal:
        sample_round(view(END, 0), 0, history=steps)
    assert "the history does not agree with the view" in str(refusal.value)


def test_the_history_of_another_game_is_refused():
    start = new_game(3, seed=1)
    _, steps = watch(start, random_moves(start, seed=1), seat=0)
    with pytest.raises(InvalidPosition, match="it holds 3 rounds, and the view only 1"):
        sample_game(view(apply(start, Keep()), 0), 0, history=steps[:-1])
    with pytest.raises(InvalidPosition, match="another hand"):
        sample_game(view(apply(new_game(3, seed=2), Keep()), 0), 0, history=steps[:1])


def test_a_gap_at_the_start_of_a_later_round_is_refused():
    start = new_game(2, seed=0)
    end, steps = watch(start, random_moves(start, seed=0), seat=0)
    second = next(index for index, step in enumerate(steps) if step.view.is_over) + 1
    # The two opening choices tell nothing of the cards, so they may be left out.
    whole = sample_game(view(end, 0), 0, history=steps)
    assert sample_game(view(end, 0), 0, history=steps[:second] + steps[second + 2 :]) == whole
    with pytest.raises(InvalidPosition, match=f"first moves are missing before step {second}"):
        sample_game(view(end, 0), 0, history=steps[:second] + steps[second + 3 :])


@pytest.mark.clauses("SETUP-6")
def test_the_starter_must_have_been_dealt_the_one_two_card():
    start = short_game_started_by_one_two(hands("3/4 5/6 | 1/3 1/2 | 9/1 8/2"))
    _, steps = watch(start, [Keep(), Keep(), Keep(), Show(0, 1), Show(0, 1)], seat=0)
    claimed = with_table(steps[-1], "2/1")
    with pytest.raises(InvalidPosition, match=r"^SETUP-6: no hidden hands"):
        sample_round(claimed.view, 0, history=[*steps[:-1], claimed])


@pytest.mark.clauses("DUO-6")
def test_a_player_cannot_be_stuck_with_a_scouted_card_that_wins_either_way_up():
    position = Round(hands("1/2 | 3/4"), table=cards("6/7 5/1"), owner=0, turn=1, chips=[3, 1])
    step = seen(position, LEFT, 0)
    claimed = attrs.evolve(step, view=attrs.evolve(step.view, ending="DUO-6"))
    with pytest.raises(InvalidPosition, match=r"^DUO-6: no hidden hands"):
        sample_round(claimed.view, 0, history=[claimed])


def test_a_history_holds_seen_steps():
    with pytest.raises(TypeError, match=r"^history must hold Seen steps, not Keep"):
        sample_round(view(END, 0), 0, history=MOVES)


def test_a_player_may_be_stuck_where_a_stand_in_hand_would_not_be():
    start = Round(hands("3/7 4/7 5/7 8/9 | 9/1 6/2"), chips=[3, 1])
    end, steps = watch(start, [Show(0, 3), Scout("left", False, 0)], 0)
    assert sample_round(view(end, 0), 0, history=steps).ending == "DUO-6"


def test_the_table_scouted_cards_and_captured_ones_are_public():
    start = Round(hands("1/4 2/4 8/9 | 9/1 5/6 | 7/1 7/2"))
    end, steps = watch(start, [Show(0, 2), Scout("left", False, 0), Show(0, 1)], None)
    (memory,) = recall(view(end, None), steps)
    assert pile(memory.public_cards) == pile(cards("7/1 1/4 2/4"))
