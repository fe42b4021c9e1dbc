"""A `scout` block as pictures: for each deal, the position before, the moves, and the one after."""

from collections.abc import Sequence
from html import escape

from docutils import nodes

from _scout_site.page import Page, folded, raw
from _scout_site.telling import as_dealt, marks_of, names_in, opening, outcome, told
from scout_rules import view
from scout_rules.clauses import clauses
from scout_rules.formats import Entry, Record, read_record
from scout_rules.formats.steps import Step, walk
from scout_rules.formats.svg.drawing import Band, bands_of, draw_bands, width_of
from scout_rules.rules.cards import spoken

_MOST_MOVES_LISTED = 10
_SLIM, _HALF_PAGE = 240, 500
_FOR_PLAYERS = {"docs/index", "docs/learn", "docs/disputed"} | {
    f"spec/{each.chapter.removesuffix('.md')}" for each in clauses()
}


def picture(page: Page, block: nodes.literal_block) -> nodes.container:
    record = read_record(block.astext())
    deals: list[list[Step]] = []
    for step in walk(record):
        if (step.refusal is not None) != step.source.rejected:
            raise ValueError(f"the example is wrong: {step.refusal or 'a legal step is rejected'}")
        if not isinstance(step.source, Entry):
            deals.append([])
        deals[-1].append(step)
    drawn = raw("".join(_deal(page, record, *steps) for steps in deals))
    # Players read for the game. Elsewhere the notation is itself the subject.
    if page.name in _FOR_PLAYERS:
        content = [drawn, *folded("In the text notation, as the tests run it", block.deepcopy())]
    else:
        content = [block.deepcopy(), *folded("As a picture", drawn)]
    return nodes.container("", *content, classes=["example"])


def _deal(page: Page, record: Record, deal: Step, *moves: Step) -> str:
    names = names_in(record, len(deal.source.hands))
    if deal.refusal:
        bands = [Band(name, hand) for name, hand in zip(names, deal.source.hands, strict=True)]
        why = page.prose(f"{deal.refusal.reason} ({deal.refusal.clause})")
        lines = [f'<li class="refused"><b>This deal is refused:</b> {why}.</li>']
        return _strip([("the next deal" if deal.before.rounds else "the deal", bands, "")], lines)

    last = (deal, *moves)[-1]
    caption, start = "before" if moves or deal.source.flip else "the deal", as_dealt(deal)
    if _only_sets_the_table(deal, moves):
        start, moves = moves[0].after.round, moves[1:]
        caption = f"before: {names[start.owner]} has shown {spoken(start.table)}"
    if len(record.rounds) > 1:
        caption = f"round {len(deal.after.rounds)}, {caption}"
    lines = [f"<li>{opening(page, deal, names)}</li>"] if deal.source.flip else []
    lines += [_line(page, step, names) for step in moves]
    panels = [(caption, bands_of(start, names), "")]
    claims = last.source.state
    if claims and claims.visible:
        panels += [
            (f"{names[seat]} sees", bands_of(view(last.after.round, seat), names), "")
            for seat, cards in enumerate(claims.visible)
            if cards is not None
        ]
    elif lines:
        after = bands_of(last.after.round, names, marks_of(last) if moves else {})
        panels.append(
            ("after: the move is refused", after, "refused")
            if last.refusal
            else ("after", after, "")
        )

    notes = []
    if record.emptied_table == "continues":
        notes.append(page.prose("Played with emptied-table=continues (END-3)."))
    if last.after.round.is_over:
        with_totals = len(record.rounds) > 1 or bool(claims and claims.totals)
        notes.append(outcome(page, last, names, with_totals))
    return _strip(panels, lines, " ".join(notes))


def _only_sets_the_table(deal: Step, moves: Sequence[Step]) -> bool:
    """In a short example, a first show of which nothing is claimed is not the point."""
    if deal.source.flip or deal.source.state or not 2 <= len(moves) <= 4:
        return False
    first = moves[0]
    return not (first.refusal or first.source.state or first.after.round.is_over)


def _line(page: Page, step: Step, names: Sequence[str]) -> str:
    """The author's comment on a move takes the place of the engine's words."""
    words = page.prose(step.source.comment) if step.source.comment else told(page, step, names)
    return f'<li class="refused">{words}</li>' if step.refusal else f"<li>{words}</li>"


def _strip(panels: list[tuple[str, list[Band], str]], lines: list[str], note: str = "") -> str:
    width = max(width_of(bands) for _, bands, _ in panels)
    first, *others = (
        f'<figure class="{kind}"><figcaption>{escape(caption)}</figcaption>'
        f"{draw_bands(bands, width)}</figure>"
        for caption, bands, kind in panels
    )
    moves = f"<ol>{''.join(lines)}</ol>" if lines else ""
    if len(lines) > _MOST_MOVES_LISTED:
        moves = f'<details class="folded"><summary>{len(lines)} moves</summary>{moves}</details>'
    moves += f"<p>{note}</p>" if note else ""
    moves = f'<div class="moves">{moves}</div>' if moves else ""
    in_a_row = width <= _SLIM and len(lines) <= 4 and len(others) == 1
    size = "slim" if in_a_row else "halves" if width <= _HALF_PAGE and others else "wide"
    return f'<div class="strip {size}">{first}{moves}{"".join(others)}</div>'
