"""How the scores of a finished round come about."""

from collections.abc import Mapping, Sequence

from htpy import Element, table, td, th, tr

from _telling.moves import said_of
from _telling.prose import Prose, listed
from scout_rules import Round, Score
from scout_rules.analysis.narrator import sparing_clause
from scout_rules.rules.game import winners_of


def score_table(
    prose: Prose, scores: Sequence[Score], names: Sequence[str], totals: Sequence[int] | None = None
) -> Element:
    lines = {
        "Captured (SCORE-1)": [score.captured for score in scores],
        "Chips (SCORE-2)": [score.chips for score in scores],
        "In hand (SCORE-3)": [-score.penalty for score in scores],
        "This round": [score.total for score in scores],
    }
    if totals is not None:
        lines["Total (GAME-3)"] = totals
    return by_player(".scores", names, {prose(heading): line for heading, line in lines.items()})


def by_player(kind: str, names: Sequence[str], lines: Mapping[str, Sequence[object]]) -> Element:
    """A table with a column for each player."""
    return table(kind)[
        tr[td, [th(scope="col")[name] for name in names]],
        [
            tr[th(scope="row")[heading], [td[str(entry)] for entry in line]]
            for heading, line in lines.items()
        ],
    ]


def who_is_spared(position: Round, names: Sequence[str]) -> list[str]:
    clause = sparing_clause(position.players)
    return [
        f"{name} {said_of(name, 'loses nothing')} for the cards in hand ({clause})."
        for name, score in zip(names, position.breakdown, strict=True)
        if score.exempt
    ]


def named_totals(totals: Sequence[int], names: Sequence[str]) -> str:
    each = [f"{name} {total}" for name, total in zip(names, totals, strict=True)]
    return f"The totals are: {', '.join(each)} (GAME-3)."


def who_wins(totals: Sequence[int], names: Sequence[str]) -> str:
    winners = [names[seat] for seat in winners_of(totals)]
    return (
        f"{listed(winners)} {'wins the game' if len(winners) == 1 else 'share the win'} (GAME-4)."
    )
