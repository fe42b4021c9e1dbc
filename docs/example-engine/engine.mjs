// An engine for SCOUT. IDs such as SHOW-2 name clauses of the specification.
// A card is [up, down], and a move is as in spec/moves.md.

/** Thrown for a move that the rules forbid. The round is left as it was. */
export class IllegalMove extends Error {}

function demand(condition, reason) {
  if (!condition) throw new IllegalMove(reason);
}

const turnOver = ([up, down]) => [down, up];

/** How strong the cards are as a set, or null if they are no set (SET-1, SET-3). */
function strength(cards) {
  const values = cards.map(([up]) => up);
  const stepsBy = (step) => values.every((value, i) => value === values[0] + i * step);
  const isMatch = stepsBy(0);
  if (!isMatch && !stepsBy(1) && !stepsBy(-1)) return null;
  // Size counts first, then kind, then the lowest value (RANK-1 to RANK-3).
  return cards.length * 100 + (isMatch ? 50 : 0) + Math.min(...values);
}

/** Whether the cards may be shown on this table (SHOW-1, SHOW-2). */
function beats(cards, table) {
  const shown = strength(cards);
  return shown !== null && (table.length === 0 || shown > strength(table));
}

/** Every { start, count } of the hand that may be shown on this table. */
function possibleShows({ hand, table }) {
  const shows = [];
  for (let start = 0; start < hand.length; start++) {
    for (let count = 1; start + count <= hand.length; count++) {
      if (beats(hand.slice(start, start + count), table)) shows.push({ start, count });
    }
  }
  return shows;
}

// The next two functions return a new hand and table and change nothing,
// so a Scout & Show whose show fails has nothing to undo (COMBO-3).

function afterScout({ hand, table }, { end, flip, at }) {
  demand(table.length > 0, "SCOUT-1: the table is empty");
  demand(end === "left" || end === "right", "SCOUT-1: only an end may be scouted");
  demand(at >= 0 && at <= hand.length, "SCOUT-2: that place is outside the hand");
  const position = end === "left" ? 0 : table.length - 1;
  const card = flip ? turnOver(table[position]) : table[position];
  return { hand: hand.toSpliced(at, 0, card), table: table.toSpliced(position, 1) };
}

function afterShow({ hand, table }, { type, start, count, indices }) {
  const combined = type === "scout_and_show";
  demand(!indices, "SET-2: the cards are not neighbours");
  demand(start >= 0 && start + count <= hand.length, "SET-2: the cards are outside the hand");
  demand(count > 0, `${combined ? "COMBO-3" : "TURN-2"}: a show needs a card`);
  const cards = hand.slice(start, start + count);
  demand(strength(cards) !== null, "SET-3: the cards are neither a match nor a run");
  demand(beats(cards, table), `${combined ? "COMBO-3" : "SHOW-2"}: the set is too weak`);
  return { hand: hand.toSpliced(start, count), table: cards, beaten: table };
}

/** One round, from its deal. */
export class Round {
  constructor(hands, first) {
    this.players = hands.length;
    this.hands = [...hands];
    this.hasChosen = hands.map(() => false);
    this.table = [];
    this.owner = null;
    this.turn = first;
    this.captured = hands.map(() => 0);
    this.chips = hands.map(() => (this.players === 2 ? 3 : 0)); // SETUP-5, DUO-1
    this.canScoutAndShow = hands.map(() => this.players > 2);
    this.ending = null; // the clause that ended the round
  }

  get opening() {
    return this.hasChosen.includes(false);
  }

  get over() {
    return this.ending !== null;
  }

  /** By seat, the scores of a finished round (SCORE-1 to SCORE-5, DUO-7). */
  get scores() {
    // Whoever showed last has either gone out or is exempt, so the owner never pays.
    const penalty = (seat) => (seat === this.owner ? 0 : this.hands[seat].length);
    return this.hands.map((_, seat) => this.captured[seat] + this.chips[seat] - penalty(seat));
  }

  /** What a server may send this seat: their own hand, and what is public (INFO-1, INFO-2). */
  view(seat) {
    const { table, owner, turn, captured, chips, canScoutAndShow, hasChosen } = this;
    const handSizes = this.hands.map((hand) => hand.length);
    const hand = this.hands[seat];
    return { hand, handSizes, table, owner, turn, captured, chips, canScoutAndShow, hasChosen };
  }

  /** Every legal move of the player on turn, once the opening is over. */
  legalMoves() {
    if (this.opening || this.over) return [];
    const cards = this.#cardsInReach();
    const moves = possibleShows(cards).map((show) => ({ type: "show", ...show }));
    for (const scout of this.#possibleScouts()) {
      moves.push({ type: "scout", ...scout });
      if (!this.canScoutAndShow[this.turn]) continue;
      for (const show of possibleShows(afterScout(cards, scout))) {
        moves.push({ type: "scout_and_show", ...scout, ...show });
      }
    }
    return moves;
  }

