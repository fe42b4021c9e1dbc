"""How the scores of a finished round come about."""

from collections.abc import Sequence

from htpy import Element, table, td, th, tr

from _telling.moves import said_of
from _telling.prose import Prose, listed
from scout_rules import Round
from scout_rules.rules.game import winners_of
from scout_rules.rules.two_players import is_duo


def score_table(
    prose: Prose, position: Round, names: Sequence[str], totals: Sequence[int] | None = None
) -> Element:
    scores = position.breakdown
    lines = {
        "Captured (SCORE-1)": [score.captured for score in scores],
        "Chips (SCORE-2)": [score.chips for score in scores],
        "In hand (SCORE-3)": [-score.penalty for score in scores],
        "This round": [score.total for score in scores],
    }
    if totals is not None:
        lines["Total (GAME-3)"] = totals
    return table(".scores")[
        tr[td, [th(scope="col")[name] for name in names]],
        [
            tr[th(scope="row")[prose(heading)], [td[str(points)] for points in line]]
            for heading, line in lines.items()
        ],
    ]


def who_is_spared(position: Round, names: Sequence[str]) -> list[str]:
    clause = "DUO-7" if is_duo(position.players) else "SCORE-4"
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
