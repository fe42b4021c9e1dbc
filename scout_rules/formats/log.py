"""A move in sentences, for one player's game log."""

from collections.abc import Sequence

from scout_rules._arguments import seat_of
from scout_rules.analysis.narrator import effects
from scout_rules.formats.errors import printable
from scout_rules.formats.names import seat_names
from scout_rules.rules.game import Game, apply, round_of
from scout_rules.rules.moves import Attempt
from scout_rules.rules.round import Round
from scout_rules.rules.turns import next_seat


def move_log(
    state: Game | Round, move: Attempt, seat: int | None, names: Sequence[str] | None = None
) -> tuple[str, ...]:
    """What `seat` may be told when the move is made here, one sentence for each effect.

    When a round ends, each player's score follows.

    Only the mover learns which way up a hand or a scouted card is held (INFO-2). A `seat` of
    `None` is an onlooker. `names` go by seat. Raises `IllegalMove` as `apply` would.
    """
    position = round_of(state)
    subjects = seat_names(names, position.players)
    # Everyone but the mover is told the same, so the next player can stand in for an onlooker.
    watcher = next_seat(position) if seat is None else seat_of("seat", seat, position.players)
    lines = []
    for effect in effects(state, move, seen_by=watcher):
        lines.append(f"{subjects[effect.seat]} {effect.text}.")
        if effect.kind == "end":
            scores = zip(subjects, apply(position, move).scores, strict=True)
            lines += [f"{name} scores {score}." for name, score in scores]
    return tuple(map(printable, lines))
