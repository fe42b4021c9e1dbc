"""What the marked tests were seen to do."""

from attrs import Factory, define

NOT_CALLED = "it calls none of the clause's functions"
NOT_NOTICED = "none of its checks fails when they are broken"


@define
class Evidence:
    claims: dict = Factory(dict)
    """By test, the IDs in each of its marks. Tests that are not run are here too."""
    shown: dict = Factory(dict)
    """By (clause, test), the function and the breakage at which the test fails."""
    refused: dict = Factory(dict)
    """By (clause, test), why this passing test is no link."""
    watched: set = Factory(set)
    """(clause, function): a test of the clause fails when the function is broken."""
    failures: list = Factory(list)
    """The tests that fail with nothing broken."""
