"""The ways in which an adapter itself can fail. Each is a value, and `str` puts it into English."""

import json
from typing import ClassVar, Literal, TypeAlias

from attrs import define

from scout_rules.formats.errors import excerpt, quoted

ErrorKind: TypeAlias = Literal["start", "crash", "hang", "nonsense", "error"]


class AdapterError(Exception):
    """The adapter failed. The text gives the cause and the next step."""

    kind: ClassVar[ErrorKind]
    told_apart_by: ClassVar[tuple[str, ...]] = ()

    @property
    def topic(self) -> tuple[object, ...]:
        """Equal for errors that have one cause, so that a report gives it once."""
        return type(self), *(getattr(self, name) for name in self.told_apart_by)


@define
class CannotStart(AdapterError):
    kind = "start"

    command: tuple[str, ...]
    cause: str

    def __str__(self) -> str:
        program = self.command[0]
        advice = "Check the command after --; a script needs its interpreter in front."
        if len(self.command) == 1 and " " in program.strip():
            advice = (
                "The whole of it was taken as the name of one program. "
                "Give each word apart, with no quotes round the whole command."
            )
        return f"Cannot start {quoted(program)}: {self.cause}. {advice}"


@define
class Exited(AdapterError):
    kind = "crash"
    told_apart_by = ("op", "status")

    op: str
    status: int | None
    """Negative for a signal, and `None` if the process still runs but has closed a pipe."""
    advice: str = "It must keep answering until its input ends."

    @property
    def how(self) -> str:
        if self.status is None:
            return "closed its input or output"
        if self.status < 0:
            return f"died of signal {-self.status}"
        return f"exited with status {self.status}"

    def __str__(self) -> str:
        return f'The adapter {self.how} before it answered "{self.op}". {self.advice}'


@define
class NoReply(AdapterError):
    kind = "hang"
    told_apart_by = ("op",)

    op: str
    advice: str = (
        "Read one line for each request, end each reply with a newline, and flush standard "
        "output after it. If the engine is only slow, raise --timeout."
    )

    def __str__(self) -> str:
        return f'No reply to "{self.op}" came in time. {self.advice}'


@define
class EndlessLine(AdapterError):
    kind = "crash"

    size: int

    def __str__(self) -> str:
        size = f"{self.size // 2**20} MiB"
        return f"The adapter wrote {size} with no line end. End each line with a newline."


class NotUtf8(AdapterError):
    kind = "nonsense"

    def __str__(self) -> str:
        return "A reply is not valid UTF-8. Write UTF-8, or escape it."


@define
class Malformed(AdapterError):
    kind = "nonsense"
    told_apart_by = ("part",)

    part: str
    """Of the reply, such as `"turn"` with its quotes."""
    wanted: str
    found: object

    def __str__(self) -> str:
        shown = "absent" if self.found is None else excerpt(json.dumps(self.found))
        return f"In a reply, {self.part} must be {self.wanted}, but is {shown}."


@define
class Unanswered(AdapterError):
    """A request that must be carried out got `error`, `unsupported` or `rejected`."""

    kind = "error"
    told_apart_by = ("op", "key")

    op: str
    key: str
    text: str

    def __str__(self) -> str:
        advice = "Mend it" if self.op in ("hello", "deal") else "Mend it, or leave out that feature"
        return f'The adapter answered "{self.op}" with {_told(self.key, self.text)} {advice}.'


@define
class ErrorForRefusal(AdapterError):
    """An illegal move got `error`, where `rejected` was due."""

    kind = "error"

    text: str

    def __str__(self) -> str:
        advice = 'If that is how the engine refuses a move, answer "rejected" instead.'
        return f"The adapter answered an illegal move with {_told('error', self.text)} {advice}"


def _told(key: str, text: str) -> str:
    if not text.strip():
        return f'an empty "{key}". If nothing is wrong, leave "{key}" out or make it null.'
    return f'"{key}": {text.rstrip(".")}.'
