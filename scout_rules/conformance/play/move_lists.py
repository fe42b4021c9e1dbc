"""Comparing an engine's list of legal moves with the reference's, by where the moves lead."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Any

from scout_rules.conformance.circumstances import symptoms
from scout_rules.conformance.circumstances.situation import traits_of
from scout_rules.conformance.circumstances.symptoms import Symptom
from scout_rules.conformance.play.transcript import Transcript
from scout_rules.conformance.protocol.replies import complaint, insist
from scout_rules.conformance.protocol.trouble import Malformed
from scout_rules.formats.errors import FormatError
from scout_rules.formats.json.structure import move_data, read_loose_move
from scout_rules.formats.record import Entry
from scout_rules.formats.steps import Step, step_of
from scout_rules.rules.cards import written
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.moves import Attempt, Flip, Keep, Scout, ScoutAndShow, Show
from scout_rules.rules.play import take_turn
from scout_rules.rules.round import Round

_SAMPLE = 3


def check_list(transcript: Transcript, upcoming: Attempt | None) -> None:
    """Tally a few moves of each kind, and the `upcoming` one, so that a replay shows it again."""
    reply = transcript.connection.ask({"op": "moves"})
    if complaint(reply, "unsupported"):
        transcript.connection.features.discard("moves")
        return
    listed = insist(reply, "moves").get("moves")
    if type(listed) is not list:
        raise Malformed('"moves"', "a list", listed)
    position, mirror = transcript.sitting.round, transcript.mirror
    legal = list(legal_moves(position))
    missing: list[Attempt] = []
    # Most engines that are right list just what the reference does.
    if any(mirror.hands) or mirror.table or _keys(listed) != _keys(map(move_data, legal)):
        moves = [mirror.translate(_read(each), position.turn, position) for each in listed]
        missing = _compare(transcript, legal, moves, upcoming)
    is_missing = set(missing)
    for move in dict.fromkeys(_sample(legal, upcoming) + _sample(missing, upcoming)):
        step = step_of(transcript.sitting, Entry(move))
        if move in is_missing:
            story = "A legal move is missing from the list.", "listed", "not listed"
            _failed(transcript, symptoms.UNLISTED, step, story)
        else:
            transcript.passed("listing", traits_of(step, transcript.trail))


def _keys(moves: Iterable[Any]) -> set[frozenset[Any]] | None:
    try:
        return {frozenset(move.items()) for move in moves}
    except (AttributeError, TypeError):
        return None


def _read(data: Any) -> Attempt:
    try:
        return read_loose_move(data)
    except FormatError as error:
        raise Malformed('an item of "moves"', f"a move ({error})", data) from None


def _compare(
    transcript: Transcript, legal: Sequence[Attempt], moves: list[Attempt], upcoming: Attempt | None
) -> list[Attempt]:
    """Tally the illegal moves that are listed, and return the legal ones that are missing."""
    position, is_legal, is_listed = transcript.sitting.round, set(legal), set(moves)
    lawful = [move for move in legal if move in is_listed]
    illegal: dict[Attempt, Step] = {}
    for move in moves:
        # An engine may leave the opening choice open until the first show.
        is_opening = isinstance(move, Flip) and not transcript.trail.moves
        if move not in is_legal and not is_opening and not isinstance(move, Keep):
            step = step_of(transcript.sitting, Entry(move))
            if step.refusal:
                illegal[move] = step
            else:
                lawful.append(move)
    for move in _sample([*illegal], upcoming):
        message = f"The list has an illegal move: {getattr(illegal[move].refusal, 'reason', '')}."
        _failed(transcript, symptoms.LISTED, illegal[move], (message, "not listed", "listed"))
    absent = [move for move in legal if move not in is_listed]
    reached = {_outcome(position, move) for move in lawful} if absent else set()
    return [move for move in absent if _outcome(position, move) not in reached]


def _outcome(position: Round, move: Attempt) -> Hashable:
    """As far as the protocol can tell: only scores after the end, and a set either way round."""
    after = take_turn(position, move)
    if after.is_over:
        return after.scores
    laid = (
        after.table if isinstance(move, Scout) else min(after.table, after.table[::-1], key=written)
    )
    return after.hands[position.turn], laid, after.can_scout_and_show, after.turn


def _sample(moves: Sequence[Attempt], upcoming: Attempt | None) -> list[Attempt]:
    by_kind: dict[type, list[Attempt]] = {Show: [], Scout: [], ScoutAndShow: []}
    for move in moves:
        by_kind.setdefault(type(move), []).append(move)
    sample = [upcoming] if upcoming is not None and upcoming in moves else []
    for kind in by_kind.values():
        # An offset that varies from list to list, and needs no generator.
        step = len(kind) // _SAMPLE + 1
        sample += kind[len(moves) % step :: step]
    return [*dict.fromkeys(sample)]


def _failed(
    transcript: Transcript, symptom: Symptom, step: Step, story: tuple[str, str, str]
) -> None:
    transcript.failed(symptom, traits_of(step, transcript.trail), story, unsent=[step])
