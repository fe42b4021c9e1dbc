"""Faults in the opening, in turns, in scouting and in Scout & Show."""

from tests.conformance.catalogue.entry import add, fault, first, is_combo, nothing, then, when
from tests.conformance.catalogue.plain import Plain, Rejected, require, turned


def moving(**wrong):
    return lambda s, move, table, hand: Plain.move_card(
        s, move | {key: change(move, hand) for key, change in wrong.items()}, table, hand
    )


def refusing(condition):
    return first(lambda s, move: require(not condition(s, move), "refused"), "check_scout")


def shows_nothing(self, seat, move):
    if move.get("count") == 0 and move["type"] == "show":
        return self.pass_turn()
    return Plain.play(self, seat, move)


def scout_first(undo):
    """Scout & Show makes its scout before it checks the show, and then undoes only so much."""

    def check_combo(self, move):
        self.check_combo_chip()
        self.check_scout(move)
        try:
            Plain.check_combo(self, move)
        except Rejected:
            undo(self, move)
            raise

    return check_combo


def shifted(move):
    return move | {"start": move["start"] + (move["at"] <= move["start"])}


def combo_ends_early(self, seat, move):
    is_last = self.scouts == self.count - 2 and is_combo(self, move)
    Plain.play(self, seat, move)
    if is_last and self.scores is None:
        self.finish(self.owner)


