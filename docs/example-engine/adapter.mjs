// Lets the checker drive engine.mjs, by the protocol in spec/protocol.md:
// one JSON request on each line of input, and one JSON reply on each line of output.
// With engine.mjs in the same folder, run:
//
//     scout-rules check -- node adapter.mjs

import { createInterface } from "node:readline";
import { dealGame, Game, IllegalMove } from "./engine.mjs";

let game = null;

function state() {
  const { round } = game;
  if (round.over) {
    const { totals, winners } = game;
    return { over: true, scores: round.scores, totals, game_over: game.over, winners };
  }
  if (round.opening) return { over: false, opening: true, hands: round.hands };
  const { hands, table, turn, captured, chips, canScoutAndShow } = round;
  return { over: false, hands, table, turn, captured, chips, can_scout_and_show: canScoutAndShow };
}

/** Makes every seat's choice, unless the checker wants to send the choices itself. */
function choose({ hands, flip, opening }) {
  if (opening) return;
  for (const seat of hands.keys()) {
    game.round.play(seat, { type: flip.includes(seat) ? "flip" : "keep" });
  }
}

function answer(request) {
  switch (request.op) {
    case "hello":
      return {
        protocol: 1,
        name: "example-engine",
        players: [2, 3, 4, 5],
        features: [
          "moves", "game", "dealer", "first", "flip",
          "short_hands", "gapped_show", "middle_scout", "out_of_turn", "views", "opening",
        ],
        readings: { "emptied-table": "ends" },
      };
    case "deal":
      game = new Game(request.hands, request.first);
      choose(request);
      return { state: state() };
    case "next":
      game.nextRound(request.hands);
      choose(request);
      return { state: state() };
    case "play":
      try {
        game.round.play(request.seat, request.move);
        return { state: state() };
      } catch (error) {
        // Only a deliberate refusal is a rejection. A crash must not pass for one.
        if (!(error instanceof IllegalMove)) throw error;
        return { rejected: error.message, state: state() };
      }
    case "moves":
      return { moves: game.round.legalMoves() };
    case "shuffle":
      return { rounds: dealGame(request.players) };
    case "view":
      return { view: game.round.view(request.seat) };
    default:
      return { unsupported: `unknown op: ${request.op}` };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  let reply;
  try {
    reply = answer(request);
  } catch (error) {
    console.error(error); // the checker shows standard error beside a failure
    reply = { error: error.message };
  }
  console.log(JSON.stringify({ id: request.id, ...reply }));
}
