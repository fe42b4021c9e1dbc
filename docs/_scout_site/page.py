"""The page being built, and addresses as seen from it."""

from pathlib import Path

from _telling.prose import Prose
from attrs import frozen
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.logging import getLogger

from scout_rules.referee import Verdict, verdicts

ROOT = Path(__file__).resolve().parents[2]


@frozen
class Page:
    app: Sphinx
    name: str

    @property
    def directory(self) -> Path:
        return (ROOT / self.name).parent

    @property
    def prose(self) -> Prose:
        return Prose(self.address)

    def address(self, other: str) -> str:
        return self.app.builder.get_relative_uri(self.name, other)

    def file(self, path: str) -> str:
        """The address of a file of the built site that is no page."""
        return "../" * self.name.count("/") + path


def npm_package(app: Sphinx, name: str) -> Path | None:
    folder = Path(app.confdir, app.config.npm_folder, name)
    if not folder.is_dir():
        getLogger(__name__).info("Building without %s: run `npm install --prefix docs`.", name)
        return None
    return folder


def refereed(text: str | bytes) -> Verdict:
    """Raises `ValueError` unless the record is lawful."""
    (game,) = verdicts(text, narrate=True)
    if game.error or game.finding:
        raise ValueError(f"the example is wrong: {game.error or game.finding}")
    return game


def raw(html: object) -> nodes.raw:
    return nodes.raw("", str(html), format="html")


def folded(summary: str, *content: nodes.Node) -> list[nodes.Node]:
    return [
        raw(f'<details class="folded"><summary>{summary}</summary>'),
        *content,
        raw("</details>"),
    ]
