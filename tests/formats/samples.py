"""A small whole game, and strategies for any record at all."""

import json
from pathlib import Path
from random import Random

from attrs import evolve
from hypothesis import strategies as st

from scout_rules import Flip, Scout, ScoutAndShow, Show, deck_for, legal_moves
from scout_rules.formats import Entry, GappedShow, MiddleScout, Record, RoundRecord, Snapshot
from scout_rules.formats.folding import fold
from scout_rules.formats.game_so_far import GameSoFar
from scout_rules.formats.record import name_flaws
from scout_rules.formats.steps import step_of

FORMAT_1 = Path(__file__).with_name("format_1")
TEXT = (FORMAT_1 / "record.txt").read_text("utf-8")
JSON = (FORMAT_1 / "record.json").read_text("utf-8")


def edited(old, new, text=TEXT):
    """The sample with the first `old` replaced, and the line on which that is."""
    return text.replace(old, new, 1), text[: text.index(old)].count("\n") + 1


AWKWARD_NAMES = [
    *("Flip", "Round", "round 2", "Title", "Meta", "Scout", "show 5", "scout left to 0", "Hand"),
    *("hand 0", "None", "empty", "-", "Seat 1", "Scores", "Winners", "Deal", "expect turn"),
    *("1. Ann", "Ann", "Ann Bo", "Bo", "rejected", "short hands", "1/2", "a|b", '"x"', '{"a"'),
    *("小明", "Дмитрий", "مريم", "Straße", "🦊"),
]
free_text = st.text(st.characters(), max_size=6) | st.sampled_from(
    ["", " a ", '"a"', "a # b", "a: b", '\n{"a": 1}', "\x1b[2J", "\x9b", "\u202e", "\ud800", "```"]
)
_name = (st.sampled_from(AWKWARD_NAMES) | st.text(min_size=1, max_size=4)).filter(
    lambda name: not [*name_flaws((name,))]
)
json_data = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | free_text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(free_text, inner, max_size=3),
    max_leaves=4,
)


def _seats(rng, players):
    return tuple(rng.sample(range(players), rng.randint(0, players)))


def _numbers(rng, players, lowest=-9):
    return tuple(rng.randint(lowest, 9) for _ in range(players))


def _sometimes(rng, chance, **fields):
    return {key: value for key, value in fields.items() if rng.random() < chance}


def _cards(rng, count, players=5):
    return [rng.choice([card, card.turned]) for card in rng.sample(deck_for(players), count)]


def _state(rng, players):
    if rng.random() < 0.8 or not players:
        return None
    hands = tuple(rng.choice([None, (), tuple(_cards(rng, 2))]) for _ in range(players))
    flags = tuple(rng.random() < 0.5 for _ in range(players))
    claims = {
        **dict.fromkeys(["over", "game_over"], flags[0]),
        **dict.fromkeys(["hands", "visible"], hands),
        **dict.fromkeys(["turn", "owner"], rng.randrange(players)),
        **dict.fromkeys(["captured", "chips"], _numbers(rng, players, 0)),
        **dict.fromkeys(["scores", "totals"], _numbers(rng, players)),
        "table": tuple(_cards(rng, rng.randrange(3))),
        "can_scout_and_show": flags,
        "winners": _seats(rng, players),
        "ending": rng.choice(["END-1", "END-2", "DUO-6"]),
    }
    return Snapshot(**_sometimes(rng, 0.2, **claims))


def _attempt(rng):
    end, flip = rng.choice(["left", "right"]), rng.random() < 0.5
    at, start, count = (rng.randrange(5) for _ in range(3))
    return rng.choice(
        [
            *(Flip(), Show(start, count), Scout(end, flip, at), MiddleScout(start, flip, at)),
            *(ScoutAndShow(end, flip, at, start, count), GappedShow([start, start + 2 + count])),
        ]
    )


def _marked(rng, source, sitting):
    """Mostly with the right verdict, so that play gets somewhere."""
    step = step_of(sitting, source)
    if (step.refusal is not None) != (rng.random() < 0.03):
        clause = rng.choice([None, step.refusal.clause if step.refusal else "SHOW-2"])
        source = evolve(source, rejected=True, clause=clause)
    return source, step.after


def _round(rng, players, sitting, comments):
    if rng.random() < 0.1:
        players = rng.randint(sitting.first + 1, 6)
    cards = _cards(rng, 4 * players, rng.choice([3] * 9 + [5]))
    hands = [cards[seat::players][: rng.randint(1, 4)] for seat in range(players)]
    played, sitting = _marked(rng, RoundRecord(hands, _seats(rng, players)), sitting)
    if played.rejected:
        return played, sitting
    played, moves = evolve(played, state=_state(rng, players)), []
    while rng.random() < 0.97 and sitting.rounds and sitting.round.players == players:
        if sitting.round.is_over and rng.random() < 0.8:
            break
        legal = legal_moves(sitting.round)
        move = rng.choice(legal[: rng.choice([2, 999])]) if legal and rng.random() < 0.8 else None
        seat = rng.choice([None, *[sitting.round.turn] * 5, rng.randrange(players)])
        comment = rng.choice([None, *comments])
        entry = Entry(move or _attempt(rng), seat, state=_state(rng, players), comment=comment)
        entry, sitting = _marked(rng, entry, sitting)
        moves.append(entry)
    scores = _sometimes(rng, 0.2, scores=_numbers(rng, players))
    return evolve(played, moves=moves, **scores), sitting


@st.composite
def records(draw):
    """Any well-formed record: lawful or not, with true and false claims."""
    rng = Random(draw(st.integers(0, 2**32)))
    players, comments = rng.randint(2, 5), draw(st.lists(free_text, max_size=2))
    first, reading = rng.randrange(players), rng.choice([None, "ends", "continues"])
    sitting, rounds = GameSoFar(first, reading or "ends", rng.random() < 0.95), []
    for _ in range(rng.randint(1, 4)):
        played, sitting = _round(rng, players, sitting, comments)
        rounds.append(played)
    record = Record(rounds, first=first, emptied_table=reading, short_hands=sitting.short_hands)
    players = record.players
    names = st.lists(_name, min_size=players, max_size=players, unique_by=fold)
    return evolve(
        record,
        name=draw(st.none() | free_text),
        names=draw(st.none() | names),
        meta=json.loads(json.dumps(draw(json_data))),
        **_sometimes(rng, 0.3, totals=_numbers(rng, players), winners=_seats(rng, players)),
        **_sometimes(rng, 0.1, one_two_starts=True, seed=rng.randint(-9, 2**70), clauses=["END-2"]),
    )
