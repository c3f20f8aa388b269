// Every answer on the page comes from the engine, through here.
//
// `send.js` is the one seam. The copy beside this file posts a job to `nimlock serve`, and
// `scripts/build-site` puts in its place one that gives the job to a worker.

import { amountOf, wholeOf } from "../parts/words.js";
import { send } from "./send.js";

/** @import { Outcomes, Refused, Watch } from "../types.js" */

export class Refusal extends Error {
  /** @param {Refused} refused */
  constructor({ error, options = [], parts = [error] }) {
    super(error);
    this.options = options;
    this.parts = parts;
  }
}

/** @type {(option: string, words: string) => Refusal} The page's own, about one field. */
export const refusalOf = (option, words) =>
  new Refusal({ error: words, options: [option], parts: [{ option }, `: ${words}`] });

/** The keys that a job cannot do without, where it has them, and those that are one number. */
const NEEDED = ["text", "result", "rings", "heaps", "rules"];
const WHOLE = ["wrong", "tolerance", "budget", "draw", "triples", "doubles", "numbers", "buttons"];
const AMOUNTS = ["money", "price"];

/** @type {(job: string, key: string, value: unknown) => unknown} Nothing, if it is left out. */
function cleaned(job, key, value) {
  if (typeof value !== "string") return value ?? undefined;
  if (value.trim() === "") {
    // A file may name its own rings.
    if (!NEEDED.includes(key) || (key === "rings" && job !== "lock")) return undefined;
    throw refusalOf(key, "this is empty; fill it in");
  }
  if (AMOUNTS.includes(key) && !amountOf(value))
    throw refusalOf(
      key,
      `“${value.trim()}” is no amount; write it as 50 or 0.75, with no currency`,
    );
  if (AMOUNTS.includes(key)) return amountOf(value);
  if (!WHOLE.includes(key)) return value;
  if (!wholeOf(value))
    throw refusalOf(key, `“${value.trim()}” is no whole number; write one in digits`);
  return wholeOf(value);
}

/**
 * Runs a job, and throws a `Refusal` if it is refused. Keys that are blank are left out.
 * @template {keyof Outcomes} Kind
 * @param {Kind} job
 * @param {Record<string, unknown>} keys
 * @param {Watch} watch
 * @returns {Promise<Outcomes[Kind]>}
 */
export async function run(job, keys, watch) {
  const given = Object.entries(keys).map(([key, value]) => [key, cleaned(job, key, value)]);
  const answer = await send(JSON.stringify({ job, ...Object.fromEntries(given) }), watch);
  watch.cancelled.throwIfAborted();
  if (answer.error) throw new Refusal(answer);
  return answer;
}
