"""Records of games, as JSON and in the text notation, and positions as JSON and as pictures."""

from scout_rules.analysis.narrator import Narrator
from scout_rules.analysis.partial_position import NamedCard
from scout_rules.analysis.seen import Seen, seen
from scout_rules.formats.errors import FormatError
from scout_rules.formats.history import history, move_log
from scout_rules.formats.json.stored import from_data, from_json, to_data, to_json
from scout_rules.formats.named_moves import NamedMove, NamedScout, NamedShow
from scout_rules.formats.notation.words import parse_cards
from scout_rules.formats.notation.writer import to_text
from scout_rules.formats.one_move import move_text, parse_move
from scout_rules.formats.reading import read_record, read_records
from scout_rules.formats.record import Entry, Record, RoundRecord, Snapshot
from scout_rules.formats.recording import record_game
from scout_rules.formats.steps import replay
from scout_rules.formats.svg.drawing import draw
from scout_rules.rules.moves import Attempt, GappedShow, MiddleScout

__all__ = [
    "Attempt",
    "Entry",
    "FormatError",
    "GappedShow",
    "MiddleScout",
    "NamedCard",
    "NamedMove",
    "NamedScout",
    "NamedShow",
    "Narrator",
    "Record",
    "RoundRecord",
    "Seen",
    "Snapshot",
    "draw",
    "from_data",
    "from_json",
    "history",
    "move_log",
    "move_text",
    "parse_cards",
    "parse_move",
    "read_record",
    "read_records",
    "record_game",
    "replay",
    "seen",
    "to_data",
    "to_json",
    "to_text",
]
