"""Reading the known-failures file."""

import pytest

from scout_rules.conformance import read_known_failures
from scout_rules.formats import FormatError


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
