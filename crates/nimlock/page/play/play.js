// A take-away game, against the computer or a friend.

import { box, button, folded, status } from "../parts/blocks.js";
import { h, revealSoon } from "../parts/dom.js";
import { field, select, trouble } from "../parts/forms.js";
import { waiting } from "../parts/runner.js";
import { labelled, sentence } from "../parts/words.js";
import { FLAG, oneOf, text } from "../state/address.js";
import { Live } from "../state/live.js";
import { Store } from "../state/store.js";
import { BOARDS } from "./boards.js";
import { GAMES, computerOf, nameOf, named } from "./games.js";
import { review, worded } from "./review.js";
import { UNTYPED, following, setup, stepOf, typedFor } from "./setup.js";
import { EMPTY_HAND, chooser, hint, pieces, turner } from "./table.js";

/** @import { Scene, View } from "../types.js" */
/** @import { Game, Seats } from "./games.js" */
/** @import { Table } from "./table.js" */

/** @typedef {Game & Partial<Seats> & { moves: string }} Position A game, with its moves so far between commas. */

const MOST_UNDOS = 200;

/** @type {(position: Position) => string[]} */
const movesOf = ({ moves }) => moves.split(",").filter(Boolean);

/** @type {(position: Position) => Record<string, unknown>} */
const keysOf = (position) => ({
  heaps: position.heaps,
  rules: position.rules,
  misere: position.misere,
  moves: movesOf(position),
});

/** @type {(state: Position & Seats) => number} */
const lastOwnMove = (state) =>
  movesOf(state).findLastIndex((_, at) => at % 2 !== computerOf(state));

/** @type {(one: Game & Seats, other: Game & Seats) => boolean} */
const isSameGame = (one, other) =>
  one.heaps === other.heaps &&
  one.rules === other.rules &&
  one.misere === other.misere &&
  (one.game === "count") === (other.game === "count") &&
  computerOf(one) === computerOf(other);

/** @type {(scene: Scene, state: Seats) => string} */
function headline({ winner, to_move: mover }, state) {
  const name = nameOf(winner ?? mover, state);
  if (winner !== null) return `${name} ${name === "You" ? "win" : "wins"}`;
  return name === "You" ? "Your move" : `${name} to move`;
}

/** @type {(scene: Scene, game: Game) => [ending: string, move: string]} */
function rulesOf(scene, { game, rules }) {
  if (game !== "count") return [scene.ending, scene.rules_in_words];
  const step = stepOf(rules);
  return [
    `whoever says ${scene.start} ${scene.misere ? "loses" : "wins"}`,
    step === "1" ? "say the next number" : `say up to ${step} more numbers`,
  ];
}

