"""A move in sentences, for one player's game log."""

from collections.abc import Sequence

from scout_rules.analysis.narrator import Narrator
from scout_rules.formats.errors import printable
from scout_rules.rules.game import Game
from scout_rules.rules.moves import Attempt
from scout_rules.rules.round import Round


def move_log(
    state: Game | Round, move: Attempt, seat: int | None, names: Sequence[str] | None = None
) -> tuple[str, ...]:
    """What `seat` may be told when the move is made here, one sentence for each effect.

    When a round ends, each player's score follows.

    Only the mover learns which way up a hand or a scouted card is held (INFO-2). A `seat` of
    `None` is an onlooker. `names` go by seat. Raises `IllegalMove` as `apply` would.
    """
    return tuple(printable(str(line)) for line in Narrator(names, seat).log(state, move))
