// How each kind of game lies on the table: rows of pieces, with every legal move tied to the piece
// where it starts.

import { upTo } from "../parts/blocks.js";

/** @import { Move, Played, Scene } from "../types.js" */

/**
 * Where a move falls on one row: it takes the pieces `from` up to `to`, and parts it before `cuts`.
 * @typedef {{ row: number, from: number, to: number, cuts: number[] }} Mark
 *
 * @typedef {object} Option One way to make a move.
 * @property {Move} move
 * @property {string} typed
 * @property {string} words
 * @property {number} row
 * @property {number} piece
 * @property {Mark[]} marks
 *
 * @typedef {{ text?: string, className?: string, label?: string }} Piece
 * @typedef {{ name?: string, size?: number | string, label: string, pieces: Piece[] }} Row
 *
 * @typedef {object} Board
 * @property {Row[]} rows
 * @property {Option[]} options
 * @property {string} help
 * @property {string} [end] Why the game is over, where that is not plain to see.
 * @property {(move: Played, turn: number) => string} [say] Its own words for a move of that turn.
 */

/** @type {(scene: Scene, noun: string) => Row[]} */
const heapRows = ({ heaps }, noun) =>
  heaps.map((size, heap) => ({
    name: `${noun.toLowerCase()} ${heap + 1}`,
    size,
    label: `${noun} ${heap + 1}, of ${size}`,
    pieces: upTo(size).map(() => ({})),
  }));

/** @type {(scene: Scene, heap: number, leaves: number[]) => Mark} */
function markOf(scene, heap, leaves) {
  const pieces = leaves.filter(Boolean);
  const taken = pieces.reduce((rest, piece) => rest - piece, scene.heaps[heap - 1]);
  const [from = 0, second = 0] = pieces;
  const cuts = [...(taken ? [] : [from]), ...(pieces.length > 2 ? [from + taken + second] : [])];
  return { row: heap - 1, from, to: from + taken, cuts };
}

/** @type {(scene: Scene, move: Move) => Mark[]} A heap that grows has none. */
const marksOf = (scene, { changes }) =>
  changes
    .map(({ heap, leaves }) => markOf(scene, heap, leaves))
    .filter(({ from, to }) => to >= from);

/** @type {(move: Move, start: Mark, marks?: Mark[]) => Option} */
const startingAt = (move, start, marks = [start]) => ({
  move,
  typed: move.typed,
  words: move.words,
  row: start.row,
  piece: start.from,
  marks,
});

/** @type {(scene: Scene) => Option[]} */
const fromAnyHeap = (scene) =>
  scene.moves.flatMap((move) =>
    marksOf(scene, move).map((mark, _, all) => startingAt(move, mark, all)),
  );

/** @type {(scene: Scene, move: Move) => Option[]} The same pieces may be left either way round. */
function eitherWayRound(scene, move) {
  const marks = marksOf(scene, move);
  const ways = marks.map((mark) => startingAt(move, mark, marks));
  const [{ heap, leaves }, ...others] = move.changes;
  if (others.length > 0 || leaves.length > 2 || leaves[0] === (leaves[1] ?? 0)) return ways;
  if (leaves.length === 1)
    return [...ways, startingAt(move, { ...marks[0], from: 0, to: marks[0].to - marks[0].from })];
  const swapped = leaves.toReversed();
  const columns = move.columns && {
    ...move.columns,
    values: move.columns.values.toSpliced(
      heap - 1,
      2,
      move.columns.values[heap],
      move.columns.values[heap - 1],
    ),
  };
  const words = move.words.replace(`${leaves.join(" and ")}`, swapped.join(" and "));
  const mirrored = { ...move, typed: `${heap}:${swapped.join(" ")}`, words, columns };
  return [...ways, startingAt(mirrored, markOf(scene, heap, swapped))];
}

/** @type {(scene: Scene) => Board} Counting up is one heap, of the numbers that are still to be said. */
function counting(scene) {
  const [target, left] = [Number(scene.start), scene.heaps[0]];
  const pieces = upTo(target).map((number) => {
    const saidAt = scene.turns.findIndex((turn) => target - turn.heaps[0] > number);
    return { text: String(number + 1), className: saidAt < 0 ? "" : `said-by-${saidAt % 2}` };
  });
  const options = scene.moves.map((move) => {
    const to = target - move.changes[0].leaves[0];
    const option = startingAt(move, { row: 0, from: target - left, to, cuts: [] });
    return { ...option, words: `Count to ${to}`, piece: to - 1 };
  });
  const rows = [{ name: "to go", size: left, label: `${left} numbers to go`, pieces }];
  const say = (/** @type {Played} */ { heaps }) => `Count to ${target - heaps[0]}`;
  return { rows, options, say, help: "Choose the number to count to." };
}

