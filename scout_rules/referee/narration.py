"""A deal or a move told in words, with the clause behind each thing that happens."""

from collections.abc import Iterator
from itertools import groupby

from attrs import evolve, frozen

from scout_rules.analysis.narrator import Effect, effects
from scout_rules.formats.record import Record
from scout_rules.formats.steps import DealStep, MoveStep, Step
from scout_rules.referee.onlooker.steps import OnlookerStep
from scout_rules.referee.public_position import PublicPosition, public_position_after


@frozen(kw_only=True)
class NarratedStep:
    """One deal or move of a game's story."""

    round: int
    """Counting from 1."""
    move: int
    """How many legal moves have been made in this round, with this one."""
    is_deal: bool
    is_refused: bool
    """The record marks it as rejected, and so do the rules."""
    sentences: tuple[str, ...]
    flip: tuple[int, ...] = ()
    """For a deal: the seats that turned their hand over."""
    comment: str | None = None
    line: int | None = None
    """In the text notation."""
    position: PublicPosition | None
    """The position afterwards; `None` for a refused deal."""


def narrated(
    step: Step, record: Record, previous: NarratedStep | None, line: int | None
) -> NarratedStep:
    moves_made = previous.move if previous else 0
    if isinstance(step, DealStep):
        return NarratedStep(
            round=len(step.before.rounds) + 1,
            move=moves_made if step.refusal else 0,
            is_deal=True,
            is_refused=bool(step.refusal),
            sentences=(_deal(step, record),),
            flip=step.source.flip,
            line=line,
            position=None if step.refusal else public_position_after(step, record.hidden_hands),
        )
    sentences = tuple(_move(step, record))
    if not record.names:
        sentences = tuple(sentence[0].upper() + sentence[1:] for sentence in sentences)
    return NarratedStep(
        round=len(step.before.rounds),
        move=moves_made if step.refusal else moves_made + 1,
        is_deal=False,
        is_refused=bool(step.refusal),
        sentences=sentences,
        comment=step.source.comment,
        line=line,
        position=public_position_after(step, record.hidden_hands),
    )


def _deal(step: DealStep, record: Record) -> str:
    if step.refusal:
        return f"A deal is refused: {step.refusal.reason} ({step.refusal.clause})."
    starter = record.name_of(step.after.round.turn)
    clause = "GAME-2" if step.before.rounds else "SETUP-6"
    return f"Round {len(step.after.rounds)}: {starter} starts ({clause})."


def _move(step: MoveStep, record: Record) -> Iterator[str]:
    if step.refusal:
        reason, clause = step.refusal.reason, step.refusal.clause
        yield f"{record.name_of(step.seat)} is refused a move: {reason} ({clause})."
        return
    for seat, own in groupby(_effects(step), key=lambda effect: effect.seat):
        deeds = "; ".join(f"{effect.text} ({effect.clause})" for effect in own)
        yield f"{record.name_of(seat)} {deeds}."


def _effects(step: MoveStep) -> Iterator[Effect]:
    for effect in effects(step.before.round, step.move):
        if isinstance(step, OnlookerStep) and effect.kind == "scout":
            # The engine knows only a stand-in for the card, and for its place in the hand.
            yield evolve(effect, text=f"scouts {step.scouted}")
        else:
            yield effect
