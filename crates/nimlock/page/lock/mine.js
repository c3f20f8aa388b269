// A lock in the visitor's hands: its own symbols, its wear, and what is remembered and tried.

import { refusalOf } from "../engine/engine.js";
import { box, button, card, lead, note, settings, upTo } from "../parts/blocks.js";
import { h } from "../parts/dom.js";
import { Fields, field, form, input } from "../parts/forms.js";
import { PAGING, printWhole } from "../parts/pager.js";
import { offered, runner } from "../parts/runner.js";
import { counted } from "../parts/words.js";
import { oneOf, text } from "../state/address.js";
import { Question, openForm } from "../state/question.js";
import { Store } from "../state/store.js";
import { joined, listed, phrasesOf, symbolsOf } from "./dials.js";
import { findList, linesOf, listCard } from "./list.js";
import { TICKS, savedListOpener, setTicks } from "./ticks.js";

/** @import { Options } from "../parts/forms.js" */
/** @import { View } from "../types.js" */
/** @import { List } from "./list.js" */

const LABELS = {
  dials: "Dials",
  symbols: "Symbols on a dial",
  rings: "Dials",
  tolerance: "A dial passes",
  wrong: "Broken dials",
  match: "Broken dials",
  known: "What I remember",
  tried: "What I have tried",
  order: "Order",
  budget: "Most tries",
  name: "Name of this lock",
};

const UNCLEAR =
  "give the first and the last, as in 0-9 or A-Z, or list them all with commas between";

const DIALS = ["4", "1", "2", "3", "5", "6", "7", "8"];

/** @type {Options} */
const TOLERANCES = [
  ["0", "Only if exact"],
  ["1", "1 step off"],
  ["2", "2 steps off"],
  ["3", "3 steps off"],
];

/** @type {Options} */
const WRONGS = [
  ["0", "None"],
  ["1", "One, unknown"],
  ["2", "Two, unknown"],
];

