"""Refereeing records.

A record goes one way. `formats` reads it and steps it through the rules, `rulings` judges each
step, `narration` and `sheet` tell of it as plain data, and `text` lays that out for a terminal.
"""

from scout_rules.referee.narration import Moment
from scout_rules.referee.scene import Scene
from scout_rules.referee.sheet import ScoreSheet
from scout_rules.referee.verdicts import Verdict, verdicts, verify

__all__ = ["Moment", "Scene", "ScoreSheet", "Verdict", "verdicts", "verify"]
