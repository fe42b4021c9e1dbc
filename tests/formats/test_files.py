"""Files as people really save them, and the limits."""

import codecs
import json
import re

import pytest

from scout_rules import Game
from scout_rules.clauses.text import SPEC
from scout_rules.conformance import verify
from scout_rules.formats import FormatError, from_json, read_record, read_records, to_json
from tests.formats.samples import FORMAT_1, JSON, TEXT, edited

RECORD = read_record(TEXT)
HEAD, BODY = TEXT.split("short hands")
WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)} | {0x20: 0x3000}
either_form = pytest.mark.parametrize("text", [TEXT, JSON], ids=["text", "json"])


def refusal(source):
    with pytest.raises(FormatError) as caught:
        read_record(source)
    return caught.value


@either_form
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
        (codecs.BOM_UTF32_BE, "utf-32-be"),
    ],
)
def test_encodings_and_line_ends(text, newline, mark, encoding):
    assert read_record(mark + text.replace("\n", newline).encode(encoding)) == RECORD


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("title", ["週五桌遊", "Пятница", "🦊 ★☆ «»", "一月\u3000上旬"], ids=len)
def test_a_file_may_begin_in_any_script(title, encoding):
    assert read_record(f"{title}\ndeal: 1/2 | 1/3".encode(encoding)).name == title


@pytest.mark.parametrize(
    "retype",
    [
        str.upper,
        lambda text: text.translate(WIDE),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace("\n", "  \n\n \t"),
        lambda text: text.replace("/", " / ").replace(":", " : "),
        lambda text: text.replace(" -", ", \u2212"),
        lambda text: text.replace("Zoë", "Zoe\u0308"),
        lambda text: text.replace("round ", "\ufeffRound: "),
        lambda text: text.replace("turned to 2", "to 2 flipped"),
        lambda text: text.rstrip() + "\x1a",
    ],
)
def test_ways_of_typing(retype):
    assert read_record(f"{HEAD}short hands{retype(BODY)}") == RECORD


@either_form
def test_a_fence_from_a_bug_report_is_skipped_and_lines_keep_their_numbers(text):
    assert read_record(f"\n```text\n{text}```\n") == RECORD
    wrong, line = edited("-5", "5", text)
    assert verify(f"\n```\n{wrong}```\n").findings[0].line == line + 2


def test_a_saved_position_may_have_a_fence_too():
    text = (FORMAT_1 / "game.json").read_text("utf-8")
    assert from_json(f"```json\n{text}\n```\n", Game) == from_json(text, Game)


def test_whole_numbers_may_have_a_point():
    data = json.loads(JSON, parse_int=float)
    assert read_record(json.dumps(data)) == RECORD


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        (b"", None, "empty"),
        ("# a\r# b\rplayers: Zoë".encode("cp1252"), 3, "not plain text in UTF-8"),
        (TEXT.encode() + "more\r\n".encode("utf-16-le"), 37, "not plain text in UTF-8"),
        (f"My game\n{JSON}", 2, "nothing may come before JSON"),
        ("games/friday.txt", None, "looks like its name"),
        (b"PK\x03\x04\x14\x00\x06\x00[Content_Types].xml", 1, "not plain text in UTF-8"),
    ],
    ids=["empty", "cp1252", "mixed", "title above JSON", "a name", "Word"],
)
def test_what_is_not_a_record(source, line, cause):
    assert (refusal(source).line, cause in refusal(source).reason) == (line, True)


def test_a_path_is_not_contents(tmp_path):
    with pytest.raises(TypeError, match="contents of a file"):
        read_record(tmp_path)


@pytest.mark.parametrize(
    ("limit", "make"),
    [
        ("64 MiB", lambda: bytes(64 * 2**20 + 1)),
        ("100", lambda: "[" * 100_000),
        ("100", lambda: edited('{"table": 4}', "[" * 100 + "]" * 100)[0]),
        ("200", lambda: edited("2 -3", "9" * 201)[0]),
        ("200", lambda: edited("-5", "9" * 5000, JSON)[0]),
        ("5,000,000", lambda: "[" + "1," * 5_000_000),
        ("1,000,000", lambda: "\n" * 1_000_000 + TEXT),
        ("10,000 characters", lambda: TEXT + "flip: " + "0 " * 5000),
        ("50", lambda: "".join(f"hand {seat}: 1/2\n" for seat in range(9999))),
        ("100 characters", lambda: TEXT.replace("Zoë", "z" * 101)),
    ],
)
def test_a_limit_is_stated_and_kept(limit, make):
    assert f"the limit of {limit}" in refusal(make()).reason
    assert re.search(rf"\| {limit}\b", (SPEC / "records.md").read_text("utf-8"))


@pytest.mark.parametrize("form", ["{0}\n{0}\n{0}", "[{0}, {0}, {0}]", "{0}{0}{0}"])
def test_each_game_has_the_limit_on_commas_and_those_in_strings_do_not_count(form, monkeypatch):
    monkeypatch.setattr("scout_rules.formats.json.text.MOST_MARKS", 400)
    game = json.dumps(json.loads(JSON) | {"meta": "," * 2000})
    assert len(read_records(form.format(game))) == 3
    with pytest.raises(FormatError, match="limit of 400"):
        read_records(form.format(json.dumps(json.loads(JSON) | {"meta": [0] * 400})))


def test_what_is_just_within_the_limits_is_read_in_both_forms():
    text = edited('{"table": 4}', "[" * 99 + '"' + "[" * 200 + '"' + "]" * 99)[0]
    text = (
        text.replace("Zoë", "z" * 100).replace("好", "好" * 20_000).replace("-5", "-" + "9" * 200)
    )
    assert read_record(to_json(read_record(text))) == read_record(text)
