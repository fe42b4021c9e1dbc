"""Moves in the text notation. People name cards, so reading a move needs the hand and table."""

import re

from attrs import frozen

from scout_rules.formats.errors import FormatError, quoted, suggestion
from scout_rules.formats.notation.words import read_card, read_integer, read_position, words_of
from scout_rules.rules.cards import NUMBERS, Card, Cards, spoken, written
from scout_rules.rules.moves import (
    Attempt,
    Flip,
    GappedShow,
    MiddleScout,
    Scout,
    ScoutAndShow,
    Show,
)
from scout_rules.rules.position import End
from scout_rules.rules.scout import inserted, split

VERBS = ("show", "scout", "flip")
NO_PASS = "there is no pass: a turn is a show, a scout, or Scout & Show"
OPENING = 'the opening choices go with the deal: list who turned their hand over under "flip"'

_SCOUT = re.compile(
    r"scout (?:position (?P<index>\S+)|(?P<card>\S+))"
    r"(?P<flip> (?:turned|flipped|flip)(?: to (?P<up>\d+))?)?"
    r" (?P<to>(?:to|at)(?: position)?) (?P<at>\S+)(?P<flip_after> turned| flipped)?"
    r"(?: (?:and |& |then )?(?P<show>show .*))?"
)
_SHOW = re.compile(
    r"show (?:positions (?P<indices>.+)|(?P<count>\S+) cards? at (?P<start>\S+)"
    r"|(?P<cards>.+?)(?: at (?P<at>\S+))?)"
)


@frozen
class HandAndTable:
    """What a move's words refer to. After an illegal move or deal they are only a guess."""

    hand: Cards = ()
    table: Cards = ()
    are_known: bool = False


def read_move(folded: str, cards: HandAndTable) -> tuple[Attempt, str | None]:
    """The move, and a remark if it names cards that are not there.

    Such a move is illegal. It becomes one that points past the end of the hand or table.
    """
    text = " ".join(words_of(folded))
    try:
        if text == "flip":
            return Flip(), None
        if text.partition(" ")[0] == "show":
            return _read_show(text, cards)
        if text.partition(" ")[0] == "scout":
            return _read_scout(text, cards)
    except FormatError:
        raise
    except ValueError as error:
        raise FormatError(str(error)) from None
    verb = text.partition(" ")[0]
    if verb == "pass":
        raise FormatError(NO_PASS)
    if verb in ("keep", "keeps", "flip", "flips"):
        raise FormatError(OPENING)
    hint = suggestion(verb, VERBS[:2])
    raise FormatError(f'a move starts with "show" or "scout", unlike {quoted(text)}{hint}')


def _named(word: str) -> Card | int:
    if "/" in word:
        return read_card(word)
    if not word.isdecimal() or read_integer(word) not in NUMBERS:
        raise FormatError(f"expected a value from 1 to 10 or a card like 7/2, not {quoted(word)}")
    return int(word)


def _fits(name: Card | int, card: Card) -> bool:
    return name in (card, card.up)


def _starts(names: list[Card | int], hand: Cards) -> list[int]:
    return [at for at in range(len(hand) - len(names) + 1) if all(map(_fits, names, hand[at:]))]


def _read_show(text: str, cards: HandAndTable) -> tuple[Show | GappedShow, str | None]:
    match, hand = _SHOW.fullmatch(text), cards.hand
    if match is None:
        raise FormatError(f'write a show like "show 5 6" or "show 5 6 at 2", not {quoted(text)}')
    if match["indices"]:
        return GappedShow(tuple(map(read_position, match["indices"].split()))), None
    if match["count"]:
        return Show(read_position(match["start"]), read_integer(match["count"])), None

    names, said = [*map(_named, match["cards"].split())], match["cards"]
    starts = _starts(names, hand)
    chosen = read_position(match["at"]) if match["at"] else None
    if chosen is not None and chosen in starts:
        starts = [chosen]
    elif chosen is not None and starts and cards.are_known:
        raise FormatError(f"{said} starts at position {_either(starts)}, counting from 0")
    if len(starts) > 1 and cards.are_known:
        raise FormatError(f'the hand holds {said} more than once: add "at" and {_either(starts)}')
    if starts:
        return Show(starts[0], len(names)), None
    if _starts(names[::-1], hand) and cards.are_known:
        raise FormatError(f"the hand is {spoken(hand)}: write the cards in that order")
    remark = f"the hand is {written(hand)}, which does not hold {said}"
    rest = iter(enumerate(hand))
    indices = [next((at for at, card in rest if _fits(name, card)), -1) for name in names]
    if -1 in indices:
        return Show(len(hand), len(names)), remark
    return GappedShow(indices), f"{remark} side by side"


def _either(starts: list[int]) -> str:
    return " or ".join(map(str, starts))