fault("HAND-2", "a hand can be turned after the first show", "flip", check_flip=nothing)
fault("HAND-2", "turning the hand over does nothing", "flip", flipped=lambda s, hand: hand)
fault("HAND-2", "turning the hand only reverses it", "flip", flipped=lambda s, hand: hand[::-1])
fault(
    "HAND-2",
    "a hand can be turned in round 1 only",
    "flip",
    flipped=when(lambda s, hand: s.rounds, "flipped", lambda s, hand: hand),
)
fault("TURN-1", "any seat may move", "out_of_turn", check_seat=nothing)
fault(
    "TURN-1",
    "play goes anticlockwise",
    pass_turn=lambda s: setattr(s, "turn", (s.turn - 1) % s.count),
)
fault(
    "TURN-2",
    "a player who can show may not scout",
    check_scout=refusing(
        lambda s, move: move.get("type") == "scout" and s.spans(s.hands[s.turn], s.table)
    ),
)
fault("TURN-2", "showing no cards passes", play=shows_nothing)
fault(
    "SCOUT-1",
    "a middle card can be scouted",
    "middle_scout",
    place_taken=when(lambda s, move: "index" in move, "place_taken", lambda s, move: move["index"]),
)
fault("SCOUT-1", "the left card is always taken", move_card=moving(end=lambda move, hand: "left"))
fault(
    "SCOUT-1",
    "the right end cannot be scouted",
    check_scout=refusing(lambda s, move: move.get("end") == "right"),
)
fault(
    "SCOUT-1",
    "a lone card cannot be scouted",
    check_scout=refusing(lambda s, move: len(s.table) == 1),
)
fault(
    "SCOUT-2", "the scouted card is never turned", move_card=moving(flip=lambda move, hand: False)
)
fault(
    "SCOUT-2",
    "the scouted card always goes last",
    move_card=moving(at=lambda move, hand: len(hand)),
)
fault(
    "SCOUT-2",
    "the scouted card cannot go last",
    check_scout=refusing(lambda s, move: move["at"] == len(s.hands[s.turn])),
)
fault("SCOUT-2", "a card can go past the end of the hand", check_insertion=nothing)
fault(
    "SCOUT-2",
    "a hand holds 16 cards at most",
    check_scout=refusing(lambda s, move: len(s.hands[s.turn]) >= 16),
)
fault(
    "SCOUT-2",
    "a hand holds 32 cards at most",
    check_scout=refusing(lambda s, move: len(s.hands[s.turn]) >= 32),
)
fault("SCOUT-3", "the owner is not paid", pay=when(lambda s, move: not s.duo, "pay", nothing))
fault(
    "SCOUT-3",
    "the player who scouts is paid",
    pay=when(lambda s, move: not s.duo, "pay", lambda s, move: add(s.chips, s.turn)),
)
fault(
    "SCOUT-3",
    "the last card of a set earns nothing",
    pay=when(lambda s, move: not s.duo and not s.table, "pay", nothing),
)
fault(
    "SCOUT-3",
    "the supply runs out at 23",
    pay=when(lambda s, move: sum(s.chips) >= 23, "pay", nothing),
)
fault(
    "SCOUT-4",
    "the rest of the set is reversed",
    scout=then("scout", lambda s, move: s.table.reverse()),
)
fault(
    "SCOUT-4",
    "the rest of the set is turned over",
    scout=then("scout", lambda s, move: setattr(s, "table", [turned(card) for card in s.table])),
)
fault(
    "SCOUT-4",
    "the player who scouts becomes the owner",
    scout=then("scout", lambda s, move: setattr(s, "owner", s.owner if s.duo else s.turn)),
)
fault(
    "COMBO-1", "there is no Scout & Show", check_combo_chip=lambda s: require(False, "no such move")
)
fault("COMBO-1", "Scout & Show does not pay the owner", pay=when(is_combo, "pay", nothing))
fault(
    "COMBO-1",
    "the scouted card must be shown",
    check_combo=first(
        lambda s, move: require(0 <= move["at"] - move["start"] < move["count"], "show it"),
        "check_combo",
    ),
)
fault(
    "COMBO-1",
    "the show's position counts before the insertion",
    play=lambda s, seat, move: Plain.play(s, seat, shifted(move) if is_combo(s, move) else move),
)
fault(
    "COMBO-1",
    "Scout & Show does not pass the turn",
    after_show=when(lambda s, move: is_combo(s, move) and s.hands[s.turn], "after_show", nothing),
)
fault("COMBO-2", "the chip is never spent", spend_combo=nothing)
fault(
    "COMBO-2",
    "the chip is spent but not checked",
    check_combo_chip=lambda s: require(not s.duo, "not for two"),
)
fault(
    "COMBO-2",
    "one chip serves all the players",
    spend_combo=lambda s: setattr(s, "combos", [False] * s.count),
)
fault(
    "COMBO-2",
    "a plain scout spends the chip",
    after_scout=first(lambda s: s.spend_combo(), "after_scout"),
)
fault(
    "COMBO-2",
    "the chip does not come back in the next round",
    "game",
    starting_combos=lambda s: s.combos if s.rounds else Plain.starting_combos(s),
)
fault(
    "COMBO-3",
    "the show is compared with the table before the scout",
    check_combo_show=lambda s, move, hand, table: s.check_show(move, hand, s.table),
)
fault(
    "COMBO-3",
    "the show need not beat anything",
    check_combo_show=lambda s, move, hand, table: s.check_show(move, hand, []),
)
fault("COMBO-3", "the show captures nothing", capture=when(is_combo, "capture", nothing))
fault(
    "COMBO-3",
    "a refused move leaves the scouted card in hand",
    check_combo=scout_first(Plain.scout),
)
fault(
    "COMBO-3",
    "a refused move spends the chip",
    check_combo=scout_first(lambda s, move: s.spend_combo()),
)
fault("COMBO-3", "a refused move pays the owner", check_combo=scout_first(Plain.pay))
fault("COMBO-4", "the scout half can end the round", play=combo_ends_early)
fault(
    "COMBO-4",
    "the scout half counts against the new set",
    scout_and_show=then("scout_and_show", lambda s, move: setattr(s, "scouts", 1)),
)
fault("COMBO-4", "nobody can go out by Scout & Show", is_out=when(is_combo, "is_out", nothing))
fault(
    "SCOUT-2",
    "the list leaves out turned scouts",
    "moves",
    scout_options=lambda s: [each for each in Plain.scout_options(s) if not each["flip"]],
)
fault(
    "SCOUT-1",
    "the list leaves out the right end",
    "moves",
    scout_options=lambda s: [each for each in Plain.scout_options(s) if each["end"] == "left"],
)
fault(
    "COMBO-1",
    "the list leaves out Scout & Show",
    "moves",
    moves=lambda s: [each for each in Plain.moves(s) if not is_combo(s, each)],
)
fault(
    "SHOW-2",
    "the list has sets that are too weak",
    "moves",
    moves=lambda s: (
        Plain.moves(s) + [{"type": "show", **span} for span in s.spans(s.hands[s.turn], [])]
    ),
)
fault(
    "SET-3",
    "the list leaves out sets of four or more",
    "moves",
    moves=lambda s: [each for each in Plain.moves(s) if each.get("count", 0) < 4],
)
