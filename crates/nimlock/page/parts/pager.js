// A long list, shown a part at a time, and printed whole.

import { box, button } from "./blocks.js";
import { h } from "./dom.js";
import { grouped } from "./words.js";

/** @import { Child } from "./dom.js" */

/**
 * @typedef {{ turned: { list: unknown, first: number }, isPrinting: boolean }} Paging
 * @typedef {{ state: Paging, set: (changed: Partial<Paging>) => void }} Paged
 */

/** @type {Paging} What a view that shows such lists adds to its state. */
export const PAGING = { turned: { list: null, first: 0 }, isPrinting: false };

/** @type {(store: Paged) => void} */
export function printWhole(store) {
  addEventListener("beforeprint", () => store.set({ isPrinting: true }));
  addEventListener("afterprint", () => store.set({ isPrinting: false }));
}

/**
 * The part of `list` that shows. A list that has not been turned opens at its start.
 * @param {Paged} store
 * @param {unknown[]} list
 * @param {number} size
 */
export function pagesOf(store, list, size) {
  const { turned, isPrinting } = store.state;
  const first = turned.list === list && !isPrinting ? turned.first : 0;
  const last = Math.min(list.length, first + size);
  const turnTo = (/** @type {number} */ at) =>
    store.set({ turned: { list, first: at - (at % size) } });
  /** @type {(...more: Child[]) => Child} */
  const pager = (...more) =>
    list.length > size &&
    box(
      "row pager",
      button("Earlier", first > 0 && (() => turnTo(first - 1)), "small"),
      button("Later", last < list.length && (() => turnTo(last)), "small"),
      ...more,
      h("small", {}, `${grouped(first + 1)} to ${grouped(last)} of ${grouped(list.length)}`),
    );
  return { first, last, turnTo, pager };
}
