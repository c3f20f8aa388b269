// A lock with a hidden secret, to be opened by guesses or with the list.

import { box, button, card, figure, lead, note, toggle, upTo } from "../parts/blocks.js";
import { h, revealSoon } from "../parts/dom.js";
import { form, select, trouble } from "../parts/forms.js";
import { waiting } from "../parts/runner.js";
import { counted, grouped } from "../parts/words.js";
import { text, whole } from "../state/address.js";
import { Live } from "../state/live.js";
import { Store } from "../state/store.js";
import {
  firstOf,
  fitted,
  readTries,
  ringsOf,
  shapeControls,
  shapeKeys,
  spelt,
  wordAt,
  writeTries,
} from "./shape.js";
import { SIGHT, Stage } from "./stage.js";

/** @import { Board, Cover, View } from "../types.js" */
/** @typedef {{ board: Board, list: Cover }} Shown */

/** The address holds a lock's serial number, from which the secret cannot be read at a glance. */
const newSerial = () => Math.floor(Math.random() * 1e9);

/** @type {(state: { serial: number, shown: Shown | null }) => number} */
const secretOf = ({ serial, shown }) => serial % (shown?.board.opened_by.length ?? 1);

/** @type {(state: { serial: number, shown: Shown | null }) => number | null} The try that opened it. */
const openerOf = (state) => state.shown?.board.opened_by[secretOf(state)] ?? null;

/** @type {(words: number[][], word: number[]) => boolean} */
const has = (words, word) => words.some((other) => String(other) === String(word));

/** @type {(path: string) => View} */
export function crack(path) {
  const store = new Store(
    path,
    // `listed` counts the tries that came from the list, since the promise is about those.
    {
      ...shapeKeys(8),
      serial: whole(newSerial(), 0, 1e9),
      tries: text(),
      listed: whole(0, 0, 2000),
    },
    {},
    { ...SIGHT, dials: [0, 0, 0, 0], isRepeat: false, shown: /** @type {Shown | null} */ (null) },
  );
  const live = new Live(store, async (state, task) => {
    const [rings, known] = [ringsOf(state), state.shown?.list];
    const board = await task.run("board", { rings, tries: readTries(state) });
    const isSame = known && String(known.rings) === String(rings);
    return { board, list: isSame ? known : await task.run("lock", { rings, method: "construct" }) };
  });

  /** @param {number[]} [guess] Without one, the next try on the list is made. */
  const attempt = (guess) =>
    live.change((state) => {
      const tries = readTries(state);
      const word = guess ?? state.shown?.list.tries.find((word) => !has(tries, word));
      if (!word || openerOf(state) !== null) return null;
      if (has(tries, word)) return { isRepeat: true, dials: word };
      const listed = state.listed + Number(!guess);
      return { tries: writeTries([...tries, word]), listed, dials: word, isRepeat: false };
    });

  const runList = () =>
    store.attempt("run", async (task) => {
      while (openerOf(store.state) === null && (await attempt())) await task.pause(260);
      return {};
    });

  async function another(shape = {}) {
    store.cancel("run");
    const fresh = {
      serial: newSerial(),
      tries: "",
      listed: 0,
      dials: [0, 0, 0, 0],
      isRepeat: false,
    };
    if (await live.change(() => ({ ...shape, ...fresh }), "lock")) revealSoon(".stage");
  }

  const stage = new Stage(store, attempt);

  /** @type {(tries: number[][], left: number, list: Cover) => string} */
  function news(tries, left, list) {
    const { state } = store;
    const [opener, last] = [openerOf(state), tries.at(-1)];
    if (opener === null && state.isRepeat && has(tries, state.dials))
      return `${spelt(state.dials, state)} was tried before, and does not open it. Choose another.`;
    if (opener === null)
      return last
        ? `${spelt(last, state)} does not open it. ${counted(left, "secret is", "secrets are")} still possible.`
        : `The list opens it in at most ${counted(list.size, "try", "tries")}, whatever the secret.`;
    const [secret, made] = [wordAt(secretOf(state), state), tries[opener]].map((word) =>
      spelt(word, state),
    );
    return secret === made
      ? `Open! The secret was ${secret}: an exact hit.`
      : `Open! The secret was ${secret}, and ${made} was close enough.`;
  }

  /** @param {boolean} isOpen */
  function padlock(isOpen) {
    const { n, dimensions, dials } = store.state;
    const word = upTo(dimensions).map((ring) => Math.min(dials[ring] ?? 0, n - 1));
    const wheels = word.map((symbol, ring) => {
      const wheel = select(
        upTo(n).map((own) => [String(own), String(own + firstOf(store.state))]),
        String(symbol),
        (own) => store.set({ dials: word.with(ring, Number(own)) }),
      );
      wheel.properties.ariaLabel = `Ring ${ring + 1}`;
      return wheel;
    });
    return form(
      () => attempt(word),
      box(
        "row",
        box(isOpen ? "padlock open" : "padlock", box("shackle"), box("wheels", ...wheels)),
        h("button", { className: "button", ariaDisabled: String(isOpen) }, "Try these"),
      ),
    );
  }

  function draw() {
    const { state } = store;
    if (!state.shown) return waiting(live);
    const [{ board, list }, tries] = [state.shown, readTries(state)];
    const [isOpen, listed] = [
      openerOf(state) !== null,
      Math.min(state.listed, tries.length, list.size),
    ];
    const guesses = tries.length - listed;
    const score = [
      box(
        "figures",
        figure(grouped(guesses), guesses === 1 ? "guess" : "guesses"),
        figure(grouped(listed), `of the list’s ${list.size}`),
      ),
      lead(news(tries, board.left[tries.length], list), isOpen ? "success" : ""),
    ];
    const buttons = box(
      "row",
      store.task("run")
        ? toggle("Pause", () => store.cancel("run"))
        : toggle("Run the list", !isOpen && runList),
      button("Next try", !isOpen && (() => attempt())),
    );
    const scene = { tries, board, secret: isOpen ? secretOf(state) : -1 };
    return box(
      "split crack",
      stage.draw(scene, score, [padlock(isOpen), buttons, trouble(live.failure())]),
      card(
        "The lock",
        shapeControls(state, another, (first) => store.set({ first })),
        box(
          "row",
          button("New secret", () => another()),
        ),
        trouble(live.failure("lock")),
        note("It opens with one ring wrong. Each try that fails rules out the lines through it."),
      ),
    );
  }

  /** @param {string | null} query */
  function open(query) {
    store.cancel("run");
    return live.open(query ? fitted(store.read(query)) : null);
  }

  return { store, draw, open };
}
