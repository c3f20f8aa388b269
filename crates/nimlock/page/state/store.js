// A view's one state. The screen and the address are drawn from it, and nothing else holds any.
//
// Work that needs the engine is a task, whose changes are made together when it succeeds. A task
// that fails changes nothing, and leaves a failure that can be retried.
//
// Each tab keeps its own state, which a reload finds. A new tab starts from what was last changed
// in any.

import { Refusal, run } from "../engine/engine.js";
import { readQuery, writeQuery } from "./address.js";
import { recall, remember, rememberInTab, whenRemembered } from "./storage.js";

/** @import { Outcomes, Part, Progress } from "../types.js" */
/** @import { Key } from "./address.js" */
/** @typedef {{ serial: number, parts: Part[], options: string[], retry: () => unknown }} Failure */

/** Tells of any change to any store. */
export const changes = new EventTarget();

let failures = 0;

export class Task {
  #cancel = new AbortController();
  #stop = new AbortController();
  #started = performance.now();
  /** @type {Progress | undefined} */
  progress;
  /** @type {number | undefined} The time that its search has. */
  seconds;

  get elapsed() {
    return (performance.now() - this.#started) / 1000;
  }

  get isCancelled() {
    return this.#cancel.signal.aborted;
  }

  get isStopping() {
    return this.#stop.signal.aborted;
  }

  /** Ends it with no answer. */
  cancel() {
    this.#cancel.abort();
  }

  /** Ends it with the best answer so far. */
  stop() {
    this.#stop.abort();
    changes.dispatchEvent(new Event("change"));
  }

  /**
   * @template {keyof Outcomes} Kind
   * @param {Kind} job
   * @param {Record<string, unknown> & { time?: number }} keys
   */
  run(job, keys) {
    this.seconds = keys.time;
    return run(job, keys, {
      cancelled: this.#cancel.signal,
      stopped: this.#stop.signal,
      onProgress: (progress) => {
        this.progress = progress;
        changes.dispatchEvent(new Event("change"));
      },
    });
  }

  /** @param {number} milliseconds Waits, so that the eye can follow. */
  async pause(milliseconds) {
    const brief = matchMedia("(prefers-reduced-motion: reduce)").matches;
    await new Promise((resolve) => setTimeout(resolve, brief ? 30 : milliseconds));
    this.#cancel.signal.throwIfAborted();
  }
}

/**
 * @template {Record<string, any>} Linked What is in the address, and is kept between visits.
 * @template {Record<string, any>} Kept What is kept, but is not in the address.
 * @template {Record<string, any>} Passing What lasts until the page is closed.
 */
export class Store {
  /** @type {Map<string, Task>} */
  #tasks = new Map();
  /** @type {Map<string, Failure>} */
  #failures = new Map();
  #keys;
  #lasting;
  /** The query that was last put in the address, which may lag behind the state. */
  #written;
  /** @type {string[]} */
  #shared = [];
  /** A searched list, packed, which the address holds beside the state. */
  list = () => "";

  /**
   * @param {string} path
   * @param {{ [Name in keyof Linked]: Key<Linked[Name]> }} linked
   * @param {Kept} kept
   * @param {Passing} passing
   */
  constructor(path, linked, kept, passing) {
    this.path = path;
    this.#keys = linked;
    this.#lasting = [...Object.keys(linked), ...Object.keys(kept)];
    const { state: saved = {}, written = "" } =
      recall(path, "sessionStorage") ?? recall(path) ?? {};
    this.#written = written;
    /** @type {Readonly<Linked & Kept & Passing>} */
    this.state = { ...this.read(""), ...kept, ...passing };
    this.state = { ...this.state, ...this.sound(saved) };
  }

  /** @type {(saved: Record<string, unknown>) => Partial<Linked & Kept & Passing>} What of it fits this state. */
  sound(saved) {
    const kindOf = (/** @type {unknown} */ value) => Object.prototype.toString.call(value);
    const names = this.#lasting.filter((name) => kindOf(saved[name]) === kindOf(this.state[name]));
    return /** @type {any} */ (Object.fromEntries(names.map((name) => [name, saved[name]])));
  }

