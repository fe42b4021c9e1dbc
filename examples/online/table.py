"""One game of SCOUT as a server keeps it. It knows nothing of sockets."""

import json
from collections.abc import Collection, Sequence
from typing import Any

import attrs

from scout_rules import Game, IllegalMove, Move, apply, view
from scout_rules.bots import baseline
from scout_rules.formats import (
    FormatError,
    Record,
    from_data,
    from_json,
    move_log,
    parse_move,
    record_game,
    to_data,
)


class Table:
    """The start and the moves say all that has happened. A seat of `None` is an onlooker."""

    def __init__(self, start: Game, names: Sequence[str], bots: Collection[int] = ()) -> None:
        self.names, self.bots = tuple(names), tuple(bots)
        self.moves: list[Move] = []
        self.games = [start]  # The game before each move, and after the last.
        self._play_bots()

    @property
    def game(self) -> Game:
        return self.games[-1]

    def play(self, seat: int | None, sent: str) -> dict[str, Any]:
        """Make the move that this seat's client sent, as a JSON object or as a player types it."""
        if seat is None:  # `apply` would take that as leave to move for anyone.
            return {"ok": False, "clause": None, "reason": "an onlooker cannot move"}
        try:
            if sent.lstrip().startswith("{"):
                self._make(from_json(sent, Move), seat)
            else:
                self._make(parse_move(view(self.game, seat), sent), seat)
        except (FormatError, IllegalMove) as refusal:
            return {"ok": False, "clause": refusal.clause, "reason": refusal.reason}
        self._play_bots()
        return {"ok": True}

    def _make(self, move: Move, seat: int) -> None:
        self.games.append(apply(self.game, move, seat))
        self.moves.append(move)

    def _play_bots(self) -> None:
        while not self.game.is_over and self.game.turn in self.bots:
            self._make(baseline(view(self.game, self.game.turn)), self.game.turn)

    def message_for(self, seat: int | None, since: int = 0) -> dict[str, Any]:
        """All that the seat may know now, with the log of the moves from number `since` on."""
        known = view(self.game, seat)
        turns = zip(self.games[since:], self.moves[since:], strict=False)
        log = [line for game, move in turns for line in move_log(game, move, seat, self.names)]
        return {
            "view": to_data(known),
            "scores": [last.scores for last in known.finished],
            "totals": known.totals,
            "winners": known.winners,
            "log": log,
        }

    def undo(self) -> None:
        """Take back the last move that a person made, and the bots' moves since."""
        for number in reversed(range(len(self.moves))):
            if self.games[number].turn not in self.bots:
                del self.moves[number:], self.games[number + 1 :]
                return

    def record(self) -> Record:
        return attrs.evolve(record_game(self.games[0], self.moves), names=self.names)

    def save(self) -> str:
        start, moves = to_data(self.games[0]), to_data(self.moves)
        return json.dumps({"start": start, "moves": moves, "names": self.names, "bots": self.bots})

    @classmethod
    def resume(cls, saved: str) -> "Table":
        data = json.loads(saved)
        table = cls(from_data(data["start"], Game), data["names"])
        for move in from_data(data["moves"], list[Move]):
            table._make(move, table.game.turn)
        table.bots = tuple(data["bots"])
        return table
