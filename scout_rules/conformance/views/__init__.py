"""The feature `views`: does an engine tell a seat what it may not know?

A view has no schema, so it is never read. Instead the engine plays twin rounds that differ only in
secrets (`twins`), and is asked for the seat's view of each (`watching`). Where the views differ
(`facts`), the twins are played again and again, to tell a leak from a clock (`confirming`).
`search` chooses the twins, `shrinking` makes them small, and `leaks` words the finding.
"""

from scout_rules.conformance.views.replaying import replay_views
from scout_rules.conformance.views.search import check_views
from scout_rules.conformance.views.stored import is_twin_record

__all__ = ["check_views", "is_twin_record", "replay_views"]
