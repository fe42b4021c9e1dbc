"""A position, drawn in ASCII for a terminal, with a colour for each value."""

from collections.abc import Callable, Iterator

from attrs import frozen
from rich.cells import cell_len
from rich.text import Text

from scout_rules._wording import counted
from scout_rules.findings.text import line_width, wrapped
from scout_rules.formats.errors import printable
from scout_rules.rules.cards import Cards
from scout_rules.rules.round import Round

_COLOURS = (33, 37, 35, 70, 142, 172, 202, 161, 164, 99)


@frozen
class Row:
    label: str
    cards: Cards
    remark: str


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


def board(position: Round, name_of: Callable[[int], str], indent: int = 0) -> list[Text]:
    """A row for each seat, and one for the table. Rows that are too wide take several lines."""
    names = [printable(name_of(seat)) for seat in range(position.players)]
    width = max(map(cell_len, [*names, "table"])) + 2
    rows = []
    for seat, hand in enumerate(position.hands):
        marker = "> " if seat == position.turn and not position.is_over else "  "
        label = " " * indent + marker + pad(names[seat], width)
        rows.append(Row(label, hand, _holdings(position, seat)))
    owner = "" if position.owner is None else f"shown by {names[position.owner]}"
    rows.append(Row(" " * (indent + 2) + pad("table", width), position.table, owner))
    widest = max(len(cards_text(row.cards)) for row in rows)
    lines = [_on_one_line(row, widest) for row in rows]
    if all(line.cell_len <= line_width() for line in lines):
        return lines
    return [line for row in rows for line in _on_several_lines(row)]


def _holdings(position: Round, seat: int) -> str:
    held = [f"{len(position.captured[seat])} captured", counted(position.chips[seat], "chip")]
    if position.can_scout_and_show[seat]:
        held.append("Scout & Show")
    return ", ".join(held)


def _on_one_line(row: Row, widest: int) -> Text:
    cards = cards_text(row.cards)
    line = Text.assemble(row.label, cards, " " * (widest - len(cards) + 3), (row.remark, "dim"))
    line.rstrip()
    return line


def _on_several_lines(row: Row) -> Iterator[Text]:
    margin = cell_len(row.label)
    at_once = max((line_width() - margin) // len("10/9 "), 1)
    yield Text.assemble(row.label, cards_text(row.cards[:at_once]))
    for start in range(at_once, len(row.cards), at_once):
        yield Text.assemble(" " * margin, cards_text(row.cards[start : start + at_once]))
    yield from wrapped(row.remark, indent=margin, style="dim")
