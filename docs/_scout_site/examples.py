"""A `scout` block as pictures: for each deal, the position before, the moves, and the one after."""

from collections.abc import Sequence
from urllib.parse import urlencode

from _telling.frames import frames, refused_deal
from _telling.prose import Prose
from _telling.steps import as_dealt, marks_of, move_in_words, names_in, opening, outcome
from attrs import frozen
from docutils import nodes
from htpy import Element, Node, a, details, div, figcaption, figure, fragment, li, ol, p, summary
from markupsafe import Markup

from _scout_site import try_it
from _scout_site.page import Page, folded, raw
from scout_rules import view
from scout_rules.clauses import clauses
from scout_rules.formats import Record, read_record
from scout_rules.formats.steps import DealStep, MoveStep, Step, walk
from scout_rules.formats.svg.drawing import Band, bands_of, draw_bands, width_of
from scout_rules.rules.cards import spoken

_MOST_MOVES_LISTED = 10
_SLIM, _HALF_PAGE = 240, 500
_FOR_PLAYERS = {"docs/index", "docs/learn", "docs/disputed"} | {
    f"spec/{each.chapter.removesuffix('.md')}" for each in clauses()
}


@frozen
class _Panel:
    caption: str
    bands: Sequence[Band]
    is_refused: bool = False


def picture(page: Page, block: nodes.literal_block) -> nodes.container:
    record = read_record(block.astext())
    link = raw(_link_to_try(page, block.astext(), record))
    if record.hidden_hands:
        return nodes.container("", block.deepcopy(), link, classes=["example"])
    drawn = raw(fragment[[_deal(page.prose, record, *steps) for steps in _by_deal(record)]])
    # Players read for the game. Elsewhere the notation is itself the subject.
    if page.name in _FOR_PLAYERS:
        content = [drawn, link, *folded("In the text notation", block.deepcopy())]
    else:
        content = [block.deepcopy(), link, *folded("As a picture", drawn)]
    return nodes.container("", *content, classes=["example"])


def _link_to_try(page: Page, text: str, record: Record) -> Element:
    """An example opens at its end, which is its point."""
    fields: dict[str, object] = {"record": text}
    if not record.hidden_hands:
        fields["step"] = len([*frames(page.prose, record, walk(record))])
    address = f"{page.address(try_it.PAGE)}#referee?{urlencode(fields)}"
    return a(".try-this", href=address)["Try this example"]


def _by_deal(record: Record) -> list[list[Step]]:
    deals: list[list[Step]] = []
    for step in walk(record):
        if not step.is_as_marked:
            raise ValueError(f"the example is wrong: {step.refusal or 'a legal step is rejected'}")
        if isinstance(step, DealStep):
            deals.append([])
        deals[-1].append(step)
    return deals


def _deal(prose: Prose, record: Record, deal: DealStep, *moves: MoveStep) -> Element:
    names = names_in(record, len(deal.source.hands))
    if deal.refusal:
        frame = refused_deal(prose, deal, names)
        panel = _Panel("the next deal" if deal.before.rounds else "the deal", frame.bands)
        return _strip([panel], [li(".refused")[frame.words]])

    last = (deal, *moves)[-1]
    caption, start = "before" if moves or deal.source.flip else "the deal", as_dealt(deal)
    if _only_sets_the_table(deal, moves):
        start, moves = moves[0].after.round, moves[1:]
        caption = f"before: {names[start.owner]} has shown {spoken(start.table)}"
    if len(record.rounds) > 1:
        caption = f"round {len(deal.after.rounds)}, {caption}"
    lines = [li[opening(prose, deal, names)]] if deal.source.flip else []
    lines += [_line(prose, step, names) for step in moves]
    panels = [_Panel(caption, bands_of(start, names)), *_afterwards(last, names, bool(lines))]
    return _strip(panels, lines, prose(" ".join(_notes(record, last, names))))


def _only_sets_the_table(deal: DealStep, moves: Sequence[MoveStep]) -> bool:
    """In a short example, a first show of which nothing is claimed is not the point."""
    if deal.source.flip or deal.source.state or not 2 <= len(moves) <= 4:
        return False
    first = moves[0]
    return not (first.refusal or first.source.state or first.after.round.is_over)


def _afterwards(last: Step, names: Sequence[str], has_changed: bool) -> list[_Panel]:
    """The last position, or each player's view of it if the example is about what they see."""
    position, claims = last.after.round, last.source.state
    if claims and claims.visible:
        return [
            _Panel(f"{names[seat]} sees", bands_of(view(position, seat), names))
            for seat, cards in enumerate(claims.visible)
            if cards is not None
        ]
    if not has_changed:
        return []
    bands = bands_of(position, names, marks_of(last) if isinstance(last, MoveStep) else {})
    if last.refusal:
        return [_Panel("after: the move is refused", bands, is_refused=True)]
    return [_Panel("after", bands)]


def _notes(record: Record, last: Step, names: Sequence[str]) -> list[str]:
    notes, claims = [], last.source.state
    if record.emptied_table == "continues":
        notes.append("Played with emptied-table=continues (END-3).")
    if last.after.round.is_over:
        with_totals = len(record.rounds) > 1 or bool(claims and claims.totals)
        notes.append(outcome(last, names, with_totals))
    return notes


def _line(prose: Prose, step: MoveStep, names: Sequence[str]) -> Element:
    """The author's comment on a move takes the place of the engine's words."""
    comment = step.source.comment
    words = prose(comment) if comment else move_in_words(prose, step, names)
    return li(class_={"refused": step.refusal is not None})[words]


def _strip(panels: Sequence[_Panel], lines: list[Element], note: str = "") -> Element:
    width = max(width_of(panel.bands) for panel in panels)
    first, *others = (
        figure(class_={"refused": panel.is_refused})[
            figcaption[panel.caption], Markup(draw_bands(panel.bands, width))
        ]
        for panel in panels
    )
    if width <= _SLIM and len(lines) <= 4 and len(others) == 1:
        size = "slim"
    else:
        size = "halves" if width <= _HALF_PAGE and others else "wide"
    return div(class_=["strip", size])[first, _moves(lines, note), others]


def _moves(lines: list[Element], note: str) -> Node:
    if not lines and not note:
        return None
    listing = ol[lines] if lines else None
    if len(lines) > _MOST_MOVES_LISTED:
        listing = details(".folded")[summary[f"{len(lines)} moves"], listing]
    return div(".moves")[listing, p[note] if note else None]
