// The pieces on the table, the choice among the moves that start at one, and the hint for a move.

import { box, button, scrolling } from "../parts/blocks.js";
import { h, reveal } from "../parts/dom.js";
import { ROVING, placed } from "../parts/rover.js";
import { columns } from "./columns.js";

/** @import { Child, Properties, Sketch } from "../parts/dom.js" */
/** @import { Scene } from "../types.js" */
/** @import { Board, Option, Piece } from "./boards.js" */

/**
 * @typedef {object} Hand What the player is about to do.
 * @property {Option | null} looking The move that is shown before it is made.
 * @property {Option[]} offered The moves to choose among.
 * @property {number[]} picked The coins to turn over.
 *
 * @typedef {object} Table
 * @property {Scene} scene
 * @property {Board} board
 * @property {string} kind
 * @property {boolean} hints
 * @property {boolean} isLocked
 * @property {Hand} hand
 * @property {(hand: Partial<Hand>) => void} onHand
 * @property {(option: Option) => void} onMove
 */

/** @type {Hand} */
export const EMPTY_HAND = { looking: null, offered: [], picked: [] };

/** @type {(table: Table, option: Option) => Properties<HTMLButtonElement>} */
function previewing({ isLocked, hand, onHand }, option) {
  const look = (/** @type {Option | null} */ looking) => void (isLocked || onHand({ looking }));
  const isShown = hand.looking?.typed === option.typed && hand.looking.piece === option.piece;
  const away = () => look(hand.offered[0] ?? null);
  return {
    onpointermove: ({ pointerType }) => void (pointerType === "touch" || isShown || look(option)),
    onpointerleave: ({ pointerType }) => void (pointerType === "touch" || away()),
    onfocus: ({ target }) =>
      void (target instanceof Element && target.matches(":focus-visible") && look(option)),
    onblur: away,
  };
}

/** @type {(table: Table, piece: Piece, row: number, at: number, options: Option[]) => Sketch} */
function pieceOn(table, { text, className = "" }, row, at, options) {
  const { hints, hand, isLocked, kind } = table;
  const mark = hand.looking?.marks.find(
    (mark) => mark.row === row && ((at >= mark.from && at < mark.to) || mark.cuts.includes(at)),
  );
  const marked = !mark ? "" : mark.cuts.includes(at) ? "cut" : "taken";
  if (options.length === 0)
    return h("span", { className: `stick ${className} ${marked}`, ariaHidden: "true" }, text);
  // A gold piece shows its winning move first.
  const ordered = hints
    ? options.toSorted((a, b) => Number(b.move.wins) - Number(a.move.wins))
    : options;
  const wins = hints && ordered[0].move.wins;
  const onclick = (/** @type {PointerEvent} */ { pointerType }) => {
    // A finger cannot hover, so with hints on, a tap shows the move before it is made.
    const wantsLook = hints && pointerType === "touch";
    if (isLocked) return;
    if (options.length === 1 && !wantsLook) table.onMove(options[0]);
    else table.onHand({ offered: ordered, looking: ordered[0] });
  };
  const words = ordered.slice(0, 4).map(({ words }) => words);
  return h(
    "button",
    {
      type: "button",
      className: `stick ${className} ${marked} ${wins ? "wins" : ""}`,
      ariaLabel: `${words.join(", or ")}${wins ? " (winning)" : ""}`,
      ariaDisabled: isLocked ? "true" : null,
      ...placed(kind === "stairs" ? -row : row, at),
      ...previewing(table, ordered[0]),
      onclick,
    },
    text,
  );
}

/** @type {(option: Option | null | undefined) => number[]} */
const coinsOf = (option) => option?.marks.map(({ from }) => from) ?? [];

/** @type {(table: Table, piece: Piece, at: number) => Sketch} Any coins are picked, and then turned together. */
function coinOn({ scene, board, hints, hand, isLocked, onHand }, { text, className, label }, at) {
  const isPicked = [...hand.picked, ...coinsOf(hand.looking)].includes(at);
  const wins = hints && coinsOf(board.options.find(({ move }) => move.wins)).includes(at);
  const isOpen = !isLocked && scene.winner === null;
  const onclick = () => {
    const picked = isPicked ? hand.picked.filter((coin) => coin !== at) : [...hand.picked, at];
    const isTheirs = (/** @type {number[]} */ coins) =>
      coins.length === picked.length && coins.every((coin) => picked.includes(coin));
    if (isOpen)
      onHand({
        picked,
        looking: board.options.find((option) => isTheirs(coinsOf(option))) ?? null,
      });
  };
  return h(
    "button",
    {
      type: "button",
      className: `stick ${className} ${wins ? "wins" : ""}`,
      ariaLabel: `${label}${wins ? " (winning)" : ""}`,
      ariaPressed: String(isPicked),
      ariaDisabled: isOpen ? null : "true",
      ...placed(0, at),
      onclick,
    },
    text,
  );
}