def _read_scout(text: str, cards: HandAndTable) -> tuple[Attempt, str | None]:
    match = _SCOUT.fullmatch(text)
    if match is None and not re.search(" (to|at) ", text):
        raise FormatError('say where the card goes, as in "scout left to 0" for the first place')
    if match is None:
        raise FormatError(
            f'write a scout like "scout left to 0" or "scout 9/4 to 2 turned and show 5 4", '
            f"not {quoted(text)}"
        )
    if match["flip"] and match["flip_after"]:
        raise FormatError('say "turned" once')
    flip, at = bool(match["flip"] or match["flip_after"]), read_position(match["at"])
    source = read_position(match["index"]) if match["index"] else _source(match["card"], cards)
    if isinstance(source, int):
        table = written(cards.table) or "empty"
        where = "at an end" if source < len(cards.table) else "there"
        remark = f"the table is {table}, so {match['card']} is not {where}"
        if match["show"] and match["index"]:
            raise FormatError('Scout & Show takes the "left" or "right" end, or names the card')
        return MiddleScout(source, flip, at), remark if match["card"] else None
    if match["flip"] and cards.are_known and cards.table:
        _check_turning(match, split(cards.table, source)[0])
    scout = Scout(source, flip, at)
    if not match["show"]:
        return scout, None
    after = _after(scout, cards)
    show, show_remark = _read_show(match["show"], after)
    if isinstance(show, GappedShow):
        if show_remark is None:
            raise FormatError("Scout & Show cannot list positions: name the cards")
        show = Show(len(after.hand), len(show.indices))
    return ScoutAndShow(source, flip, at, show.start, show.count), show_remark


def _check_turning(match: re.Match[str], card: Card) -> None:
    """A player may well mean "turned to 4" of the number that comes up, and not of a position."""
    if match["up"] and read_integer(match["up"]) != card.down:
        raise FormatError(f"{card} turns to {card.down}, not to {match['up']}")
    if not match["up"] and match["to"] == "to" and read_integer(match["at"]) == card.down:
        raise FormatError(
            f"{card.down} may be the card's other number or its position: "
            f'write "scout {card} to {card.down} turned", or with the position that you mean'
        )


def _source(word: str, cards: HandAndTable) -> End | int:
    """The end that the word names, or else the position of the card."""
    if word == "left":
        return "left"
    if word == "right":
        return "right"
    if not word[0].isdecimal():
        hint = suggestion(word, ["left", "right"])
        raise FormatError(f'expected "left", "right" or a card, not {quoted(word)}{hint}')
    name, table = _named(word), cards.table
    places = [place for place, card in enumerate(table) if _fits(name, card)]
    if len(places) > 1 and cards.are_known:
        raise FormatError(f'the table is {written(table)}: say "left" or "right", or both numbers')
    if not places and isinstance(name, Card) and name.turned in table and cards.are_known:
        raise FormatError(f'name the card as it lies, {name.turned}, and add "turned" to turn it')
    if not places:
        return len(table)
    return "left" if places[0] == 0 else "right" if places[0] == len(table) - 1 else places[0]


def _after(scout: Scout, cards: HandAndTable) -> HandAndTable:
    if not cards.table or scout.at > len(cards.hand):
        return HandAndTable(cards.hand)
    card, rest = split(cards.table, scout.end)
    return HandAndTable(inserted(cards.hand, card, scout), rest, cards.are_known)


def write_move(move: Attempt, cards: HandAndTable) -> str:
    """Words that `read_move` turns back into this move."""
    if isinstance(move, Show):
        return _write_show(move, cards)
    if isinstance(move, GappedShow):
        return f"show positions {' '.join(map(str, move.indices))}"
    if isinstance(move, ScoutAndShow):
        scout = Scout(move.end, move.flip, move.at)
        show = _write_show(Show(move.start, move.count), _after(scout, cards))
        return f"{write_move(scout, cards)} and {show}"
    if not isinstance(move, Scout | MiddleScout):
        return type(move).__name__.lower()
    if isinstance(move, MiddleScout):
        source = f"position {move.index}"
    elif cards.are_known and len(cards.table) > (move.end == "right"):
        source = str(split(cards.table, move.end)[0])
    else:
        source = move.end
    return f"scout {source} to {move.at}{' turned' if move.flip else ''}"


def _write_show(show: Show, cards: HandAndTable) -> str:
    shown = cards.hand[show.start : show.start + show.count]
    if not cards.are_known or not shown or len(shown) < show.count:
        return f"show {show.count} card{'' if show.count == 1 else 's'} at {show.start}"
    ambiguous = len(_starts([card.up for card in shown], cards.hand)) > 1
    return f"show {spoken(shown)}" + (f" at {show.start}" if ambiguous else "")