/** @type {(path: string) => View} */
export function play(path) {
  const usual = named(null);
  const store = new Store(
    path,
    {
      game: oneOf(...GAMES.map(({ game }) => game)),
      heaps: text(usual.heaps),
      rules: text(usual.rules),
      misere: FLAG,
      first: oneOf("you", "computer"),
      opponent: oneOf("perfect", "fallible", "human"),
      moves: text(),
      hints: FLAG,
    },
    { ...UNTYPED, ...typedFor(usual), isDraft: false, past: /** @type {Position[]} */ ([]) },
    { ...EMPTY_HAND, shown: /** @type {Scene | null} */ (null) },
  );
  const live = new Live(store, (state, task) => task.run("play", keysOf(state)), reply);
  /** @typedef {typeof store.state} State */
  if (store.state.game === "count" && !store.state.typedTarget)
    store.set({ ...typedFor(usual), ...typedFor(store.state) });

  const isComputersTurn = ({ shown, ...seats } = store.state) =>
    shown?.winner === null && shown.to_move === computerOf(seats);

  const boardOf = (/** @type {Scene} */ scene) =>
    store.state.game === "count" ? "counting" : scene.board;

  function reply() {
    if (!isComputersTurn() || live.task || store.task("reply")) return;
    store.attempt("reply", async (task) => {
      const { state } = store;
      const seed = Math.floor(Math.random() * 1e9);
      const shown = await task.run("play", { ...keysOf(state), reply: state.opponent, seed });
      const typed = shown.turns[shown.turns.length - 1].typed;
      await task.pause(450);
      const looking =
        state.shown &&
        BOARDS[boardOf(state.shown)](state.shown).options.find((option) => option.typed === typed);
      store.set({ looking: looking ?? null });
      await task.pause(600);
      return { ...EMPTY_HAND, shown, moves: [...movesOf(state), typed].join(",") };
    });
  }

  /** @type {(change: (state: State) => Partial<State> | null, origin?: string) => Promise<boolean>} */
  function go(change, origin) {
    return live.change((state) => {
      const changed = change(state);
      if (changed) store.cancel("reply");
      return changed && { ...changed, ...EMPTY_HAND };
    }, origin);
  }

  /** @type {(state: State, changed: Partial<State>) => Partial<State>} */
  function undoable({ game, heaps, rules, misere, first, opponent, moves, past }, changed) {
    const position = { game, heaps, rules, misere, first, opponent, moves };
    return { ...changed, past: [...past, position].slice(-MOST_UNDOS) };
  }

  /** @type {(game: Game, origin?: string) => Promise<void>} */
  async function start(game, origin) {
    const typed = (/** @type {State} */ state) =>
      origin && game.game !== "count" ? { isDraft: false } : following(state, game);
    if (await go((state) => undoable(state, { ...game, ...typed(state), moves: "" }), origin))
      revealSoon(".felt");
  }

  /**
   * Moves that were made keep their makers and their meaning, so any other change starts anew.
   * @type {(changed: Partial<Game & Seats>, origin?: string) => Promise<boolean>}
   */
  const adjust = (changed, origin) =>
    go((state) => {
      const isSame = isSameGame(state, { ...state, ...changed });
      return isSame || !state.moves ? changed : undoable(state, { ...changed, moves: "" });
    }, origin);

  /** @type {(count: number) => Promise<boolean>} */
  const rewind = (count) =>
    go((state) => undoable(state, { moves: movesOf(state).slice(0, count).join(",") }));

  const undo = () =>
    go((state) => {
      const [last, own] = [state.past.at(-1), lastOwnMove(state)];
      const past = state.past.slice(0, -1);
      if (last && isSameGame(state, { ...state, ...last })) return { moves: last.moves, past };
      if (last && own < 0) return { ...last, ...following(state, last), past };
      // Moves that came in a link are taken back one by one.
      return { moves: movesOf(state).slice(0, Math.max(0, own)).join(",") };
    });

  /** @param {number} count */
  async function playAgain(count) {
    if (!(await rewind(count))) return;
    /** @type {HTMLElement | null} */ (document.querySelector(".felt .status"))?.focus();
    revealSoon(".felt");
  }

  /** @type {(scene: Scene, board: import("./boards.js").Board) => import("../parts/dom.js").Sketch} */
  function felt(scene, board) {
    const { state } = store;
    const kind = boardOf(scene);
    /** @type {Table} */
    const table = {
      scene,
      kind,
      board,
      hints: state.hints && scene.winner === null,
      isLocked: isComputersTurn(),
      hand: state,
      onHand: (hand) => store.set(hand),
      // A move belongs to the position that it was chosen in.
      onMove: ({ typed }) =>
        go((now) =>
          now.shown === scene ? undoable(now, { moves: [...movesOf(now), typed].join(",") }) : null,
        ),
    };
    const [last, [ending, move]] = [scene.turns.at(-1), rulesOf(scene, state)];
    const hints = button("Hints", () => store.set({ hints: !state.hints }));
    hints.properties.ariaPressed = String(state.hints);
    const isLost =
      !scene.winning && !scene.drawn && scene.winner === null && !last && computerOf(state) === 1;
    return h(
      "section",
      { className: "felt" },
      box(
        "felt-head",
        status(
          "",
          h("h2", {}, headline(scene, state)),
          h(
            "p",
            {},
            last &&
              `${nameOf(1 - scene.to_move, state)}: ${worded(board, last, scene.turns.length - 1)}.`,
          ),
        ),
        h("span", { className: "ending" }, ending),
      ),
      pieces(table),
      box(
        "felt-foot",
        kind === "coins" ? turner(table) : chooser(table),
        trouble(live.failure() ?? store.failure("reply")),
        hint(table),
        box(
          "row",
          button("Undo", (state.past.length > 0 || lastOwnMove(state) >= 0) && undo),
          hints,
          button("New game", () => rewind(0)),
          isLost &&
            state.hints &&
            button("Let the computer start", () => adjust({ first: "computer" })),
        ),
      ),
      h("p", { className: "rule" }, `A move: ${move}.`),
    );
  }

  function draw() {
    const { state } = store;
    const scene = state.shown;
    if (!scene) return waiting(live);
    const choice = select(
      GAMES.map(({ game, label }) => [game, label]),
      state.game,
      (game) =>
        game === "own"
          ? adjust({ game, ...following(state, { ...state, game }) })
          : start(named(game)),
    );
    const board = BOARDS[boardOf(scene)](scene);
    const why = state.hints && scene.winner === null && scene.explanation;
    return box(
      "play",
      box("choice", field("Game", choice)),
      felt(scene, board),
      box(
        "stack record",
        why &&
          h(
            "section",
            { className: "card" },
            folded("Why this position is won or lost", h("pre", {}, labelled(why, {}))),
          ),
        review(scene, board, state, { playAgain, swap: () => adjust({ first: "computer" }) }),
      ),
      setup(store, {
        failure: live.failure("typed"),
        unadjusted: live.failure("setting"),
        hasMoves: scene.turns.length > 0,
        standing: `${headline(scene, state)}. ${sentence(rulesOf(scene, state)[0])}`,
        start: (game) => start(game, "typed"),
        adjust: (changed) => adjust(changed, "setting"),
      }),
    );
  }

  /** @param {string} query What a link leaves out is as in the game that it names. */
  function linked(query) {
    const given = new URLSearchParams(query);
    const game = named(
      given.get("game") ?? (given.has("heaps") || given.has("rules") ? "own" : "classic"),
    );
    const read = store.read(query);
    const state = {
      ...read,
      game: game.game,
      heaps: given.get("heaps") || game.heaps,
      rules: given.get("rules") || game.rules,
      misere: read.misere || (game.misere && !given.has("heaps")),
    };
    const changed = { ...state, ...following(store.state, state), ...EMPTY_HAND };
    // Undo brings back the game that a link takes the place of.
    return store.state.moves ? undoable(store.state, changed) : changed;
  }

  /** @param {string | null} query */
  function open(query) {
    if (query) store.cancel("reply");
    return live.open(query ? linked(query) : null);
  }

  return { store, draw, open };
}
