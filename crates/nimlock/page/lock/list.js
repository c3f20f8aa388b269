// A checked list of tries: its verdict, and all of it, numbered, to tick off, print or download.

import { box, button, figure, folded, lead, missingNote, status, upTo } from "../parts/blocks.js";
import { download, h, revealSoon } from "../parts/dom.js";
import { pagesOf } from "../parts/pager.js";
import { grouped, labelled } from "../parts/words.js";
import { setTicks, withTicks } from "./ticks.js";

/** @import { Child, Sketch } from "../parts/dom.js" */
/** @import { Paged } from "../parts/pager.js" */
/** @import { Labels } from "../parts/words.js" */
/** @import { Task } from "../state/store.js" */
/** @import { Cover, Published } from "../types.js" */
/** @import { Ticking } from "./ticks.js" */

/**
 * @typedef {Omit<Cover, "tries" | "rings" | "wrong"> & Partial<Pick<Cover, "rings" | "wrong">> & { presses?: number }} List Its tries are the lines of its file, in the lock's symbols.
 * @typedef {{ words: string, chance: string }} Line
 */

export const MOST_LISTED = 300_000;
const MOST_UNLOCKED = 1_000_000;
/** The presses of a keypad on one line. */
const RUN = 10;
const [SHEET, MOST_PRINTED] = [500, 20_000];

/** @type {(task: Task, keys: Record<string, unknown>) => Promise<List>} */
export async function findList(task, keys) {
  const answer = await task.run("lock", {
    ...keys,
    explain: true,
    file: true,
    max_tries: MOST_LISTED,
  });
  return Object.assign(answer, { tries: undefined, chances: undefined });
}

/**
 * For a lock of one's own. A dial's turns stand beside its tries, and a keypad's lines are presses.
 * @type {(task: Task, keys: Record<string, unknown>, spoken?: Map<string, string>) => Promise<List>} `spoken` has the symbols of several words.
 */
export async function unlockList(task, keys, spoken = new Map()) {
  const answer = await task.run("unlock", { ...keys, max_tries: MOST_UNLOCKED });
  const { size, lower, optimal, presses, text, missing, tries, labels, turns, sequence } = answer;
  const spelt = (/** @type {number[]} */ symbols) =>
    symbols
      .map((symbol, at) => labels[Math.min(at, labels.length - 1)][symbol])
      .map((label) => spoken.get(label) ?? label)
      .join(spoken.size ? ", " : " ");
  const lines = sequence
    ? upTo(Math.ceil(sequence.length / RUN)).map((at) =>
        spelt(sequence.slice(at * RUN, (at + 1) * RUN)),
      )
    : tries.map((symbols, at) => spelt(symbols) + (turns ? `  # ${turns[at]}` : ""));
  return { size, lower, optimal, presses, text, missing, file: `${lines.join("\n")}\n` };
}

/** @type {WeakMap<List, Line[]>} */
const read = new WeakMap();

/** @type {(list: List) => Line[]} */
export function linesOf(list) {
  const lines =
    read.get(list) ??
    (list.file ?? "")
      .split("\n")
      .map((line) => line.split("#").map((part) => part.trim()))
      .flatMap(([words, chance = ""]) => (words ? [{ words, chance }] : []));
  read.set(list, lines);
  return lines;
}

/** @type {(published: Published) => string} Such as `71–73`. It is blank if there are none. */
export function publishedRange({ published_lower: lower, published_upper: upper }) {
  if (!lower || !upper) return lower ? `≥ ${grouped(lower)}` : upper ? `≤ ${grouped(upper)}` : "";
  return lower === upper ? grouped(upper) : `${grouped(lower)}–${grouped(upper)}`;
}

/** @type {(list: List, labels: Labels) => Sketch} */
function verdict(list, labels) {
  const { size, presses, lower, optimal, opened, secrets } = list;
  const isWhole = String(opened) === String(secrets);
  return status(
    "stack tight verdict-of-list",
    box(
      "figures",
      presses
        ? figure(grouped(presses), "presses")
        : figure(grouped(size), size === 1 ? "try" : "tries"),
      isWhole && lower !== undefined && figure(grouped(lower), "proved lower bound"),
      isWhole && optimal && h("span", { className: "badge proved" }, "Proved optimal"),
      isWhole && publishedRange(list) && figure(publishedRange(list), "published by others"),
    ),
    ...labelled(list.text, labels)
      .split("\n")
      .map((line) => lead(line)),
    missingNote(list),
  );
}

