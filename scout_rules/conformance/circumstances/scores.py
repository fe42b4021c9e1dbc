"""Circumstances of one player's score. Each test gives the points that are at stake in it."""

from itertools import pairwise

from scout_rules.conformance.circumstances.circumstance import Blame, when
from scout_rules.conformance.circumstances.facts import ScoreFacts
from scout_rules.conformance.circumstances.scouts import CHIPS_IN_BOX, had_a_show

SCORE_CHIPS_IN_BOX = 30

# The parts of a score


@when("the player has captured cards", wrong_score=Blame("SCORE-1", unseen=("SHOW-3",)))
def has_captured(player: ScoreFacts) -> int:
    return player.score.captured


@when("the player holds Scout chips", wrong_score=Blame("SCORE-2", unseen=("SCOUT-3",)))
def has_chips(player: ScoreFacts) -> int:
    return player.score.chips


@when("the player has cards in hand that count", wrong_score="SCORE-3")
def pays_for_hand(player: ScoreFacts) -> int:
    return player.score.penalty


@when("the score is negative", wrong_score="SCORE-3")
def negative(player: ScoreFacts) -> int:
    return max(0, -player.score.total)


@when("the score is -10 or less", wrong_score="SCORE-3")
def below_minus_9(player: ScoreFacts) -> int:
    return max(0, -player.score.total - 9)


@when("the score is over 30", wrong_score="CARD-4")
def over_30(player: ScoreFacts) -> int:
    return max(0, player.score.total - SCORE_CHIPS_IN_BOX)


# Who is spared the cost of their hand

_WRONG_PLAYER_SPARED = Blame("SCORE-4", also=("SCORE-3",))


@when("the player owns the last set, which nobody beat", wrong_score="SCORE-4")
def exempt(player: ScoreFacts) -> int:
    return player.score.in_hand if player.score.exempt else 0


@when(
    "the player's unanswered set was scouted to nothing", wrong_score=Blame("END-3", ("SCORE-4",))
)
def exempt_empty(player: ScoreFacts) -> int:
    return player.score.in_hand if player.score.exempt and not player.end.table else 0


@when("nobody went out", wrong_score="SCORE-4")
def nobody_out(player: ScoreFacts) -> int:
    return player.score.in_hand if player.end.ending != "END-1" else 0


@when("another player's set ended the round unbeaten", wrong_score=_WRONG_PLAYER_SPARED)
def did_not_answer(player: ScoreFacts) -> int:
    return player.score.penalty if player.end.ending != "END-1" else 0


@when("the player made the last move, and holds cards that count", wrong_score="SCORE-4")
def moved_last(player: ScoreFacts) -> int:
    return player.score.penalty if player.last_move.seat == player.seat else 0


@when("another player went out", wrong_score=Blame("SCORE-3", also=("SCORE-4",)))
def other_went_out(player: ScoreFacts) -> int:
    return player.score.in_hand if player.end.ending == "END-1" else 0


# What scores nothing


@when("the player owns cards on the table", wrong_score="SCORE-5")
def owns_table(player: ScoreFacts) -> int:
    return len(player.end.table) if player.end.owner == player.seat else 0


@when("the player has not spent the Scout & Show chip", wrong_score="SCORE-5")
def unspent(player: ScoreFacts) -> int:
    return player.end.can_scout_and_show[player.seat]


@when(
    "the player has spent the Scout & Show chip", wrong_score=Blame("SCORE-5", unseen=("COMBO-3",))
)
def spent(player: ScoreFacts) -> int:
    return len(player.combos)


@when("the player went out", wrong_score="SCORE-5")
def went_out(player: ScoreFacts) -> int:
    return player.score.in_hand == 0


# How cards were captured


@when("the player has beaten a set or had one beaten", wrong_score="SHOW-3")
def captured_or_beaten(player: ScoreFacts) -> int:
    return player.score.captured - sum(map(len, player.beaten))


@when("the player has beaten a set of several cards", wrong_score=Blame("SHOW-3", ("SCORE-1",)))
def captured_several(player: ScoreFacts) -> int:
    return sum(len(show.beaten[1:]) for show in player.shows)


@when("the player has shown other cards than they captured", wrong_score="SHOW-3")
def shown_or_captured(player: ScoreFacts) -> int:
    return sum(len(show.cards) for show in player.shows) - player.score.captured


@when("the player has shown on an empty table", wrong_score=Blame("SHOW-3", ("SCORE-1",)))
def has_led(player: ScoreFacts) -> int:
    return sum(not show.beaten for show in player.shows)


@when("the player captured by going out", wrong_score=Blame("END-1", also=("SHOW-3",)))
def captured_going_out(player: ScoreFacts) -> int:
    return len(player.shows[-1].beaten) if player.score.in_hand == 0 else 0


