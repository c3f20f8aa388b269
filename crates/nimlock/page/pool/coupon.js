// The coupon, with a box to tick for each sign of each match, and the odds of each.

import { box, status, upTo } from "../parts/blocks.js";
import { h } from "../parts/dom.js";
import { input } from "../parts/forms.js";
import { counted } from "../parts/words.js";
import { escaped, unescaped } from "../state/address.js";

/** @import { Sketch } from "../parts/dom.js" */

export const MOST_MATCHES = 20;
const SIGNS = ["1", "X", "2"];
const NAMES = ["home win", "draw", "away win"];

/** @type {(coupon: string) => string[]} The signs of each match, from text such as `1X2 1X 1`. */
export const matchesOf = (coupon) =>
  coupon
    .toUpperCase()
    .trim()
    .split(/\s+/)
    .slice(0, MOST_MATCHES)
    .map((signs) => SIGNS.filter((sign) => signs.includes(sign)).join("") || "1");

/** @type {(matches: string[], onchange: (coupon: string) => void) => Sketch} */
export function couponGrid(matches, onchange) {
  /** @type {(match: number, sign: string) => void} A match keeps at least one sign. */
  const toggle = (match, sign) => {
    const signs = SIGNS.filter((own) => matches[match].includes(own) !== (own === sign)).join("");
    onchange(matches.with(match, signs || sign).join(" "));
  };
  const rows = matches.map((signs, match) =>
    h(
      "div",
      { className: "match", role: "group", ariaLabel: `Match ${match + 1}` },
      h("b", { ariaHidden: "true" }, String(match + 1)),
      ...SIGNS.map((sign, at) =>
        h(
          "label",
          {},
          h("input", {
            type: "checkbox",
            checked: signs.includes(sign),
            ariaLabel: `Match ${match + 1}: ${sign}, ${NAMES[at]}`,
            onchange: () => toggle(match, sign),
          }),
          h("span", { className: `sign-${sign}` }, sign),
        ),
      ),
    ),
  );
  /** @type {(size: number, name: string) => string} */
  const part = (size, name) =>
    counted(matches.filter(({ length }) => length === size).length, name, `${name}s`);
  return box(
    "stack tight",
    h("div", { className: "coupon", "--down": Math.ceil(matches.length / 2) }, ...rows),
    status("note", `${part(3, "triple")}, ${part(2, "double")} and ${part(1, "banker")}.`),
  );
}

/** @type {(odds: string, count: number) => string[][]} In the address, `/` parts signs and `;` matches. */
const oddsOf = (odds, count) =>
  upTo(count).map((match) => upTo(3).map((sign) => odds.split(";")[match]?.split("/")[sign] ?? ""));

/** @type {(odds: string, count: number) => string} A line for each match, or nothing if all are blank. */
export function chancesOf(odds, count) {
  const lines = oddsOf(odds, count).map((signs) =>
    signs.map((sign) => unescaped(sign).trim() || "?").join(" "),
  );
  return lines.every((line) => line === "? ? ?") ? "" : lines.join("\n");
}

/** @type {(odds: string, count: number, onchange: (odds: string) => void) => Sketch} */
export function oddsGrid(odds, count, onchange) {
  const all = oddsOf(odds, count);
  const isUsed = chancesOf(odds, count) !== "";
  /** @type {(match: number, sign: number) => (typed: string) => void} */
  const setter = (match, sign) => (typed) => {
    const changed = all.with(match, all[match].with(sign, escaped(typed, /[;/]/g)));
    onchange(
      changed
        .map((signs) => signs.join("/"))
        .join(";")
        .replace(/[;/]+$/, ""),
    );
  };
  const rows = all.map((signs, match) =>
    box(
      "match odds",
      h("b", { ariaHidden: "true" }, String(match + 1)),
      ...signs.map((typed, sign) =>
        input(unescaped(typed), setter(match, sign), {
          inputMode: "decimal",
          required: isUsed,
          placeholder: SIGNS[sign],
          ariaLabel: `Odds of ${SIGNS[sign]} in match ${match + 1}`,
        }),
      ),
    ),
  );
  return box("odds-grid", ...rows);
}
