// The systems that were exported, and so may have been played. Each is kept under a name of its own,
// with the file as it was written, and nothing but the visitor's word changes or removes it.

import { box, button, card, note } from "../parts/blocks.js";
import { download, h } from "../parts/dom.js";
import { counted } from "../parts/words.js";
import { fromShelf, remember, reshelve, whenRemembered } from "../state/storage.js";

/** @import { Child } from "../parts/dom.js" */

/**
 * @typedef {object} Exported
 * @property {string} name
 * @property {number} time
 * @property {string[]} rows
 * @property {string[]} names Those of the matches.
 * @property {string} format
 * @property {string} file
 *
 * @typedef {{ state: { exported: Exported[] }, set: (changed: { exported: Exported[] }) => void }} Keeper The latest is first.
 */

const SHELF = "pool exported";

/** @type {(time: number) => string} */
const dated = (time) =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @type {(system: Exported) => void} */
const save = ({ name, format, file }) =>
  download(`${name.replace(/[^\p{L}\p{N}]+/gu, "-")}.${format === "csv" ? "csv" : "txt"}`, file);

/** @type {(store: Keeper) => Promise<void>} Takes up those of earlier visits, and follows other tabs. */
export function followExports(store) {
  const recall = async () => store.set({ exported: await fromShelf(SHELF) });
  whenRemembered(SHELF, recall);
  return recall();
}

/** @type {(store: Keeper, change: (all: Exported[]) => Exported[]) => Promise<void>} */
async function changeExports(store, change) {
  store.set({ exported: (await reshelve(SHELF, change)) ?? change(store.state.exported) });
  remember(SHELF, Math.random());
}

/**
 * Keeps a system, and then downloads it. A name that is taken gets a number.
 * @type {(store: Keeper, system: Omit<Exported, "time">) => Promise<void>}
 */
export async function keepAndSave(store, system) {
  const time = Date.now();
  await changeExports(store, (all) => {
    const same = all.find(
      ({ name, file }) => file === system.file && [name, ""].includes(system.name),
    );
    const wanted = system.name || `Rows of ${dated(time)}`;
    let name = wanted;
    for (let copy = 2; all.some((own) => own.name === name); copy++) name = `${wanted} (${copy})`;
    return [same ?? { ...system, name, time }, ...all.filter((own) => own !== same)];
  });
  save(store.state.exported[0]);
}

/** @type {(all: Exported[], rows: string[]) => Exported | undefined} */
export const exportOf = (all, rows) =>
  all.find(
    (own) => own.rows.length === rows.length && own.rows.every((row, at) => row === rows[at]),
  );

/** @type {(store: Keeper) => Child} */
export function exportsCard(store) {
  const items = store.state.exported.map((system) => {
    const { name, rows, time } = system;
    const remove = () =>
      confirm(`Remove “${name}” from this browser?`) &&
      changeExports(store, (all) => all.filter((own) => own.name !== name));
    return h(
      "div",
      { key: name, className: "exported", role: "group", ariaLabel: name },
      box("", h("b", {}, name), note(`${counted(rows.length, "row", "rows")}, ${dated(time)}`)),
      box(
        "row",
        button("Download", () => save(system), "small"),
        button("Remove", remove, "small"),
      ),
    );
  });
  return (
    items.length > 0 &&
    card(
      "Your exported systems",
      ...items,
      note("They never change. A browser may clear what it keeps, so keep the files too."),
    )
  );
}
