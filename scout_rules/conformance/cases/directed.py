"""Short cases with full deals, each staged to sit on one boundary of the rules."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Literal, TypeAlias

from scout_rules.analysis.strength import rank
from scout_rules.conformance.cases.near_sets import near_sets
from scout_rules.conformance.cases.script import Cases, Script
from scout_rules.formats.record import Record
from scout_rules.generate.deals import Wanted, all_sets, sets_of_size, staged_deal
from scout_rules.rules.cards import Values
from scout_rules.rules.legal import legal_moves
from scout_rules.rules.moves import Move, Scout, ScoutAndShow, Show
from scout_rules.rules.position import ENDS
from scout_rules.rules.round import Round
from scout_rules.rules.setup import hand_size
from scout_rules.rules.two_players import duo_starting_chips, has_scout_and_show, is_duo
from scout_rules.rules.unchecked import changed

Route: TypeAlias = Literal["fresh", "remnant", "combo", "last chip"]


class DirectedCases(Cases):
    def _script(self, players: int, *wanted: Wanted) -> Script | None:
        """The values lie anywhere in each hand, so that positions vary too."""
        hands: list[Wanted] = []
        for hand in [*wanted, *[()] * (players - len(wanted))]:
            room = max(0, hand_size(players) - len(hand))
            hands.append([None] * self._rng.choice((0, room, self._rng.randint(0, room))) + [*hand])
        deal = staged_deal(hands, self._rng)
        return Script(self._start, deal, self._rng, self._avoider()) if deal else None

    def _set(self, players: int, size: int) -> Values:
        return self._rng.choice(sets_of_size(players, size))

    def duels(self) -> Iterator[Record]:
        """Every set is led, and answered by its nearest rivals on both sides in the ranking."""
        plans: list[tuple[int, Values, Route]] = []
        for table in all_sets(5):
            counts = [players for players in self._counts if table in all_sets(players)]
            if len(table) > 3:
                counts = self._rng.sample(counts, min(len(counts), 2 if len(table) < 9 else 4))
            for players in counts:
                plans += [(players, table, route) for route in self._routes(players, table)]
        self._rng.shuffle(plans)
        # A packed strength goes wrong where one class of set meets the next, so those come first.
        # So does one set of each size, so that a small budget meets the long ones.
        of_each_size = {len(plan[1]): plan for plan in plans if plan[2] == "fresh"}.values()
        tops = [plan for plan in plans if plan[2] == "fresh" and _is_top(plan[0], plan[1])]
        plans = list(dict.fromkeys([*of_each_size, *tops, *plans]))
        for players, table, route in plans:
            answers = self._rivals(players, table)
            if route == "last chip":
                # Just one rival, so that it alone decides whether the player is stuck.
                answers = [self._rng.choice((answers[0], answers[-1]))]
            elif route != "fresh" and len(table) > 3:
                self._rng.shuffle(answers)
            while answers:
                fitting = _fitting(answers, hand_size(players))
                answers = answers[len(fitting) :] if route == "fresh" else []
                script = self._duel(players, table, route, fitting)
                if script is None and route == "fresh":
                    # The deck cannot hold both, but the set can still be led.
                    script = self._duel(players, table, route, [])
                if script:
                    yield script.record()

    def _routes(self, players: int, table: Values) -> list[Route]:
        """The ways in which the set comes to be the one to beat."""
        if is_duo(players):
            return ["fresh", "remnant", "last chip"]
        if len(table) < 3:
            return ["fresh", "remnant", "combo"]
        return ["fresh", self._rng.choice(("remnant", "combo"))]

    def _rivals(self, players: int, table: Values) -> list[Values]:
        """Sets that just lose, then one that just wins."""
        size, rng = len(table), self._rng
        near = [each for more in (-1, 0, 1) for each in sets_of_size(players, size + more)]
        own_rank = rank(table)
        low, high = bisect_left(near, own_rank, key=rank), bisect_right(near, own_rank, key=rank)
        losers, winners = near[:low], near[high:]
        rivals = [rng.choice(near[low:high])]
        if losers:
            rivals += [rng.choice(losers[-2:]), rng.choice(losers)]
        rng.shuffle(rivals)
        del rivals[3 if size < 4 else 1 :]
        if winners:
            is_narrow = _is_top(players, table) or rng.random() < 0.6
            rivals.append(rng.choice(winners[:2] if is_narrow else winners))
        return rivals

    def _duel(
        self, players: int, table: Values, route: Route, answers: list[Values]
    ) -> Script | None:
        rng, end, led = self._rng, self._rng.choice(ENDS), table
        scouts = {"fresh": 0, "last chip": duo_starting_chips()[0]}.get(route, 1)
        if scouts:
            inner = slice(scouts, None) if end == "left" else slice(None, -scouts)
            sized = sets_of_size(players, len(table) + scouts)
            longer = [each for each in sized if each[inner] == table]
            if not longer:
                return None
            led = rng.choice(longer)
        waiting: list[Wanted] = [()] if route == "remnant" and not is_duo(players) else []
        script = self._script(players, led, *waiting, [value for each in answers for value in each])
        if script is None:
            return None
        script.show(led)
        for _ in range(0 if route == "combo" else scouts):
            script.scout(end, (0, len(script.hand)))
        if route == "last chip" and rng.random() < 0.6:
            script.scout()
        for answer in answers:
            if route == "combo":
                at = rng.choice((0, len(script.hand)))
                script.scout_and_show(Scout(end, rng.random() < 0.5, at), answer)
            else:
                script.show(answer)
        return script

    def flawed_sets(self) -> Iterator[Record]:
        """Cards that are nearly a set: each small pattern at each player count, and larger ones."""
        rng = self._rng
        waiting = {players: near_sets(players, rng) for players in self._counts}
        while waiting:
            for players, sequences in [*waiting.items()]:
                flawed = _fitting(sequences, hand_size(players))
                del sequences[: len(flawed)]
                if not sequences:
                    del waiting[players]
                if script := self._flawed(players, flawed):
                    yield script.record()

    def _flawed(self, players: int, flawed: list[Values]) -> Script | None:
        held, lead = [value for each in flawed for value in each], self._set(players, 1)
        route = self._rng.choice(("lead", "lead", "lead", "answer", "combo"))
        script = self._script(players, *([held] if route == "lead" else [lead, held]))
        if script is None:
            return None
        if route != "lead":
            script.show(lead)
        for values in flawed:
            if route == "combo" and not is_duo(players):
                script.scout_and_show(Scout("left", False, len(script.hand)), values)
            else:
                script.show(values)
        return script

    def completions(self) -> Iterator[Record]:
        """A scouted card, turned or not, fills the gap in a set, which is shown later."""
        for players in self._rng.sample(self._counts, len(self._counts)):
            if script := self._completion(players):
                yield script.record()

    def _completion(self, players: int) -> Script | None:
        rng, values = self._rng, self._set(players, self._rng.randint(2, 4))
        deal = staged_deal([(), values, *[()] * (players - 2)], rng)
        if deal is None:
            return None
        # Seat 0 is dealt one card of seat 1's set, and leads it.
        (spare, *leader), holder = deal[0], list(deal[1])
        gap, is_turned = rng.randrange(len(values)), rng.random() < 0.5
        card = holder.pop(gap)
        lead = card.turned if is_turned else card
        hands = ((lead, *leader), (*holder, spare), *deal[2:])
        script = Script(self._start, hands, rng, self._avoider())
        script.add([Show(0, 1)])
        script.add([Scout("left", is_turned, gap)])
        while script.position.turn != 1 and not script.position.is_over:
            script.play_on(["thrifty"], 1)
        script.show(values)
        script.play_on(["scouting", "mixed"], 3)
        return script

    def second_combos(self) -> Iterator[Record]:
        """Everyone uses Scout & Show in turn, and then tries one that only the chip forbids."""
        for players in self._counts:
            script = self._script(players) if has_scout_and_show(players) else None
            if script is None:
                continue
            script.play_on(["thrifty"], 1)
            for _ in range(players):
                script.add(self._combos(script.position))
            if not script.position.is_over:
                with_chips = changed(script.position, can_scout_and_show=(True,) * players)
                script.add(self._combos(with_chips)[:1])
            script.play_on(["scouting"], players)
            yield script.record()

    def _combos(self, position: Round) -> list[Move]:
        """A few Scout & Shows, or if there is none, other moves."""
        moves = legal_moves(position)
        drawn = self._rng.choices(moves, k=8) if moves else []
        return [move for move in drawn if isinstance(move, ScoutAndShow)] or drawn

    def endings(self) -> Iterator[Record]:
        """Each ending by each route, and the moves that only just fail to end the round."""
        plans = [(players, size) for players in self._counts for size in range(1, 8)]
        self._rng.shuffle(plans)
        for players, size in plans:
            scripts = [
                self._unanswered(players, size, answer=None),
                self._unanswered(players, min(size, 5), answer=self._rng.choice(("show", "combo"))),
                self._going_out(players, by_combo=not is_duo(players) and size % 2 == 0),
            ]
            yield from (script.record() for script in scripts if script)

    def _unanswered(self, players: int, size: int, answer: str | None) -> Script | None:
        """Everyone scouts; or the last player answers, and then everyone scouts."""
        led, reply = self._set(players, size), self._set(players, max(size + 1, players))
        script = self._script(players, led, *[()] * (players - 2), reply if answer else ())
        if script is None:
            return None
        script.show(led)
        for _ in range(players - 2 if answer else 0):
            script.play_on(["scouting"], 1)
        if answer == "combo" and not is_duo(players):
            script.scout_and_show(Scout("left", False, 0), reply)
        elif answer:
            script.show(reply)
        script.play_on(["scouting"], max(players, 4), probes=self._rng.choice((0, 0, 1)))
        return script

    def _going_out(self, players: int, by_combo: bool) -> Script | None:
        """Seat 0 leads a few cards, the last seat beats them, and seat 0 shows all the rest."""
        rng, size = self._rng, hand_size(players)
        length = min(8, size - 3) if by_combo else min(9, size - 3)
        run = tuple(range(1, length + 1))[:: rng.choice((1, -1))]
        lead, reply = self._set(players, size - length), (length + 1,) * rng.randint(4, 5)
        script = self._script(players, lead + run, *[()] * (players - 2), reply)
        if script is None:
            return None
        script.show(lead)
        for _ in range(players - 2):
            script.scout()
        script.show(reply)
        if by_combo:
            at = length if run[0] == 1 else 0
            script.scout_and_show(Scout("left", False, at), run[:at] + reply[:1] + run[at:])
        else:
            script.show(run)
        return script


def _is_top(players: int, values: Values) -> bool:
    """Whether it is the strongest small set of its size and kind."""
    return len(values) < 4 and max(values) == (9 if players == 3 else 10)


def _fitting(sets: list[Values], room: int) -> list[Values]:
    """As many of the first sets as one hand has room for, and one at least."""
    count = 1
    while count < len(sets) and sum(map(len, sets[: count + 1])) <= room:
        count += 1
    return sets[:count]