/** @type {(scene: Scene) => Board} */
function chocolate(scene) {
  const rows = heapRows(scene, "Row").map(({ label, pieces }) => ({ label, pieces }));
  rows[0].pieces[0] = { text: "✕", className: "poison" };
  const options = scene.moves.map((move) => {
    const marks = marksOf(scene, move);
    return startingAt(move, marks[0], marks);
  });
  return {
    rows,
    options,
    help: "Choose a square, to eat it and all that is right of it and below.",
  };
}

/** @type {(scene: Scene) => Board} The heaps are the places of the heads. A move has a mark for each coin. */
function coins(scene) {
  const pieces = upTo(Math.max(...scene.first_heaps)).map((at) => {
    const side = scene.heaps.includes(at + 1) ? "heads" : "tails";
    return { text: String(at + 1), className: side, label: `Coin ${at + 1}, ${side}` };
  });
  const options = scene.moves.map((move) => {
    const [{ heap, leaves }] = move.changes;
    const turned = [scene.heaps[heap - 1], ...leaves.filter(Boolean)];
    const marks = turned.map((coin) => ({ row: 0, from: coin - 1, to: coin, cuts: [] }));
    return startingAt(move, marks[0], marks);
  });
  return {
    rows: [{ label: "The coins", pieces }],
    options,
    help: "The bright coins are heads. Choose the coins to turn over.",
  };
}

/**
 * Treblecross. The heaps are the stretches of safe squares, and a move is typed as a stretch and a
 * square of it.
 * @type {(scene: Scene) => Board}
 */
function squares(scene) {
  const layouts = [scene.first_heaps.map((size, row) => ({ row, start: 0, size }))];
  /** @type {(typed: string, turn: number) => Mark} */
  const squareOf = (typed, turn) => {
    const [heap, square] = typed.split(" ").map(Number);
    const { row, start } = layouts[turn][heap - 1];
    return { row, from: start + square - 1, to: start + square, cuts: [] };
  };
  for (const [turn, { typed, heaps }] of scene.turns.entries()) {
    const [[heap, square], before] = [typed.split(" ").map(Number), layouts[turn]];
    const { row, start, size } = before[heap - 1];
    const left = heaps.slice(heap - 1, heap + heaps.length - before.length).map((piece, at) => ({
      row,
      start: at === 0 && piece < square ? start : start + size - piece,
      size: piece,
    }));
    layouts.push(before.toSpliced(heap - 1, 1, ...left));
  }
  /** @type {(move: { typed: string }, turn: number) => string} */
  const say = ({ typed }, turn) => {
    const { row, to } = squareOf(typed, turn);
    return `Mark square ${to}${scene.first_heaps.length > 1 ? ` of board ${row + 1}` : ""}`;
  };
  /** @type {Row[]} */
  const rows = scene.first_heaps.map((size, row) => ({
    label: `Board ${row + 1}`,
    pieces: upTo(size).map((at) => ({ text: String(at + 1) })),
  }));
  for (const { row, from } of scene.turns.map(({ typed }, turn) => squareOf(typed, turn)))
    rows[row].pieces[from] = { text: "✕", className: "said-by-0" };
  const now = scene.turns.length;
  const options = scene.moves.map((move) => ({
    ...startingAt(move, squareOf(move.typed, now)),
    words: say(move, now),
  }));
  return {
    rows,
    options,
    say,
    help: "Mark a square. One within two of a cross would lose at once.",
    end: "No safe square is left: any mark lets the winner make three in a row.",
  };
}

/** @type {(scene: Scene) => Board} Typed rules on more than single heaps. Each piece is a move. */
function parts({ parts = [], moves }) {
  const byPart = parts.map((_, row) => moves.filter(({ part }) => part === row + 1));
  const rows = parts.map(({ text }, row) => ({
    name: `part ${row + 1}`,
    size: text,
    label: `Part ${row + 1}, ${text}`,
    pieces: byPart[row].map(({ words }) => ({ text: words.replace(/^Turn .* into /, "→ ") })),
  }));
  const options = byPart.flatMap((own, row) =>
    own.map((move, from) => startingAt(move, { row, from, to: from + 1, cuts: [] })),
  );
  const say = (/** @type {Played} */ { words }) => words;
  return { rows, options, say, help: "Choose what to turn a part into.", end: "No move is left." };
}

/** @type {Record<Scene["board"] | "counting", (scene: Scene) => Board>} */
export const BOARDS = {
  counting,
  chocolate,
  coins,
  squares,
  parts,
  heaps: (scene) =>
    scene.splits
      ? {
          rows: heapRows(scene, "Heap"),
          options: scene.moves.flatMap((move) => eitherWayRound(scene, move)),
          help: "Choose the match where your move starts.",
        }
      : {
          rows: heapRows(scene, "Heap"),
          options: fromAnyHeap(scene),
          help: "Choose a match, to take it and those to its right.",
        },
  stairs: (scene) => ({
    rows: heapRows(scene, "Stair"),
    options: fromAnyHeap(scene),
    help: "Choose a match, to move it and those to its right down a stair.",
  }),
};
