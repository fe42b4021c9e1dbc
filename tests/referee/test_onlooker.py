"""Records with hidden hands: a lawful game is never refused, and each fault that shows is found."""

import json
from random import Random

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from scout_rules import apply, new_game
from scout_rules.formats import (
    Entry,
    FormatError,
    NamedMove,
    NamedScout,
    NamedShow,
    read_record,
    record_game,
    replay,
    to_json,
    to_text,
)
from scout_rules.formats.notation.reader import read_notation
from scout_rules.formats.steps import MoveStep, walk
from scout_rules.generate.styles import STYLES, choose_move
from scout_rules.referee import verdicts, verify
from tests.spec.schemas import schema

SCALE = 1 if settings.default.derandomize else 30


def played_game(players, reading, rng):
    """Whole, unless a round runs very long."""
    game = start = new_game(
        players, rng.randrange(2**32), first=rng.randrange(players), emptied_table=reading
    )
    styles, moves = [rng.choice(STYLES) for _ in range(players)], []
    while not game.is_over and (len(moves) < 250 or game.round.opening):
        moves.append(choose_move(game.round, styles[game.turn], rng))
        game = apply(game, moves[-1])
    return record_game(start, moves)


def as_watched(record, rng, detail):
    """`detail` is the chance that the onlooker notes each thing that they need not."""

    def maybe(fact, otherwise=None):
        return fact if rng.random() < detail else otherwise

    rounds = [
        evolve(played, hands=[()] * record.players, flip=(), moves=[]) for played in record.rounds
    ]
    for step in walk(record):
        if isinstance(step, MoveStep):
            scout = step.scout and NamedScout(
                maybe(step.scout.card, step.scout.card.up),
                maybe(step.scout.end),
                maybe(step.scout.turned, False),
                maybe(step.scout.at),
            )
            show = step.show and NamedShow(
                [maybe(card, card.up) for card in step.show.cards], maybe(step.show.start)
            )
            played = rounds[step.place[1]]
            entry = Entry(NamedMove(scout, show), step.seat)
            rounds[step.place[1]] = evolve(played, moves=(*played.moves, entry))
    return evolve(record, rounds=rounds, hidden_hands=True)


def public_facts(verdict):
    return [evolve(told.position, whole=None, table=()) for told in verdict.story]


@pytest.mark.parametrize("reading", ["ends", "continues"])
@pytest.mark.parametrize("players", [2, 3, 4, 5])
@settings(max_examples=6 * SCALE)
@given(st.integers(0, 2**32), st.sampled_from([0, 0.5, 1]))
def test_a_lawful_game_is_never_refused_and_is_followed_as_the_engine_played_it(
    players, reading, seed, detail
):
    rng = Random(seed)
    record = played_game(players, reading, rng)
    watched = as_watched(record, rng, detail)
    (full,), (seen,) = (verdicts(each, narrate=True) for each in (record, watched))
    assert (seen.error, seen.finding) == (None, None)
    assert public_facts(seen) == public_facts(full)
    assert (seen.sheet.scores, seen.sheet.winners) == (full.sheet.scores, full.sheet.winners)
    assert read_notation(to_text(watched)) == watched
    assert read_record(to_text(watched)) == read_record(to_json(watched)) == watched


def test_json_is_valid_against_the_schema():
    rng = Random(1)
    schema("record").validate(
        json.loads(to_json(as_watched(played_game(3, "ends", rng), rng, 0.5)))
    )


def record(lines, players="Ann, Bo, Cy"):
    return "\n".join(["hidden hands", f"players: {players}", *lines.split("; ")])


ROUND = "round 1; Ann: show 9 9; Bo: scout 9 and show 5 4 3; Cy: scout 5; Ann: scout 3"
TWO, FIVE = "Ann, Bo", "Ann, Bo, Cy, Di, Ed"
NO_CHIPS = "Ann: show 4 5 6 7 8; Bo: scout 4; Bo: scout 5; Bo: scout 6"
DUO_GAME = f"{NO_CHIPS}; Bo: stuck; round 2; Bo: show 1 2 3 4 5; " + "Ann: scout left; " * 3
NINE_LEFT = "Ann: show 1 2; Bo: scout 1; Cy: show 3; "


def fault(clause, lines, players="Ann, Bo, Cy"):
    return pytest.param(record(lines, players), clause, id=f"{clause} {lines[-30:]}")


