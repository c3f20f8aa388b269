// A system's verdict, its rows and its cost.

import { box, dataTable, lead, note, scrolling, status, upTo } from "../parts/blocks.js";
import { h } from "../parts/dom.js";
import { pagesOf } from "../parts/pager.js";
import { amountOf, grouped, labelled } from "../parts/words.js";

/** @import { Child, Sketch } from "../parts/dom.js" */
/** @import { Paged } from "../parts/pager.js" */
/** @import { Labels } from "../parts/words.js" */
/** @import { System } from "../types.js" */

const [SHEET, ACROSS_PAPER, MOST_PRINTED] = [200, 20, 5000];

/**
 * The words before the table, which is shown as a table instead.
 * @type {(text: string, labels: Labels, className: string, tone?: string) => Sketch}
 */
export function verdict(text, labels, className, tone = "") {
  const lines = labelled(text, labels).split("\n\n")[0].split("\n");
  // The odds are in the grid, which has no lines.
  const [first, ...rest] = lines.filter((line) => !/^Read \w+ for \d+ match/.test(line));
  return status(
    `stack tight ${className}`,
    lead(first, `strong ${tone}`),
    rest.length > 0 && note(rest.join(" ")),
  );
}

/** @type {(chance: number) => string} A chance that is neither none nor all never reads so. */
export const percent = (chance) =>
  chance > 0.99995 && chance < 1 - 1e-9
    ? "over 99.99%"
    : `${chance > 0 && chance < 1e-4 ? (chance * 100).toPrecision(2) : (chance * 100).toFixed(2)}%`;

/** @type {(system: System) => Child} */
export function prizesTable({ prize_summary: summary, chance_at_least: chances }) {
  const own = chances?.map((chance, right) => [`${right} or more`, percent(chance)]).slice(-4);
  const lines = summary ?? (own && [["right", "these rows"], ...own.reverse()]);
  return lines && dataTable("The chance of each prize class", lines);
}

/** @type {(price: string, rows: number) => string} */
export function cost(price, rows) {
  const [, whole, part] = amountOf(price)?.match(/^(\d+)(?:\.(\d{1,2}))?$/) ?? [];
  if (!whole) return price.trim() && "Write the price as 1 or 0.75, with no currency.";
  const cents = BigInt(whole + (part ?? "").padEnd(2, "0")) * BigInt(rows);
  const decimals = part ? `.${String(cents % 100n).padStart(2, "0")}` : "";
  return `The system costs ${grouped(String(cents / 100n))}${decimals}.`;
}

/** @type {(rows: string[], names: string[], first: number, last: number) => Sketch} */
function tableOf(rows, names, first, last) {
  const shown = rows.slice(first, last);
  const line = (/** @type {number} */ match) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row", title: names[match] ?? "" },
        `${match + 1} ${names[match] ?? ""}`.trim(),
      ),
      ...shown.map((row) => h("td", { className: `sign-${row[match]}` }, row[match])),
    );
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, "match"),
    ...shown.map((_, at) => h("th", { scope: "col" }, String(first + at + 1))),
  );
  return h(
    "table",
    { className: "rows" },
    h("thead", {}, head),
    h("tbody", {}, ...upTo(rows[0].length).map(line)),
  );
}

/**
 * Each row is a column here, as on a coupon.
 * @type {(store: Paged, rows: string[], names: string[]) => Child}
 */
export function rowsTable(store, rows, names) {
  if (store.state.isPrinting)
    return box(
      "sheets",
      ...upTo(Math.ceil(Math.min(rows.length, MOST_PRINTED) / ACROSS_PAPER)).map((at) =>
        tableOf(rows, names, at * ACROSS_PAPER, (at + 1) * ACROSS_PAPER),
      ),
      rows.length > MOST_PRINTED &&
        lead(`These are the first ${grouped(MOST_PRINTED)} rows. The export has them all.`),
    );
  const { first, last, pager } = pagesOf(store, rows, SHEET);
  return box(
    "stack tight",
    scrolling("The rows, one to a column", tableOf(rows, names, first, last)),
    pager(),
  );
}
