"""A greeted engine, and the count of requests that it has been sent."""

from scout_rules.conformance.adapter.link import Link
from scout_rules.conformance.protocol.replies import read_hello
from scout_rules.conformance.protocol.requests import HelloRequest, Message, Request
from scout_rules.rules.position import EmptiedTable


class OutOfRequests(Exception):
    pass


class Connection:
    def __init__(self, link: Link, emptied_table: EmptiedTable | None, limit: int) -> None:
        self.link = link
        self.limit = limit
        self.requests = 1
        self.hello = read_hello(link.ask(HelloRequest().data()))
        self.emptied_table: EmptiedTable = emptied_table or self.hello.emptied_table or "ends"
        self.features = set(self.hello.features)
        """Less any that turn out to be unsupported."""
        self.reported: set[str] = set()
        """The optional fields that the engine has been seen to report."""
        self.cannot_roll_back = False

    def ask(self, request: Request) -> Message:
        if self.requests >= self.limit:
            raise OutOfRequests
        self.requests += 1
        return self.link.ask(request.data())
