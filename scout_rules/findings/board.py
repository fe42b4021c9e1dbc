"""A position, drawn in ASCII for a terminal, with a colour for each value."""

from collections.abc import Callable

from rich.cells import cell_len
from rich.text import Text

from scout_rules.formats.errors import printable
from scout_rules.rules._wording import counted
from scout_rules.rules.cards import Cards
from scout_rules.rules.round import Round

_COLOURS = (33, 37, 35, 70, 142, 172, 202, 161, 164, 99)


def cards_text(cards: Cards) -> Text:
    drawn = (
        Text.assemble(
            (str(card.up), f"bold color({_COLOURS[card.up - 1]})"), (f"/{card.down}", "dim")
        )
        for card in cards
    )
    return Text(" ").join(drawn) if cards else Text("empty", "dim")


def pad(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def board(position: Round, name_of: Callable[[int], str]) -> list[Text]:
    names = [printable(name_of(seat)) for seat in range(position.players)]
    width = max(map(cell_len, [*names, "table"])) + 2
    hands = [cards_text(hand) for hand in position.hands]
    widest = max(map(len, hands)) + 3
    lines = []
    for seat, hand in enumerate(hands):
        held = [f"{len(position.captured[seat])} captured", counted(position.chips[seat], "chip")]
        held += ["Scout & Show"] * position.can_scout_and_show[seat]
        marker = "> " if seat == position.turn and not position.is_over else "  "
        gap = " " * (widest - len(hand))
        lines.append(
            Text.assemble(marker, pad(names[seat], width), hand, gap, (", ".join(held), "dim"))
        )
    owner = f"   shown by {names[position.owner]}" if position.owner is not None else ""
    lines.append(
        Text.assemble("  ", pad("table", width), cards_text(position.table), (owner, "dim"))
    )
    return lines
