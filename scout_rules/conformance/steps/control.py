"""The control: the same mistakes with no steps. If they go wrong too, it is not the steps."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from random import Random

from scout_rules.conformance.play.driver import Driver, OutOfStep
from scout_rules.conformance.protocol.errors import AdapterError
from scout_rules.conformance.protocol.replies import Rejection, Unsupported
from scout_rules.conformance.protocol.requests import BeginScoutAndShow
from scout_rules.conformance.protocol.sendable import obstacle
from scout_rules.conformance.protocol.two_steps import first_step_of, second_step_of
from scout_rules.conformance.steps.detours import Kind
from scout_rules.conformance.steps.walking import Exchange, StepsFailure, Walk, are_alike
from scout_rules.formats.record import Entry
from scout_rules.formats.steps import MoveStep, move_step
from scout_rules.generate.near_misses import near_misses
from scout_rules.rules.moves import Attempt, Flip, GappedShow, MiddleScout, Scout, Show


def fails_without_steps(walk: Walk, failure: StepsFailure) -> bool:
    """Play the plain game with the like of all that was sent. Its harm may show only much later."""
    driver, last = walk.driver, failure.exchanges[-1]
    mistakes = [step for exchange in failure.exchanges for step in _mistakes_like(exchange, driver)]
    if last.kind is Kind.FIRST_STEP and last.step.refusal:
        mistakes.append(_whole(last.step))
    try:
        for step, plain in zip(walk.steps, walk.plain, strict=True) if mistakes else ():
            for mistake in (each for each in mistakes if each.place == step.place):
                if not mistake.refusal:
                    driver.follow(mistake)
                    return False
                before, reply = driver.state, driver.send(mistake.seat, driver.as_sent(mistake))
                if not isinstance(reply, Rejection | Unsupported):
                    return True
                if isinstance(reply, Rejection) and reply.state != before:
                    # An engine need not take back half of a whole move, but then it cannot go on.
                    return reply.state is not None and not reply.state.get("halfway")
            if not step.refusal and not are_alike(driver.follow(step), plain):
                return True
    except (OutOfStep, AdapterError):
        return True
    return False


def _whole(false_start: MoveStep) -> MoveStep:
    """With a show that wins, if one does. The plain game has not tried that."""
    first_step, before = first_step_of(false_start), false_start.before
    shows = first_step.winning_shows(before.round, false_start.seat)
    show = shows[0] if shows else second_step_of(false_start)
    whole = Entry(first_step.with_show(show.start, show.count), false_start.seat)
    return move_step(before, whole, false_start.place)


def _mistakes_like(exchange: Exchange, driver: Driver) -> Iterator[MoveStep]:
    """Illegal moves of the same sort, at the position before the first step."""
    step, kind, seat, move = exchange.step, exchange.kind, exchange.tried.seat, exchange.tried.move

    def mistakes(moves: Iterable[Attempt]) -> Iterator[MoveStep]:
        for each in moves:
            mistake = move_step(step.before, Entry(each, seat), step.place)
            if mistake.refusal and not obstacle(mistake, driver.session.features, moves_made=1):
                yield mistake

    if kind is Kind.LATER_MOVE:
        yield from mistakes([step.move])
    elif kind in (Kind.OTHERS_MOVE, Kind.OTHERS_CANCEL):
        yield from mistakes([Scout("left", False, 0), *([move] if isinstance(move, Show) else [])])
    elif isinstance(move, BeginScoutAndShow) and kind is Kind.FIRST_STEP:
        yield from mistakes([Scout(move.end, move.flip, move.at)])
    elif isinstance(move, Show) and kind is Kind.LOSING_SHOW:
        # It may win before the scout. Then another show must stand in for it.
        others = (each for _, each in near_misses(step.before.round, Random(0)))
        shows = chain([move], (each for each in others if isinstance(each, Show)))
        yield from islice(mistakes(shows), 1)
        yield from mistakes([first_step_of(step).with_show(move.start, move.count)])
    elif isinstance(move, GappedShow | MiddleScout | Flip):
        yield from mistakes([move])
