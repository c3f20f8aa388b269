// Any game's Grundy values, with its period; for a game of two heaps, their table.

import { box, button, card, lead, note, status } from "../parts/blocks.js";
import { h, revealSoon } from "../parts/dom.js";
import { Fields, form } from "../parts/forms.js";
import { runner } from "../parts/runner.js";
import { grouped, labelled, wholeOf } from "../parts/words.js";
import { RULES } from "../play/games.js";
import { Refusal } from "../engine/engine.js";
import { text, whole } from "../state/address.js";
import { Live } from "../state/live.js";
import { Store } from "../state/store.js";
import { Grid } from "./grid.js";
import { Plot } from "./plot.js";

/** @import { Period, Values, View } from "../types.js" */
/** @typedef {{ sequence: Values, period: Period | null }} Shown */

const MOST_HEAPS = 1_000_000;

const EXAMPLES = [
  { label: "Kayles", rules: "kayles", heaps: "200" },
  { label: "Dawson’s chess", rules: "dawson-chess", heaps: "300" },
  { label: "Take a square", rules: "take:squares", heaps: "20000" },
  { label: "Take a prime", rules: "take:primes", heaps: "5000" },
  { label: "Mock Turtles", rules: "mock-turtles", heaps: "64" },
  { label: "Officers", rules: "officers", heaps: "100000" },
  { label: "Grundy’s game", rules: "grundy", heaps: "50000" },
  { label: "Octal 0.16", rules: "0.16", heaps: "600000" },
  { label: "Wythoff: two heaps", rules: "wythoff", heaps: "15" },
];

const LABELS = { rules: "Rules", typedRules: "Rules", heaps: "Heaps", typedHeaps: "Heaps" };

/**
 * @param {Values["values"]} values
 * @returns {values is number[][]}
 */
const isTable = (values) => Array.isArray(values[0]);

/** @type {(shown: Shown) => import("../parts/dom.js").Sketch} */
function findings({ sequence, period }) {
  if (!period)
    return status(
      "stack tight",
      lead("Grundy values of two heaps", "strong"),
      note(
        "One heap runs down, and the other across. Red positions are lost for the player to move.",
      ),
    );
  const { largest, largest_at: at, last_zero: zero } = sequence;
  const figures = [
    `The largest value is ${grouped(largest)}, first at heap ${grouped(at)}.`,
    zero === null ? "" : `The last losing heap is ${grouped(zero)}.`,
  ];
  const [verdict, ...reasons] = labelled(period.text, LABELS).split("\n\n")[0].split("\n");
  return status("stack tight", lead(verdict, "strong"), note([...reasons, ...figures].join(" ")));
}

/** @type {(path: string) => View} */
export function values(path) {
  const heap = (/** @type {number} */ usual) => whole(usual, 0, MOST_HEAPS);
  const store = new Store(
    path,
    {
      rules: text("kayles"),
      heaps: text("200"),
      from: heap(0),
      to: heap(MOST_HEAPS),
      at: heap(0),
      across: heap(0),
    },
    { typedRules: "kayles", typedHeaps: "200" },
    { shown: /** @type {Shown | null} */ (null) },
  );
  const live = new Live(store, async ({ rules, heaps }, task) => {
    if (!/^\d+$/.test(heaps) || Number(heaps) < 1 || Number(heaps) > MOST_HEAPS)
      throw new Refusal({
        error: `choose from 1 to ${grouped(MOST_HEAPS)} heaps`,
        options: ["heaps"],
      });
    const sequence = await task.run("values", { rules, heaps });
    const period = isTable(sequence.values) ? null : await task.run("period", { rules, heaps });
    return { sequence, period };
  });
  const plot = new Plot((window) => store.set(window));
  const grid = new Grid(({ row, column }) => store.set({ at: row, across: column }));

  /** @type {(rules: string, heaps: string) => Promise<void>} */
  async function load(rules, heaps) {
    store.set({ typedRules: rules, typedHeaps: heaps });
    const asked = {
      rules,
      heaps: wholeOf(heaps) ?? heaps,
      from: 0,
      to: MOST_HEAPS,
      at: 0,
      across: 0,
    };
    if (await live.replace(() => asked)) revealSoon(".picture");
  }

  /** @param {number[][]} rows */
  function table(rows) {
    const canvas = grid.show(rows, { row: store.state.at, column: store.state.across });
    const { row, column } = grid.at;
    const value = rows[row][column];
    const reading = `Heaps of ${row} and ${column} have the value ${value}${value ? "" : ": the player to move loses"}.`;
    return [box("two-heaps", canvas), status("readout", reading)];
  }

  /** @type {(values: number[], found: Period | null) => import("../parts/dom.js").Sketch[]} */
  function sequence(values, found) {
    const period = found?.period
      ? { start: found.preperiod ?? 0, length: Number(found.period) }
      : null;
    const canvas = plot.show(values, period, store.state);
    const step = (
      /** @type {string} */ label,
      /** @type {string} */ sign,
      /** @type {number} */ by,
    ) =>
      h(
        "button",
        {
          type: "button",
          className: "button small",
          ariaLabel: label,
          onclick: () => plot.read(plot.at + by),
        },
        sign,
      );
    return [
      box("plot", canvas),
      box(
        "plot-foot",
        status("readout", `Heap ${grouped(plot.at)} has the value ${grouped(values[plot.at])}.`),
        box(
          "row",
          step("The heap before", "←", -1),
          step("The heap after", "→", 1),
          button("Zoom in", () => plot.zoom(0.5), "small"),
          button("Out", () => plot.zoom(2), "small"),
          button("All", () => plot.zoom(Infinity), "small"),
        ),
      ),
    ];
  }

  function draw() {
    const { shown, typedRules, typedHeaps } = store.state;
    const [failure, plotTyped] = [live.failure(), () => load(typedRules, typedHeaps)];
    const fields = new Fields(store, LABELS, failure && { ...failure, retry: plotTyped });
    const numbers = shown?.sequence.values ?? [];
    const picture = h(
      "section",
      { className: "card picture" },
      ...(!shown
        ? [note(live.task ? "Working out the values…" : "Choose a game to plot.")]
        : [
            findings(shown),
            ...(isTable(numbers) ? table(numbers) : sequence(numbers, shown.period)),
          ]),
    );
    const controls = form(
      plotTyped,
      fields.text("typedRules", {
        required: true,
        offers: RULES,
        hint: "A name, an octal code such as 0.137, or words such as “take 1, 3 or 4”.",
      }),
      fields.text("typedHeaps", { required: true, inputMode: "numeric" }),
      runner("Plot", live),
      fields.rest(),
    );
    return box(
      "split",
      picture,
      card(
        "The game",
        controls,
        box(
          "examples",
          ...EXAMPLES.map(({ label, rules, heaps }) =>
            button(label, () => load(rules, heaps), "small"),
          ),
        ),
        note(
          "A heap plays like a heap of Nim the size of its value. Where the value is 0, the player to move loses.",
        ),
      ),
    );
  }

  /** @param {string | null} query */
  function open(query) {
    const linked = query ? store.read(query) : null;
    const { rules, heaps, typedRules, typedHeaps, shown } = store.state;
    // What is typed, and not yet plotted, outlasts the Back button.
    const isDraft =
      shown && !live.failure() && (typedRules !== rules || wholeOf(typedHeaps) !== heaps);
    if (linked && !isDraft) store.set({ typedRules: linked.rules, typedHeaps: linked.heaps });
    return live.open(linked);
  }

  return { store, draw, open };
}
