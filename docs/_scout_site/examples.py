"""A `scout` block as pictures: for each deal, the position before, the moves, and the one after."""

from urllib.parse import urlencode

from _telling.frames import Frame, frames
from _telling.pictures import picture, width_of
from _telling.prose import Prose, values
from attrs import evolve
from docutils import nodes
from htpy import Element, Node, a, details, div, figcaption, figure, fragment, li, ol, p, summary
from markupsafe import Markup

from _scout_site import try_it
from _scout_site.page import Page, folded, raw, refereed
from scout_rules import view
from scout_rules.clauses import clauses
from scout_rules.formats import Record, RoundRecord, draw

_MOST_MOVES_LISTED = 10
_SLIM, _HALF_PAGE = 240, 500
_FOR_PLAYERS = {"docs/index", "docs/learn", "docs/disputed"} | {
    f"spec/{each.chapter.removesuffix('.md')}" for each in clauses()
}


def pictures(page: Page, block: nodes.literal_block) -> nodes.container:
    game = refereed(block.astext())
    assert game.record is not None
    # An example opens at its end, which is its point.
    fields = urlencode({"record": block.astext(), "step": "last"})
    address = f"{page.address(try_it.PAGE)}#referee?{fields}"
    link = raw(a(".try-this", href=address)["Try this example"])
    if game.record.hidden_hands:
        return nodes.container("", block.deepcopy(), link, classes=["example"])
    by_deal: list[list[Frame]] = []
    for frame in frames(game):
        if frame.deal:
            by_deal.append([])
        by_deal[-1].append(frame)
    drawn = raw(fragment[[_deal(page.prose, game.record, *own) for own in by_deal]])
    # Players read for the game. Elsewhere the notation is itself the subject.
    if page.name in _FOR_PLAYERS:
        content = [drawn, link, *folded("In the text notation", block.deepcopy())]
    else:
        content = [block.deepcopy(), link, *folded("As a picture", drawn)]
    return nodes.container("", *content, classes=["example"])


def _deal(prose: Prose, record: Record, start: Frame, *later: Frame) -> Element:
    deal, steps = start.deal, [frame for frame in later if not frame.totals]
    assert deal is not None
    caption = "before" if steps else "the deal"
    if _only_sets_the_table(deal, later) and start.whole and (shown := steps.pop(0)).whole:
        caption = f"before: {start.names[start.whole.turn]} has shown {values(shown.whole.table)}"
        start = evolve(shown, marked={})
    if len(record.rounds) > 1:
        caption = f"round {start.round}, {caption}"
    width = width_of([start, *steps[-1:]])
    before, after = _panel(caption, picture(start, width)), _afterwards(deal, start, steps, width)
    lines = [_line(prose, step) for step in ([start] if deal.rejected else steps)]
    notes = [sentence for frame in later if frame.totals for sentence in frame.sentences]
    if record.emptied_table == "continues":
        notes.insert(0, "Played with emptied-table=continues (END-3).")
    if width <= _SLIM and len(lines) <= 4 and len(after) == 1:
        size = "slim"
    else:
        size = "halves" if width <= _HALF_PAGE and after else "wide"
    return div(class_=["strip", size])[before, _moves(lines, prose(" ".join(notes))), after]


def _only_sets_the_table(deal: RoundRecord, later: tuple[Frame, ...]) -> bool:
    """In a short example, a first show of which nothing is claimed is not the point."""
    if deal.flip or deal.state or not 2 <= len(deal.moves) <= 4:
        return False
    return not (deal.moves[0].rejected or deal.moves[0].state or later[1].totals)


def _afterwards(deal: RoundRecord, start: Frame, steps: list[Frame], width: int) -> list[Element]:
    """The last position, or each player's view of it if the example is about what they see."""
    last, claims = (start, *steps)[-1], deal.moves[-1].state if deal.moves else deal.state
    if claims and claims.visible and last.whole:
        seats = [seat for seat, cards in enumerate(claims.visible) if cards is not None]
        views = {last.names[seat]: view(last.whole, seat) for seat in seats}
        return [
            _panel(f"{name} sees", Markup(draw(seen, names=last.names, least_width=width)))
            for name, seen in views.items()
        ]
    caption = "after: the move is refused" if last.is_refused else "after"
    return [_panel(caption, picture(last, width), last.is_refused)] if steps else []


def _panel(caption: str, drawing: Node, is_refused: bool = False) -> Element:
    return figure(class_={"refused": is_refused})[figcaption[caption], drawing]


def _line(prose: Prose, step: Frame) -> Element:
    """The author's comment on a move takes the place of the engine's words."""
    words = prose(step.comment) if step.comment else prose.told(step.sentences, step.names)
    return li(class_={"refused": step.is_refused})[words]


def _moves(lines: list[Element], note: str) -> Node:
    if not lines and not note:
        return None
    listing = ol[lines] if lines else None
    if len(lines) > _MOST_MOVES_LISTED:
        listing = details(".folded")[summary[f"{len(lines)} moves"], listing]
    return div(".moves")[listing, p[note] if note else None]
