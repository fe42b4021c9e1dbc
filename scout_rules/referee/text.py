"""A verdict laid out for a terminal."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.text import Text

from scout_rules._wording import counted
from scout_rules.analysis.narrator import sparing_clause, worked_out
from scout_rules.clauses.text import clause as find_clause
from scout_rules.findings.board import board, cards_text, pad
from scout_rules.findings.clause_text import heading_lines, rule_lines
from scout_rules.findings.report import Finding
from scout_rules.findings.text import wrapped
from scout_rules.formats.decoding import LONGEST_LINE
from scout_rules.formats.errors import excerpt, printable, quoted
from scout_rules.formats.record import Record
from scout_rules.referee.narration import NarratedStep
from scout_rules.referee.public_position import PublicPosition
from scout_rules.referee.sheet import ScoreSheet
from scout_rules.referee.verdicts import Verdict
from scout_rules.rules.scoring import Score

_STORY_INDENT = 5


def verdict_lines(label: str, verdict: Verdict) -> Iterator[Text]:
    """`label` names the file."""
    record = verdict.record
    if record and record.name:
        yield from wrapped(f"Title: {excerpt(record.name, 500)}", style="bold")
    if record and verdict.story:
        yield from _rewrites(verdict.rewrites)
        for told in verdict.story:
            yield from _deal(told, record) if told.is_deal else _move(told, record)
        yield Text()
    if verdict.finding:
        yield from _ruling(label, verdict.finding, verdict)
    elif record:
        doubt = ", as far as an onlooker can tell" if record.hidden_hands else ""
        yield Text.assemble((label, "bold"), ": ", (f"no rule is broken{doubt}.", "green"))
        yield from _sheet(verdict.sheet, record)
        for sentence in verdict.unchecked:
            yield from wrapped(sentence, style="dim")


def _rewrites(rewrites: Sequence[tuple[int, str, str]]) -> Iterator[Text]:
    for number, typed, read_as in rewrites:
        words = f"{quoted(' '.join(typed.split()), 200)} is read as {quoted(read_as, 200)}."
        yield from wrapped(f"Line {number}: {words}", style="dim")
    if rewrites:
        yield Text()


def _deal(told: NarratedStep, record: Record) -> Iterator[Text]:
    if told.round > 1 and not told.is_refused:
        yield Text()
    yield from wrapped(told.sentences[0], style="" if told.is_refused else "bold")
    position = told.position.whole if told.position else None
    if position is None:
        return
    for seat, name in enumerate(_padded_names(record)):
        turned = "  turned over (HAND-2)" if seat in told.flip else ""
        hand = cards_text(position.hands[seat])
        yield Text.assemble(" " * _STORY_INDENT, f"{name}  ", hand, (turned, "dim"))


def _move(told: NarratedStep, record: Record) -> Iterator[Text]:
    first, *rest = wrapped(" ".join(told.sentences), indent=_STORY_INDENT)
    number = "" if told.is_refused else f"{told.move}. "
    yield Text(number.rjust(_STORY_INDENT)) + first[_STORY_INDENT:]
    yield from rest
    if told.comment:
        comment = f"# {excerpt(told.comment, LONGEST_LINE)}"
        yield from wrapped(comment, indent=_STORY_INDENT, style="italic")
    if told.position and told.position.ending and not told.is_refused:
        yield from _scores(told.position.breakdown, record, _STORY_INDENT)


def _sheet(sheet: ScoreSheet, record: Record) -> Iterator[Text]:
    for index, ending in enumerate(sheet.endings):
        if ending:
            yield Text(f"Round {index + 1}, ended by {ending}", "bold")
            yield from _scores(sheet.scores[index], record, indent=2)
        else:
            yield from _points(f"Round {index + 1}, as written", sheet.points[index], record)
    if sheet.points:
        yield from _points("Totals", sheet.totals, record)
    yield from wrapped(sheet.result)


def _points(heading: str, points: Sequence[int], record: Record) -> Iterator[Text]:
    yield Text(heading, "bold")
    for name, own in zip(_padded_names(record), points, strict=True):
        yield Text(f"  {name}  {own:3}")


def _scores(scores: Sequence[Score], record: Record, indent: int) -> Iterator[Text]:
    for name, score in zip(_padded_names(record), scores, strict=True):
        spared = f" ({sparing_clause(record.players)})" if score.exempt else ""
        yield Text(f"{' ' * indent}{name}  {worked_out(score)}{spared}")


def _padded_names(record: Record) -> list[str]:
    names = [printable(record.name_of(seat)) for seat in range(record.players)]
    width = max(map(cell_len, names), default=0)
    return [pad(name, width) for name in names]


def _ruling(label: str, finding: Finding, verdict: Verdict) -> Iterator[Text]:
    where = f"{label}, line {finding.line}:" if finding.line else f"{label}:"
    quote = " ".join(verdict.quote[:1000].split()) if verdict.quote else finding.path
    yield Text.assemble((where, "bold"), f" {excerpt(quote, 200)}" if quote else "")
    clause = find_clause(finding.clause)
    yield from heading_lines(clause)
    yield from rule_lines(clause)
    yield from wrapped(finding.message, indent=2)
    if verdict.position and finding.record:
        yield Text()
        yield from _position(verdict.position, finding.record)
    if finding.expected or finding.actual or finding.also:
        yield Text()
    yield from wrapped(finding.expected, "Right" if finding.actual else "Instead", 2, "green")
    yield from wrapped(finding.actual, "Written", 2, "red")
    yield from wrapped(", ".join(finding.also), "See also", 2)


def _position(position: PublicPosition, record: Record) -> Iterator[Text]:
    if position.whole:
        yield from board(position.whole, record.name_of, indent=2)
        return
    for seat, name in enumerate(_padded_names(record)):
        held = [
            f"{position.hand_sizes[seat]:2} in hand",
            f"{position.captured[seat]} captured",
            counted(position.chips[seat], "chip"),
        ]
        if position.can_scout_and_show[seat]:
            held.append("Scout & Show")
        marker = "> " if seat == position.turn and not position.ending else "  "
        yield Text(f"  {marker}{name}  {', '.join(held)}")
    table = f"The table is {' '.join(map(str, position.table)) or 'empty'}"
    if position.owner is not None:
        table += f", shown by {printable(record.name_of(position.owner))}"
    yield from wrapped(f"{table}.", indent=4)
