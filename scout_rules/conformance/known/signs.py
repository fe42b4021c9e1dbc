"""What each sign of a known-failures file means. spec/reports.md lists their forms.

Users store signs, so a word that has been released keeps its meaning for ever.
"""

import re
from collections.abc import Iterable

from attrs import frozen

from scout_rules.conformance.blame.causes import changed_fields
from scout_rules.conformance.blame.missing import Missing
from scout_rules.conformance.blame.scores import Terms
from scout_rules.conformance.circumstances.circumstance import Circumstance
from scout_rules.conformance.circumstances.limits import SIZES, Condition, Limit, holds
from scout_rules.conformance.circumstances.situation import CIRCUMSTANCES
from scout_rules.conformance.circumstances.symptoms import Symptom
from scout_rules.conformance.dealer.deals import ENOUGH_DEALS, ENOUGH_FOR_A_SLIGHT_BIAS
from scout_rules.conformance.play.failure import Failure
from scout_rules.findings.report import KnownFault
from scout_rules.rules.two_players import is_duo

KINDS = {
    "dealer": ("CARD-1", "SETUP-2", "SETUP-3", "SETUP-4", "DUO-2", "GAME-1"),
    "missing": tuple(Missing),
    "view": ("cards", "opening", "way-up"),
    "steps": (
        *("accepted", "crashed", "ended", "illegal", "later", "left", "not-halfway"),
        *("refused", "result", "result-chip", "result-ending", "trapped"),
    ),
    "opening": (
        *("crashed", "early-play", "ended-early", "late-flip", "missing"),
        *("no-start", "refused", "wrong-hands", "wrong-starter"),
    ),
}
"""The first two words of the signs that are matched as text. The others describe failures."""

_NUMBER = "[0-9]{1,9}"
_OF_PLAY = re.compile(rf"(\w+)/([\w+>=]+)(?:\*(-?{_NUMBER}))?(?::([\w,]+))?(\?)?")
_LIMIT = re.compile(rf"(\w+)>=({_NUMBER})")
_LEAK = re.compile(
    rf"view/(?P<secret>[^/]+)/(?P<field>[^/]+)(?:/(?P<size>{_NUMBER}))?(?P<stage>/before-play)?"
)
_DEALS = re.compile(rf"@({_NUMBER})$")
_CIRCUMSTANCES = {each.name: each for each in CIRCUMSTANCES}
_SIZES = {each.name: each for each in SIZES}
# How much of a leak shows at once depends on the seed, but by less than this.
_LEAK_MARGIN = 4


@frozen(eq=False)
class Sign:
    """One that describes failures in play: the reverse of `Cause.sign`."""

    entry: KnownFault
    symptom: Symptom
    conditions: tuple[Condition, ...]
    points: int | None
    changed: frozenset[str]
    is_patchy: bool

    def applies_at(self, players: int) -> bool:
        """A rare fault may not have shown at every count. But two players are another game."""
        return not self.entry.players or is_duo(players) in map(is_duo, self.entry.players)

    def covers(self, failure: Failure) -> bool:
        return self.fits(failure) and changed_fields([failure]) <= self.changed

    def fits(self, failure: Failure) -> bool:
        """Whether it is at least this fault, and perhaps a worse one."""
        if failure.symptom is not self.symptom or not self.applies_at(failure.players):
            return False
        return all(holds(condition, failure.situation) for condition in self.conditions)


def signs_of_play(entries: Iterable[KnownFault]) -> list[Sign]:
    return [sign for entry in entries for text in entry.signs if (sign := _read(entry, text))]


def unknown_signs(entry: KnownFault) -> list[str]:
    return [text for text in entry.signs if not _is_text(text) and not _read(entry, text)]


def excuses(listed: str, found: str) -> bool:
    """For signs that are matched as text. One excuses itself, and any that goes on from it."""
    leak, found_leak = _LEAK.fullmatch(listed), _LEAK.fullmatch(found)
    if not _is_text(listed):
        return False
    if leak and found_leak:
        return _excuses_leak(leak, found_leak)
    stem, found_stem = (_DEALS.sub("", each) + "/" for each in (listed, found))
    return found_stem.startswith(stem)


def deals_needed(sign: str) -> int:
    """For a fault of the dealer: how many deals would surely show it."""
    if deals := _DEALS.search(sign):
        return int(deals[1])
    return ENOUGH_FOR_A_SLIGHT_BIAS if sign.startswith("dealer/SETUP-4") else ENOUGH_DEALS


def terms_of(signs: Iterable[Sign], players: int) -> Terms:
    return {
        condition: sign.points
        for sign in signs
        for condition in sign.conditions
        if sign.points and isinstance(condition, Circumstance) and sign.applies_at(players)
    }


def _is_text(sign: str) -> bool:
    family, kind, *_ = f"{sign}/".split("/")
    return kind in KINDS.get(family, ())


def _excuses_leak(listed: re.Match[str], found: re.Match[str]) -> bool:
    """Cards that show, show their way up too. A leak that lengthens a list moves all its items."""
    whole_list = found["field"].partition("[*]")[0] + "[*]"
    sizes = listed["size"], found["size"]
    return (
        listed["secret"] in (found["secret"], "cards")
        and listed["field"] in (found["field"], whole_list)
        and listed["stage"] in (None, found["stage"])
        and (not all(sizes) or int(found["size"]) <= _LEAK_MARGIN * int(listed["size"]))
    )


def _read(entry: KnownFault, text: str) -> Sign | None:
    match = _OF_PLAY.fullmatch(text)
    if not match or match[1] not in list(Symptom):
        return None
    try:
        conditions = tuple(map(_condition, match[2].split("+")))
    except KeyError:
        return None
    points = int(match[3]) if match[3] else None
    changed = frozenset(match[4].split(",") if match[4] else ())
    return Sign(entry, Symptom(match[1]), conditions, points, changed, is_patchy=bool(match[5]))


def _condition(name: str) -> Condition:
    if limit := _LIMIT.fullmatch(name):
        return Limit(_SIZES[limit[1]], int(limit[2]))
    return _CIRCUMSTANCES[name]
