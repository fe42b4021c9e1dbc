"""Colours for the text notation."""

from typing import ClassVar

from pygments.lexer import RegexLexer
from pygments.token import Comment, Keyword, Name, Number, Text


class NotationLexer(RegexLexer):
    name = "SCOUT notation"
    tokens: ClassVar = {
        "root": [
            (r"#.*", Comment),
            (r"rejected\b.*?(?=#|$)", Name.Exception),
            (r"^expect\b", Name.Builtin),
            (r"\b(show|scout|flip|deal|hand|round|scores|totals|winners)\b", Keyword),
            (r"-?\d+(/\d+)?", Number),
            (r"\w+|.|\n", Text),
        ]
    }
