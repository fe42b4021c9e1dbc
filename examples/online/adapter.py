"""Lets the checker play the server as its players do, with one client for each seat.

    scout-rules check -- python -m examples.online.adapter

Only the deal goes in by the server's test hook. All the rest goes through the sockets.
"""

import json
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

from websockets.sync.client import ClientConnection, connect

from scout_rules.conformance import Rejected, serve

SERVER = (sys.executable, "-m", "examples.online.server", "--test-hook")
PATIENCE = 60  # Seconds. It is only there so that a silent server does not hang the run.


class Client:
    """One seat's socket, and every message that it has received."""

    def __init__(self, socket: ClientConnection) -> None:
        self.socket = socket
        self.received: list[Any] = []
        self.read()  # The game so far.

    def read(self, timeout: float = PATIENCE) -> Any:
        self.received.append(json.loads(self.socket.recv(timeout)))
        return self.received[-1]

    def request(self, move: dict[str, Any]) -> Any:
        """Send the move, and read up to the server's answer."""
        self.socket.send(json.dumps(move))
        while "ok" not in self.read():
            pass
        return self.received[-1]

    def catch_up(self) -> list[Any]:
        """Every message so far, with no sleeping.

        The server tells everyone of a move before it answers the mover. A socket keeps its order,
        so once a later ping is answered, all that was sent here has arrived.
        """
        if not self.socket.ping().wait(PATIENCE):
            raise TimeoutError("the server did not answer a ping")
        try:
            while True:
                self.read(timeout=0)
        except TimeoutError:
            return [*self.received]


class Adapter:
    name = "the example's WebSocket table"
    players = (2, 3, 4, 5)
    features = ("views", "opening", "first", "flip", "short_hands", "out_of_turn")

    def __init__(self, server: Sequence[str] = SERVER) -> None:
        pipe = subprocess.PIPE
        self.server = subprocess.Popen(server, stdin=pipe, stdout=pipe, text=True)
        self.sockets = ExitStack()
        self.clients: list[Client] = []

    def deal(
        self, hands: list[list[list[int]]], first: int, flip: list[int], opening: bool = False
    ) -> None:
        assert self.server.stdout is not None
        self.sockets.close()
        print(json.dumps({"hands": hands, "first": first}), file=self.server.stdin, flush=True)
        *addresses, _onlookers = json.loads(self.server.stdout.readline())
        self.clients = [self._join(address) for address in addresses]
        if not opening:
            for seat in [*range(first, len(hands)), *range(first)]:
                self.play(seat, {"type": "flip" if seat in flip else "keep"})

    def _join(self, address: str) -> Client:
        # With a limit on the queue, unread messages could hold up the answer to a ping.
        return Client(self.sockets.enter_context(connect(address, proxy=None, max_queue=None)))

    def play(self, seat: int, move: dict[str, Any]) -> None:
        reply = self.clients[seat].request(move)
        if not reply["ok"]:
            raise Rejected(reply["reason"])

    def view(self, seat: int) -> list[Any]:
        return self.clients[seat].catch_up()

    def state(self) -> dict[str, Any]:
        """The game as the players' screens show it: each hand is from its own seat's messages."""
        latest = [
            next(message for message in reversed(client.catch_up()) if "view" in message)
            for client in self.clients
        ]
        if scores := latest[0]["scores"]:
            return {"over": True, "scores": scores[0]}
        public = latest[0]["view"]
        shared = ("table", "turn", "captured", "chips", "can_scout_and_show")
        return {
            "over": False,
            "opening": public["opening"] > 0,
            "hands": [message["view"]["hand"] for message in latest],
            **{key: public[key] for key in shared},
        }

    def close(self) -> None:
        self.sockets.close()
        self.server.communicate()  # It stops at the end of its input.


if __name__ == "__main__":
    adapter = Adapter()
    serve(adapter)
    adapter.close()