  /** @param {keyof Kept & string} name Every window follows this key, so that none writes over another's. */
  share(name) {
    const follow = () => {
      this.state = { ...this.state, ...this.sound({ [name]: recall(this.path)?.state?.[name] }) };
      changes.dispatchEvent(new Event("change"));
    };
    this.#shared.push(name);
    whenRemembered(this.path, follow);
    follow();
  }

  /** @type {(query: string) => Linked} */
  read(query) {
    return /** @type {Linked} */ (readQuery(this.#keys, query));
  }

  get query() {
    const list = this.list();
    return writeQuery(this.#keys, this.state) + (list && `&list=${list}`);
  }

  /** @param {string} query The list that it holds, if that answers what the state will then ask. */
  listIn(query) {
    const [own, linked] = [this.state, this.read(query)].map((all) => writeQuery(this.#keys, all));
    return ((this.isNews(query) || own === linked) && new URLSearchParams(query).get("list")) || "";
  }

  /** @param {string} query Whether it asks for anything but the state that is here. */
  isNews(query) {
    return ![this.query, this.#written, ""].includes(query);
  }

  /** @param {string} query */
  markWritten(query) {
    if (query === this.#written) return;
    this.#written = query;
    this.#save(Object.keys(this.#keys));
  }

  /** @param {string[]} changed The keys of the address belong together, and are written together. */
  #save(changed) {
    const linked = changed.some((name) => name in this.#keys) ? Object.keys(this.#keys) : [];
    const latest = recall(this.path);
    remember(this.path, {
      state: { ...latest?.state, ...this.#some([...linked, ...changed]) },
      written: linked.length > 0 ? this.#written : latest?.written,
    });
    rememberInTab(this.path, { state: this.own, written: this.#written });
  }

  /** What lasts of the state, but for that which all windows share. */
  get own() {
    return this.#some(this.#lasting.filter((name) => !this.#shared.includes(name)));
  }

  /** @param {string[]} names */
  #some(names) {
    return Object.fromEntries(names.map((name) => [name, this.state[name]]));
  }

  /** @param {Partial<Linked & Kept & Passing>} changed */
  set(changed) {
    const before = this.state;
    this.state = { ...before, ...changed };
    const lasting = this.#lasting.filter((name) => this.state[name] !== before[name]);
    if (lasting.length > 0) this.#save(lasting);
    changes.dispatchEvent(new Event("change"));
  }

  /** @param {string} name */
  task(name) {
    return this.#tasks.get(name);
  }

  /** Whether a search has a list that would be lost with the page. */
  get hasUnsaved() {
    return [...this.#tasks.values()].some((task) => task.progress?.best);
  }

  /** @param {string} name */
  failure(name) {
    return this.#failures.get(name);
  }

  /** @param {string} name Ends the task of this name, and forgets its failure. */
  cancel(name) {
    this.#tasks.get(name)?.cancel();
    this.#tasks.delete(name);
    this.#failures.delete(name);
    this.set({});
  }

  /**
   * Runs `work` in place of any task of this name, and says whether its changes were made.
   * @param {string} name
   * @param {(task: Task) => Promise<Partial<Linked & Kept & Passing>>} work
   * @param {() => unknown} retry
   * @returns {Promise<boolean>}
   */
  async attempt(name, work, retry = () => this.attempt(name, work)) {
    const task = new Task();
    this.cancel(name);
    this.#tasks.set(name, task);
    try {
      const changed = await work(task);
      if (!task.isCancelled) this.set(changed);
      return !task.isCancelled;
    } catch (error) {
      const { parts, options } =
        error instanceof Refusal ? error : { parts: [String(error)], options: [] };
      if (!task.isCancelled)
        this.#failures.set(name, { serial: failures++, parts, options, retry });
      return false;
    } finally {
      if (!task.isCancelled) this.#tasks.delete(name);
      this.set({});
    }
  }
}
