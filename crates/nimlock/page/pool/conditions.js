// Conditions on the outcome, as a form. The state holds them in the command's notation, with
// whatever else was typed kept as codes, to be read or refused when it is asked.

import { refusalOf } from "../engine/engine.js";
import { box, button } from "../parts/blocks.js";
import { h } from "../parts/dom.js";
import { field, input, select } from "../parts/forms.js";
import { amountOf, wholeOf } from "../parts/words.js";
import { escaped, unescaped } from "../state/address.js";

/** @import { Sketch } from "../parts/dom.js" */

/**
 * It is written `kind:row@matches=least-most`.
 * @typedef {{ kind: string, row: string, matches: string, least: string, most: string }} Condition
 */

/** @type {Record<string, { label: string, row?: [label: string, example: string] } | undefined>} */
const KINDS = {
  ones: { label: "Home wins (1)" },
  xs: { label: "Draws (X)" },
  twos: { label: "Away wins (2)" },
  variants: { label: "Draws and away wins" },
  run: { label: "Longest run of one sign" },
  changes: { label: "Changes of sign" },
  distance: { label: "Matches unlike a row", row: ["The row", "the favourites, by the odds"] },
  odds: { label: "The odds multiplied" },
  "odds-sum": { label: "The odds added" },
};

/** @type {(only: string) => Condition[]} */
const read = (only) =>
  only
    .split(/\s+|,(?=[a-z])/i)
    .filter(Boolean)
    .map((text) => {
      const [name, range = ""] = text.split("=");
      const [counted, matches = ""] = name.split("@");
      const [kind, row = ""] = counted.split(":");
      const lone = [kind.startsWith("run") ? "" : range, range];
      const [least, most] = range.includes("-") ? range.split("-") : lone;
      return { kind, row, matches, least, most };
    });

/** @type {(conditions: Condition[]) => string} */
const written = (conditions) =>
  conditions
    .map(
      ({ kind, row, matches, least, most }) =>
        `${kind}${row && `:${row}`}${matches && `@${matches}`}=${least}-${most}`,
    )
    .join(" ");

/** @type {(only: string) => string} Those that have a limit. */
export const inForce = (only) => written(read(only).filter(({ least, most }) => least || most));

/** @type {(only: string) => string} The same as the engine takes them. It throws at one that is unclear. */
export function understood(only) {
  const all = read(only).map(({ kind, ...typed }, at) => {
    /** @type {(label: string, text: string, wanted: string) => never} */
    const refuse = (label, text, wanted) => {
      throw refusalOf("only", `in condition ${at + 1}, “${label}” has “${text}”; write ${wanted}`);
    };
    /** @type {(label: string, text: string) => string} */
    const limit = (label, text) =>
      text &&
      ((kind.startsWith("odds") ? amountOf(text) : wholeOf(text)) ??
        refuse(
          label,
          text,
          `one ${kind.startsWith("odds") ? "" : "whole "}number there, and a range in both boxes`,
        ));
    const [row, matches, least, most] = [typed.row, typed.matches, typed.least, typed.most].map(
      (text) => unescaped(text).trim(),
    );
    const group = matches.replace(/\s*[-–]\s*|\s+to\s+/g, "-").replace(/[\s,;]+/g, ",");
    const signs = row.replace(/[\s,-]/g, "");
    if (!least && !most) return { kind, row, matches, least, most };
    if (!/^(\d+(-\d+)?(,|$))*$/.test(group))
      refuse("In the matches", matches, "their numbers, such as 1-4, 7");
    if (!/^[1x2n/]*$/i.test(signs)) refuse("The row", row, "a sign for each match, such as 1X21");
    return {
      kind,
      row: signs,
      matches: group.replace(/,$/, ""),
      least: limit("At least", least),
      most: limit("At most", most),
    };
  });
  return written(all.filter(({ least, most }) => least || most));
}

/** @type {(only: string, onchange: (only: string) => void) => Sketch} */
export function conditionsForm(only, onchange) {
  const all = read(only);
  const rows = all.map((condition, at) => {
    /** @type {(key: keyof Condition, unwanted: RegExp) => (typed: string) => void} */
    const setter = (key, unwanted) => (typed) =>
      onchange(written(all.with(at, { ...condition, [key]: escaped(typed, unwanted) })));
    const kind = KINDS[condition.kind];
    const kinds = Object.keys({ ...KINDS, [condition.kind]: kind });
    const limit = (/** @type {"least" | "most"} */ key) =>
      input(unescaped(condition[key]), setter(key, /[^\d.]/g), { inputMode: "decimal" });
    /** @type {(label: string, control: Sketch) => Sketch} */
    const own = (label, control) => field({ label, id: `condition-${at}-${label}` }, control);
    return h(
      "fieldset",
      { className: "condition", ariaLabel: `Condition ${at + 1}` },
      own(
        "Count",
        select(
          kinds.map((name) => [name, KINDS[name]?.label ?? name]),
          condition.kind,
          (kind) => onchange(written(all.with(at, { ...condition, kind, row: "" }))),
        ),
      ),
      kind?.row &&
        own(
          kind.row[0],
          input(unescaped(condition.row), setter("row", /[^1x2n]/gi), { placeholder: kind.row[1] }),
        ),
      own(
        "In the matches",
        input(unescaped(condition.matches), setter("matches", /[^\d,-]/g), {
          placeholder: "all, or such as 1-4,7",
        }),
      ),
      box(
        "row bottom limits",
        own("At least", limit("least")),
        own("At most", limit("most")),
        button("Remove", () => onchange(written(all.toSpliced(at, 1))), "small"),
      ),
    );
  });
  const add = () =>
    onchange(written([...all, { kind: "ones", row: "", matches: "", least: "", most: "" }]));
  return box(
    "stack tight",
    box("stack tight", ...rows),
    box("row", button("Add a condition", add, "small")),
  );
}
