// nimlock's answer, try by try, and what each split into two blocks costs.

import { box, button, card, figure, folded, lead, note, toggle, upTo } from "../parts/blocks.js";
import { h, revealSoon } from "../parts/dom.js";
import { field, slider, trouble } from "../parts/forms.js";
import { waiting } from "../parts/runner.js";
import { grouped } from "../parts/words.js";
import { whole } from "../state/address.js";
import { Live } from "../state/live.js";
import { Store } from "../state/store.js";
import { fitted, ringsOf, shapeControls, shapeKeys, spelt } from "./shape.js";
import { SIGHT, Stage } from "./stage.js";

/** @import { Sketch } from "../parts/dom.js" */
/** @import { Board, Cover, View } from "../types.js" */

/**
 * `answers` has one for each split, or for four rings the only one.
 * @typedef {{ answers: Cover[], answer: Cover, board: Board }} Shown
 */

const ALL = 1000;

/** @type {(answers: Cover[], split: number) => Sketch} */
function splitChart(answers, split) {
  const bars = answers.map(({ size, optimal }, at) =>
    box(
      `bar ${at === split ? "chosen" : ""} ${optimal ? "least" : ""}`,
      String(size),
      h("i", { "--share": size / answers[0].size }),
    ),
  );
  const ariaLabel = `Tries for each split: ${answers.map(({ size }) => size).join(", ")}`;
  return h("div", { className: "bars", role: "img", ariaLabel }, ...bars);
}

/** @type {(shown: Shown) => string} */
function verdict({ answers, answer }) {
  const best = answers.reduce((best, other) => (other.size < best.size ? other : best));
  return answer.size === best.size
    ? answer.text
    : `This split takes ${answer.size} tries, but ${best.size} will do, with blocks as even as they can be.`;
}

/** @type {(path: string) => View} */
export function watch(path) {
  const store = new Store(
    path,
    { ...shapeKeys(8), split: whole(4, 0, 10), step: whole(0, 0, ALL) },
    {},
    { ...SIGHT, shown: /** @type {Shown | null} */ (null) },
  );
  const live = new Live(store, async (state, task) => {
    const [rings, isCube] = [ringsOf(state), state.dimensions === 3];
    const isSame = String(state.shown?.answer.rings) === String(rings);
    const answers = (isSame && state.shown?.answers) || [];
    for (const first of upTo(isCube ? state.n + 1 : 1).slice(answers.length)) {
      const split = isCube ? first : null;
      answers.push(await task.run("lock", { rings, method: "construct", split, explain: true }));
    }
    const answer = answers[Math.min(state.split, answers.length - 1)];
    return { answers, answer, board: await task.run("board", { rings, tries: answer.tries }) };
  });
  const stage = new Stage(store);

  /** @param {number} step */
  function halt(step) {
    store.cancel("play");
    store.set({ step });
  }

  /** @type {(from: number, size: number) => Promise<boolean>} */
  const animate = (from, size) =>
    store.attempt("play", async (task) => {
      for (let step = from; step < size; step++) {
        store.set({ step });
        await task.pause(Math.max(120, Math.min(700, 12_000 / size)));
      }
      return { step: size };
    });

  /** @type {(changed: Partial<typeof store.state>, origin?: string) => Promise<boolean>} */
  function load(changed, origin) {
    store.cancel("play");
    return live.replace(() => changed, origin);
  }

  /** @param {Shown} shown */
  function splitCard(shown) {
    const { n } = store.state;
    const split = Math.min(store.state.split, n);
    return card(
      "Two blocks",
      h("p", { className: "formula" }, `${split}² + ${n - split}² = ${shown.answer.size}`),
      splitChart(shown.answers, split),
      lead(verdict(shown)),
      note(
        "Each block is a Latin square. Of a secret’s three symbols, two lie in the same block, and that block has every pair.",
      ),
    );
  }

  function draw() {
    const { state } = store;
    if (!state.shown) return waiting(live);
    const { answer, board } = state.shown;
    const { size, tries } = answer;
    const made = Math.min(state.step, size);
    const score = [
      box(
        "figures",
        figure(grouped(made), `of ${size} tries`),
        figure(grouped(board.left[made]), "still shut"),
      ),
      lead(
        made
          ? `Try ${made} is ${spelt(tries[made - 1], state)}, and opens ${board.left[made - 1] - board.left[made]} more.`
          : "No try is made yet.",
      ),
    ];
    const buttons = box(
      "row",
      store.task("play")
        ? toggle("Pause", () => halt(made))
        : toggle("Play", () => animate(made % size, size)),
      button("Back", made > 0 && (() => halt(made - 1))),
      button("Next", made < size && (() => halt(made + 1))),
    );
    const controls = [
      buttons,
      state.dimensions === 3 &&
        field(
          "Symbols in the first block",
          slider(Math.min(state.split, state.n), state.n, (split) => load({ split, step: ALL })),
        ),
      field("Tries made", slider(made, size, halt)),
      trouble(live.failure()),
    ];
    const lock = card(
      "The lock",
      shapeControls(
        state,
        async (shape) =>
          (await load({ ...shape, split: shape.n >> 1, step: 0 }, "lock")) && revealSoon(".stage"),
        (first) => store.set({ first }),
      ),
      trouble(live.failure("lock")),
      state.dimensions === 4 && lead(answer.text),
      folded("The construction and the proof", h("pre", {}, answer.explanation)),
    );
    return box(
      "split",
      stage.draw({ tries, board, made }, score, controls),
      box("stack", state.dimensions === 3 && splitCard(state.shown), lock),
    );
  }

  /** @param {string | null} query */
  function open(query) {
    store.cancel("play");
    if (!query) return live.open(null);
    const linked = fitted(store.read(query));
    const namesSplit = new URLSearchParams(query).has("split");
    return live.open(namesSplit ? linked : { ...linked, split: linked.n >> 1 });
  }

  return { store, draw, open };
}
