// For a form whose answer is asked for. An answer, a search and a refusal each belong to the question
// that was asked: they show while the form asks that question, and return when it does again.

import { Refusal } from "../engine/engine.js";
import { revealSoon } from "../parts/dom.js";
import { pack, unpack } from "./packed.js";
import { fromShelf, reshelve } from "./storage.js";

/** @import { Store, Task } from "./store.js" */

/**
 * How a searched answer, which the next search need not find again, is looked after.
 * @template Keys, Answer
 * @typedef {object} Care
 * @property {(later: Answer, earlier: Answer, keys: Keys) => boolean} [isBetter] Only such a one takes another's place.
 * @property {(keys: Keys, answer: Answer) => boolean} [isInUse] Such a one is kept for ever, and gives way only if the visitor says so.
 * @property {(answer: Answer) => string} [write] The text that the address holds.
 * @property {(keys: Keys, text: string, task: Task) => Promise<Answer>} [read] Has the engine check that text.
 */

const MOST_KEPT = 12;

const DAMAGED = "the list in this link is damaged or cut short; ask for the whole link";

/**
 * @template {Record<string, unknown>} Keys
 * @template {object} Answer
 */
export class Question {
  /** @type {[asked: string, answer: Answer][]} The latest first. A question's second is on offer. */
  #answers = [];
  /** @type {WeakMap<Answer, string>} */
  #packed = new WeakMap();
  /** The question that was last asked, and the last one whose search found nothing better. */
  #latest = "";
  #unbeaten = "";
  #store;
  #name;
  #keys;
  #solve;
  #care;

  /**
   * @param {Store<any, any, any>} store
   * @param {string} name Also the class of the element that shows the answer.
   * @param {() => Keys} keys All that the answer depends on.
   * @param {(keys: Keys, task: Task, earlier: Answer | undefined) => Promise<Answer>} solve
   * @param {Care<Keys, Answer>} care
   */
  constructor(store, name, keys, solve, care = {}) {
    this.#store = store;
    this.#name = name;
    this.#keys = keys;
    this.#solve = solve;
    this.#care = care;
    if (care.write) store.list = () => (this.answer && this.#packed.get(this.answer)) ?? "";
  }

  get asked() {
    return `${this.#name} ${JSON.stringify(this.#keys())}`;
  }

  get #shelf() {
    return `${this.#store.path} ${this.#name}`;
  }

  /** @param {string} asked */
  #answersTo(asked) {
    return this.#answers.filter(([own]) => own === asked).map(([, answer]) => answer);
  }

  get answer() {
    return this.#answersTo(this.asked).at(0);
  }

  /** The answer that the visitor may take in its place. */
  get offer() {
    return this.#answersTo(this.asked).at(1);
  }

  get isUnbeaten() {
    return this.#unbeaten === this.asked;
  }

  get task() {
    return this.#store.task(this.asked);
  }

  /** A search that goes on for what the form asked before it was edited. */
  get earlierTask() {
    return this.task ? undefined : this.#store.task(this.#latest);
  }

  get failure() {
    return this.#store.failure(this.asked);
  }

  /** @param {[string, Answer][]} entries What this window shows stays, and `entries` add to it. */
  async #takeUp(entries) {
    const { write } = this.#care;
    const others = () => entries.filter(([asked]) => this.#answersTo(asked).length === 0);
    for (const [, answer] of others())
      if (write && !this.#packed.has(answer)) this.#packed.set(answer, await pack(write(answer)));
    this.#answers = [...this.#answers, ...others()];
  }

  /** Takes up the answers of earlier visits and other windows. */
  async recall() {
    await this.#takeUp(await fromShelf(this.#shelf));
  }

  /** @type {(asked: string, answer: Answer, offer?: Answer) => Promise<{}>} */
  async #keep(asked, answer, offer) {
    const { write, isInUse } = this.#care;
    /** @type {[string, Answer][]} */
    const fresh = (offer ? [answer, offer] : [answer]).map((own) => [asked, own]);
    /** @type {(entries: [string, Answer][]) => [string, Answer][]} */
    const withFresh = (entries) =>
      [...fresh, ...entries.filter(([own]) => own !== asked)].filter(
        ([own, kept], at) =>
          at < MOST_KEPT || isInUse?.(JSON.parse(own.slice(this.#name.length)), kept),
      );
    for (const [, own] of fresh) if (write) this.#packed.set(own, await pack(write(own)));
    // It is shown only once a reload would find it.
    await reshelve(this.#shelf, withFresh);
    this.#answers = withFresh(this.#answers);
    return {};
  }

  /** A search for an earlier question stops, and its best is kept for that question. */
  async ask({ reveal = true } = {}) {
    if (this.task) return;
    const [asked, keys, { isBetter, isInUse }] = [this.asked, this.#keys(), this.#care];
    this.earlierTask?.stop();
    [this.#latest, this.#unbeaten] = [asked, ""];
    const work = async (/** @type {Task} */ task) => {
      const later = await this.#solve(keys, task, this.#answersTo(asked).at(0));
      await this.recall();
      const [earlier, offer] = this.#answersTo(asked);
      if (!earlier || !isBetter) return this.#keep(asked, later);
      if (!isBetter(later, earlier, keys)) {
        this.#unbeaten = asked;
        return this.#keep(asked, earlier, offer);
      }
      if (!isInUse?.(keys, earlier)) return this.#keep(asked, later, offer);
      return this.#keep(asked, earlier, offer && !isBetter(later, offer, keys) ? offer : later);
    };
    const made = await this.#store.attempt(asked, work, () => this.ask());
    if (made && reveal && this.answer) revealSoon(`.${this.#name}`);
  }

  /** Takes the offer, and puts the answer on offer. */
  async swap() {
    const { answer, offer } = this;
    this.#unbeaten = "";
    if (offer) this.#store.set(await this.#keep(this.asked, offer, answer));
  }

  /** @param {string} text It becomes the answer, once checked. Any other goes on offer. */
  adopt(text) {
    const [asked, keys, { read, write }] = [this.asked, this.#keys(), this.#care];
    return this.#store.attempt(asked, async (task) => {
      if (!text || !read) throw new Refusal({ error: DAMAGED });
      const all = this.#answersTo(asked);
      const known = all.find((own) => write?.(own) === text);
      if (known && known === all[0]) return {};
      return this.#keep(asked, known ?? (await read(keys, text, task)), all[0]);
    });
  }
}

/**
 * A list that the address holds is the first question's answer.
 * @type {(store: Store<any, any, any>, query: string | null, questions: Question<any, any>[], list?: string) => Promise<unknown>}
 */
export async function openForm(store, query, questions, list) {
  if (query) store.set(store.read(query));
  const [first] = questions;
  const { asked } = first;
  const [text] = await Promise.all([list && unpack(list), ...questions.map((own) => own.recall())]);
  // The visitor may have been quicker, and be asking something else by now.
  return list && first.asked === asked && !first.task && first.adopt(text ?? "");
}