/** @type {(path: string) => View} */
export function mine(path) {
  const store = new Store(
    path,
    {
      dials: oneOf(...DIALS),
      symbols: text("0-9"),
      tolerance: oneOf(...TOLERANCES.map(([steps]) => steps)),
      wrong: oneOf(...WRONGS.map(([dials]) => dials)),
      order: oneOf("chance", "clicks"),
      budget: text(),
    },
    // What is known of a secret stays out of the address, which may be passed on.
    { ...TICKS, known: /** @type {string[]} */ ([]), tried: "", name: "" },
    PAGING,
  );
  store.share("ticks");
  printWhole(store);
  const eachDial = () => upTo(Number(store.state.dials));

  /** One set of symbols serves every dial, and several are one for each. */
  function dials() {
    const sets = store.state.symbols.split("/").map(symbolsOf);
    const rings = eachDial().map((dial) => (sets[dial] ?? sets[0]).count);
    return { rings: rings.join(" "), symbols: sets.map(({ labels }) => labels).join("/") };
  }

  function keys() {
    const { tolerance, wrong, order, budget, known, tried } = store.state;
    const phrases = phrasesOf(store.state.symbols);
    const entries = eachDial().map(
      (dial) => listed(joined(String(known[dial] ?? ""), phrases)) || "?",
    );
    const remembered = entries.some((entry) => entry !== "?") ? entries.join(" ") : "";
    return {
      ...dials(),
      tolerance,
      wrong,
      order,
      budget,
      known: remembered,
      tried: joined(tried, phrases),
    };
  }

  /** @type {(keys: Keys) => string} Version 0.1 kept ticks under this alone. */
  const shapeOf = ({ rings, symbols }) => `${rings} ${symbols}`;

  /** @type {(keys: Keys) => string} All that tells one lock from another, but for its name. */
  const likeOf = (keys) =>
    `${shapeOf(keys)}|${JSON.stringify({ ...keys, order: undefined, budget: undefined })}|`;

  const nameOf = () => likeOf(keys()) + store.state.name.trim();

  /** @typedef {ReturnType<typeof keys>} Keys */
  /** @type {Question<Keys, List>} */
  const question = new Question(
    store,
    "list-head",
    keys,
    async (keys, task) => {
      if (keys.rings.split(" ").includes("0")) throw refusalOf("symbols", UNCLEAR);
      return findList(task, keys);
    },
    {
      isBetter: (later, earlier) => later.size < earlier.size || Boolean(earlier.missing),
      isInUse: (keys) =>
        Object.entries(store.state.ticks).some(
          ([lock, own]) => own.length > 0 && lock.startsWith(likeOf(keys)),
        ),
    },
  );

  const { [shapeOf(keys())]: unnamed, ...named } = store.state.ticks;
  if (unnamed && !named[nameOf()]) store.set({ ticks: { ...named, [nameOf()]: unnamed } });

  function planAgain() {
    const { tried, ticks } = store.state;
    const lines = new Set([...tried.split("\n"), ...ticks[nameOf()]].filter(Boolean));
    store.set({ tried: [...lines].join("\n") });
    question.ask();
  }

  /** @param {List} list Ticks made for a lock of the same shape count only if the visitor says so. */
  function carrying(list) {
    const [{ ticks }, lock] = [store.state, nameOf()];
    const others = Object.keys(ticks).filter(
      (own) => own !== lock && own.split("|")[0] === shapeOf(keys()),
    );
    const elsewhere = new Set(others.flatMap((own) => ticks[own]));
    const tries = elsewhere.size
      ? linesOf(list)
          .map(({ words }) => words)
          .filter((words) => elsewhere.has(words))
      : [];
    const own = new Set(ticks[lock]);
    const carry = () => setTicks(store, lock, [...own, ...tries]);
    return (
      tries.length > 0 &&
      box(
        "stack tight offer",
        note(
          `You ticked ${counted(tries.length, "of these tries", "of these tries")} for a lock that was described otherwise.`,
        ),
        box(
          "row",
          button(
            "It is the same lock: tick them",
            tries.some((words) => !own.has(words)) && carry,
            "small",
          ),
        ),
      )
    );
  }

  /** @param {Fields<typeof store.state>} fields */
  function memory(fields) {
    const { known } = store.state;
    const entry = (/** @type {number} */ dial) =>
      field(
        `Dial ${dial + 1}`,
        input(
          known[dial] ?? "",
          (entry) =>
            store.set({
              known: eachDial().map((own) => (own === dial ? entry : (known[own] ?? ""))),
            }),
          { placeholder: "any" },
        ),
      );
    return h(
      "fieldset",
      { className: "field" },
      h("legend", {}, LABELS.known),
      box("dials", ...eachDial().map(entry)),
      fields.beside("known"),
      note("One symbol, a few such as 3, 8, or a range such as 2-7."),
    );
  }

  function draw() {
    const [fields, { answer }] = [new Fields(store, LABELS, question.failure), question];
    const { state } = store;
    const controls = form(
      () => question.ask(),
      box(
        "pair",
        fields.select(
          "dials",
          DIALS.toSorted().map((dials) => [dials, dials]),
        ),
        fields.text("symbols", { required: true, offers: ["0-9", "1-9", "1-6", "0-39", "A-Z"] }),
        fields.select("tolerance", TOLERANCES),
        fields.select("wrong", WRONGS),
      ),
      memory(fields),
      fields.lines("tried", { rows: 2, hint: "One to a line, or a range such as 000-299." }),
      settings(
        "More choices",
        [state.order !== "chance", state.budget, state.name],
        box(
          "pair",
          fields.select("order", [
            ["chance", "Opens soonest"],
            ["clicks", "Least turning"],
          ]),
          fields.text("budget", { inputMode: "numeric", placeholder: "all" }),
        ),
        fields.text("name", { hint: "Two locks that are alike keep their ticks apart by name." }),
        note(
          "For symbols, list any labels, such as red, green, blue. Where the dials differ, put / between them: 0-9/0-9/A-F.",
        ),
      ),
      runner("Make my list", question),
      fields.rest(),
    );
    const isTicked = state.ticks[nameOf()]?.length > 0;
    const introduction = card(
      "Forgotten the combination?",
      lead(
        "A worn dial passes a step to either side, and a broken one passes anywhere, so far fewer tries may do than you think. Say what you know, and get a list that is checked to open it, to tick off or print. The ticks are remembered in this browser.",
      ),
    );
    return box(
      "split side-left",
      card(
        "My lock",
        controls,
        savedListOpener(store, nameOf, () => question.ask()),
      ),
      answer
        ? listCard(store, state.name.trim() || "My list", answer, {
            lock: nameOf(),
            labels: LABELS,
            described: store.own,
            news: box(
              "stack tight",
              carrying(answer),
              offered(question, ({ size }) => `a list of ${counted(size, "try", "tries")}`),
            ),
            more: button("Plan again without the ticked", isTicked && planAgain, "small"),
          })
        : introduction,
    );
  }

  return { store, draw, open: (query) => openForm(store, query, [question]) };
}
