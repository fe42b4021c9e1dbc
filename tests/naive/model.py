"""SCOUT as plainly as it can be written, from spec/ alone. It imports nothing from the engine.

A card is `[up, down]`, a move is its JSON form, and a round and a game are dicts. Nothing is
cached or clever: moves are listed by trying every one, and the scouts since a show are counted.
"""

from copy import deepcopy

HAND_SIZES = {2: 11, 3: 12, 4: 11, 5: 9}


def deck(players):
    cards = [[low, high] for low in range(1, 11) for high in range(low + 1, 11)]
    if players == 3:
        return [card for card in cards if 10 not in card]
    if players in (2, 4):
        return [card for card in cards if card != [9, 10]]
    return cards


def kind_of(cards):
    """Return "single", "match" or "run", or None if the cards are no set."""
    values = [card[0] for card in cards]
    if not values:
        return None
    if len(values) == 1:
        return "single"
    if values == [values[0]] * len(values):
        return "match"
    rising = list(range(min(values), min(values) + len(values)))
    if values in (rising, rising[::-1]):
        return "run"
    return None


def beats(cards, table):
    if len(cards) != len(table):
        return len(cards) > len(table)
    if kind_of(cards) != kind_of(table):
        return kind_of(cards) == "match"
    return min(card[0] for card in cards) > min(card[0] for card in table)


def new_round(hands, first=0, reading="ends"):
    """Return a round at its opening: each seat in turn must still keep or flip."""
    players = len(hands)
    return {
        "reading": reading,
        "hands": [[list(card) for card in hand] for hand in hands],
        "table": [],
        "owner": None,
        "turn": first,
        "captured": [[] for _ in hands],
        "chips": [3 if players == 2 else 0] * players,
        "can_scout_and_show": [players > 2] * players,
        "choices_left": players,
        "scouts": 0,
        "ending": None,
    }


def scouted(state, move):
    """Return the mover's hand and the table after the scout in this move."""
    hand, table = list(state["hands"][state["turn"]]), list(state["table"])
    card = table.pop(0 if move["end"] == "left" else -1)
    hand.insert(move["at"], card[::-1] if move["flip"] else card)
    return hand, table


def refusal(state, move, seat=None):
    """Return the clause that refuses the move, by the steps of moves.md, or None if it is legal."""
    turn, kind = state["turn"], move["type"]
    two, both = len(state["hands"]) == 2, kind == "scout_and_show"
    if state["ending"]:
        return "END-4"
    if seat is not None and seat != turn:
        return "TURN-1"
    if both and two:
        return "DUO-1"
    if kind == "scout" and two and state["chips"][turn] == 0:
        return "DUO-3"
    if both and not state["can_scout_and_show"][turn]:
        return "COMBO-2"
    if (kind in ("keep", "flip")) != (state["choices_left"] > 0):
        return "HAND-2"
    hand, table = state["hands"][turn], state["table"]
    if kind == "scout" or both:
        if not table or "end" not in move:
            return "SCOUT-1"
        if not 0 <= move["at"] <= len(hand):
            return "SCOUT-2"
        hand, table = scouted(state, move)
    if kind == "show" or both:
        if "indices" in move or move["start"] < 0 or move["start"] + move["count"] > len(hand):
            return "SET-2"
        cards = hand[move["start"] : move["start"] + move["count"]]
        if not cards:
            return "COMBO-3" if both else "TURN-2"
        if not kind_of(cards):
            return "SET-3"
        if not beats(cards, table):
            return "COMBO-3" if both else "SHOW-2"
    return None


def stretches(size):
    return [
        {"start": start, "count": count}
        for start in range(size)
        for count in range(1, size - start + 1)
    ]


def legal_moves(state):
    """Try every move that fits the hand. A lone card is listed as `left` only."""
    size = len(state["hands"][state["turn"]])
    ends = ["left"] if len(state["table"]) == 1 else ["left", "right"]
    scouts = [
        {"end": end, "flip": flip, "at": at}
        for end in ends
        for flip in (False, True)
        for at in range(size + 1)
    ]
    moves = [{"type": "keep"}, {"type": "flip"}]
    moves += [{"type": "show", **show} for show in stretches(size)]
    moves += [{"type": "scout", **scout} for scout in scouts]
    if state["table"] and state["can_scout_and_show"][state["turn"]]:
        shows = stretches(size + 1)
        moves += [{"type": "scout_and_show", **scout, **show} for scout in scouts for show in shows]
    return [move for move in moves if refusal(state, move) is None]


