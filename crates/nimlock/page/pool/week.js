// This week's matches, pasted with their odds. The engine reads them, and they fill the coupon.

import { refusalOf } from "../engine/engine.js";
import { box, button, status } from "../parts/blocks.js";
import { Fields } from "../parts/forms.js";
import { counted } from "../parts/words.js";
import {
  MOST_MATCHES,
  USUAL,
  matchesOf,
  namesOf,
  oddsOf,
  writeNames,
  writeOdds,
} from "./coupon.js";

/** @import { Sketch } from "../parts/dom.js" */
/** @import { Store } from "../state/store.js" */

/**
 * @typedef {{ coupon: string, signs: string, names: string, odds: string, result: string, prizes: string }} Week
 * @typedef {{ week: string, before: Partial<Week> }} Pasting `before` is what Undo brings back.
 * @typedef {Store<Week, Pasting, { filled: number }>} WeekStore
 */

const LABELS = { week: "Paste this week’s matches", chances: "Paste this week’s matches" };

/** @type {(state: Week) => Week} */
const weekOf = ({ coupon, signs, names, odds, result, prizes }) => ({
  coupon,
  signs,
  names,
  odds,
  result,
  prizes,
});

/** @type {(figure: number) => string} */
const written = (figure) => String(Number(figure.toFixed(6)));

/**
 * Several lines from the first match on are a new week. Anything else replaces only its own matches.
 * @type {(store: WeekStore, text: string, from?: number) => Promise<boolean>}
 */
export const fill = (store, text, from) =>
  store.attempt(
    "week",
    async (task) => {
      const { matches } = await task.run("odds", { chances: text });
      const [{ state }, signs] = [store, matchesOf(store.state.coupon)];
      const isWhole = from === undefined || (from === 0 && matches.length > 1);
      const count = Math.max((from ?? 0) + matches.length, isWhole ? 0 : signs.length);
      if (count > MOST_MATCHES)
        throw refusalOf(
          "week",
          `that makes ${count} matches, and a coupon here has at most ${MOST_MATCHES}`,
        );
      const [odds, names] = [oddsOf(state.odds, count), namesOf(state.names, count)];
      matches.forEach(({ name, figures }, at) => {
        odds[(from ?? 0) + at] = figures.map(written);
        if (name || isWhole) names[(from ?? 0) + at] = name ?? "";
      });
      const isTheirs = state.coupon !== USUAL && signs.length === count;
      return {
        before: weekOf(state),
        coupon: odds.map((_, at) => signs[at] ?? "1").join(" "),
        odds: writeOdds(odds),
        names: writeNames(names),
        filled: matches.length,
        ...(text === state.week && { week: "" }),
        ...(isWhole && { result: "", prizes: "" }),
        ...(isWhole && state.signs === "ticked" && !isTheirs && { signs: "free" }),
      };
    },
    () => fill(store, from === undefined ? store.state.week : text, from),
  );

/** @type {(store: WeekStore) => Sketch} */
export function weekForm(store) {
  const { state } = store;
  const fields = new Fields(store, LABELS, store.failure("week"));
  const read = () => store.state.week.trim() && fill(store, store.state.week);
  /** @param {Partial<Week>} changed */
  const change = (changed, before = {}) => {
    store.cancel("week");
    store.set({ ...changed, before, filled: 0 });
  };
  const clear = () =>
    change({ names: "", odds: "", result: "", prizes: "", signs: "ticked" }, weekOf(state));
  return box(
    "stack tight",
    fields.lines("week", {
      rows: 2,
      placeholder: "Ajax - PSV 2.10 3.40 3.50",
      hint: "A line for each match with its odds, or cells from a spreadsheet.",
      onpaste: () => setTimeout(read),
    }),
    fields.rest(),
    box(
      "row",
      button("Fill the coupon", state.week.trim() !== "" && read, "small"),
      button("Clear the week", state.names + state.odds !== "" && clear, "small"),
      button(
        "Undo",
        "coupon" in state.before && (() => change(state.before, weekOf(state))),
        "small",
      ),
    ),
    status(
      "note",
      store.task("week")
        ? "Reading…"
        : state.filled > 0 && `Read ${counted(state.filled, "match", "matches")}.`,
    ),
  );
}
