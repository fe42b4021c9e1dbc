"""From a difference between two views to a confirmed and small leak, or to nothing."""

from collections.abc import Collection
from random import Random

from attrs import evolve

from scout_rules.conformance.views.confirming import CERTAIN, LIKELY, Comparer, Difference
from scout_rules.conformance.views.facts import Fact
from scout_rules.conformance.views.leaks import ConfirmedLeak, parent_of, places_of
from scout_rules.conformance.views.shrinking import shrunk
from scout_rules.conformance.views.twins import (
    Recipe,
    Secret,
    Twins,
    are_lawful,
    draw_changes,
    last_round,
)
from scout_rules.conformance.views.watching import Watcher, requests_for
from scout_rules.formats.steps import walk

_SHRINKING_SHARE = 1 / 4
"""Of the requests that are left, the most that one leak may take."""
_DRAWS_OF_CARDS = 5


class Investigator:
    def __init__(self, watcher: Watcher, rng: Random) -> None:
        self._connection = watcher.driver.connection
        self._rng = rng
        self.comparer = Comparer(watcher, rng)
        self.leaks: list[ConfirmedLeak] = []
        self.is_unfinished = False
        """A leak is likely, but is not yet confirmed or refuted."""

    def unexplained(self, facts: Collection[Fact], secrets: set[Secret], players: int) -> set[Fact]:
        """Those that no known leak of these secrets accounts for. The rest count as sightings."""
        rest = set(facts)
        for leak in self.leaks:
            if leak.secret in secrets:
                rest -= {fact for fact in rest if leak.accounts_for(fact)}
                own = [fact for fact in facts if fact.kind.field in leak.fields]
                if own and len(secrets) == 1:
                    leak.add_sighting(own, players)
        return rest

    def investigate(self, recipe: Recipe, seen: Collection[Fact]) -> bool:
        """Returns whether these twins show a new leak. `seen` is what made them suspect."""
        known = [leak for leak in self.leaks if leak.secret in recipe.secrets]

        def is_new(fact: Fact) -> bool:
            return not any(leak.accounts_for(fact) for leak in known)

        twins = recipe.twins()
        likely = self.comparer.confirm(twins, LIKELY, is_new, seen) if are_lawful(twins) else None
        if likely is None:
            return False
        self.is_unfinished = True
        field = likely.facts[0].kind.field
        secret, recipe = self._with_one_secret(recipe, field)
        if secret is not Secret.CARDS and (of_cards := self._with_other_cards(recipe, field)):
            secret, recipe = Secret.CARDS, of_cards
        twins = recipe.twins()
        small = self._shrunk(recipe, field) if self._is_worth_shrinking(secret, likely) else twins
        for each in dict.fromkeys((small, twins)):
            difference = self.comparer.confirm(
                each, CERTAIN, lambda fact: is_new(fact) and _are_neighbours(fact, field)
            )
            if difference:
                self._add(secret, each, difference, likely, recipe.record.players)
                break
        self.is_unfinished = False
        if difference and self._shows_elsewhere(likely, field):
            self.investigate(recipe, ())
        return difference is not None

    def _shows_elsewhere(self, likely: Difference, field: str) -> bool:
        """A rare leak may not come again, so each of its places is followed up now."""
        return any(
            not _are_neighbours(fact, field)
            and not any(leak.accounts_for(fact) for leak in self.leaks)
            for fact in likely.facts
        )

    def _leaks_at(self, twins: Twins, field: str) -> bool:
        return any(fact.kind.field == field for fact in self.comparer.glance(twins))

    def _with_one_secret(self, recipe: Recipe, field: str) -> tuple[Secret, Recipe]:
        secrets = recipe.secrets
        for secret in secrets if len(secrets) > 1 else ():
            alone = recipe.with_only(secret)
            if are_lawful(alone.twins()) and self._leaks_at(alone.twins(), field):
                return secret, alone
        return secrets[0], recipe

    def _with_other_cards(self, recipe: Recipe, field: str) -> Recipe | None:
        """A field that tells a choice may tell the cards too, which is the worse fault."""
        if any(leak.secret is Secret.CARDS and field in leak.fields for leak in self.leaks):
            return None
        steps = last_round(list(walk(recipe.record)))
        for _ in range(_DRAWS_OF_CARDS):
            changes = tuple(draw_changes(steps, recipe.seat, False, self._rng))
            other = evolve(recipe, changes=changes).with_only(Secret.CARDS)
            if are_lawful(other.twins()) and self._leaks_at(other.twins(), field):
                return other
        return None

    def _is_worth_shrinking(self, secret: Secret, likely: Difference) -> bool:
        """Not if it will only be added to a finding that has its example already."""
        field = likely.facts[0].kind.field
        places = places_of([fact for fact in likely.facts if _are_neighbours(fact, field)])
        if self._neighbour(secret, likely.facts[0]):
            return False
        of_cards = (leak for leak in self.leaks if leak.secret is Secret.CARDS)
        return secret is Secret.CARDS or not any(leak.places & places for leak in of_cards)

    def _shrunk(self, recipe: Recipe, field: str) -> Twins:
        connection = self._connection
        stop = connection.requests + (connection.limit - connection.requests) * _SHRINKING_SHARE

        def may_go_on(best: Twins) -> bool:
            to_confirm = (CERTAIN + 2) * requests_for(best)
            return connection.requests < min(stop, connection.limit - to_confirm)

        return shrunk(
            recipe, lambda twins: self._leaks_at(twins, field), may_go_on, connection.features
        )

    def _neighbour(self, secret: Secret, fact: Fact) -> ConfirmedLeak | None:
        same_secret = (leak for leak in self.leaks if leak.secret is secret)
        return next((leak for leak in same_secret if _are_neighbours(fact, leak.field)), None)

    def _add(
        self, secret: Secret, twins: Twins, difference: Difference, likely: Difference, players: int
    ) -> None:
        leak = self._neighbour(secret, difference.facts[0])
        if leak is None:
            leak = ConfirmedLeak(secret, twins, difference)
            self.leaks.append(leak)
        leak.add_fields(difference.facts)
        leak.add_sighting(difference.facts, twins.records[0].players)
        leak.add_sighting(
            [fact for fact in likely.facts if fact.kind.field in leak.fields], players
        )


def _are_neighbours(fact: Fact, field: str) -> bool:
    return parent_of(fact.kind.field) == parent_of(field)
