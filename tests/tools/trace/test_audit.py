"""The audit's negative tests: each fault, planted alone in a sound trace, is reported alone."""

import pytest
from attrs import evolve

from scout_rules.clauses.text import read_chapter
from scout_rules.clauses.trace import Link
from tools.trace import matrix
from tools.trace.audit import Trace, fingerprint, problems
from tools.trace.evidence import NOT_NOTICED, Evidence
from tools.trace.marks import Mark

CHAPTER = """\
## TOY-1: Doubling

A number is [doubled](here.md).

**Basis:** rulebook, Toys.

### Yes: Two

```scout
deal: 1/2 | 3/4
```
"""
(CLAUSE,), _ = read_chapter("toy.md", CHAPTER)
CODE, TEST = Link("toy/rules.py", "double"), Link("tests/test_toy.py", "test_double")
MARK = Mark(("TOY-1",), "int")
SEEN = Evidence(
    claims={TEST: {("TOY-1",)}},
    shown={("TOY-1", TEST): (CODE, "counts one too many")},
    watched={("TOY-1", CODE)},
)
CLAIMED = Evidence(claims=SEEN.claims, refused={("TOY-1", TEST): NOT_NOTICED})
SOUND = Trace((CLAUSE,), {CODE: MARK}, SEEN, {}, {"TOY-1": fingerprint(CLAUSE)})
LABELLED = evolve(SOUND, marks={}, evidence=CLAIMED, labels={"TOY-1": "It sets no limit."})


def with_clause(**changes):
    clause = evolve(CLAUSE, **changes)
    return evolve(SOUND, clauses=(clause,), reviewed={"TOY-1": fingerprint(clause)})


def with_claims(*ids):
    return evolve(SOUND, evidence=evolve(SEEN, claims={TEST: {ids}}))


FAULTS = {
    "TOY-1 has no text": with_clause(text=" "),
    "TOY-1 has no example": with_clause(examples=()),
    "TOY-1 has no code": evolve(LABELLED, labels={}),
    "TOY-1 has no passing test": evolve(SOUND, evidence=Evidence()),
    "TOY-1 has no passing test marked": evolve(LABELLED, evidence=Evidence()),
    "no test marked with it fails when toy/rules.py::double": evolve(SOUND, evidence=CLAIMED),
    "no test marked with it fails when toy/rules.py::idle": evolve(
        SOUND, marks=SOUND.marks | {Link("toy/rules.py", "idle"): MARK}
    ),
    "test_other failed": evolve(SOUND, evidence=evolve(SEEN, failures=["test_other"])),
    "double cannot be broken": evolve(SOUND, marks={CODE: evolve(MARK, returns="complex")}),
    "idle names TOY-2, which is no clause": evolve(
        SOUND, marks=SOUND.marks | {Link("toy/rules.py", "idle"): Mark(("TOY-2",), "int")}
    ),
    "test_double names toy-1, which is no clause": with_claims("TOY-1", "toy-1"),
    "labels names TOY-2, which is no clause": evolve(SOUND, labels={"TOY-2": "Why not."}),
    "text of TOY-1 names TOY-7, which is no clause": with_clause(text="As in TOY-7."),
    "specification has TOY-1 more than once": evolve(SOUND, clauses=(CLAUSE, CLAUSE)),
    "::double has TOY-1 more than once": evolve(
        SOUND, marks={CODE: Mark(("TOY-1", "TOY-1"), "int")}
    ),
    "test_double has TOY-1 more than once": with_claims("TOY-1", "TOY-1"),
    "labelled as having nothing to execute, but": evolve(SOUND, labels=LABELLED.labels),
    "TOY-1 has been reworded": evolve(SOUND, clauses=(evolve(CLAUSE, text="It is halved."),)),
    "TOY-1 is new": evolve(SOUND, reviewed={}),
    "TOY-2 has gone": evolve(SOUND, reviewed=SOUND.reviewed | {"TOY-2": "0"}),
}


@pytest.mark.parametrize("trace", [SOUND, LABELLED])
def test_a_sound_trace_has_no_problem(trace):
    assert problems(trace) == []


@pytest.mark.parametrize("sentence", FAULTS)
def test_a_fault_is_reported(sentence):
    (problem,) = problems(FAULTS[sentence])
    assert sentence in problem


def test_a_function_may_serve_two_clauses_and_each_needs_a_test_of_its_own():
    other = evolve(SOUND.clauses[0], id="TOY-9")
    marks = {CODE: Mark(("TOY-1", "TOY-9"), "int")}
    trace = evolve(SOUND, clauses=(*SOUND.clauses, other), marks=marks)
    trace = evolve(trace, reviewed=SOUND.reviewed | {"TOY-9": fingerprint(other)})
    assert trace.links("TOY-1").code == trace.links("TOY-9").code == (CODE,)
    assert problems(trace) == ["TOY-9 has no passing test marked with it"]


def test_a_reworded_clause_lists_what_to_review():
    (problem,) = problems(FAULTS["TOY-1 has been reworded"])
    assert problem.split()[-2:] == [str(CODE), str(TEST)]


def test_only_words_count_as_wording():
    assert fingerprint(evolve(CLAUSE, text="A number\nis  doubled.")) == fingerprint(CLAUSE)
    assert fingerprint(evolve(CLAUSE, title="Halving")) != fingerprint(CLAUSE)


def test_the_page_gives_the_code_and_tests_of_each_clause():
    page = matrix.page(SOUND)
    assert "- `toy/rules.py::double`" in page
    assert "| `tests/test_toy.py::test_double` | `double` counts one too many |" in page
    assert "were refused" not in page


def test_the_page_tells_claims_and_labels_from_links():
    links, _, claims = matrix.page(evolve(SOUND, evidence=CLAIMED)).partition("were refused")
    assert "test_double" in claims
    assert "test_double" not in links
    assert "**Nothing to execute.** It sets no limit." in matrix.page(LABELLED)
