"""What must hold between the clauses, the marks and what the tests were seen to do."""

import re
from collections import Counter
from hashlib import sha256

from attrs import frozen

from scout_rules.clauses.text import plain
from scout_rules.clauses.trace import Links
from tools.trace.evidence import Evidence

COMMAND = "python -m tools.trace"


@frozen
class Trace:
    clauses: tuple
    marks: dict
    """By function, its `Mark`."""
    evidence: Evidence
    labels: dict
    """By clause, why it has nothing to execute."""
    reviewed: dict
    """By clause, the fingerprint of the wording for which its links were last reviewed."""

    def links(self, clause_id):
        code = [function for function, mark in self.marks.items() if clause_id in mark.clauses]
        # With no function to break, a test that passes is all there is to show.
        pairs = self.evidence.refused if clause_id in self.labels else self.evidence.shown
        tests = [test for each, test in pairs if each == clause_id]
        return Links(tuple(sorted(code)), tuple(sorted(tests)), self.labels.get(clause_id))


def fingerprint(clause):
    """Rewrapping a paragraph or moving a link's target is no change of wording."""
    words = plain(f"{clause.title}\n\n{clause.text}").split()
    return sha256(" ".join(words).encode()).hexdigest()[:16]


def problems(trace):
    """Return a sentence for each fault."""
    every_gap = gaps(trace, [clause.id for clause in trace.clauses])
    return [*_bad_ids(trace), *_bad_marks(trace), *every_gap, *_unreviewed(trace)]


def gaps(trace, clause_ids):
    """Return a sentence for each failing test, and for each thing that these clauses lack."""
    found = [f"{test} failed, so it shows nothing" for test in trace.evidence.failures]
    for clause in trace.clauses:
        if clause.id in clause_ids:
            found += _gaps(trace, clause)
    return found


def _bad_ids(trace):
    known = [clause.id for clause in trace.clauses]
    families = "|".join({each.partition("-")[0] for each in known})
    uses = [("the specification", known), ("the list of labels", trace.labels)]
    uses += [(function, mark.clauses) for function, mark in trace.marks.items()]
    uses += [(test, ids) for test, marks in trace.evidence.claims.items() for ids in marks]
    for clause in trace.clauses:
        cited = re.findall(rf"\b(?:{families})-\d+", f"{clause.text} {clause.reason}")
        uses.append((f"the text of {clause.id}", set(cited)))
    for user, ids in uses:
        for each, count in sorted(Counter(map(str, ids)).items()):
            if each not in known:
                yield f"{user} names {each}, which is no clause"
            if count > 1:
                yield f"{user} has {each} more than once"


def _bad_marks(trace):
    for function, mark in trace.marks.items():
        if not mark.breakages:
            yield f"{function} cannot be broken: add {mark.returns!r} to breakages.BY_RETURN_TYPE"


def _gaps(trace, clause):
    links = trace.links(clause.id)
    if not clause.text.strip():
        yield f"{clause.id} has no text"
    if not clause.examples:
        yield f"{clause.id} has no example"
    if not links.code and not links.nothing_to_execute:
        yield f"{clause.id} has no code marked @implements, and no label that says why"
    if links.code and links.nothing_to_execute:
        yield f"{clause.id} is labelled as having nothing to execute, but {links.code[0]} has it"
    if all(each != clause.id for each, _ in trace.evidence.shown | trace.evidence.refused):
        yield f"{clause.id} has no passing test marked with it"
        return
    for function in links.code:
        if (clause.id, function) not in trace.evidence.watched:
            yield f"{clause.id}: no test marked with it fails when {function} is broken"


def _unreviewed(trace):
    for clause in trace.clauses:
        if trace.reviewed.get(clause.id) != fingerprint(clause):
            links = trace.links(clause.id)
            change = "has been reworded" if clause.id in trace.reviewed else "is new"
            yield (
                f"{clause.id} {change}. Read these against it, then run "
                f"`{COMMAND} --accept {clause.id}`:"
                + "".join(f"\n    {link}" for link in links.code + links.tests)
            )
    for gone in sorted(set(trace.reviewed) - {clause.id for clause in trace.clauses}):
        yield f"{gone} has gone, but IDs are permanent. To retire it: `{COMMAND} --accept {gone}`"
