// The table of bounds as a heat map. A cell opens its cover.

import { MOST_LISTED, findList, listCard, publishedRange } from "../lock/list.js";
import { TICKS } from "../lock/ticks.js";
import { box, card, lead, missingNote, note, scrolling, status, upTo } from "../parts/blocks.js";
import { h, reveal } from "../parts/dom.js";
import { segments, trouble } from "../parts/forms.js";
import { PAGING, printWhole } from "../parts/pager.js";
import { ROVING, placed } from "../parts/rover.js";
import { waiting } from "../parts/runner.js";
import { grouped, labelled } from "../parts/words.js";
import { text, whole } from "../state/address.js";
import { Live } from "../state/live.js";
import { Store } from "../state/store.js";

/** @import { List } from "../lock/list.js" */
/** @import { Sketch } from "../parts/dom.js" */
/** @import { Bounds, Cell, Table, View } from "../types.js" */

/** @typedef {{ table: Table, cell: Cell, bounds: Bounds, list: List | null }} Shown */

const SIZES = upTo(9).map((at) => at + 2);
const COLUMNS = 6;

/** A cell's heat is the first of these that its upper bound, over its lower, does not pass. */
const HEATS = [
  { ratio: 1, label: "solved" },
  { ratio: 1.15, label: "within 15%" },
  { ratio: 1.5, label: "50%" },
  { ratio: 2, label: "2×" },
  { ratio: Infinity, label: "wider" },
];

/** @type {(cell: Cell) => string} */
const nameOf = ({ rings }) => `${rings[0]}^${rings.length}`;

/** @type {(cell: Cell) => string} */
const titleOf = ({ rings, wrong }) => `${rings.length} rings of ${rings[0]}, with ${wrong} wrong`;

/** @type {(cell: Cell) => string} */
const rangeOf = ({ lower, upper }) =>
  lower === upper ? `exactly ${grouped(upper)}` : `from ${grouped(lower)} to ${grouped(upper)}`;

/** @type {(cell: Cell) => string} */
function credited(cell) {
  const authors = new Set([cell.published_by?.lower, cell.published_by?.upper].filter(Boolean));
  const range = publishedRange(cell);
  return range && ` Published: ${range}${authors.size ? ` (${[...authors].join("; ")})` : ""}.`;
}

/** @type {(cells: Cell[], chosen: Cell, choose: (cell: Cell) => unknown) => Sketch} */
function heatMap(cells, chosen, choose) {
  const tile = (/** @type {Cell} */ cell) => {
    const heat = HEATS.findIndex(({ ratio }) => Number(cell.upper) <= ratio * Number(cell.lower));
    const properties = {
      className: `heat-${heat}`,
      title: titleOf(cell),
      ariaPressed: String(cell === chosen),
      ...placed(cell.rings[0], cell.rings.length),
      onclick: () => choose(cell),
    };
    const lower = heat > 0 && h("small", {}, ` ≥ ${grouped(cell.lower)}`);
    const isSame = cell.published_lower === cell.lower && cell.published_upper === cell.upper;
    const range = !isSame && publishedRange(cell);
    const published = range && h("small", { className: "published" }, ` (${range})`);
    return h("td", {}, h("button", properties, h("b", {}, grouped(cell.upper)), lower, published));
  };
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, "symbols"),
    ...cells
      .slice(0, COLUMNS)
      .map(({ rings }) => h("th", { scope: "col" }, `${rings.length} rings`)),
  );
  const rows = SIZES.map((size) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, String(size)),
      ...cells.filter(({ rings }) => rings[0] === size).map(tile),
    ),
  );
  return scrolling(
    "The bounds",
    h("table", { ...ROVING, className: "heat" }, h("thead", {}, head), h("tbody", {}, ...rows)),
    { hasStops: true },
  );
}

/** @type {(shown: Shown) => Sketch} */
function tooLong({ cell, bounds }) {
  const [verdict, ...reasons] = labelled(bounds.text, {}).split("\n");
  return card(
    titleOf(cell),
    lead(verdict, "strong"),
    ...reasons.map((reason) => lead(reason)),
    missingNote(bounds),
    note("The list is too long for a page. This command writes it:"),
    h(
      "pre",
      {},
      `nimlock lock ${nameOf(cell)} --wrong ${cell.wrong} --method construct --out tries.txt`,
    ),
  );
}

/** @type {(path: string) => View} */
export function bounds(path) {
  const store = new Store(path, { wrong: whole(1, 1, 4), cell: text() }, TICKS, {
    ...PAGING,
    shown: /** @type {Shown | null} */ (null),
  });
  store.share("ticks");
  printWhole(store);
  const live = new Live(store, async ({ wrong, cell: name, shown }, task) => {
    const range = {
      sizes: `${SIZES[0]}-${SIZES.at(-1)}`,
      rings: `${wrong + 2}-${wrong + 1 + COLUMNS}`,
    };
    const table =
      shown?.cell.wrong === wrong ? shown.table : await task.run("table", { ...range, wrong });
    const cell = table.cells.find((cell) => nameOf(cell) === name) ?? table.cells[2 * COLUMNS + 1];
    const lock = { rings: cell.rings, wrong };
    const isShort = Number(cell.upper) <= MOST_LISTED;
    const list = isShort ? await findList(task, { ...lock, method: "construct" }) : null;
    return { table, cell, list, bounds: list ?? (await task.run("bounds", lock)) };
  });

  function draw() {
    const { shown, wrong } = store.state;
    if (!shown) return waiting(live);
    const { table, cell, list } = shown;
    const choice = segments(
      "Rings that may be wrong",
      upTo(4).map((at) => [String(at + 1), String(at + 1)]),
      String(wrong),
      (wrong) => live.replace(() => ({ wrong: Number(wrong) })),
    );
    const legend = HEATS.map(({ label }, heat) =>
      h("span", {}, h("i", { className: `heat-${heat}` }), label),
    );
    const seeMore = () => reveal(document.querySelector(".bounds > :last-child h2"));
    const map = h(
      "section",
      { className: "card" },
      box("map-head", choice, box("legend", ...legend)),
      missingNote(table),
      heatMap(table.cells, cell, (cell) => live.replace(() => ({ wrong, cell: nameOf(cell) }))),
      box(
        "chosen-cell",
        trouble(live.failure()),
        status(
          "",
          live.task
            ? "Working it out…"
            : `${titleOf(cell)}: ${rangeOf(cell)} tries.${credited(cell)}`,
        ),
        h("button", { className: "button small", onclick: seeMore }, "See why"),
      ),
      note(
        "Each cell has nimlock’s shortest list, and under it the lower bound that nimlock can prove. The colour is the gap between them. In brackets are the bounds that others have published, where they differ.",
      ),
    );
    const lock = `${nameOf(cell)} ${wrong}`;
    return box(
      "split wide-side bounds",
      map,
      list ? listCard(store, titleOf(cell), list, { lock }) : tooLong(shown),
    );
  }

  return { store, draw, open: (query) => live.open(query ? store.read(query) : null) };
}
