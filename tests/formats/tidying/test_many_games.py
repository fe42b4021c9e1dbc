"""Several games in one file."""

import json

import pytest

from scout_rules.formats import FormatError, read_record, read_records, to_data, to_json
from scout_rules.referee import verdicts, verify
from tests.formats.samples import JSON, TEXT

GAME = "players: Ann, Bo\nshort hands\ndeal: 7/2 1/9 | 3/1\nAnn: show 7\n"
WRONG = f"{GAME}Bo: show 3\n"
WATCHED = "round 1\nAnn: show 7\nBo: show 8\n"
RECORDS = tuple(map(read_record, (TEXT, WRONG, GAME)))
ONE_LINE = [json.dumps(to_data(record)) for record in RECORDS]


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("\n".join(ONE_LINE) + "\n", id="JSON Lines"),
        pytest.param(f"[{', '.join(ONE_LINE)}]", id="an array on one line"),
        pytest.param(to_json(RECORDS), id="an array"),
        pytest.param("".join(map(to_json, RECORDS)), id="files joined"),
        pytest.param(TEXT + WRONG + GAME, id="text"),
        pytest.param(f"{TEXT}\n---\n{WRONG}\n=====\n\n{GAME}", id="text with rules"),
        pytest.param("".join(f"```\n{each}```\n" for each in (TEXT, WRONG, GAME)), id="fences"),
    ],
)
def test_each_game_is_read_and_gets_its_verdict(text):
    assert read_records(text) == RECORDS
    found = [(each.game, each.finding and each.finding.clause) for each in verdicts(text)]
    assert found == [(1, None), (2, "SHOW-2"), (3, None)]
    (finding,) = verify(text).findings
    line = text.split("\n")[finding.line - 1]
    assert line == "Bo: show 3" or '"count": 1, "seat": 1' in line
    with pytest.raises(FormatError, match="expected one game, but the input holds 3"):
        read_record(text)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"{ONE_LINE[0]}\n{ONE_LINE[1][:25]}\n{ONE_LINE[2]}", 2),
        (f'[{ONE_LINE[0]},\n{{"format": 2}},\n{ONE_LINE[2]}]', 2),
        (f"{GAME}{GAME}Bo scuot 7 to 0\n{GAME}", 9),
        (f"{GAME}{GAME}scroes: 1 2\n{GAME}", 9),
    ],
    ids=["a cut line", "in an array", "a slip in a last move", "a slip in the scores"],
)
def test_one_that_cannot_be_read_does_not_stop_the_others(text, line):
    assert [each.error and each.error.line for each in verdicts(text)] == [None, line, None]


def test_titles_go_with_their_games():
    records = read_records(f"Game 1: Friday\n{GAME}\nGame 2: Friday\n{GAME}\nRematch\n{GAME}")
    assert [record.name for record in records] == ["Game 1: Friday", "Game 2: Friday", "Rematch"]


def test_the_players_may_be_named_once_for_the_evening():
    text = f"hidden hands\nplayers: Ann, Bo\nGame 1\n{WATCHED}\nGame 2\n{WATCHED}"
    found = [(each.name, each.names, each.hidden_hands) for each in read_records(text)]
    assert found == [("Game 1", ("Ann", "Bo"), True), ("Game 2", ("Ann", "Bo"), True)]


@pytest.mark.parametrize("ending", ["End of round 1", "Scores\n-1\n-2", "Scores\nBo 2\nMary Ann 1"])
def test_a_games_last_line_is_not_the_next_games_title(ending):
    game = f"hidden hands\nplayers: Bo, Mary Ann\nBo: show 7\n{ending}\n"
    assert read_records(game * 2) == (read_record(game),) * 2


def test_a_game_with_no_moves_is_a_game():
    assert len(read_records("hidden hands\nplayers: 3\nround 1\n" * 2)) == 2


def test_a_note_between_rounds_does_not_begin_a_game():
    with pytest.raises(FormatError, match='line 5: "game over" is not part of the notation'):
        read_records(f"{GAME}Game over\ndeal: 1/2 | 1/3")


def test_one_record_is_not_split_however_it_is_laid_out():
    unindented = json.dumps(json.loads(JSON), indent=0)
    assert read_records(unindented) == read_records(TEXT.replace("round ", "---\nround "))
