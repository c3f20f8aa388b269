// The coupon, with a box to tick for each sign of each match, and the odds of each.

import { box, status, upTo } from "../parts/blocks.js";
import { h } from "../parts/dom.js";
import { input } from "../parts/forms.js";
import { counted } from "../parts/words.js";
import { escaped, unescaped } from "../state/address.js";

/** @import { Sketch } from "../parts/dom.js" */

export const MOST_MATCHES = 20;
export const USUAL = "1X2 1 1X 1X2 2 1 X2 1X2 1 12 1 1 X";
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

/** @type {(names: string, count: number) => string[]} In the address, `;` parts them. */
export const namesOf = (names, count) =>
  upTo(count).map((at) => unescaped(names.split(";")[at] ?? ""));

/** @type {(names: string[]) => string} */
export const writeNames = (names) =>
  names
    .map((name) => escaped(name, /[;%]/g))
    .join(";")
    .replace(/;+$/, "");

/** @type {(match: number, name: string) => Sketch} */
const heading = (match, name) =>
  h("b", { ariaHidden: name ? null : "true", title: name }, `${match + 1} ${name}`.trim());

/** @type {(matches: string[], names: string[], onchange: (coupon: string) => void) => Sketch} */
export function couponGrid(matches, names, onchange) {
  /** @type {(match: number, sign: string) => void} A match keeps at least one sign. */
  const toggle = (match, sign) => {
    const signs = SIGNS.filter((own) => matches[match].includes(own) !== (own === sign)).join("");
    onchange(matches.with(match, signs || sign).join(" "));
  };
  const rows = matches.map((signs, match) =>
    h(
      "div",
      { className: "match", role: "group", ariaLabel: `Match ${match + 1}` },
      heading(match, names[match]),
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
    h(
      "div",
      {
        className: names.some(Boolean) ? "named" : "coupon",
        "--down": Math.ceil(matches.length / 2),
      },
      ...rows,
    ),
    status("note", `${part(3, "triple")}, ${part(2, "double")} and ${part(1, "banker")}.`),
  );
}

/** @type {(odds: string, count: number) => string[][]} In the address, `/` parts signs and `;` matches. */
export const oddsOf = (odds, count) =>
  upTo(count).map((match) =>
    upTo(3).map((sign) => unescaped(odds.split(";")[match]?.split("/")[sign] ?? "")),
  );

/** @type {(odds: string[][]) => string} */
export const writeOdds = (odds) =>
  odds
    .map((signs) => signs.map((typed) => escaped(typed, /[;/]/g)).join("/"))
    .join(";")
    .replace(/[;/]+$/, "");

/** @type {(odds: string, count: number) => string} A line for each match, or nothing if all are blank. */
export function chancesOf(odds, count) {
  const lines = oddsOf(odds, count).map((signs) =>
    signs.map((sign) => sign.trim() || "?").join(" "),
  );
  return lines.every((line) => line === "? ? ?") ? "" : lines.join("\n");
}

/** @type {(odds: string, names: string[]) => string} The same for the engine, with each box as it was typed. */
export const namedChances = (odds, names) =>
  JSON.stringify(
    oddsOf(odds, names.length).map(([home, draw, away], at) => ({
      name: names[at],
      1: home,
      X: draw,
      2: away,
    })),
  );

/**
 * @param {string} odds
 * @param {string[]} names
 * @param {(odds: string) => void} onchange
 * @param {(text: string, match: number) => unknown} onpaste Hears of more figures than one box holds.
 */
export function oddsGrid(odds, names, onchange, onpaste) {
  const all = oddsOf(odds, names.length);
  const isUsed = chancesOf(odds, names.length) !== "";
  /** @type {(match: number) => (event: ClipboardEvent) => void} */
  const pasting = (match) => (event) => {
    const text = event.clipboardData?.getData("text").trim() ?? "";
    if (!/[\s;]/.test(text)) return;
    event.preventDefault();
    onpaste(text, match);
  };
  const rows = all.map((signs, match) =>
    box(
      "match odds",
      heading(match, names[match]),
      ...signs.map((typed, sign) =>
        input(typed, (typed) => onchange(writeOdds(all.with(match, signs.with(sign, typed)))), {
          inputMode: "decimal",
          required: isUsed,
          placeholder: SIGNS[sign],
          ariaLabel: `Odds of ${SIGNS[sign]} in match ${match + 1}`,
          onpaste: pasting(match),
        }),
      ),
    ),
  );
  return box(names.some(Boolean) ? "odds-grid named" : "odds-grid", ...rows);
}
