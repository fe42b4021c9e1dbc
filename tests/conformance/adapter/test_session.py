"""The session's budgets, its patience and its mirror."""

from contextlib import suppress

import pytest

from scout_rules import Scout, Show
from scout_rules.conformance.adapter.link import DirectLink
from scout_rules.conformance.adapter.session import Session
from scout_rules.conformance.protocol.errors import AdapterError, Exited, NoReply
from scout_rules.conformance.protocol.requests import ShuffleRequest
from scout_rules.formats import read_record
from scout_rules.formats.steps import walk
from tests.conformance.catalogue import Plain
from tests.conformance.stages import connect
from tests.conformance.steps.engines import Mirrored


def send(session, times):
    for _ in range(times):
        with suppress(AdapterError):
            session.ask(ShuffleRequest(2))


def failing_with(error):
    class Failing(DirectLink):
        def ask(self, request):
            if request["op"] != "hello":
                raise error
            return super().ask(request)

    return Session(Failing(Plain()), None, 1000)


def test_a_budget_ends_its_own_block_and_no_other():
    session = connect(Plain(), 11)
    with session.budget(7):
        with session.budget(3):
            send(session, 100)
        assert session.left == 4
        with session.budget(100):
            send(session, 100)
        assert session.left == 0
    assert (session.requests, session.left) == (8, 3)


@pytest.mark.parametrize(("error", "times"), [(Exited("deal", 1), 60), (NoReply("deal"), 3)])
def test_patience_runs_out(error, times):
    session = failing_with(error)
    send(session, times - 1)
    assert not session.has_given_up
    send(session, 1)
    assert session.has_given_up


def test_a_crash_that_is_brought_about_on_purpose_is_forgiven():
    session = failing_with(Exited("deal", 1))
    with session.budget(100), session.forgiving():
        send(session, 200)
    assert not session.has_given_up


def test_the_mirror_follows_a_reversed_hand_and_a_reversed_set():
    text = "short hands\ndeal: 1/5 2/6 3/9 | 4/1 8/2 | 7/1\nflip: 0\nshow 5 6\nscout left to 0"
    deal, show, scout = walk(read_record(text))
    session = connect(Mirrored())
    session.deal(deal)
    sent = session.mirror.translate(show.move, 0, show.before.round)
    assert sent == Show(1, 2)
    # Reversed in the hand and again as it is laid down, the set lies as the rules have it.
    state = session.play(0, sent).state
    session.mirror.see_move(show, state)
    assert session.mirror.has_cards(show.after.round, state)
    assert session.mirror.translate(scout.move, 1, scout.before.round) == Scout("left", False, 0)
