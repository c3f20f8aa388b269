// The visitor's own heaps and rules, the ending, and who plays.

import { box, button, card, folded, note } from "../parts/blocks.js";
import { Fields, form, segments, submit, trouble } from "../parts/forms.js";
import { TYPED } from "./games.js";

/** @import { Sketch } from "../parts/dom.js" */
/** @import { Failure } from "../state/store.js" */
/** @import { Game, Seats } from "./games.js" */

/**
 * What is in the fields, played or not. Counting up has fields of its own.
 * @typedef {{ typedHeaps: string, typedRules: string, typedTarget: string, typedStep: string }} Typed
 */

/** @type {Typed} */
export const UNTYPED = { typedHeaps: "", typedRules: "", typedTarget: "", typedStep: "" };

/** @type {(rules: string) => string} The largest step, in counting up. */
export const stepOf = (rules) => rules.replace("take:1-", "");

/** @type {(game: Game) => Partial<Typed>} */
export const typedFor = ({ game, heaps, rules }) =>
  game === "count"
    ? { typedTarget: heaps, typedStep: stepOf(rules) }
    : { typedHeaps: heaps, typedRules: rules };

/**
 * The fields follow the game, unless they hold text that has not been played.
 * @type {(state: { isDraft: boolean }, game: Game) => Partial<Typed>}
 */
export const following = ({ isDraft }, game) =>
  isDraft && game.game !== "count" ? {} : typedFor(game);

/**
 * @param {{ state: Game & Seats & Typed, set: (typed: Partial<Typed & { isDraft: boolean }>) => void }} store
 * @param {object} how
 * @param {Failure | undefined} how.failure That of playing what is typed.
 * @param {Failure | undefined} how.unadjusted That of another setting.
 * @param {boolean} how.hasMoves
 * @param {string} how.standing The game as it stands, for a phone on which the table is out of sight.
 * @param {(game: Game) => unknown} how.start
 * @param {(changed: Partial<Game & Seats>) => unknown} how.adjust
 * @returns {Sketch}
 */
export function setup(store, { failure, unadjusted, hasMoves, standing, start, adjust }) {
  const { state } = store;
  const { game, misere, opponent, first } = state;
  const isCounting = game === "count";
  const labels = {
    heaps: isCounting ? "Target" : "Heaps",
    rules: isCounting ? "Largest step" : "Rules",
    typedHeaps: "Heaps",
    typedRules: "Rules",
    typedTarget: "Target",
    typedStep: "Largest step",
    misere: "The last move",
    "misere off": "Wins",
  };
  const playTyped = () =>
    start(
      isCounting
        ? { game, heaps: state.typedTarget, rules: `take:1-${state.typedStep}`, misere }
        : { game: "own", heaps: state.typedHeaps, rules: state.typedRules.trim() || "nim", misere },
    );
  const set = (/** @type {Partial<Typed>} */ typed) =>
    store.set(isCounting ? typed : { ...typed, isDraft: true });
  const fields = new Fields({ state, set }, labels, failure && { ...failure, retry: playTyped });
  const number = { type: "number", min: "1", max: "100", required: true };
  const own = form(
    playTyped,
    isCounting
      ? fields.text("typedTarget", number)
      : fields.text("typedHeaps", { required: true, placeholder: "3 5 8" }),
    isCounting
      ? fields.text("typedStep", number)
      : fields.lines("typedRules", {
          rows: Math.min(
            6,
            1 +
              Math.floor(state.typedRules.length / 28) +
              (state.typedRules.match(/\n/g)?.length ?? 0),
          ),
          placeholder: "take at most 3",
          hint: "Such as nim, kayles, 0.137, take 1, 3 or 4, or a rule of your own.",
        }),
    submit(isCounting ? "Count to this" : "Play these heaps"),
    fields.rest(),
  );
  const examples = TYPED.map(({ label, heaps, rules }) =>
    button(
      label,
      () => {
        set({ typedHeaps: heaps, typedRules: rules });
        start({ game: "own", heaps, rules, misere });
      },
      "small",
    ),
  );
  return card(
    "The game",
    own,
    !isCounting &&
      folded(
        "Type a rule of your own",
        note(
          "Write what a move turns a heap into: n -> n-k for k in [1,3,4]. Add “if” and a condition, or a comma to leave two heaps. (a,b) is one part with two numbers, and {a,b} one whose order does not matter. Start from an example:",
        ),
        box("examples", ...examples),
      ),
    segments(
      labels.misere,
      [
        ["wins", "Wins"],
        ["loses", "Loses"],
      ],
      misere ? "loses" : "wins",
      (ending) => adjust({ misere: ending === "loses" }),
    ),
    fields.beside("misere"),
    segments(
      "Opponent",
      [
        ["perfect", "Perfect"],
        ["fallible", "Fallible"],
        ["human", "A friend"],
      ],
      opponent,
      (opponent) => adjust({ opponent }),
    ),
    opponent !== "human" &&
      segments(
        "Who starts",
        [
          ["you", "You"],
          ["computer", "Computer"],
        ],
        first,
        (first) => adjust({ first }),
      ),
    trouble(unadjusted, labels),
    hasMoves &&
      note("Another ending or other players start a new game. Undo brings this one back."),
    box("narrow-only", note(standing)),
  );
}
