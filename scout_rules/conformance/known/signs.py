"""What a fault is, in words that another run can recognise, whatever its seed.

A sign is one cause: `refused/falling+run`, `crash_at_legal/next_hand>=17`, or for a score that is
out by a point for each point at stake, `wrong_score/exempt*-1`. After a refusal, it also names
the fields that changed: `changed/weak_combo:hands,table`. A `?` at the end marks a cause that fails
in less than half of its checks.
"""

import re
from collections.abc import Iterable

from attrs import frozen

from scout_rules.conformance.blame.causes import Cause
from scout_rules.conformance.blame.scores import Terms
from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.conformance.circumstances.limits import SIZES, Condition, Limit, holds
from scout_rules.conformance.circumstances.situation import CIRCUMSTANCES
from scout_rules.conformance.circumstances.symptoms import Symptom
from scout_rules.conformance.play.failure import Failure
from scout_rules.findings.report import KnownFault
from scout_rules.rules.two_players import is_duo

_SIGN = re.compile(r"(\w+)/([\w+>=]+)(?:\*(-?[0-9]{1,9}))?(?::([\w,]+))?(\?)?")
_LIMIT = re.compile(r"(\w+)>=([0-9]{1,9})")
_CIRCUMSTANCES = {each.name: each for each in CIRCUMSTANCES}
_SIZES = {each.name: each for each in SIZES}


@frozen
class Sign:
    fault: KnownFault
    symptom: Symptom
    conditions: tuple[Condition, ...]
    points: int | None
    changed: frozenset[str]
    is_patchy: bool

    def applies_at(self, players: int) -> bool:
        """A rare fault may not have shown at every count. But two players are another game."""
        return not self.fault.players or is_duo(players) in map(is_duo, self.fault.players)

    def covers(self, failure: Failure) -> bool:
        return self.fits(failure) and changed_fields([failure]) <= self.changed

    def fits(self, failure: Failure) -> bool:
        """Whether it is at least this fault, and perhaps a worse one."""
        if failure.symptom is not self.symptom or not self.applies_at(failure.players):
            return False
        return all(holds(condition, failure.situation) for condition in self.conditions)


def sign_of(cause: Cause) -> str:
    conditions = "+".join(condition.name for condition in cause.conditions)
    points = "" if cause.points is None else f"*{cause.points}"
    fields = ",".join(sorted(changed_fields(cause.failures)))
    changed = f":{fields}" if fields else ""
    is_patchy = 2 * len(cause.failures) < cause.checks
    return f"{cause.symptom}/{conditions}{points}{changed}{'?' if is_patchy else ''}"


def read_signs(faults: Iterable[KnownFault]) -> list[Sign]:
    """Those that name a cause. The dealer, the views and the steps have signs of their own."""
    signs = [_read(fault, text) for fault in faults for text in fault.signs]
    return [sign for sign in signs if sign]


def terms_of(signs: Iterable[Sign]) -> Terms:
    return {
        condition: sign.points
        for sign in signs
        for condition in sign.conditions
        if sign.points and isinstance(condition, Circumstance)
    }


def _read(fault: KnownFault, text: str) -> Sign | None:
    match = _SIGN.fullmatch(text)
    if not match or match[1] not in list(Symptom):
        return None
    try:
        conditions = tuple(map(_condition, match[2].split("+")))
    except KeyError:
        return None
    points = int(match[3]) if match[3] else None
    changed = frozenset(match[4].split(",") if match[4] else ())
    return Sign(fault, Symptom(match[1]), conditions, points, changed, is_patchy=bool(match[5]))


def changed_fields(failures: Iterable[Failure]) -> set[str]:
    changes = (failure for failure in failures if failure.symptom is Symptom.CHANGED)
    return {difference.field for failure in changes for difference in failure.differences}


def _condition(name: str) -> Condition:
    if limit := _LIMIT.fullmatch(name):
        return Limit(_SIZES[limit[1]], int(limit[2]))
    return _CIRCUMSTANCES[name]
