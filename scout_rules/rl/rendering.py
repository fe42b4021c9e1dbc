"""A game as text, with every hand open, for someone who watches the agents play."""

from collections.abc import Sequence

from scout_rules.rules.cards import written
from scout_rules.rules.game import Game, round_of
from scout_rules.rules.moves import Scout
from scout_rules.rules.round import Round


def as_text(state: Game | Round, agents: Sequence[str], begun: Scout | None) -> str:
    position = round_of(state)
    table = written(position.table) or "empty"
    if position.owner is not None:
        table += f", owned by {agents[position.owner]}"
    lines = [f"table: {table}"]
    for seat, agent in enumerate(agents):
        hand = written(position.hands[seat]) or "no cards"
        lines.append(f"{agent}: {hand} ({', '.join(_facts(state, seat))})")
    lines.append(_what_comes_next(state, agents, begun))
    return "\n".join(lines)


def _facts(state: Game | Round, seat: int) -> list[str]:
    position = round_of(state)
    facts = [f"captured {len(position.captured[seat])}", f"chips {position.chips[seat]}"]
    if position.is_over:
        facts.append(f"score {position.scores[seat]}")
    elif position.can_scout_and_show[seat]:
        facts.append("S&S")
    if isinstance(state, Game):
        facts.append(f"total {state.totals[seat]}")
    return facts


def _what_comes_next(state: Game | Round, agents: Sequence[str], begun: Scout | None) -> str:
    position = round_of(state)
    if isinstance(state, Game) and state.is_over:
        return f"the game is won by {' and '.join(agents[seat] for seat in state.winners)}"
    if position.is_over:
        return f"the round is over ({position.ending})"
    mover = agents[position.turn]
    if begun is not None:
        turned = ", turned," if begun.flip else ""
        return f"{mover} scouts the {begun.end} card{turned} to position {begun.at}, and must show"
    return f"{mover} to keep or flip" if position.opening else f"{mover} to move"
