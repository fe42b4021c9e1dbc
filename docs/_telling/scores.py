"""How the scores of a finished round come about."""

from collections.abc import Mapping, Sequence

from htpy import Element, table, td, th, tr

from _telling.prose import Prose
from scout_rules import Score
from scout_rules.analysis.narrator import sparing_clause
from scout_rules.formats import Narrator


def score_table(
    prose: Prose, scores: Sequence[Score], names: Sequence[str], totals: Sequence[int] = ()
) -> Element:
    lines: dict[str, Sequence[int]] = {
        "Captured (SCORE-1)": [score.captured for score in scores],
        "Chips (SCORE-2)": [score.chips for score in scores],
        "In hand (SCORE-3)": [-score.penalty for score in scores],
        "This round": [score.total for score in scores],
    }
    if totals:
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


def who_is_spared(scores: Sequence[Score], narrator: Narrator) -> list[str]:
    rest = f"nothing for the cards in hand ({sparing_clause(len(scores))})."
    spared = [seat for seat, score in enumerate(scores) if score.exempt]
    return [f"{narrator.name(seat)} {narrator.verb(seat, 'lose')} {rest}" for seat in spared]
