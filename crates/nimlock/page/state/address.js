// The address names a view, and holds the part of its state that can be shared: #view?key=value.

/**
 * How one key is read from the address.
 * @template Value
 * @typedef {{ usual: Value, read: (text: string) => Value }} Key
 */

/** @type {(usual?: string) => Key<string>} */
export const text = (usual = "") => ({ usual, read: (text) => text });

/** @type {Key<boolean>} */
export const FLAG = { usual: false, read: (text) => text !== "false" };

/** @type {(...choices: string[]) => Key<string>} The first is the usual one. */
export const oneOf = (...choices) => ({
  usual: choices[0],
  read: (text) => (choices.includes(text) ? text : choices[0]),
});

/** @type {(usual: number, least: number, most: number) => Key<number>} */
export const whole = (usual, least, most) => ({
  usual,
  read: (text) => (/^\d+$/.test(text) ? Math.min(most, Math.max(least, Number(text))) : usual),
});

/**
 * For text that is one part of a key's value: the characters that would part it are written as codes.
 * @type {(typed: string, unwanted: RegExp) => string}
 */
export const escaped = (typed, unwanted) =>
  typed.replace(unwanted, (own) => `%${own.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** @type {(text: string) => string} */
export const unescaped = (text) =>
  text.replace(/%([\da-f]{4})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

/** @type {(keys: Record<string, Key<unknown>>, query: string) => Record<string, unknown>} */
export function readQuery(keys, query) {
  const given = new URLSearchParams(query);
  return Object.fromEntries(
    Object.entries(keys).map(([name, key]) => {
      const text = given.get(name);
      return [name, text === null ? key.usual : key.read(text)];
    }),
  );
}

/** @type {(keys: Record<string, Key<unknown>>, state: Record<string, unknown>) => string} */
export function writeQuery(keys, state) {
  const told = Object.keys(keys).filter((name) => state[name] || state[name] !== keys[name].usual);
  const query = new URLSearchParams(told.map((name) => [name, String(state[name])]));
  return query.toString().replace(/%3A|%2C|%5E|%40|%2F/g, decodeURIComponent);
}

/** Browsers allow some hundred changes of address in half a minute. */
const [BURST, BURST_MILLISECONDS] = [30, 10_000];

/** @type {number[]} When the latest changes were made. */
let changes = [];
let [known, timer] = [location.hash, 0];

export function readAddress() {
  clearTimeout(timer);
  known = location.hash;
  const [path, ...query] = known.slice(1).split("?");
  return { path, query: query.join("?") };
}

/**
 * Changes the address as soon as may be, with no new entry in the history.
 * @param {string} hash
 * @param {() => void} onWritten
 */
export function writeAddress(hash, onWritten) {
  clearTimeout(timer);
  // The visitor has gone elsewhere, and word of it is on its way.
  if (location.hash !== known) return;
  changes = changes.filter((time) => performance.now() - time < BURST_MILLISECONDS);
  if (hash === known) return onWritten();
  if (changes.length >= BURST) timer = setTimeout(() => writeAddress(hash, onWritten), 300);
  else {
    changes.push(performance.now());
    history.replaceState(null, "", hash);
    known = location.hash;
    onWritten();
  }
}
