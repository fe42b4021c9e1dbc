"""Reading and writing the known-failures file."""

import pytest

from scout_rules.conformance import KnownFault, known_failures_text, read_known_failures
from scout_rules.conformance.known.file import updated_text
from scout_rules.formats import FormatError, read_record


@pytest.mark.parametrize(
    "source",
    [
        "SCORE-4 3 4",
        "Format: 1\r\n\r\n# mine\r\n\tscore-4: 4, 3  # later\r\n".encode("utf-16"),
        "\ufeffSCORE\u20134 \uff13 \uff14 \uff03 note".encode(),
        "SCORE-4 4\nSCORE-4 3 4",
    ],
)
def test_ways_of_writing_it(source):
    assert read_known_failures(source) == {"SCORE-4": (3, 4)}


@pytest.mark.parametrize("source", ["END-2", "END-2 3\nEND-2", "END-2\nEND-2 3"])
def test_no_count_means_any(source):
    assert read_known_failures(source) == {"END-2": ()}


@pytest.mark.parametrize("source", [b"", "\n# all mended\n"])
def test_it_may_be_empty(source):
    assert read_known_failures(source) == {}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("SCROE-4 3", 'did you mean "SCORE-4"'),
        ("SCORE-4 6", '"6" is not 2, 3, 4 or 5 players'),
        ("SCORE-4 3-5", '"3-5" is not'),
        ("SCORE-4 DUO-6", '"duo-6" is not'),
        ("My failures", 'start a comment with "#"'),
        ("format: 3", "reads formats 1 and 2, not 3"),
        ("\x1b[2J", "\\x1b[2j"),
        pytest.param("END-2" + " 3" * 5000, "the limit of 10,000", id="long"),
    ],
)
def test_a_slip_is_told_its_line_and_cause(line, cause):
    with pytest.raises(FormatError) as caught:
        read_known_failures(f"END-2\n\n{line}\n")
    assert caught.value.line == 3
    assert cause in caught.value.reason


RECORD = read_record("clauses: RANK-3\nshort hands\ndeal: 9/1 6/8 | 9/4 | 1/3\nshow 9\n")
FAULTS = (
    KnownFault("SETUP-4", ("dealer/sorted",), (2, 3), None, "Hands come sorted: #1 is low."),
    KnownFault("RANK-3", ("accepted/equal", "view/$['a #b'],50%,小"), (3,), RECORD),
    KnownFault("RANK-3", ("refused/next_hand>=17",), (), RECORD, "Another fault."),
)


@pytest.mark.parametrize(
    "saved",
    [
        str,
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n  ", "\n\t").replace("\n", " \n"),
        lambda text: text.replace("\n  ", "\n"),
        lambda text: "# Mine\n" + text.replace("\n  sign", "\n  # to do\n  Sign"),
    ],
)
def test_format_2_is_read_as_it_was_written(saved):
    assert read_known_failures(saved(known_failures_text(FAULTS))) == FAULTS


def test_an_engines_words_cannot_add_lines_to_the_file():
    fault = KnownFault("SET-3", ("a\nEND-2",), (), None, "b\nEND-2\n  sign: c\u2028\x1b[2J")
    text = known_failures_text([fault])
    assert [each.signs for each in read_known_failures(text)] == [fault.signs]
    assert "\x1b" not in text


def test_a_long_note_is_kept_whole():
    fault = KnownFault("SET-3", ("refused/falling",), message="A note. " * 2000 + "The end.")
    assert read_known_failures(known_failures_text([fault])) == (fault,)


def test_an_update_takes_out_only_the_lines_of_what_is_mended():
    mine = "# Ours\nformat: 2\n\nset-3  # a\n # b\n sign: x\n\n# c\nEND-2 # d\n\tsign: y # e\n"
    first, second = read_known_failures(mine)
    assert updated_text(mine, [second, first]) == mine
    assert (
        updated_text(mine, [second]) == "# Ours\nformat: 2\n # b\n\n# c\nEND-2 # d\n\tsign: y # e\n"
    )
    assert read_known_failures(updated_text(mine, [*FAULTS, first])) == (first, *FAULTS)


def test_a_list_with_no_fault_is_a_file_too():
    assert read_known_failures(known_failures_text([])) == ()


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("SET-3\n sign: a", 2, 'needs the line "format: 2"'),
        ("format: 2\n sign: a", 2, "after the line that names its clause"),
        ("format: 2\nSET-3 3\nEND-2\n sign: a", 2, 'SET-3 has no "sign:" line'),
        ("format: 2\nSET-3\n sign: a b", 3, "takes one word"),
        ("format: 2\nSET-3\n sign: a\n | short hands\n\n | deal: 1/2 | x", 6, '"x"'),
        ("SET-3\nformat: 2", 2, "a file has only one"),
        ("format: 2\n<<<<<<< HEAD", 2, "there is no clause"),
    ],
)
def test_a_slip_in_format_2_is_told_its_line_and_cause(text, line, cause):
    with pytest.raises(FormatError) as caught:
        read_known_failures(text)
    assert caught.value.line == line
    assert cause in caught.value.reason