  /** Makes the move, or throws IllegalMove with the first clause that it breaks. */
  play(seat, move) {
    demand(!this.over, "END-4: the round is over");
    if (move.type === "keep" || move.type === "flip") return this.#choose(seat, move.type);
    demand(seat === this.turn, "TURN-1: it is another player's turn");
    demand(!this.opening, "HAND-2: not everyone has chosen");
    const cards = this.#cardsInReach();
    if (move.type === "show") {
      this.#show(afterShow(cards, move));
    } else if (move.type === "scout") {
      demand(this.#canAffordScout(), "DUO-3: a scout costs a chip");
      this.#scout(afterScout(cards, move));
    } else if (move.type === "scout_and_show") {
      demand(this.players > 2, "DUO-1: two players have no Scout & Show");
      demand(this.canScoutAndShow[seat], "COMBO-2: the Scout & Show chip is spent");
      const result = afterShow(afterScout(cards, move), move);
      this.canScoutAndShow[seat] = false;
      this.chips[this.owner]++; // before the show changes the owner (COMBO-1)
      this.#show(result);
    } else {
      throw new IllegalMove("TURN-2: a turn is a show, a scout or Scout & Show");
    }
    // Only a two-player game can leave someone without a move.
    if (!this.over && this.#isStuck()) this.ending = "DUO-6";
  }

  /** The players choose in any order, as they would at a table. */
  #choose(seat, choice) {
    demand(!this.hasChosen[seat], "HAND-2: a player chooses once");
    this.hasChosen[seat] = true;
    if (choice === "flip") this.hands[seat] = this.hands[seat].map(turnOver);
  }

  #show({ hand, table, beaten }) {
    this.hands[this.turn] = hand;
    this.table = table;
    this.captured[this.turn] += beaten.length;
    this.owner = this.turn;
    if (hand.length === 0) this.ending = "END-1";
    this.#passTurn();
  }

  #scout({ hand, table }) {
    this.hands[this.turn] = hand;
    this.table = table;
    if (this.players === 2) {
      this.chips[this.turn]--; // nobody gets the chip, and the turn stays (DUO-3 to DUO-5)
      return;
    }
    this.chips[this.owner]++;
    this.#passTurn();
    if (this.turn === this.owner) this.ending = "END-2"; // even on an emptied table (END-3)
  }

  #passTurn() {
    this.turn = (this.turn + 1) % this.players;
  }

  #cardsInReach() {
    return { hand: this.hands[this.turn], table: this.table };
  }

  #canAffordScout() {
    return this.players > 2 || this.chips[this.turn] > 0;
  }

  #isStuck() {
    return !this.#canAffordScout() && possibleShows(this.#cardsInReach()).length === 0;
  }

  *#possibleScouts() {
    if (this.table.length === 0 || !this.#canAffordScout()) return;
    // A lone card is at both ends, and is listed as the left one only.
    for (const end of this.table.length === 1 ? ["left"] : ["left", "right"]) {
      for (let at = 0; at <= this.hands[this.turn].length; at++) {
        yield { end, flip: false, at };
        yield { end, flip: true, at };
      }
    }
  }
}

/** A whole game. It trusts the hands that it is given: dealGame makes lawful ones. */
export class Game {
  constructor(hands, first = 0) {
    this.players = hands.length;
    this.first = first;
    this.rounds = [new Round(hands, first)];
  }

  get round() {
    return this.rounds.at(-1);
  }

  get over() {
    return this.round.over && this.rounds.length === this.players; // GAME-1
  }

  get totals() {
    const finished = this.rounds.filter((round) => round.over).map((round) => round.scores);
    return this.round.hands.map((_, seat) => finished.reduce((sum, scores) => sum + scores[seat], 0));
  }

  /** The seats with the highest total (GAME-4), or null until the game is over. */
  get winners() {
    if (!this.over) return null;
    const { totals } = this;
    return [...totals.keys()].filter((seat) => totals[seat] === Math.max(...totals));
  }

  nextRound(hands) {
    demand(this.round.over, "END-4: the round has not ended");
    demand(!this.over, "GAME-1: the game is over");
    const first = (this.first + this.rounds.length) % this.players; // GAME-2
    this.rounds.push(new Round(hands, first));
  }
}

const HAND_SIZE = { 2: 11, 3: 12, 4: 11, 5: 9 }; // SETUP-3

/** The cards in use with this many players (CARD-1, SETUP-2). */
function deck(players) {
  const highest = players === 3 ? 9 : 10;
  const cards = [];
  for (let low = 1; low < highest; low++) {
    for (let high = low + 1; high <= highest; high++) cards.push([low, high]);
  }
  if (players === 2 || players === 4) cards.pop(); // the 9/10
  return cards;
}

/** Shuffles and deals a whole game: for each round, the hands by seat. */
export function dealGame(players, random = Math.random) {
  demand(players in HAND_SIZE, "SETUP-1: the game is for 2 to 5 players");
  const repeat = (length, make) => Array.from({ length }, make);
  let pile = [];
  const draw = () => {
    const [card] = pile.splice(Math.floor(random() * pile.length), 1);
    return random() < 0.5 ? turnOver(card) : card; // the way up is random too (SETUP-4)
  };
  return repeat(players, () => {
    // Two players leave half the pile undealt, and that reserve is their round 2 (DUO-2).
    if (pile.length === 0) pile = deck(players);
    return repeat(players, () => repeat(HAND_SIZE[players], draw));
  });
}
