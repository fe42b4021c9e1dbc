"""The chips that players start a round with. The supply is endless, so it is not counted."""

from scout_rules.rules.marks import implements

DUO_CHIPS = 3


@implements("SETUP-5", "DUO-1")
def starting_chips(players: int) -> tuple[int, ...]:
    return (DUO_CHIPS if players == 2 else 0,) * players


@implements("SETUP-5", "DUO-1")
def starting_scout_and_show(players: int) -> tuple[bool, ...]:
    return (players != 2,) * players
