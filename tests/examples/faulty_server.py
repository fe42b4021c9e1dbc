"""The example's server with one fault in its messages. The table under them is untouched."""

import asyncio
import json
import sys

from examples.online import server
from examples.online.server import Room, send


class EchoesTheOpeningChoice(Room):
    def receive(self, client, sent):
        if self.table.game.round.opening:
            for listener in self.clients:
                send(listener, {"heard": sent})
        super().receive(client, sent)


class GreetsWithTheStartersHand(Room):
    def join(self, client, seat):
        super().join(client, seat)
        send(client, {"waiting for": self.table.message_for(self.table.game.turn)})


class TakesAnyClientForTheMover(Room):
    def receive(self, client, sent):
        own_seat, game = self.clients[client], self.table.game
        since = len(self.table.moves)
        reply = self.table.play(own_seat if game.round.opening else game.turn, sent)
        for listener, seat in self.clients.items():
            send(listener, self.table.message_for(seat, since))
        send(client, reply)


class StartsAtTheFirstShow(Room):
    def receive(self, client, sent):
        while json.loads(sent)["type"] == "show" and self.table.game.round.opening:
            self.table.play(self.table.game.turn, "keep")
        super().receive(client, sent)


if __name__ == "__main__":
    server.Room = globals()[sys.argv[1]]
    asyncio.run(server.host_given_deals())
