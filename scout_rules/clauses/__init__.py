"""The text of the rules, read from the Markdown of the specification that ships in the package."""

from scout_rules.clauses.text import Clause, Example, clause, clauses, examples

__all__ = ["Clause", "Example", "clause", "clauses", "examples"]