@when("the player captured by Scout & Show", wrong_score=Blame("COMBO-3", also=("SHOW-3",)))
def captured_by_combo(player: ScoreFacts) -> int:
    return sum(len(show.beaten) for show in player.combos)


# How chips were earned

_WRONG_PLAYER_PAID = Blame("SCOUT-3", unseen=("SCOUT-4", "SHOW-4"))
_LAST_SCOUT_UNFINISHED = Blame("END-2", also=("SCOUT-3", "SCORE-4"))


@when("the player has scouted or been scouted", wrong_score=_WRONG_PLAYER_PAID)
def scouted_or_paid(player: ScoreFacts) -> int:
    return 0 if player.is_duo else len(player.paying_scouts) - len(player.scouts)


@when("the player has scouted", wrong_score=_WRONG_PLAYER_PAID)
def has_taken(player: ScoreFacts) -> int:
    return 0 if player.is_duo else len(player.scouts)


@when("the player's set was scouted to nothing", wrong_score="SCOUT-3")
def paid_for_last_card(player: ScoreFacts) -> int:
    return sum(len(step.before.round.table) == 1 for step in player.paying_scouts)


@when("the player's set was scouted by Scout & Show", wrong_score=Blame("COMBO-1", ("SCOUT-3",)))
def paid_by_combo(player: ScoreFacts) -> int:
    return sum(step.show is not None for step in player.paying_scouts)


@when("the player's set was scouted by someone who could show", wrong_score="SCOUT-3")
def paid_by_choice(player: ScoreFacts) -> int:
    return sum(had_a_show(step) for step in player.paying_scouts)


@when("the player's set was scouted in place of a show", wrong_score="SCOUT-3")
def paid_in_place_of_show(player: ScoreFacts) -> int:
    return sum(step.show is None and had_a_show(step) for step in player.paying_scouts)


@when("the player's set was scouted by someone who was not forced to", wrong_score="SCOUT-3")
def paid_unforced(player: ScoreFacts) -> int:
    return sum(step.show is not None or had_a_show(step) for step in player.paying_scouts)


@when("the player's set was scouted more than once", wrong_score=Blame("SCOUT-4", ("SCOUT-3",)))
def paid_again(player: ScoreFacts) -> int:
    return sum(
        earlier.show is None and step.scout is not None and step.before.round.owner == player.seat
        for earlier, step in pairwise([] if player.is_duo else player.history.moves)
    )


@when("the player was due a chip for the last scout", wrong_score=Blame("SCOUT-3", ("END-2",)))
def paid_for_last_scout(player: ScoreFacts) -> int:
    return player.end.ending == "END-2" and player.score.exempt


@when("the player made the last scout", wrong_score=_LAST_SCOUT_UNFINISHED)
def made_last_scout(player: ScoreFacts) -> int:
    return player.end.ending == "END-2" and player.last_move.seat == player.seat


@when("the player made or was paid for the last scout", wrong_score=_LAST_SCOUT_UNFINISHED)
def in_last_scout(player: ScoreFacts) -> int:
    if player.end.ending != "END-2":
        return 0
    return -1 if player.score.exempt else player.last_move.seat == player.seat


@when("more Scout chips were paid than the box holds", wrong_score=Blame("SCOUT-3", ("CARD-4",)))
def beyond_the_box(player: ScoreFacts) -> int:
    return sum(sum(step.before.round.chips) >= CHIPS_IN_BOX for step in player.paying_scouts)


# Two players


@when("one of two players has chips left", wrong_score=Blame("DUO-7", also=("SCORE-2",)))
def duo_chips(player: ScoreFacts) -> int:
    return player.score.chips if player.is_duo else 0


@when("the other of two players is stuck", wrong_score=Blame("DUO-7", also=("SCORE-4",)))
def duo_exempt(player: ScoreFacts) -> int:
    return player.score.in_hand if player.is_duo and player.score.exempt else 0


@when("one of two players has scouted", wrong_score="DUO-3")
def duo_scouted(player: ScoreFacts) -> int:
    return len(player.scouts) if player.is_duo else 0


@when("one of two players has had a set scouted", wrong_score="DUO-4")
def was_scouted(player: ScoreFacts) -> int:
    return len(player.scouts_suffered) if player.is_duo else 0


# It comes after the scouts of two players, which cost the same points and are blamed first.
@when("the player beat a set that had been scouted", wrong_score=Blame("SHOW-3", ("COMBO-3",)))
def captured_remnant(player: ScoreFacts) -> int:
    shows = [(step.seat, step.show) for step in player.history.moves if step.show]
    return sum(
        len(earlier.cards) - len(show.beaten)
        for (_, earlier), (seat, show) in pairwise(shows)
        if seat == player.seat
    )


OF_THE_LAST_MOVE = (captured_going_out, paid_for_last_scout, made_last_scout, in_last_scout)
"""Points that no state reports before the round is over."""