@pytest.mark.parametrize(
    ("text", "clause"),
    [
        fault("SETUP-1", "round 1", "6"),
        fault("TURN-1", "Ann: show 3; Cy: show 4"),
        fault("TURN-1", "first: Bo; Ann: show 3"),
        fault("TURN-1", f"{ROUND}; round 2; Ann: show 3"),
        fault("TURN-1", "Ann: show 3 4; Bo: scout 3; Ann: show 9", TWO),
        fault("TURN-2", "Ann: show 3; Bo: pass"),
        fault("HAND-2", "Ann: show 3; Bo: flip"),
        fault("SET-3", "Ann: show 3 5"),
        fault("SET-3", "Ann: show 10 1", FIVE),
        fault("SET-2", "Ann: show 1 2 3 4 5 6 7 8 9 10", FIVE),
        fault("SET-2", "Ann: show 3 4 at 11"),
        fault("SET-2", "Ann: show 9/4; Bo: scout 9 to 0 and show 5 6 at 0"),
        fault("SHOW-2", "Ann: show 2 2; Bo: show 8 9"),
        fault("SHOW-2", "Ann: show 5 6; Bo: scout 5; Cy: show 6"),
        fault("SCOUT-1", "Ann: scout 3"),
        fault("SCOUT-1", "Ann: show 3 4 5; Bo: scout 4"),
        fault("SCOUT-1", "Ann: show 3 4 5; Bo: scout 7"),
        fault("SCOUT-1", "Ann: show 3 4 5; Bo: scout 5 from the left"),
        fault("SCOUT-2", "Ann: show 3; Bo: scout 3 to 13"),
        fault(
            "COMBO-2", f"{NINE_LEFT}Ann: S&S 3 then 1; Bo: show 2; Cy: show 4; Ann: S&S 4 then 1"
        ),
        fault("COMBO-3", "Ann: show 8 8 8; Bo: scout 8 and show 9"),
        fault("DUO-1", "Ann: show 3; Bo: scout 3 and show 4", TWO),
        fault("DUO-3", f"{NO_CHIPS}; Bo: scout 7", TWO),
        fault("END-4", f"{ROUND}; Bo: show 9 9"),
        fault("END-4", "Ann: show 3; scores: -11 -12 -12"),
        fault("END-4", "Ann: show 3; round 2"),
        fault("END-4", "Ann: show 3; Bo: stuck", TWO),
        fault("END-4", "Ann: show 3 and goes out"),
        # With a 1 on the table, any hand of several cards has a show.
        fault("END-4", "Ann: show 1 2 3 4; " + "Bo: scout right; " * 3 + "Bo: stuck", TWO),
        fault("GAME-1", f"{DUO_GAME}round 3", TWO),
        fault("GAME-1", f"{ROUND}; winner: Bo"),
        fault("GAME-3", f"{ROUND}; totals: -10 3 -12"),
        fault("GAME-4", f"{DUO_GAME}winner: Ann", TWO),
        fault("SCORE-4", f"{ROUND}; scores: -10 -7 -13"),
        fault("SCORE-2", f"{ROUND}; scores: -11 1 -13"),
        fault("DUO-7", f"{NO_CHIPS}; scores: -3 -14", TWO),
        fault("SCOUT-4", "Ann: show 3 4; Bo: scout 3; expect table: 3"),
        fault("SETUP-2", "Ann: show 10"),
        fault("SETUP-2", "Ann: show 9/10", TWO),
        fault("CARD-1", "Ann: show 7/7"),
        fault("CARD-3", "Ann: show 7 7 7 7; Bo: show 7 7 7 7 7"),
        fault("CARD-3", "Ann: show 7 7 7 7 7; Bo: scout 7; Cy: scout 7; Di: show 7 7 7 7 7", FIVE),
        fault("CARD-3", "Ann: show 8 8 8 8 8 8 8 8; Bo: show 9 9 9 9 9 9 9 9"),
        fault("CARD-3", "Ann: show 2/7; Bo: show 7/2"),
        fault("CARD-3", "Ann: show 2/7; Bo: scout 2; Cy: show 7/2"),
        fault("DUO-2", f"{NO_CHIPS}; round 2; Bo: show 8 8 8 8 8 8 8 8 8", TWO),
    ],
)
def test_a_fault_is_found_on_its_line_under_its_clause(text, clause):
    (finding,) = verify(text).findings
    assert (finding.clause, finding.line) == (clause, text.count("\n") + 1)
    if finding.record:
        assert verify(to_json(finding.record)).findings[0].clause == clause


@pytest.mark.parametrize(
    "text",
    [
        record(f"{ROUND}; scores: -10 3 -13"),
        record("Bo: show 3; Cy: show 4"),
        record("Ann flips; Bo keeps; Ann shows 3; Bo scouts"),
        record("Ann: show 7 7 7 7; Bo: scout 7 and show 7 7 7 7 7"),
        record("Ann: show 7 7 7 7 7 7 7 7; Bo: show 7 rejected; Bo: scout; expect chips: 1 0 0"),
        record(f"{NO_CHIPS}; Bo: show 9 9", TWO),
        record(f"{NO_CHIPS}; scores: 3 -14", TWO),
        record(f"{DUO_GAME}totals: -11 -11; winners: Ann and Bo", TWO),
        record("0: show 3; show 4", "4"),
    ],
    ids=lambda text: text[-30:],
)
def test_what_could_have_happened_passes(text):
    assert verify(text).findings == ()


