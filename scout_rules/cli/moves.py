"""The command that tells a player what they may do."""

from collections.abc import Iterator

import click
from rich.text import Text

from scout_rules.analysis.allowed import Action, allowed_actions
from scout_rules.analysis.partial_position import THREE_OR_MORE, NamedCard, partial_position
from scout_rules.cli import common
from scout_rules.findings.text import wrapped
from scout_rules.formats.errors import FormatError
from scout_rules.formats.one_move import read_named_cards
from scout_rules.rules.errors import InvalidPosition
from scout_rules.rules.position import EmptiedTable
from scout_rules.rules.two_players import is_duo


def _cards(context: click.Context, option: click.Parameter, text: str) -> tuple[NamedCard, ...]:
    try:
        return read_named_cards(text)
    except FormatError as error:
        raise click.BadParameter(str(error)) from None


@click.command(context_settings={"allow_extra_args": True})
@click.option(
    "--hand",
    required=True,
    metavar="CARDS",
    callback=_cards,
    help='Your cards from left to right, in quotes: "5 3 2", or with other numbers, "5/1 3 2/6".',
)
@click.option(
    "--table", default="", metavar="CARDS", callback=_cards, help="The set on the table, if any."
)
@click.option(
    "--players", type=int, default=THREE_OR_MORE, help="2 to 5. The default is 3 or more."
)
@click.option("--chips", type=click.IntRange(min=0), help="Your Scout chips, with two players.")
@click.option("--spent", is_flag=True, help="You have used Scout & Show in this round.")
@click.option("--last", is_flag=True, help="All but you and its owner have scouted this set.")
@common.reading_option
def moves(
    hand: tuple[NamedCard, ...],
    table: tuple[NamedCard, ...],
    players: int,
    chips: int | None,
    spent: bool,
    last: bool,
    reading: EmptiedTable | None,
) -> None:
    """List what you may do with a hand, against the set on the table."""
    if click.get_current_context().args:
        raise click.UsageError('put the cards in quotes, as in --hand "5 3 2"')
    if chips is not None and not is_duo(players):
        raise click.UsageError("--chips goes with --players 2: only two players pay to scout")
    try:
        position = partial_position(
            hand,
            table,
            players=players,
            chips=chips,
            spent=spent,
            last=last,
            emptied_table=reading or "ends",
        )
    except InvalidPosition as error:
        raise common.BadInput(str(error)) from None
    lines = [_row("Hand ", hand), _row("Table", table)]
    for action in allowed_actions(position):
        lines += [Text(), *_told(action)]
    common.show(lines)


def _row(label: str, cards: tuple[NamedCard, ...]) -> Text:
    return Text.assemble((label, "bold"), "  ", " ".join(map(str, cards)) or "empty")


def _told(action: Action) -> Iterator[Text]:
    answer = ("yes", "bold green") if action.groups else ("no", "bold red")
    yield Text.assemble((f"{action.name}: ", "bold"), answer)
    yield from wrapped(action.remark, indent=2)
    for group in action.groups:
        yield Text(f"  {group.lead}:")
        for choice in group.choices:
            yield Text(f"    {choice.text}", "bold")