/** @type {(store: Ticking & Paged, lock: string, lines: Line[]) => Sketch} */
function checklist(store, lock, lines) {
  const { ticks, isPrinting } = store.state;
  const ticked = new Set(ticks[lock]);
  const toggle = (/** @type {string} */ words) => {
    const own = new Set(store.state.ticks[lock]);
    if (!own.delete(words)) own.add(words);
    setTicks(store, lock, own);
  };
  const next = lines.findIndex(({ words }) => !ticked.has(words));
  const { first, turnTo, pager } = pagesOf(store, lines, SHEET);
  const toNext = () => {
    turnTo(next);
    revealSoon(".tries .next");
  };
  const items = lines
    .slice(first, first + (isPrinting ? MOST_PRINTED : SHEET))
    .map(({ words, chance }, at) =>
      h(
        "li",
        { className: first + at === next ? "next" : "" },
        h(
          "label",
          {},
          h("input", {
            type: "checkbox",
            checked: ticked.has(words),
            onchange: () => toggle(words),
          }),
          h("small", { className: "number" }, `${first + at + 1}.`),
          " ",
          h("b", {}, words),
          " ",
          chance && h("small", {}, chance),
        ),
      ),
    );
  const done = lines.filter(({ words }) => ticked.has(words)).length;
  const width = lines
    .slice(0, SHEET)
    .reduce((most, { words, chance }) => Math.max(most, words.length + 0.8 * chance.length), 0);
  return box(
    "checklist",
    box(
      "tally",
      status(
        "",
        `${grouped(done)} of ${grouped(lines.length)} ticked off.`,
        h(
          "span",
          { className: "coming" },
          next >= 0 && " Next: ",
          next >= 0 && h("b", {}, lines[next].words),
        ),
      ),
      pager(button("First unticked", next >= 0 && toNext, "small")),
    ),
    h(
      "ol",
      {
        className: "tries",
        ariaLabel: "The tries",
        start: first + 1,
        "--width": width,
      },
      ...items,
    ),
    isPrinting &&
      lines.length > MOST_PRINTED &&
      lead(`These are the first ${grouped(MOST_PRINTED)} tries. The download has them all.`),
  );
}

/**
 * No button comes or goes with a tick, so the list stays under the finger.
 * @param {Ticking & Paged} store
 * @param {string} title
 * @param {List} list
 * @param {object} how
 * @param {string} how.lock Ticks are kept under this name.
 * @param {Labels} [how.labels]
 * @param {Child} [how.news] What stands under the verdict.
 * @param {Child} [how.more] Another button.
 * @param {Record<string, unknown>} [how.described] The form, for a file that holds the ticks too.
 */
export function listCard(store, title, list, { lock, labels = {}, news, more, described }) {
  const name = list.rings
    ? `tries-${list.rings.slice(0, 12).join("x")}-wrong-${list.wrong}`
    : "tries";
  const [file, ticked] = [list.file ?? "", store.state.ticks[lock] ?? []];
  const clear = () => confirm("Clear every tick for this lock?") && setTicks(store, lock, []);
  const save = () => download(`${name}-ticked.txt`, withTicks(store.path, described, file, ticked));
  return h(
    "section",
    { className: "card printed" },
    box("stack tight list-head", h("h2", {}, title), verdict(list, labels), news),
    box(
      "row",
      button("Download the list", () => download(`${name}.txt`, file), "small"),
      described && button("Save with the ticks", save, "small"),
      button("Print", () => print(), "small"),
      button("Clear the ticks", ticked.length > 0 && clear, "small"),
      more,
    ),
    list.explanation &&
      folded("The construction and the proof", h("pre", {}, labelled(list.explanation, labels))),
    checklist(store, lock, linesOf(list)),
  );
}
