"""What the tests of circumstances are given."""

from functools import lru_cache

from scout_rules.conformance.circumstances.history import History
from scout_rules.formats.steps import MoveStep, ScoutPart, ShowPart
from scout_rules.rules.cards import Values, values_of
from scout_rules.rules.moves import Scout, ScoutAndShow, Show
from scout_rules.rules.sets import Kind, kind_of, stronger_by
from scout_rules.rules.two_players import is_duo


class MoveFacts:
    """A move, legal or not, and the history that leads up to it."""

    scout: ScoutPart
    """Only for the circumstances of a scout."""
    show: ShowPart
    """This and the rest are only for the circumstances of a show."""
    shown: Values
    active: Values
    kind: Kind | None
    active_kind: Kind | None
    wins_by: str | None
    """The clause by which the cards shown outrank the active set, if there is one."""

    def __init__(self, step: MoveStep, history: History) -> None:
        self.step, self.history, self.seat = step, history, step.seat
        self.before, self.after = step.before.round, step.after.round
        self.previous = history.moves[-1] if history.moves else None
        self.is_duo = is_duo(history.players)
        self.is_plain_show = isinstance(step.move, Show)
        self.is_plain_scout = isinstance(step.move, Scout)
        self.is_combo = isinstance(step.move, ScoutAndShow)
        self.breaks = step.refusal.clause if step.refusal else None
        self.loses_by = step.refusal.also if step.refusal else ()
        if step.scout:
            self.scout = step.scout
        if step.show:
            self.show = step.show
            self.shown, self.active = values_of(step.show.cards), values_of(step.show.beaten)
            self.kind, self.active_kind, self.wins_by = _contest(self.shown, self.active)


@lru_cache(maxsize=4096)
def _contest(shown: Values, active: Values) -> tuple[Kind | None, Kind | None, str | None]:
    wins_by = stronger_by(shown, active) if shown and active else None
    return kind_of(shown), kind_of(active), wins_by


class ScoreFacts:
    """One player's score, and the moves of the round that bear on it."""

    def __init__(self, seat: int, history: History) -> None:
        self.seat, self.history = seat, history
        self.last_move = history.moves[-1]
        self.end = self.last_move.after.round
        self.score = self.end.breakdown[seat]
        self.is_duo = is_duo(history.players)
        own = [step for step in history.moves if step.seat == seat]
        against = [step for step in history.moves if step.before.round.owner == seat]
        self.scouts = [step for step in own if step.scout]
        self.shows = [step.show for step in own if step.show]
        self.combos = [step.show for step in own if step.show and step.scout]
        self.scouts_suffered = [step for step in against if step.scout]
        self.paying_scouts = [] if self.is_duo else self.scouts_suffered
        self.beaten = [step.show.beaten for step in against if step.show]
