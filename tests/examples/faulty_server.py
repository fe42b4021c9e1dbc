"""The example's server with one fault in its messages. The table under them is untouched."""

import asyncio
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
        if not self.table.game.round.opening:
            self.table.play = lambda _, sent: play(self.table, self.table.game.turn, sent)
        super().receive(client, sent)


play = server.Table.play

if __name__ == "__main__":
    server.Room = globals()[sys.argv[1]]
    asyncio.run(server.host_given_deals())
