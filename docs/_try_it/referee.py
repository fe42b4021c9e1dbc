"""The third tab: a record that was pasted in, refereed and stepped through."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from _telling.frames import Frame, frames, names_in
from _telling.scores import by_player
from htpy import Element, Node, br, code, details, li, p, summary, ul

from _try_it.fields import Fields
from _try_it.markup import action, actions, notice, prose, rules_behind, verdict
from _try_it.stepper import stepper
from scout_rules.formats import FormatError
from scout_rules.formats.errors import excerpt
from scout_rules.referee import Verdict, verdicts

LONGEST_RECORD = 100_000
MOST_GAMES = 50
_HIDDEN = "hidden hands"
_EXPECT = re.compile(r"^[ \t]*expect\b.*\n?", re.IGNORECASE | re.MULTILINE)
_SAMPLES = {
    "What an onlooker saw": """\
hidden hands
players: Ann, Bo, Cy
round 1
Ann: show 9 9
Bo: scout 9 and show 5 4 3
Cy: scout 5
Ann: scout 3
scores: -10 3 -13
""",
    "A game with a mistake": """\
hidden hands
players: Ann, Bo, Cy
round 1
Ann: show 6
Bo: show 2 2
Cy: show 7 8
""",
}


def render(fields: Fields) -> Node:
    text = fields.text("record")
    if not text.strip():
        return _invitation()
    if len(text) > LONGEST_RECORD:
        return _too_much(f"{LONGEST_RECORD:,} characters")
    games = _refereed(text)
    if len(games) > MOST_GAMES:
        return _too_much(f"{MOST_GAMES} games")
    faulty = [number for number, game in enumerate(games, 1) if not _is_lawful(game)]
    number = _place(fields, "game", len(games)) or min(faulty, default=1)
    game, steps = games[number - 1], _frames(text, number)
    # A record that is at fault opens where the fault is.
    step = _place(fields, "step", len(steps)) or (len(steps) if game.finding else 1)
    return [
        _choice_of_games(games, number) if len(games) > 1 else None,
        _unread(game.error, text) if game.error else _ruling(game, text),
        _rewrites(game),
        stepper(steps, step) if steps else None,
    ]


def _place(fields: Fields, name: str, count: int) -> int:
    """It is kept while the record is edited, and so may lie past the end."""
    if fields.text(name) == "last":
        return count
    return min(fields.number(name, range(1, LONGEST_RECORD)) or 0, count)


# Each step through the record asks again.
@lru_cache(maxsize=1)
def _refereed(text: str) -> list[Verdict]:
    return list(islice(verdicts(text, narrate=True), MOST_GAMES + 1))


@lru_cache(maxsize=1)
def _frames(text: str, number: int) -> list[Frame]:
    return list(frames(_refereed(text)[number - 1]))


def _is_lawful(game: Verdict) -> bool:
    return not game.error and not game.finding


def _invitation() -> Node:
    words = (
        "Paste or type a game, one move to a line. The values that everyone saw are enough. "
        "To see how, start from one of these:"
    )
    samples = [action(label, {"record": record, "step": ""}) for label, record in _SAMPLES.items()]
    return [p(".announced")[words], actions(samples)]


def _too_much(limit: str) -> Element:
    return notice(
        f"That is more than this page's limit of {limit}. "
        'The command "scout-rules verify" takes far more.'
    )


def _unread(error: FormatError, text: str) -> Element:
    """Someone who only watched the game will not have known to say so."""
    mend = None
    if f'"{_HIDDEN}"' in error.reason and _HIDDEN not in text.lower():
        mend = action(f'Add the line "{_HIDDEN}"', {"record": f"{_HIDDEN}\n{text}"}, name="hidden")
    return notice(f"The record cannot be read: {error}.", mend)


def _choice_of_games(games: Sequence[Verdict], chosen: int) -> Element:
    buttons = [
        action(
            f"Game {number}: {'right' if _is_lawful(game) else 'wrong'}",
            {"game": number, "step": ""},
            "primary" if number == chosen else "",
            name=f"game-{number}",
        )
        for number, game in enumerate(games, 1)
    ]
    return actions(buttons)


def _ruling(game: Verdict, text: str) -> Element:
    question, finding = "Is the record right?", game.finding
    if finding is None:
        unchecked = [p(".unchecked")[prose(sentence)] for sentence in game.unchecked]
        return verdict(True, question, _why_it_is_right(game), _score_sheet(game), unchecked)
    if game.quote and _EXPECT.match(game.quote):
        return notice(
            f'No move before line {finding.line} breaks a rule. That "expect" line says where the '
            f"example led, and these moves lead elsewhere. {finding.message}",
            action('Remove the "expect" lines', {"record": _EXPECT.sub("", text)}, name="expect"),
        )
    quote = code[excerpt(game.quote.strip(), 200)] if game.quote else None
    where = [f"Line {finding.line}: ", quote, " ", br] if finding.line else None
    more = {
        "Right" if finding.actual else "Instead": finding.expected,
        "Written": finding.actual,
    }
    return verdict(
        False,
        question,
        [where, prose(finding.message)],
        [p[prose(f"{label}: {words}")] for label, words in more.items() if words],
        rules_behind(finding.clause, *finding.also),
    )


def _why_it_is_right(game: Verdict) -> str:
    if any(told.is_refused for told in game.story):
        return 'What it marks as "rejected" is indeed not allowed. Nothing else breaks a rule.'
    return "No rule that can be checked is broken." if game.unchecked else "No rule is broken."


def _score_sheet(game: Verdict) -> Node:
    sheet = game.sheet
    lines = {f"Round {number}": points for number, points in enumerate(sheet.points, 1)}
    table = None
    if lines and game.record:
        names = names_in(game.record, game.record.players)
        table = by_player(".scores", names, {**lines, "Total": sheet.totals})
    return [table, p[prose(sheet.result)]]


def _rewrites(game: Verdict) -> Node:
    """A line in everyday words may have been taken for something that its writer did not mean."""
    lines = [
        li[f"Line {line}: ", code[excerpt(typed.strip(), 200)], " as ", code[excerpt(read, 200)]]
        for line, typed, read in game.rewrites
    ]
    heading = summary["How your lines were read"]
    return details(".rewrites", open=len(lines) <= 5)[heading, ul[lines]] if lines else None
