"""Refereeing records.

A record goes one way. `formats` reads it and steps it through the rules, `rulings` judges each
step, `narration` and `sheet` tell of it as plain data, and `text` lays that out for a terminal.
"""

from scout_rules.referee.narration import NarratedStep
from scout_rules.referee.public_position import PublicPosition
from scout_rules.referee.sheet import ScoreSheet
from scout_rules.referee.verdicts import Verdict, verdicts, verify

__all__ = ["NarratedStep", "PublicPosition", "ScoreSheet", "Verdict", "verdicts", "verify"]