@pytest.mark.parametrize(
    "line",
    [
        "Bo: S&S 9, 5 4 3",
        "Bo: scout & show 9 → 5-4-3",
        "Bo: S&S (scout 9, show 5 4 3)",
        "Bo uses Scout & Show: takes the 9, shows a run 5, 4, 3.",
        "2 Bo: scouts a 9, shows 543",
        "Bo\uff1a搜查9並展演5、4、3",
    ],
)
def test_scout_and_show_as_people_write_it(line):
    typed = ROUND.replace("Bo: scout 9 and show 5 4 3", line)
    assert read_record(record(typed)) == read_record(record(ROUND))


def test_a_hand_smaller_than_the_table_is_stuck_without_being_told():
    lines = (
        "Ann: show 1; Bo: scout; Bo: show 2; Ann: show 3; Bo: scout; Bo: show 2; Ann: show 4; "
        "Bo: scout; Bo: show 5 5 5 5 5 5; Ann: show 6 6 6 6 6 6 6"
    )
    (verdict,) = verdicts(record(lines, TWO))
    assert verdict.sheet.endings == ("DUO-6",)


def test_a_record_that_stops_where_a_player_may_be_stuck_says_how_to_end_it():
    (verdict,) = verdicts(record(NO_CHIPS, TWO))
    assert verdict.sheet.endings == ()
    assert 'add the line "Bo: stuck"' in verdict.sheet.result


def test_what_was_not_checked_is_said():
    (three,), (two,) = verify(record(ROUND)).notes, verify(record(NO_CHIPS, TWO)).notes
    assert "held the cards" in three
    assert ("stuck" in three, "stuck" in two) == (False, True)


def test_the_story_tells_only_what_was_seen():
    (verdict,) = verdicts(record(ROUND), narrate=True)
    assert verdict.story[3].sentences == (
        "Cy scouts 5 (SCOUT-1).",
        "Bo gets a Scout chip (SCOUT-3).",
    )
    assert [told.position.table for told in verdict.story] == [(), (9, 9), (5, 4, 3), (4, 3), (4,)]
    assert {told.position.whole for told in verdict.story} == {None}


def test_json_may_be_as_short_as_the_text():
    moves = [{"type": "show", "cards": [9, [9, 4]], "seat": 1}, {"type": "scout", "seat": 2}]
    data = {"format": 1, "hidden_hands": True, "players": ["A", "B", "C"]}
    data["rounds"] = [{"moves": moves}]
    schema("record").validate(data)
    assert read_record(json.dumps(data)) == read_record(
        record("B: show 9 9/4; C: scout", "A, B, C")
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("players: Ann, Bo\nround 1\nAnn: show 3", 'line 2: .* the line "hidden hands"'),
        ("players: Ann, Bo\nAnn: show 3", 'line 2: .* the line "hidden hands"'),
        ('{"format": 1, "rounds": [{"moves": []}]}', '"hidden_hands": true'),
        ('{"format": 1, "hidden_hands": true, "rounds": [{}]}', 'give "players"'),
        ("hidden hands\nround 1", "line 2: list the players"),
        (record("Ann: show 3 4; Bo: scout"), 'line 4: say which card was scouted: "scout 3" or'),
        (record("Ann: show 2 cards at 0"), "line 3: with hidden hands, name the cards"),
        (record(f"{ROUND}; scores: -10 3 -13; Bo: show 3"), 'line 9: .* like "round 2"'),
        (record("short hands; round 1"), "line 3: hidden hands are full ones"),
        (record("Ann: show 3; expect hand Bo: 1/2"), "line 4: .* nothing is known of a hand"),
        ("players: 2\nhidden hands\ndeal: 1/2 | 1/3", "line 3: .* has no deal"),
        (record("round 1", "9" * 30), "line 2: .* the limit of 50"),
    ],
    ids=lambda text: text[-25:],
)
def test_what_cannot_be_refereed_is_told_why(text, message):
    with pytest.raises(FormatError, match=message):
        verify(text)


def test_it_cannot_be_replayed():
    with pytest.raises(FormatError, match="the hands are hidden"):
        next(replay(read_record(record(ROUND))))


def test_the_words_above_a_deal_are_still_a_title():
    assert read_record("Hidden hands\nshort hands\ndeal: 1/2 | 1/3").name == "Hidden hands"
