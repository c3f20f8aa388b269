// A wheel's symbols as people type them, put in the engine's notation.

/** @type {(typed: string) => string} Symbols as they are typed, with no spaces left among them. */
export const listed = (typed) =>
  typed
    .trim()
    .replace(/\s*[-–]\s*|\s+to\s+/g, "-")
    .replace(/[\s,]+((or|and)\s+)?/g, ",");

/** @type {(item: string) => string[]} */
function spreadOut(item) {
  const [, first, last] =
    item.match(/^(\d{1,3})-(\d{1,3})$/) ??
    item.match(/^([a-z])-([a-z])$/) ??
    item.match(/^([A-Z])-([A-Z])$/) ??
    [];
  if (!first) return [item];
  const isNumber = /\d/.test(first);
  const [from, to] = [first, last].map((end) => (isNumber ? Number(end) : end.charCodeAt(0)));
  const codes = Array.from({ length: to - from + 1 }, (_, at) => from + at);
  return codes.length
    ? codes.map((code) => (isNumber ? String(code) : String.fromCharCode(code)))
    : [item];
}

/**
 * Where commas part the symbols, one may have several words. The engine takes it as one word.
 * @type {(typed: string) => string[]}
 */
export const phrasesOf = (typed) =>
  typed
    .split("/")
    .filter((set) => set.includes(","))
    .flatMap((set) => set.split(/,|\s(?:or|and)\s/))
    .map((item) => item.trim().replace(/\s+/g, " "))
    .filter((item) => /^[\p{L}\p{N}]+( [\p{L}\p{N}]+)+$/u.test(item) && !item.includes(" to "));

/** @type {(text: string, phrases: string[]) => string} `light blue` becomes `LightBlue`. */
export const joined = (text, phrases) =>
  phrases
    .toSorted((a, b) => b.length - a.length)
    .reduce(
      (text, phrase) =>
        text.replace(
          new RegExp(
            `(?<![\\p{L}\\p{N}])${phrase.replaceAll(" ", "[ \\t]+")}(?![\\p{L}\\p{N}])`,
            "giu",
          ),
          phrase.replace(/(?:^| )(.)/gu, (_, first) => first.toUpperCase()),
        ),
      text,
    );

/**
 * A lone word or number could be one symbol, several, or how many there are, so it counts as none.
 * So does `1 2, 3`, which could have two symbols or three.
 * @type {(typed: string) => { labels: string, count: number }}
 */
export function symbolsOf(typed) {
  const phrases = phrasesOf(typed);
  const items = listed(joined(typed, phrases)).split(",").filter(Boolean);
  const all = items.flatMap(spreadOut);
  const isClear =
    all.length > 1 &&
    all.every((label) => !label.includes("-")) &&
    phrases.every((phrase) => /\p{L}{2}/u.test(phrase));
  return { labels: items.length === 1 ? items[0] : all.join(","), count: isClear ? all.length : 0 };
}
