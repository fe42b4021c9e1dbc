"""The story of a record: each deal and move in the narrator's words."""

from attrs import evolve, frozen

from scout_rules.analysis.narrator import Narrator
from scout_rules.formats.named_moves import NamedMove
from scout_rules.formats.notation.named_moves import write_named_move
from scout_rules.formats.reading import Document
from scout_rules.formats.record import Record
from scout_rules.formats.steps import DealStep, MoveStep, Step
from scout_rules.referee.onlooker.steps import OnlookerStep, SheetStep
from scout_rules.referee.public_position import PublicPosition, public_position_after
from scout_rules.rules.cards import spoken
from scout_rules.rules.moves import Attempt, Flip, GappedShow, MiddleScout, Scout, ScoutAndShow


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
    """The position afterwards; `None` for a refused deal, or a round with only its scores."""
    seat: int | None = None
    """Who moves, or tries to."""
    attempt: Attempt | None = None
    """Their move, unless the hands are hidden."""
    read_as: str | None = None
    """How its line was read, if that was in an everyday form."""


def narrated(step: Step, document: Document, previous: NarratedStep | None) -> NarratedStep:
    record, is_deal = document.record, isinstance(step, DealStep)
    moves_made = previous.move if previous else 0
    if not step.refusal:
        moves_made = 0 if is_deal else moves_made + 1
    line = document.line_of(step.place) if document.lines else None
    told = NarratedStep(
        round=len(step.before.rounds) + is_deal,
        move=moves_made,
        is_deal=is_deal,
        is_refused=bool(step.refusal),
        sentences=_deal(step, record) if isinstance(step, DealStep) else _move(step, record),
        line=line,
        read_as=document.read_as.get(line or 0),
        position=public_position_after(step, record.hidden_hands),
    )
    if isinstance(step, DealStep):
        return evolve(told, flip=step.source.flip)
    attempt = None if record.hidden_hands else step.move
    return evolve(told, comment=step.source.comment, seat=step.seat, attempt=attempt)


def _deal(step: DealStep, record: Record) -> tuple[str, ...]:
    if step.refusal:
        return (f"A deal is refused: {step.refusal.reason} ({step.refusal.clause}).",)
    if isinstance(step, SheetStep):
        return (f"Round {len(step.after.rounds)}: only the scores are written.",)
    starter = record.name_of(step.after.round.turn)
    clause = "GAME-2" if step.before.rounds else "SETUP-6"
    return (f"Round {len(step.after.rounds)}: {starter} starts ({clause}).",)


def _move(step: MoveStep, record: Record) -> tuple[str, ...]:
    names = record.names if record.players == step.before.round.players else None
    narrator = Narrator(names, step.seat, places="player")
    if step.refusal:
        why = f"Refused: {step.refusal.reason} ({step.refusal.clause})."
        return f"{narrator.name(step.seat)} tries to {_tried(step)}.", why
    if isinstance(step, OnlookerStep):
        # The engine knows only a stand-in for a scouted card, and for its place in the hand.
        narrator = Narrator(names, places=None, named=lambda card: step.scouted or card)
    return tuple(narrator.sentences(narrator.effects(step.before.round, step.move)))


def _tried(step: MoveStep) -> str:
    if isinstance(step.source.move, NamedMove):
        return write_named_move(step.source.move)
    hand, table = step.before.round.hands[step.seat], step.before.round.table
    scout = f"scout {step.scout.card}" if step.scout else "scout"
    show = f"show {spoken(step.show.cards) or 'no cards'}" if step.show else "show"
    match step.move:
        case Flip():
            return "turn the hand over"
        case GappedShow(indices) if indices[-1] < len(hand):
            return f"show {spoken(hand[index] for index in indices)}"
        case MiddleScout(index) if index < len(table):
            return f"scout {table[index]}"
        case Scout() | MiddleScout():
            return scout
        case ScoutAndShow():
            return f"{scout} and {show}"
    return show
