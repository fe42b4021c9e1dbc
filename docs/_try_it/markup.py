"""The parts that every tab is made of. htpy escapes all text, so what was typed stays text."""

from collections.abc import Mapping, Sequence
from urllib.parse import urlencode

from _telling.prose import Prose
from _telling.scores import by_player
from htpy import Element, Node, a, blockquote, button, details, div, p, span, strong, summary

from scout_rules import Card, RuleError, View
from scout_rules.analysis.allowed import sentence
from scout_rules.clauses import Clause, clause
from scout_rules.clauses.text import plain
from scout_rules.formats import NamedCard
from scout_rules.formats.svg.parts import COLOURS
from scout_rules.referee import PublicPosition
from scout_rules.rules.two_players import has_scout_and_show

Changes = Mapping[str, object]
"""New values for some of the tab's fields."""

prose = Prose(lambda page: f"../{page}.html")


def action(label: Node, changes: Changes, classes: str = "", **attributes: str) -> Element:
    """A button that changes fields.

    One whose changes depend on earlier taps needs a `name`, or a `data_tap` that is more exact. A
    tap that comes early goes to the button of that name in the next answer, and so does the focus.
    """
    changed = urlencode(changes)
    return button(type="button", class_=classes, data_change=changed, **attributes)[label]


def actions(*buttons: Node) -> Element:
    return div(".actions")[buttons]


def link_to(tab: str, fields: Changes, label: str) -> Element:
    return a(href=f"#{tab}?{urlencode({k: v for k, v in fields.items() if v != ''})}")[label]


def notice(text: str, *more: Node) -> Element:
    """What is wrong with what was typed."""
    return div(".notice")[p(".announced")[prose(text)], more]


def verdict(is_yes: bool, question: str, reason: Node, *more: Node) -> Element:
    return div(class_=["verdict", "yes" if is_yes else "no"])[
        div(".announced")[
            p(".question")[prose(question), " ", strong["Yes." if is_yes else "No."]], p[reason]
        ],
        more,
    ]


def rules_behind(*clause_ids: str) -> Node:
    """Their words are here too, as the page is slow to start again after a link is followed."""
    links = [
        a(href=prose.clause_address(each))[f"{each}: {clause(each).title}"] for each in clause_ids
    ]
    words = details(".wording")[
        summary["What the rule says" if len(links) == 1 else "What the rules say"],
        [_wording(clause(each)) for each in clause_ids],
    ]
    return [p(".rules")[links], words]


def _wording(rule: Clause) -> Element:
    """Whether it is the rulebook's word or our judgment matters in an argument."""
    return blockquote[
        p[strong[rule.id], " ", prose(plain(rule.text))],
        p(".basis")["Basis: ", prose(plain(rule.source))],
    ]


def refused(question: str, refusal: RuleError) -> Element:
    reason = prose(sentence(refusal.reason))
    return verdict(False, question, reason, rules_behind(refusal.clause, *refusal.also))


def face(card: NamedCard, marked: bool = False) -> Element:
    """A card as the drawings have it. One that is known by its value alone has one colour."""
    if isinstance(card, Card):
        colours = f"--up: {COLOURS[card.up]}; --down: {COLOURS[card.down]}"
        numbers = [span(".up")[card.up], span(".down")[card.down]]
    else:
        colours, numbers = f"--up: {COLOURS[card]}", [span(".up")[card]]
    classes = {"card": True, "marked": marked, "by-value": len(numbers) == 1}
    return span(class_=classes, style=colours, role="img", aria_label=str(card))[numbers]


def row(title: Node, cards: Sequence[Node], classes: str = "", note: Node = None) -> Element:
    """Cards under a title. They shrink so that a whole hand fits across a phone."""
    return div(class_=["band", classes])[
        p(".title")[strong[title], " ", span[note]],
        div(".cards", style=f"--count: {len(cards)}")[
            cards or span(".card.gap", aria_hidden="true")
        ],
    ]


def players_table(facts: View | PublicPosition, names: Sequence[str]) -> Element:
    """What everyone knows of each player."""
    lines: dict[str, Sequence[object]] = {
        "Cards in hand": facts.hand_sizes,
        "Captured": facts.captured,
        "Scout chips": facts.chips,
    }
    if has_scout_and_show(len(names)):
        lines["Scout & Show"] = ["yes" if held else "spent" for held in facts.can_scout_and_show]
    return by_player(".players", names, lines)
