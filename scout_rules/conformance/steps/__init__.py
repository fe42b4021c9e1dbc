"""The feature `steps`: does a Scout & Show in two steps come to the same as the whole move?

The engine plays a game twice: first plainly, and then with each Scout & Show in steps and with
other moves tried halfway (`detours`). The second play must go just as the first did (`walking`).
As the engine is compared with itself, its other faults are left to the main search. `search`
chooses the games, `shrinking` makes a failing one small, and `faults` words the finding.
"""

from scout_rules.conformance.steps.replaying import replay_steps
from scout_rules.conformance.steps.search import check_steps
from scout_rules.conformance.steps.stored import is_steps_record

__all__ = ["check_steps", "is_steps_record", "replay_steps"]
