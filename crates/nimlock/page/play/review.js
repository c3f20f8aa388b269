// The moves so far, and at the end, where the game turned.

import { button, card, lead } from "../parts/blocks.js";
import { h } from "../parts/dom.js";
import { nameOf } from "./games.js";

/** @import { Child } from "../parts/dom.js" */
/** @import { Played, Scene } from "../types.js" */
/** @import { Board } from "./boards.js" */
/** @import { Seats } from "./games.js" */

/** @type {(board: Board, move: Played, turn: number) => string} */
export const worded = (board, move, turn) => board.say?.(move, turn) ?? move.words;

/** @type {(scene: Scene, board: Board, state: Seats, actions: { playAgain: (moves: number) => unknown, swap: () => unknown }) => Child} */
export function review(scene, board, state, { playAgain, swap }) {
  const { winner, turning_point: point, turns } = scene;
  if (turns.length === 0) return null;
  const items = turns.map((turn, at) => {
    // While the game is on, to show an error would be a hint.
    const missed = winner !== null && turn.missed;
    return h(
      "li",
      { className: missed ? "error" : "" },
      h("b", {}, nameOf(at % 2, state)),
      h(
        "span",
        {},
        worded(board, turn, at),
        missed && h("em", {}, `This would have won: ${worded(board, missed, at)}.`),
      ),
      !board.say && h("code", {}, turn.heaps.join(" ")),
    );
  });
  const list = h("ol", { className: "turns" }, ...items);
  if (winner === null) return card("Moves", list);
  const loser = nameOf(1 - winner, state);
  const summary =
    point === null
      ? scene.board === "parts"
        ? `${loser} never had a win to throw away.`
        : `${loser} had a lost game from the start. ${nameOf(winner, state)} never erred.`
      : `The game turned at move ${point + 1}. ${loser} threw away a win there.`;
  const again =
    point === null
      ? loser === "You" && winner === 1 && button("Let the computer start", swap)
      : button(`Play again from move ${point + 1}`, () => playAgain(point));
  return card("Review", lead(summary), again, list);
}