def play(state, move, seat=None):
    """Return the round after the move. An illegal one raises ValueError with its clause."""
    if clause := refusal(state, move, seat):
        raise ValueError(clause)
    state = deepcopy(state)
    turn, kind, players = state["turn"], move["type"], len(state["hands"])
    if kind in ("keep", "flip"):
        if kind == "flip":
            state["hands"][turn] = [card[::-1] for card in state["hands"][turn]]
        state["choices_left"] -= 1
    if kind in ("scout", "scout_and_show"):
        state["hands"][turn], state["table"] = scouted(state, move)
        state["scouts"] += 1
        if players == 2:
            state["chips"][turn] -= 1
        else:
            state["chips"][state["owner"]] += 1
    if kind == "scout_and_show":
        state["can_scout_and_show"][turn] = False
    if kind in ("show", "scout_and_show"):
        hand = state["hands"][turn]
        state["captured"][turn] += state["table"]
        state["table"] = [hand.pop(move["start"]) for _ in range(move["count"])]
        state["owner"] = turn
        state["scouts"] = 0
    if not (players == 2 and kind == "scout"):
        state["turn"] = (turn + 1) % players

    if not state["hands"][turn]:
        state["ending"] = "END-1"
    elif players == 2:
        if not legal_moves(state):
            state["ending"] = "DUO-6"
    elif state["scouts"] == players - 1 and (state["table"] or state["reading"] == "ends"):
        state["ending"] = "END-2"
    return state


def scores(state):
    points = []
    for seat, hand in enumerate(state["hands"]):
        exempt = state["ending"] in ("END-2", "DUO-6") and seat == state["owner"]
        penalty = 0 if exempt else len(hand)
        points.append(len(state["captured"][seat]) + state["chips"][seat] - penalty)
    return points


def deal_refusal(game, hands, short_hands=False):
    """Return the clause that refuses this deal as the next of the game, or None if it is lawful."""
    rounds, players = game["rounds"], len(hands)
    cards = [sorted(card) for hand in hands for card in hand]
    if rounds and not rounds[-1]["ending"]:
        return "END-4"
    if rounds and (game_over(game) or players != len(rounds[0]["hands"])):
        return "GAME-1"
    if players not in HAND_SIZES:
        return "SETUP-1"
    if any(cards.count(card) > 1 for card in cards):
        return "CARD-3"
    if any(card not in deck(players) for card in cards):
        return "SETUP-2"
    if any(not hand or (not short_hands and len(hand) != HAND_SIZES[players]) for hand in hands):
        return "SETUP-3"
    if players == 2 and not short_hands and any(card in game["dealt"] for card in cards):
        return "DUO-2"
    return None


def new_game(first=0, reading="ends", one_two_starts=False):
    """Return a game with no round yet. Play on with `game["rounds"][-1] = play(...)`."""
    return {
        "first": first,
        "reading": reading,
        "one_two_starts": one_two_starts,
        "rounds": [],
        "dealt": [],
    }


def deal(game, hands, short_hands=False):
    """Return the game with its next round dealt. An unlawful deal raises ValueError."""
    if clause := deal_refusal(game, hands, short_hands):
        raise ValueError(clause)
    game = deepcopy(game)
    for seat, hand in enumerate(hands):
        cards = [sorted(card) for card in hand]
        game["dealt"] += cards
        if game["one_two_starts"] and not game["rounds"] and [1, 2] in cards:
            game["first"] = seat
    first = (game["first"] + len(game["rounds"])) % len(hands)
    game["rounds"].append(new_round(hands, first, game["reading"]))
    return game


def game_over(game):
    rounds = game["rounds"]
    return len(rounds) == len(rounds[0]["hands"]) and rounds[-1]["ending"] is not None


def totals(game):
    finished = [scores(state) for state in game["rounds"] if state["ending"]]
    seats = range(len(game["rounds"][0]["hands"]))
    return [sum(points[seat] for points in finished) for seat in seats]


def winners(game):
    points = totals(game)
    return [seat for seat in range(len(points)) if points[seat] == max(points)]