/** @type {(table: Table) => Sketch} */
export const turner = ({ hand: { looking }, isLocked, onMove }) =>
  box("row", button("Turn them over", !isLocked && looking !== null && (() => onMove(looking))));

/** @type {(table: Table) => Sketch} */
export function pieces(table) {
  const { scene, board, kind, hints, hand } = table;
  const binary = hints && scene.columns ? columns(scene, scene.columns, hand.looking?.move) : null;
  const rowsAreHeaps = !["coins", "squares", "parts"].includes(kind);
  const rows = board.rows.map(({ name, size, label, pieces }, row) => {
    const own = board.options.filter((option) => option.row === row);
    return h(
      "div",
      { className: "heap", role: "group", ariaLabel: label },
      size !== undefined && box("heap-label", h("small", {}, name), String(size)),
      box(
        "sticks",
        ...pieces.map((piece, at) =>
          kind === "coins"
            ? coinOn(table, piece, at)
            : pieceOn(
                table,
                piece,
                row,
                at,
                own.filter((option) => option.piece === at),
              ),
        ),
      ),
      rowsAreHeaps && binary?.rows[row],
    );
  });
  const all = box("rows-of-pieces", ...(kind === "stairs" ? rows.toReversed() : rows));
  // Where neighbours matter, a row stays in one line.
  const isInLine =
    kind === "heaps" ? scene.splits : !["stairs", "counting", "parts"].includes(kind);
  const longest = Math.max(1, ...board.rows.map(({ pieces }) => pieces.length));
  return h(
    "div",
    {
      ...ROVING,
      className: `heaps board-${kind} ${isInLine ? "in-line" : ""}`,
      "--longest": longest,
    },
    isInLine ? scrolling("The pieces", all, { hasStops: board.options.length > 0 }) : all,
    !rowsAreHeaps && binary?.all,
    binary?.foot,
  );
}

/** @type {(table: Table) => Child} */
export function chooser(table) {
  const { hand, hints, onHand, onMove } = table;
  if (hand.offered.length === 0) return null;
  const choices = hand.offered.map((option) =>
    h(
      "button",
      {
        type: "button",
        className: `button ${hints && option.move.wins ? "wins" : ""}`,
        ...previewing(table, option),
        onclick: () => onMove(option),
      },
      option.words,
    ),
  );
  const made = (/** @type {HTMLElement} */ element) => {
    element.querySelector("button")?.focus({ preventScroll: true });
    reveal(element);
  };
  return h(
    "div",
    {
      key: `${hand.offered[0].row} ${hand.offered[0].piece}`,
      className: "chooser",
      role: "group",
      ariaLabel: "Moves that start here",
      made,
      onkeydown: ({ key }) => void (key === "Escape" && onHand(EMPTY_HAND)),
    },
    ...choices,
    button("Cancel", () => onHand(EMPTY_HAND), "quiet"),
  );
}

/** @type {(table: Table) => Sketch} It keeps its height, so that nothing moves under a finger. */
export function hint({ scene, board, hints, hand: { looking, picked } }) {
  if (picked.length > 0 && !looking)
    return h(
      "p",
      { className: "hint", ariaLive: "polite" },
      "The rules do not allow just these coins.",
    );
  const standing = scene.winning
    ? "The player to move can win, by a move with a gold mark."
    : scene.drawn
      ? "With best play this game never ends, and nobody wins."
      : "Every move loses against perfect play.";
  // Typed rules may go round in a circle, and the engine tells only which moves win.
  const mayDraw = scene.board === "parts" && (scene.winning || scene.drawn);
  const [words, tone] = !hints
    ? [scene.winner === null ? board.help : (board.end ?? ""), ""]
    : !looking
      ? [standing, "standing"]
      : looking.move.wins
        ? [`That wins. ${looking.words}.`, "good"]
        : mayDraw
          ? [`That does not win against perfect play. ${looking.words}.`, "standing"]
          : [`That loses against perfect play. ${looking.words}.`, "bad"];
  return h("p", { className: `hint ${tone}`, ariaLive: "polite" }, words);
}
