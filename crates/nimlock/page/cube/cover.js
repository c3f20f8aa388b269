// The visitor places rooks, and tries to open every combination.

import { box, button, card, figure, lead, note } from "../parts/blocks.js";
import { revealSoon } from "../parts/dom.js";
import { trouble } from "../parts/forms.js";
import { waiting } from "../parts/runner.js";
import { counted, grouped } from "../parts/words.js";
import { text } from "../state/address.js";
import { Live } from "../state/live.js";
import { Store } from "../state/store.js";
import { fitted, readTries, ringsOf, shapeControls, shapeKeys, writeTries } from "./shape.js";
import { SIGHT, Stage } from "./stage.js";

/** @import { Board, Cover, View } from "../types.js" */
/** @typedef {{ n: number, dimensions: number, tries: string }} Layout */

const MOST_UNDOS = 200;

/** @type {(placed: number, left: number, best: Cover) => string} */
function verdict(placed, left, best) {
  const par = best.optimal
    ? `The fewest possible is ${best.size}.`
    : `nimlock’s best is ${best.size}, and none has fewer than ${best.lower}.`;
  if (left > 0) return par;
  const covered = `Covered, with ${counted(placed, "rook", "rooks")}.`;
  return placed === best.lower ? `${covered} No shorter list exists.` : `${covered} ${par}`;
}

/** @type {(path: string) => View} */
export function cover(path) {
  const store = new Store(
    path,
    { ...shapeKeys(4), tries: text() },
    { past: /** @type {Layout[]} */ ([]) },
    { ...SIGHT, shown: /** @type {{ board: Board, best: Cover } | null} */ (null) },
  );
  const live = new Live(store, async (state, task) => {
    const [rings, known] = [ringsOf(state), state.shown?.best];
    const board = await task.run("board", { rings, tries: readTries(state) });
    const isSame = known && String(known.rings) === String(rings);
    return { board, best: isSame ? known : await task.run("lock", { rings, method: "construct" }) };
  });

  /** @param {(tries: number[][]) => Partial<Layout>} change It can be undone. */
  const edit = (change, origin = "") =>
    live.change((state) => {
      const { n, dimensions, tries, past } = state;
      const earlier = [...past, { n, dimensions, tries }].slice(-MOST_UNDOS);
      return { ...change(readTries(state)), past: earlier };
    }, origin);

  const undo = () =>
    live.change((state) => ({
      // Rooks that came in a link are lifted one by one.
      ...(state.past.at(-1) ?? { tries: writeTries(readTries(state).slice(0, -1)) }),
      past: state.past.slice(0, -1),
    }));

  const stage = new Stage(store, (word) =>
    edit((tries) => {
      const others = tries.filter((other) => String(other) !== String(word));
      return { tries: writeTries(others.length < tries.length ? others : [...tries, word]) };
    }),
  );

  function draw() {
    const { shown, past } = store.state;
    if (!shown) return waiting(live);
    const [{ board, best }, tries] = [shown, readTries(store.state)];
    const left = board.left[tries.length];
    const score = [
      box(
        "figures",
        figure(grouped(tries.length), tries.length === 1 ? "rook" : "rooks"),
        figure(grouped(left), `of ${grouped(board.left[0])} still shut`),
      ),
      lead(verdict(tries.length, left, best), left ? "" : "success"),
    ];
    const buttons = box(
      "row",
      button("Undo", past.length + tries.length > 0 && undo),
      button("Clear", tries.length > 0 && (() => edit(() => ({ tries: "" })))),
    );
    return box(
      "split",
      stage.draw({ tries, board }, score, [buttons, trouble(live.failure())]),
      card(
        "The lock",
        shapeControls(
          store.state,
          async (shape) =>
            (await edit(() => ({ ...shape, tries: "" }), "lock")) && revealSoon(".stage"),
          (first) => store.set({ first }),
        ),
        trouble(live.failure("lock")),
        note(
          "This lock opens even with one ring wrong. So each try is a rook: it opens its own combination, and the straight lines through it. Choose a block or a square to place one, and again to lift it.",
        ),
      ),
    );
  }

  /** @param {string | null} query Undo brings back the rooks that a link takes the place of. */
  function open(query) {
    const { n, dimensions, tries, past } = store.state;
    const earlier = tries ? [...past, { n, dimensions, tries }].slice(-MOST_UNDOS) : past;
    return live.open(query ? { ...fitted(store.read(query)), past: earlier } : null);
  }

  return { store, draw, open };
}
