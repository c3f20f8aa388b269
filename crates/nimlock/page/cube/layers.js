// The combinations as flat grids: rings 1 and 2 within a grid, and rings 3 and 4 from grid to grid.

import { box, signed, upTo } from "../parts/blocks.js";
import { h } from "../parts/dom.js";
import { ROVING, placed } from "../parts/rover.js";
import { firstOf, spelt } from "./shape.js";

/** @import { Sketch } from "../parts/dom.js" */
/** @import { Shape } from "./shape.js" */
/** @import { Pointing, Spot } from "./stage.js" */

/** @type {(spot: Spot, shape: Shape) => string} */
export const described = ({ word, isRook, isShut, isSecret, opener }, shape) =>
  `${spelt(word, shape)}: ${isRook ? "a try" : isShut ? "shut" : `opened by ${spelt(opener, shape)}`}${isSecret ? ", the secret" : ""}`;

/** @type {(spot: Spot, shape: Shape, pointing: Pointing) => Sketch} */
function square(spot, shape, { looking, onPick, onLook }) {
  const { word, isRook, isShut, isSecret, opener } = spot;
  const arm = opener.findIndex((symbol, ring) => symbol !== word[ring]);
  const isLit = looking && word.filter((symbol, ring) => symbol !== looking[ring]).length <= 1;
  const look = (/** @type {number[] | null} */ at) => (/** @type {PointerEvent} */ event) =>
    event.pointerType === "touch" || onLook(at);
  return h("button", {
    type: "button",
    className: `spot ${isRook ? "rook" : isShut ? "shut" : `arm-${arm}`} ${isSecret ? "secret" : ""} ${isLit ? "lit" : ""}`,
    ariaLabel: described(spot, shape),
    ...placed((word[3] ?? 0) * shape.n + word[1], word[2] * shape.n + word[0]),
    onclick: () => onPick(word),
    onpointerenter: look(word),
    onpointerleave: look(null),
    onfocus: ({ target }) =>
      target instanceof Element && target.matches(":focus-visible") && onLook(word),
    onblur: () => onLook(null),
  });
}

/** @type {(mark: HTMLElement) => void} Scrolls the layers, and not the page, to this one. */
function scrollToLayer(mark) {
  const [layer, layers] = [mark.closest(".layer"), mark.closest(".layers")];
  if (!layer || !layers) return;
  const [inner, outer] = [layer.getBoundingClientRect(), layers.getBoundingClientRect()];
  layers.scrollBy(
    Math.min(inner.left - outer.left, Math.max(0, inner.right - outer.right)),
    Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom)),
  );
}

/** @type {(shape: Shape, spots: Spot[], latest: number[] | null, pointing: Pointing) => Sketch} */
export function layers(shape, spots, latest, pointing) {
  const { n, dimensions } = shape;
  const byWord = new Map(spots.map((spot) => [String(spot.word), spot]));
  const grids = upTo(n ** (dimensions - 2)).map((grid) => {
    const outer = [grid % n, Math.floor(grid / n)].slice(0, dimensions - 2);
    const squares = upTo(n * n).map((cell) => {
      const spot = byWord.get(String([cell % n, Math.floor(cell / n), ...outer]));
      return spot && square(spot, shape, pointing);
    });
    const label = outer
      .map((symbol, at) => `ring ${at + 3} at ${symbol + firstOf(shape)}`)
      .join(", ");
    const hasLatest = latest && String(latest.slice(2)) === String(outer);
    return h(
      "div",
      { className: "layer", role: "group", ariaLabel: label },
      box("grid", ...squares),
      h("small", { ariaHidden: "true" }, dimensions === 3 ? label : `· · ${spelt(outer, shape)}`),
      hasLatest && h("span", { key: String(latest), made: scrollToLayer }),
    );
  });
  const className = `layers ${n <= 4 ? "few" : ""}`;
  return signed(
    h("div", { ...ROVING, key: `${n}^${dimensions}`, className, "--n": n }, ...grids),
    `Scroll for more of the ${grids.length} grids →`,
  );
}
