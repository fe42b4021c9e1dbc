"""The third tab: a record that was pasted in, refereed and stepped through."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import islice

from _telling.frames import Frame, frames
from _telling.scores import by_player, score_table
from _telling.steps import names_in
from htpy import Element, Node, br, code, div, p

from _try_it.fields import Fields
from _try_it.markup import (
    action,
    actions,
    face,
    notice,
    players_table,
    prose,
    row,
    rules_behind,
    verdict,
)
from _try_it.stepper import stepper
from scout_rules.formats.errors import FormatError, excerpt
from scout_rules.formats.steps import walk
from scout_rules.referee import NarratedStep, Verdict, verdicts

LONGEST_RECORD = 100_000
MOST_GAMES = 50
_HIDDEN = "hidden hands"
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
    number = fields.number("game", range(1, len(games) + 1)) or min(faulty, default=1)
    game = games[number - 1]
    return [
        _choice_of_games(games, number) if len(games) > 1 else None,
        _unread(game.error, text) if game.error else _ruling(game),
        _steps(game, fields) if game.record else None,
    ]


# Each step through the record asks again.
@lru_cache(maxsize=1)
def _refereed(text: str) -> list[Verdict]:
    return list(islice(verdicts(text, narrate=True), MOST_GAMES + 1))


def _is_lawful(game: Verdict) -> bool:
    return not game.error and not game.finding


def _invitation() -> Node:
    words = (
        "Paste or type a game, one move to a line. The values that everyone saw are enough. "
        "To see how, start from one of these:"
    )
    samples = [action(label, {"record": record}) for label, record in _SAMPLES.items()]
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
        mend = action(f'Add the line "{_HIDDEN}"', {"record": f"{_HIDDEN}\n{text}"})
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


def _ruling(game: Verdict) -> Element:
    question, finding = "Is the record right?", game.finding
    if finding is None:
        unchecked = [p(".unchecked")[prose(sentence)] for sentence in game.unchecked]
        return verdict(True, question, _why_it_is_right(game), _score_sheet(game), unchecked)
    quote = code[excerpt(game.quote.strip(), 200)] if game.quote else None
    where = [f"Line {finding.line}: ", quote, " ", br] if finding.line else None
    details = {
        "Right" if finding.actual else "Instead": finding.expected,
        "Written": finding.actual,
    }
    return verdict(
        False,
        question,
        [where, prose(finding.message)],
        [p[prose(f"{label}: {words}")] for label, words in details.items() if words],
        rules_behind(finding.clause, *finding.also),
    )


def _why_it_is_right(game: Verdict) -> str:
    if any(told.is_refused for told in game.story):
        return 'What it marks as "rejected" is indeed not allowed. Nothing else breaks a rule.'
    return "No rule that can be checked is broken." if game.unchecked else "No rule is broken."


def _score_sheet(game: Verdict) -> Node:
    sheet = game.sheet
    lines = {
        f"Round {number}": [score.total for score in scores]
        for number, scores in enumerate(sheet.scores, 1)
    }
    names = names_in(game.record, game.record.players)
    table = by_player(".scores", names, {**lines, "Total": sheet.totals}) if lines else None
    return [table, p[prose(sheet.result)]]


def _steps(game: Verdict, fields: Fields) -> Node:
    """A record that is at fault opens where the fault is."""
    every = _frames(game)
    if not every:
        return None
    number = fields.number("step", range(1, len(every) + 1))
    return stepper(every, number or (len(every) if game.finding else 1))


def _frames(game: Verdict) -> list[Callable[[], Frame]]:
    record = game.finding.record if game.finding else game.record
    if not record.hidden_hands:
        return [*frames(prose, record, walk(record))]
    names = names_in(record, record.players)
    return [partial(_onlookers_frame, told, names) for told in game.story if told.position]


def _onlookers_frame(told: NarratedStep, names: Sequence[str]) -> Frame:
    position = told.position
    owner = None if position.owner is None else f"Shown by {names[position.owner]}."
    words = [
        p(".comment")[prose(told.comment)] if told.comment else None,
        p[prose(" ".join(told.sentences))],
        div(".board")[row("Table", [*map(face, position.table)], "felt", owner)],
        score_table(prose, position.breakdown, names)
        if position.ending
        else players_table(position, names),
    ]
    title = "the deal" if told.is_deal else f"move {told.move}"
    return Frame(f"Round {told.round}, {title}", (), words)
