"""The engine's values in the naive model's terms, so that the two can be compared."""

from attrs import asdict

from scout_rules import Flip, IllegalMove, Keep, Scout, ScoutAndShow, Show, apply, legal_moves
from scout_rules.formats import GappedShow, MiddleScout
from tests.naive import model

TYPES = {
    Keep: "keep",
    Flip: "flip",
    Show: "show",
    GappedShow: "show",
    Scout: "scout",
    MiddleScout: "scout",
    ScoutAndShow: "scout_and_show",
}


def plain_move(move):
    return {"type": TYPES[type(move)], **asdict(move)}


def plain_cards(cards):
    return [[card.up, card.down] for card in cards]


def plain_hands(hands):
    return [plain_cards(hand) for hand in hands]


def assert_same_round(position, state):
    assert plain_hands(position.hands) == state["hands"]
    assert plain_cards(position.table) == state["table"]
    assert plain_hands(position.captured) == [sorted(map(sorted, p)) for p in state["captured"]]
    assert list(position.chips) == state["chips"]
    assert list(position.can_scout_and_show) == state["can_scout_and_show"]
    assert position.opening == state["choices_left"]
    assert position.ending == state["ending"]
    # The specification names no owner of an empty table during a round, and no turn after it.
    if state["table"] or state["ending"]:
        assert position.owner == state["owner"]
    if state["ending"]:
        assert list(position.scores) == model.scores(state)
    else:
        assert position.turn == state["turn"]


def assert_same_moves(position, state):
    """In the same order too: the model happens to try moves in the documented one."""
    assert [plain_move(move) for move in legal_moves(position)] == model.legal_moves(state)


def assert_same_verdict(position, state, move, seat):
    """Return the clause by which both refuse the move, or None if both reach the same position."""
    due = model.refusal(state, plain_move(move), seat)
    try:
        after, clause = apply(position, move, seat), None
    except IllegalMove as refusal:
        after, clause = None, refusal.clause
    assert clause == due, move
    if after:
        assert_same_round(after, model.play(state, plain_move(move), seat))
    return clause
