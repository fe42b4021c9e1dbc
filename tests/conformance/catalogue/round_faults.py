"""Faults in endings, in scores, in whole games, and with two players."""

from tests.conformance.catalogue.entry import add, fault, first, nothing, then, when
from tests.conformance.catalogue.plain import Plain, require


def scoring(extra):
    return lambda s, seat, exempt: Plain.score(s, seat, exempt) + extra(s, seat, exempt)


def held(self, seat):
    return len(self.hands[seat])


def capped(most):
    def cap(self, seat, move):
        if self.scores is None and self.moves_made >= most:
            self.finish(None)

    return then("play", cap)


def last_scout_skipped(self, seat, move):
    if move["type"] == "scout" and not self.duo and self.scouts == self.count - 2:
        self.check_seat(seat)
        self.check(move)
        return self.finish(self.owner)
    return Plain.play(self, seat, move)


def duo_combo(self):
    require(self.duo or self.combos[self.turn], "spent")


def nobody_pays(self, exempt):
    if exempt is not None:
        self.hands = [[]] * self.count
    Plain.finish(self, exempt)


def best_so_far(self):
    best = max(0, *self.totals)
    return [seat for seat, total in enumerate(self.totals) if total == best]


def is_open(self, move):
    return move["type"] != "show" or not (self.duo and self.log[-1:] == [(self.turn, "scout")])


def scouts_to_the_last(self):
    if not (self.chips[self.turn] and self.table):
        self.pass_turn()
    return Plain.after_duo_scout(self)


