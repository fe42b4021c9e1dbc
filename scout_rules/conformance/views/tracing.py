"""From a difference between two views to the secret and the fields that leak, or to nothing."""

from collections.abc import Collection
from random import Random

from attrs import evolve

from scout_rules.conformance.cases.reshaping import cut
from scout_rules.conformance.views.confirming import CERTAIN, GLANCE, LIKELY, Comparer
from scout_rules.conformance.views.facts import Fact
from scout_rules.conformance.views.leaks import ViewFailure, ViewFault, are_neighbours
from scout_rules.conformance.views.twins import Secret, Twins, are_lawful, draw_changes, last_round
from scout_rules.formats.steps import walk

_DRAWS_OF_CARDS = 5


class Tracer:
    def __init__(self, comparer: Comparer, rng: Random) -> None:
        self._comparer, self._rng = comparer, rng
        self.faults: list[ViewFault] = []
        self.is_unfinished = False
        """A leak is likely, but is not yet confirmed or refuted."""

    def unexplained(
        self, facts: Collection[Fact], secrets: set[Secret], players: int, chosen: int | None
    ) -> set[Fact]:
        """Those that no known leak of these secrets accounts for. The rest count as sightings."""
        rest = set(facts)
        for fault in self.faults:
            if fault.secret in secrets:
                rest -= {fact for fact in rest if fault.accounts_for(fact)}
                if len(secrets) == 1 and (own := fault.own(facts)):
                    fault.add_sighting(own, players, chosen)
        return rest

    def trace(self, twins: Twins, seen: Collection[Fact]) -> bool:
        """Returns whether these twins show a new leak. `seen` is what made them suspect."""
        known = [fault for fault in self.faults if fault.secret in twins.secrets]

        def is_new(fact: Fact) -> bool:
            return not any(fault.accounts_for(fact) for fault in known)

        difference = are_lawful(twins) and self._comparer.confirm(twins, LIKELY, is_new, seen)
        if not difference:
            return False
        likely, self.is_unfinished = ViewFailure(twins, difference), True
        twins = self._with_one_secret(likely)
        certain = self._comparer.confirm(
            twins, CERTAIN, lambda fact: is_new(fact) and _is_near(fact, likely)
        )
        self.is_unfinished = False
        if certain is None:
            return False
        self._add(ViewFailure(twins, certain), likely)
        # A rare leak may not come again, so each of its other places is followed up now.
        if any(not _is_near(fact, likely) and self._is_unknown(fact) for fact in difference.facts):
            self.trace(twins, ())
        return True

    def leak_like(self, failure: ViewFailure, twins: Twins) -> ViewFailure | None:
        """Whether other twins leak in the same field. If it has no noise, a glance will tell."""
        field, kinds = failure.field, {fact.kind for fact in failure.difference.facts}
        plays = LIKELY if any(kind.field == field for kind in self._comparer.noise) else GLANCE

        def is_alike(fact: Fact) -> bool:
            is_trusted = fact.kind in kinds or fact.kind not in self._comparer.noise
            return is_trusted and fact.kind.field == field

        difference = are_lawful(twins) and self._comparer.confirm(twins, plays, is_alike)
        return ViewFailure(twins, difference) if difference else None

    def _is_unknown(self, fact: Fact) -> bool:
        return not any(fault.accounts_for(fact) for fault in self.faults)

    def _with_one_secret(self, likely: ViewFailure) -> Twins:
        """A field that tells a choice may tell the cards too, which is the worse fault."""
        twins, record = likely.twins, likely.twins.records[0]
        choices = [change for change in twins.changes if change.secret is not Secret.CARDS]
        # One choice at a time, as two might hide that each adds an item to a list.
        fewer = [twins.with_only(Secret.CARDS), *(twins.remade(record, [each]) for each in choices)]
        fewer += [twins.with_only(secret) for secret in twins.secrets]
        twins = next(
            (each for each in fewer if each == twins or self.leak_like(likely, each)), twins
        )
        of_cards = (fault for fault in self.faults if fault.secret is Secret.CARDS)
        if Secret.CARDS in twins.secrets or any(likely.field in each.fields for each in of_cards):
            return twins
        # The field may hold a scouted card by now, which is public. At the deal none is.
        steps, at_deal = last_round(list(walk(record))), evolve(twins, ends_halfway=False)
        places = [(at_deal, cut(record, 0), steps[:1]), (twins, record, steps)]
        for like, game, played in places * _DRAWS_OF_CARDS:
            changes = draw_changes(played, twins.seat, False, self._rng)
            other = like.remade(game, changes).with_only(Secret.CARDS)
            if self.leak_like(likely, other):
                return other
        return twins

    def _add(self, failure: ViewFailure, likely: ViewFailure) -> None:
        secret, facts = failure.twins.secrets[0], failure.difference.facts
        same_secret = (each for each in self.faults if each.secret is secret)
        fault = next((each for each in same_secret if _is_near(facts[0], each.first)), None)
        if fault is None:
            fault = ViewFault(secret, failure)
            self.faults.append(fault)
        fault.add_fields(facts)
        players, chosen = failure.twins.records[0].players, failure.twins.chosen
        fault.add_sighting(facts, players, chosen)
        fault.add_sighting(fault.own(likely.difference.facts), players, chosen)


def _is_near(fact: Fact, failure: ViewFailure) -> bool:
    return are_neighbours(fact.kind.field, failure.field)
