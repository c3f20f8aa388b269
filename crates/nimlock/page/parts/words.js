// Numbers and the engine's messages, as the page words them.

/** @import { Part } from "../types.js" */

/**
 * The label of the field for each key of a job. A field of choices also has the label of each under
 * `KEY VALUE`, of a switch under `KEY on`, and of the one that leaves it out under `KEY off`.
 * @typedef {Record<string, string>} Labels
 */

/** @type {(number: number | string) => string} */
export const grouped = (number) => BigInt(number).toLocaleString("en");

/** @type {(count: number, one: string, many: string) => string} */
export const counted = (count, one, many) => `${grouped(count)} ${count === 1 ? one : many}`;

/** @type {(text: string) => string} */
export const sentence = (text) =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$|\n/.test(text) ? "" : ".");

/** @type {(typed: string) => string | undefined} The digits of `1000`, `1,000`, `1.000` or `1 000`. */
export const wholeOf = (typed) =>
  /^(\d+|[1-9]\d{0,2}([,.'_\s])\d{3}(\2\d{3})*)$/.test(typed.trim())
    ? typed.replace(/\D/g, "")
    : undefined;

/** @type {(typed: string) => string | undefined} The same with a point, for `30,5` or `1,000.50`. */
export function amountOf(typed) {
  const text = typed.trim();
  if (/^\d*\.\d+$/.test(text)) return text.replace(/^\./, "0.");
  const [, whole = "", part] = text.match(/^(.*)[.,](\d{1,2})$/) ?? [];
  const units = part && wholeOf(whole || "0");
  return units ? `${units}.${part}` : wholeOf(text);
}

/** They stand round an option that the page has no field for. */
const [OPEN, CLOSE] = ["\ue000", "\ue001"];
const FOR_THE_COMMAND = new RegExp(`${OPEN}|\`nimlock |the nimlock command`);
const LIMIT = new RegExp(`${OPEN}(memory|time|steps|threads|max_\\w+)${CLOSE}`);

/** @type {(parts: Part[], labels: Labels) => string} */
function withLabels(parts, labels) {
  const marked = parts.map((part) =>
    typeof part === "string" ? part : OPEN + part.option + CLOSE,
  );
  const option = new RegExp(`([Ll]eave out )?${OPEN}(\\w+)${CLOSE}( \\w+)?`, "g");
  return marked.join("").replace(option, (all, leave, key, next = "") => {
    if (!Object.hasOwn(labels, key)) return all;
    const [name, value, on, off] = ["", next || " ", " on", " off"].map((own) => labels[key + own]);
    if (leave) return (off ? `set “${name}” to “${off}”` : `clear “${name}”`) + next;
    return value ? `“${name}: ${value}”` : `“${name}${on ? `: ${on}` : ""}”${next}`;
  });
}

/** @type {(cure: string) => string[]} What can be done about it on the page, if anything. */
function onThePage(cure) {
  if (cure.includes("`nimlock unlock")) return ["for a lock of your own, go to “My lock”"];
  if (!FOR_THE_COMMAND.test(cure)) return [cure];
  return LIMIT.test(cure) && /^(raise|lower|ask)/.test(cure) ? ["ask for less"] : [];
}

/**
 * A message names a cause, and after each semicolon some cures. Those that only the command can
 * follow are left out, and an option is called by the label of its field.
 * @type {(parts: Part[], labels: Labels) => string}
 */
export function reworded(parts, labels) {
  /** @param {string} text */
  const trimmed = (text) => {
    const [cause, ...clauses] = text.split("; ");
    const cures = clauses.map((own) => [...new Set(own.split(", or ").flatMap(onThePage))]);
    return [cause, ...cures.map((own) => own.join(", or "))].filter(Boolean).join("; ");
  };
  return (
    withLabels(parts, labels)
      .replace(new RegExp(` (or|and) ${OPEN}\\w+${CLOSE}`, "g"), "")
      // Two options may share one field.
      .replace(/(“[^”]*”)(,| or| and) \1/g, "$1")
      .replace(/(?:[^.\n]|\.(?=\S))+/g, (text) =>
        FOR_THE_COMMAND.test(text) ? trimmed(text) : text,
      )
      .replace(new RegExp(`^${OPEN}\\w+${CLOSE}: `), "")
      .replace(new RegExp(`${OPEN}(\\w+)${CLOSE}`, "g"), (_, key) => `the ${key.replace("_", " ")}`)
  );
}

/** @type {(text: string, labels: Labels) => string} The same for an answer, which has flags. */
export const labelled = (text, labels) =>
  reworded(
    text
      .split(/(?<=^|[\s(])--([a-z][a-z-]*)/)
      .map((piece, at) => (at % 2 ? { option: piece.replaceAll("-", "_") } : piece)),
    labels,
  );
