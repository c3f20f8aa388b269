// The small pieces that every view is made of.

import { h } from "./dom.js";

/** @import { Child, Sketch } from "./dom.js" */

/** @type {(length: number) => number[]} */
export const upTo = (length) => Array.from({ length }, (_, index) => index);

/** @type {(className: string, ...children: Child[]) => Sketch} */
export const box = (className, ...children) => h("div", { className }, ...children);

/** @type {(title: string, ...children: Child[]) => Sketch} */
export const card = (title, ...children) =>
  h("section", { className: "card" }, h("h2", {}, title), ...children);

/** @type {(text: string, className?: string) => Sketch} */
export const lead = (text, className = "") => h("p", { className: `lead ${className}` }, text);

/** @type {(text: string) => Sketch} */
export const note = (text) => h("p", { className: "note" }, text);

/** @type {(className: string, ...children: Child[]) => Sketch} It is read out when it changes. */
export const status = (className, ...children) =>
  h("div", { className: `status ${className}`, role: "status", tabIndex: -1 }, ...children);

/**
 * With no action it is greyed out, but keeps the focus.
 * @type {(label: string, action: (() => unknown) | false, className?: string) => Sketch}
 */
export const button = (label, action, className = "") =>
  h(
    "button",
    {
      type: "button",
      className: `button ${className}`,
      ariaDisabled: action ? null : "true",
      onclick: () => void (action && action()),
    },
    label,
  );

/**
 * A button that starts something and then stops it. The second half of a double click does neither.
 * @type {(label: string, action: (() => unknown) | false) => Sketch}
 */
export function toggle(label, action) {
  const sketch = button(label, action, "primary");
  const { onclick } = sketch.properties;
  sketch.properties.onclick = (/** @type {MouseEvent} */ { detail }) => detail > 1 || onclick();
  return sketch;
}

/** @type {(summary: string, ...children: Child[]) => Sketch} */
export const folded = (summary, ...children) =>
  h("details", {}, h("summary", {}, summary), box("stack tight", ...children));

/**
 * Settings that are folded away. Those in use are never hidden unannounced: it opens, and says so.
 * @type {(summary: string, values: unknown[], ...children: Child[]) => Sketch}
 */
export function settings(summary, values, ...children) {
  const used = values.filter(Boolean).length;
  const sketch = folded(used ? `${summary}: ${used} in use` : summary, ...children);
  sketch.properties.drawn = (/** @type {HTMLDetailsElement} */ fold) => {
    if (used && !fold.dataset.used) fold.open = true;
    fold.dataset.used = used ? "yes" : "";
  };
  return sketch;
}

/** @type {(value: string, label: string) => Sketch} */
export const figure = (value, label) =>
  box("figure", h("strong", {}, value), " ", h("span", {}, label));

/** @type {(element: HTMLElement) => void} */
function markCut(element) {
  const { scrollLeft, scrollWidth, clientWidth, scrollTop, scrollHeight, clientHeight } = element;
  const marks = element.parentElement?.classList;
  marks?.toggle("cut-right", scrollLeft + clientWidth < scrollWidth - 1);
  marks?.toggle("cut-below", scrollTop + clientHeight < scrollHeight - 1);
  marks?.toggle("cut", scrollWidth > clientWidth + 1 || scrollHeight > clientHeight + 1);
}

/** @type {(scrolls: Sketch, words: string) => Sketch} `words` show while more of it is out of sight. */
export function signed(scrolls, words) {
  const { properties } = scrolls;
  const { drawn } = properties;
  properties.drawn = (/** @type {HTMLElement} */ element) => (drawn?.(element), markCut(element));
  properties.onscroll = (/** @type {any} */ { target }) => markCut(target);
  return box("scroller", scrolls, h("small", { className: "more", ariaHidden: "true" }, words));
}

/**
 * It says so while more lies to the right. It is a stop for the Tab key, unless it has some inside.
 * @type {(label: string, wide: Child, inside?: { hasStops: boolean }) => Sketch}
 */
export const scrolling = (label, wide, inside) =>
  signed(
    h(
      "div",
      {
        className: "scroll",
        ...(!inside?.hasStops && { tabIndex: 0 }),
        role: "region",
        ariaLabel: label,
      },
      wide,
    ),
    "Scroll sideways for more →",
  );

/** @type {(caption: string, lines: string[][]) => Sketch} The first line has the headings. */
export function dataTable(caption, [headings, ...lines]) {
  const row = (/** @type {string[]} */ line) =>
    h("tr", {}, ...line.map((cell) => h("td", { className: cell === "0" ? "none" : "" }, cell)));
  const head = h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading)));
  return scrolling(
    caption,
    h(
      "table",
      { className: "data" },
      h("caption", {}, caption),
      h("thead", {}, head),
      h("tbody", {}, ...lines.map(row)),
    ),
  );
}

/** @type {(answer: { missing?: boolean }) => Child} */
export const missingNote = ({ missing }) =>
  missing &&
  lead(
    "A stored cover or proof could not be fetched, so this is the best without it. Ask again when you are online.",
    "caution",
  );
