"""A table on WebSockets, on this machine only. docs/servers.md shows how to play at it.

Each player gets a secret address, which stands for their seat. Whoever connects is sent the game so
far. A move is answered with `ok`, after everyone has been sent what they may know of it.
"""

import argparse
import asyncio
import json
import secrets
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from websockets import ConnectionClosed
from websockets.asyncio.server import ServerConnection, broadcast, serve

from scout_rules import new_game

from .table import Table

HOST = "127.0.0.1"
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")
LONGEST_MESSAGE = 1000


class Room:
    """The messages of one table: who is connected in which seat, and what each is sent."""

    def __init__(self, table: Table) -> None:
        self.table = table
        people = [seat for seat in range(table.game.players) if seat not in table.bots]
        self.paths = {f"/{secrets.token_urlsafe(16)}": seat for seat in [*people, None]}
        self.clients: dict[ServerConnection, int | None] = {}

    async def attend(self, client: ServerConnection) -> None:
        assert client.request is not None
        if client.request.path not in self.paths:
            await client.close(1008, "this address is no seat at the table")
            return
        self.join(client, self.paths[client.request.path])
        try:
            with suppress(ConnectionClosed):
                while True:
                    self.receive(client, await client.recv(decode=True))
        finally:
            del self.clients[client]

    def join(self, client: ServerConnection, seat: int | None) -> None:
        self.clients[client] = seat
        send(client, self.table.message_for(seat))

    def receive(self, client: ServerConnection, sent: str) -> None:
        since = len(self.table.moves)
        reply = self.table.play(self.clients[client], sent)
        if reply["ok"]:
            for listener, seat in self.clients.items():
                send(listener, self.table.message_for(seat, since))
        send(client, reply)

    @asynccontextmanager
    async def opened(self) -> AsyncIterator[list[str]]:
        """Listen on a free port. Gives each person's address, and last that of the onlookers."""
        async with serve(self.attend, HOST, 0, max_size=LONGEST_MESSAGE) as server:
            _, port = server.sockets[0].getsockname()
            yield [f"ws://{HOST}:{port}{path}" for path in self.paths]


def send(client: ServerConnection, message: dict[str, Any]) -> None:
    # Unlike `client.send`, this does not wait, so no other move can come between two messages.
    broadcast([client], json.dumps(message))


async def host(players: int, bots: int) -> None:
    # A seed gives every hand, so it must be too large to guess.
    game = new_game(players, seed=secrets.randbits(128))
    table = Table(game, NAMES[:players], bots=range(players - bots, players))
    async with Room(table).opened() as addresses:
        for name, address in zip([*NAMES[: players - bots], "Onlookers"], addresses, strict=True):
            print(f"{name}: {address}", flush=True)
        await asyncio.Event().wait()


async def host_given_deals() -> None:
    """The test hook: a new room for each deal on standard input, which no client can reach."""
    line = await asyncio.to_thread(sys.stdin.readline)
    while line:
        deal = json.loads(line)
        hands, players = deal["hands"], len(deal["hands"])
        # Only the first round is checked, so the later deals may be anything.
        game = new_game(deals=[hands] * players, first=deal["first"], short_hands=True)
        async with Room(Table(game, NAMES[:players])).opened() as addresses:
            print(json.dumps(addresses), flush=True)
            line = await asyncio.to_thread(sys.stdin.readline)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, choices=(2, 3, 4, 5), default=3)
    parser.add_argument("--bots", type=int, default=0, help="how many of the players are bots")
    parser.add_argument("--test-hook", action="store_true", help="read deals from standard input")
    given = parser.parse_args()
    if not 0 <= given.bots < given.players:
        parser.error(f"--bots must be from 0 to {given.players - 1}")
    with suppress(KeyboardInterrupt):
        asyncio.run(host_given_deals() if given.test_hook else host(given.players, given.bots))


if __name__ == "__main__":
    main()
