"""Moves that a record cannot hold, such as a cancel: in its `meta`, and in a finding's words."""

from collections.abc import Iterable
from typing import Any

from scout_rules.conformance.protocol.replies import PlayReply, reply_text
from scout_rules.conformance.protocol.requests import Message, PlayRequest, read_move, write_move
from scout_rules.formats.json.text import one_line


def write_tries(tries: Iterable[PlayRequest]) -> list[Message]:
    return [{"seat": tried.seat, **write_move(tried.move)} for tried in tries]


def read_tries(listed: Any, players: int) -> tuple[PlayRequest, ...]:
    """Raises `LookupError`, `TypeError` or `ValueError` if they are malformed."""
    tries = tuple(PlayRequest(each["seat"], read_move(each)) for each in listed)
    if not all(type(tried.seat) is int and 0 <= tried.seat < players for tried in tries):
        raise ValueError("there is no such seat")
    return tries


def try_text(tried: PlayRequest) -> str:
    return f"seat {tried.seat}: {one_line(write_move(tried.move))}"


def exchange_text(tried: PlayRequest, reply: PlayReply) -> str:
    return f"Seat {tried.seat} sends {one_line(write_move(tried.move))}: {reply_text(reply)}."
