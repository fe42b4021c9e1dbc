"""What the checker needs of a connection, and the one to an engine in this process."""

from typing import Protocol

from scout_rules.conformance.protocol.engine import Engine, answer, as_json
from scout_rules.conformance.protocol.replies import parse_reply
from scout_rules.conformance.protocol.requests import Message


class Link(Protocol):
    def ask(self, request: Message) -> Message:
        """The reply. Raises `AdapterError`, and starts afresh on the next call if it has to."""

    def log(self) -> tuple[str, ...]:
        """What the engine has logged since the last deal, cut to its last lines."""

    def close(self) -> None:
        """End the adapter's process, if there is one. Another request starts it again."""


class DirectLink:
    """Replies pass through JSON, so that they mean just what they would from a process."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._log = ""

    def ask(self, request: Message) -> Message:
        try:
            reply: Message = parse_reply(as_json(answer(self._engine, request)))
        except RecursionError:
            reply = {"error": "the reply is nested too deeply to be written as JSON"}
        self._log = reply.get("log", "")
        return reply

    def log(self) -> tuple[str, ...]:
        return tuple(self._log.splitlines())

    def close(self) -> None:
        """The engine is the caller's."""