fault("END-1", "going out does not end the round", is_out=nothing)
fault(
    "END-1",
    "the next player's hand is tested",
    is_out=lambda s, move: not s.hands[(s.turn + 1) % s.count],
)
fault("END-1", "one card left counts as out", is_out=lambda s, move: held(s, s.turn) <= 1)
fault(
    "END-1",
    "the last show captures nothing",
    capture=when(lambda s, move: move["count"] == held(s, s.turn), "capture", nothing),
)
fault("END-2", "an unanswered set does not end the round", is_unanswered=nothing)
fault("END-2", "the owner must scout too", is_unanswered=lambda s: s.scouts == s.count)
fault(
    "END-2", "two scouts end the round at any player count", is_unanswered=lambda s: s.scouts == 2
)
fault(
    "END-2",
    "a show does not reset the count of scouts",
    take_over=lambda s: setattr(s, "owner", s.turn),
)
fault("END-2", "the last scout is not completed", play=last_scout_skipped)
fault(
    "SCOUT-3",
    "the scout that ends the round earns nothing",
    pay=when(
        lambda s, move: not s.duo and move["type"] == "scout" and s.scouts == s.count - 2,
        "pay",
        nothing,
    ),
)
fault(
    "END-3",
    "play goes on after an emptied table, undeclared",
    is_unanswered=lambda s: s.table and Plain.is_unanswered(s),
)
fault(
    "END-3",
    "an emptied table exempts nobody",
    score=lambda s, seat, exempt: Plain.score(s, seat, exempt and bool(s.table)),
)
fault(
    "END-4",
    "any emptied table ends the round",
    is_unanswered=lambda s: not s.table or Plain.is_unanswered(s),
)
fault("END-4", "a round stops at 100 moves", play=capped(100))
fault("END-4", "a round stops at 256 moves", play=capped(256))
fault(
    "END-4",
    "the 101st move is refused",
    check=first(lambda s, move: require(s.moves_made < 100, "too long"), "check"),
)
fault(
    "SCORE-1",
    "captured cards score nothing",
    score=scoring(lambda s, seat, exempt: -s.captured[seat]),
)
fault(
    "SCORE-1",
    "captured cards score double",
    score=scoring(lambda s, seat, exempt: s.captured[seat]),
)
fault("SCORE-2", "Scout chips score nothing", score=scoring(lambda s, seat, exempt: -s.chips[seat]))
fault(
    "SCORE-3",
    "cards in hand cost nothing",
    score=lambda s, seat, exempt: Plain.score(s, seat, True),
)
fault(
    "SCORE-3",
    "a score cannot be negative",
    score=lambda s, seat, exempt: max(0, Plain.score(s, seat, exempt)),
)
fault(
    "SCORE-4",
    "the owner pays for their hand",
    score=lambda s, seat, exempt: Plain.score(s, seat, False),
)
fault("SCORE-4", "nobody pays after an unanswered set", finish=nobody_pays)
fault(
    "SCORE-4",
    "the last player to scout is exempt",
    finish=lambda s, exempt: Plain.finish(
        s, exempt if exempt is None or s.duo else (exempt - 1) % s.count
    ),
)
fault(
    "SCORE-5",
    "the active set scores for its owner",
    score=scoring(lambda s, seat, exempt: len(s.table) * (seat == s.owner)),
)
fault(
    "SCORE-5",
    "an unspent Scout & Show chip scores",
    score=scoring(lambda s, seat, exempt: s.combos[seat]),
)
fault(
    "SCORE-5",
    "going out earns a bonus",
    score=scoring(lambda s, seat, exempt: 3 * (not s.hands[seat])),
)
fault(
    "CARD-4",
    "a score stops at 30",
    score=lambda s, seat, exempt: min(30, Plain.score(s, seat, exempt)),
)
fault(
    "SETUP-5",
    "everyone starts with a Scout chip",
    starting_chips=lambda s: [3 if s.duo else 1] * s.count,
)
fault(
    "SETUP-6",
    "seat 0 always starts",
    "first",
    deal=lambda s, hands, start, flip: Plain.deal(s, hands, 0, flip),
)
fault("GAME-1", "a game is always three rounds", "game", is_game_over=lambda s: s.rounds == 3)
fault(
    "GAME-1",
    "Scout chips carry over",
    "game",
    starting_chips=lambda s: s.chips if s.rounds and not s.duo else Plain.starting_chips(s),
)
fault("GAME-2", "the same player starts every round", "game", next_starter=lambda s: s.starter)
fault("GAME-2", "the last owner starts the next round", "game", next_starter=lambda s: s.owner)
fault("GAME-2", "seat 1 starts round 2, whoever began", "game", next_starter=lambda s: s.rounds)
fault(
    "GAME-3",
    "the total is the last round's score",
    "game",
    add_up=lambda s: setattr(s, "totals", s.scores),
)
fault(
    "GAME-3",
    "a total cannot be negative",
    "game",
    add_up=then("add_up", lambda s: setattr(s, "totals", [max(0, each) for each in s.totals])),
)
fault("GAME-4", "the first seat wins a tie", "game", winners=lambda s: Plain.winners(s)[:1])
fault(
    "GAME-4",
    "the last round breaks a tie",
    "game",
    winners=lambda s: [
        seat
        for seat in Plain.winners(s)
        if s.scores[seat] == max(s.scores[each] for each in Plain.winners(s))
    ],
)
fault("GAME-4", "a negative total cannot win", "game", winners=best_so_far)
fault(
    "DUO-1",
    "two players start with 4 chips",
    starting_chips=lambda s: [4 if s.duo else 0] * s.count,
)
fault(
    "DUO-1",
    "two players start with 2 chips",
    starting_chips=lambda s: [2 if s.duo else 0] * s.count,
)
fault("DUO-1", "two players may Scout & Show", check_combo_chip=duo_combo)
fault(
    "DUO-1",
    "chips are not refilled for round 2",
    "game",
    starting_chips=lambda s: s.chips if s.rounds and s.duo else Plain.starting_chips(s),
)
fault("DUO-3", "a scout is free", pay=when(lambda s, move: s.duo, "pay", nothing))
fault("DUO-3", "a player with no chip may scout", check_scout_chip=nothing)
fault(
    "DUO-4",
    "the chip goes to the owner",
    pay=then("pay", lambda s, move: add(s.chips, s.owner, s.duo)),
)
fault("DUO-5", "a scout passes the turn", after_duo_scout=lambda s: s.pass_turn())
fault(
    "DUO-5",
    "only one scout a turn",
    after_duo_scout=first(lambda s: setattr(s, "scouts", 1), "after_duo_scout"),
    check_scout_chip=then("check_scout_chip", lambda s: require(not (s.duo and s.scouts), "once")),
)
fault(
    "DUO-5",
    "whoever has scouted must scout on, and then the turn passes",
    after_duo_scout=scouts_to_the_last,
    check=first(lambda s, move: require(is_open(s, move), "scout on"), "check"),
    moves=lambda s: [each for each in Plain.moves(s) if is_open(s, each)],
)
fault("DUO-6", "a scout ends the round", after_duo_scout=lambda s: s.finish(s.owner))
fault("DUO-6", "being stuck after one's own scout ends nothing", after_duo_scout=nothing)
fault("DUO-6", "having no chip ends the round", is_stuck=lambda s: s.duo and not s.chips[s.turn])
fault("DUO-6", "being stuck never ends the round", is_stuck=nothing)
fault(
    "DUO-7",
    "nobody is exempt with two players",
    score=lambda s, seat, exempt: Plain.score(s, seat, exempt and not s.duo),
)
fault(
    "DUO-7",
    "chips left over score nothing",
    score=scoring(lambda s, seat, exempt: -s.chips[seat] * s.duo),
)
fault(
    "DUO-7",
    "chips left over score double",
    score=lambda s, seat, exempt: Plain.score(s, seat, exempt) + s.duo * s.chips[seat],
)
