// The tries that are ticked off, and a file that holds them, since a browser may clear what it keeps.

import { Refusal } from "../engine/engine.js";
import { box } from "../parts/blocks.js";
import { fileChooser, trouble } from "../parts/forms.js";

/** @import { Sketch } from "../parts/dom.js" */
/** @import { Store } from "../state/store.js" */

/**
 * @typedef {{ ticks: Record<string, string[]> }} Ticks For each lock, the tries that are ticked off.
 * @typedef {{ path: string, state: Ticks, set: (changed: Partial<Ticks>) => void }} Ticking
 */

/** @type {Ticks} */
export const TICKS = { ticks: {} };

const START = "# nimlock ticks 1 ";

/** @type {(store: Ticking, lock: string, ticked: Iterable<string>) => void} */
export const setTicks = (store, lock, ticked) =>
  store.set({ ticks: { ...store.state.ticks, [lock]: [...new Set(ticked)] } });

/** @type {(line: string) => string} */
const wordsOf = (line) => line.split("#")[0].trim();

/**
 * A line that describes the lock, and then the list's own file with a box before each try.
 * @type {(view: string, lock: unknown, file: string, ticked: string[]) => string}
 */
export function withTicks(view, lock, file, ticked) {
  const done = new Set(ticked);
  const boxed = (/** @type {string} */ line) =>
    wordsOf(line) ? `[${done.has(wordsOf(line)) ? "x" : " "}] ${line}` : line;
  return [START + JSON.stringify({ view, lock }), ...file.split("\n").map(boxed)].join("\n");
}

/** @type {(text: string, view: string) => { lock: Record<string, unknown>, file: string, ticked: string[] }} */
function withoutTicks(text, view) {
  const [first, ...lines] = text.trimStart().split("\n");
  let saved;
  try {
    saved = first.startsWith(START) && JSON.parse(first.slice(START.length));
  } catch {
    // It is refused below.
  }
  if (!saved?.lock)
    throw new Refusal({ error: "this is no saved list; choose one from “Save with the ticks”" });
  if (saved.view !== view) {
    const other = saved.view === "lock/mine" ? "My lock" : "Any lock";
    throw new Refusal({ error: `this list was saved in “${other}”; open it there` });
  }
  const bare = (/** @type {string} */ line) => line.replace(/^\[[ x]?\] */i, "");
  const ticked = lines.filter((line) => /^\[x\]/i.test(line)).map((line) => wordsOf(bare(line)));
  return { lock: saved.lock, file: lines.map(bare).join("\n"), ticked };
}

/**
 * Fills the form from a saved list, and adds its ticks to those that are here.
 * @param {Store<any, any, any> & Ticking} store
 * @param {() => string} nameOf The name that the form's lock keeps its ticks under.
 * @param {(file: string) => unknown} show
 * @returns {Sketch}
 */
export function savedListOpener(store, nameOf, show) {
  const open = (/** @type {string} */ text) =>
    store.attempt("open", async () => {
      const { lock, file, ticked } = withoutTicks(text, store.path);
      store.set(store.sound({ ...lock, ticks: null }));
      // The keys of the address are held to their limits, as a link's are.
      store.set(store.read(store.query));
      setTicks(store, nameOf(), [...(store.state.ticks[nameOf()] ?? []), ...ticked]);
      show(file);
      return {};
    });
  const failure = store.failure("open");
  const choose = () =>
    document.querySelector(".opener input")?.dispatchEvent(new MouseEvent("click"));
  return box(
    "stack tight opener",
    fileChooser("Open a saved list", open),
    trouble(failure && { ...failure, retry: choose }),
  );
}
