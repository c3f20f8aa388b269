// A lock with a row of wheels: its own symbols, its wear, and what is remembered and tried.

import { refusalOf } from "../engine/engine.js";
import { box, note, upTo } from "../parts/blocks.js";
import { h } from "../parts/dom.js";
import { field, input } from "../parts/forms.js";
import { joined, listed, phrasesOf, symbolsOf } from "./dials.js";
import { findList, unlockList } from "./list.js";

/** @import { Sketch } from "../parts/dom.js" */
/** @import { Fields } from "../parts/forms.js" */
/** @import { Kind, Lock } from "./kinds.js" */

export const COUNTS = ["4", "1", "2", "3", "5", "6", "7", "8"];

/** The most codes whose chances the engine counts. */
const MOST_ORDERED = 5_000_000;

const UNCLEAR =
  "give the first and the last, as in 0-9 or A-Z, or list them all with commas between";

/** @type {(known: string[], count: number, phrases?: string[]) => string} Blank if nothing is known. */
export function remembered(known, count, phrases = []) {
  const entries = upTo(count).map((at) => listed(joined(String(known[at] ?? ""), phrases)) || "?");
  return entries.some((entry) => entry !== "?") ? entries.join(" ") : "";
}

/**
 * A box for each place of the code.
 * @type {(noun: string, count: number, known: string[], onchange: (known: string[]) => void, fields: Fields<Lock>) => Sketch}
 */
export function memory(noun, count, known, onchange, fields) {
  const all = upTo(count).map((at) => known[at] ?? "");
  const entry = (/** @type {string} */ typed, /** @type {number} */ at) =>
    field(
      `${noun} ${at + 1}`,
      input(typed, (typed) => onchange([...all.with(at, typed), ...known.slice(count)]), {
        placeholder: "any",
      }),
    );
  return h(
    "fieldset",
    { className: "field" },
    h("legend", {}, "What I remember"),
    box("dials", ...all.map(entry)),
    fields.beside("known"),
    note("One symbol, a few such as 3, 8, or a range such as 2-7."),
  );
}

/** @param {Lock} lock One set of symbols serves every wheel, and several are one for each. */
function keysOf({ dials, symbols, tolerance, wrong, order, budget, known, tried, near, digits }) {
  const [sets, phrases] = [symbols.split("/").map(symbolsOf), phrasesOf(symbols)];
  return {
    rings: upTo(Number(dials))
      .map((wheel) => (sets[wheel] ?? sets[0]).count)
      .join(" "),
    symbols: sets.map(({ labels }) => labels).join("/"),
    tolerance,
    wrong,
    order,
    budget,
    known: remembered(known, Number(dials), phrases),
    tried: joined(tried, phrases),
    near: joined(near, phrases).trim() || undefined,
    digits: joined(digits, phrases).trim() || undefined,
  };
}

/** @type {Kind<ReturnType<typeof keysOf>>} */
export const WHEELS = {
  label: "Wheels, as on a bicycle or suitcase",
  about:
    "A worn wheel passes a step to either side, and a loose one passes anywhere, so far fewer tries may do than you think.",
  labels: {
    dials: "Wheels",
    wheels: "Wheels",
    rings: "Wheels",
    symbols: "Symbols on a wheel",
    tolerance: "A wheel passes",
    "tolerance 0": "Only if exact",
    "tolerance 1": "1 step off",
    "tolerance 2": "2 steps off",
    "tolerance 3": "3 steps off",
    wrong: "Loose wheels",
    match: "Loose wheels",
    "wrong 0": "None",
    "wrong 1": "One, unknown",
    "wrong 2": "Two, unknown",
    near: "A code that is close",
    digits: "Its digits, in any order",
    order: "Order",
    popular: "Order",
    "order chance": "Opens soonest",
    "order clicks": "Least turning",
    "order popular": "Popular codes first",
    "popular on": "Popular codes first",
    "popular off": "Opens soonest",
    budget: "Most tries",
  },
  tried: "tried",
  keys: keysOf,
  shape: ({ rings, symbols }) => `${rings} ${symbols}`,

  solve({ rings, order, budget, ...keys }, task, { symbols }) {
    const sizes = rings.split(" ").map(Number);
    if (sizes.includes(0)) throw refusalOf("symbols", UNCLEAR);
    if (keys.near && order !== "chance")
      throw refusalOf(
        "near",
        "this sets the order of the list; clear it, or set “Order” to “Opens soonest”",
      );
    const open = sizes.filter((_, at) => !keys.known || keys.known.split(" ")[at] === "?");
    // Where a try opens one code, every order opens as soon, and counting is easiest to follow.
    const isWorn = keys.tolerance !== "0" || keys.wrong !== "0";
    const isOrdered =
      isWorn && !keys.near && open.reduce((all, size) => all * size, 1) <= MOST_ORDERED;
    const how =
      order === "popular"
        ? { popular: true }
        : { order: order === "clicks" || isOrdered ? order : null };
    if (budget.trim()) {
      if (!keys.near && !keys.digits && !how.popular)
        return findList(task, { ...keys, ...how, rings, budget });
      throw refusalOf(
        "budget",
        "clear this: the list has your likeliest codes first, so you can stop anywhere",
      );
    }
    const phrases = phrasesOf(symbols);
    const spoken = new Map(phrases.map((phrase) => [joined(phrase, phrases), phrase]));
    return unlockList(task, { ...keys, ...how, kind: "wheels", wheels: sizes.length }, spoken);
  },

  form: (fields, { dials, known }, set) => [
    box(
      "pair",
      fields.select(
        "dials",
        COUNTS.toSorted().map((count) => [count, count]),
      ),
      fields.text("symbols", { required: true, offers: ["0-9", "1-9", "1-6", "0-39", "A-Z"] }),
      fields.choices("tolerance"),
      fields.choices("wrong"),
    ),
    memory("Wheel", Number(dials), known, (known) => set({ known }), fields),
    box(
      "pair bottom",
      fields.text("near", { placeholder: "such as 4721" }),
      fields.text("digits", { placeholder: "such as 1, 3, 3, 7" }),
    ),
    fields.lines("tried", { rows: 2, hint: "One to a line, or a range such as 000-299." }),
    fields.choices("order"),
  ],

  more: (fields, { budget }) => ({
    inUse: [budget],
    fields: [
      fields.text("budget", { inputMode: "numeric", placeholder: "all" }),
      note(
        "For symbols, list any labels, such as red, green, blue. Where the wheels differ, put / between them: 0-9/0-9/A-F.",
      ),
    ],
  }),
};
