// A lock in the visitor's hands, whose code is lost: its kind, and a list to tick off.

import { box, button, card, lead, note, settings } from "../parts/blocks.js";
import { h } from "../parts/dom.js";
import { Fields, form } from "../parts/forms.js";
import { PAGING, printWhole } from "../parts/pager.js";
import { offered, runner } from "../parts/runner.js";
import { counted, grouped } from "../parts/words.js";
import { Question, openForm } from "../state/question.js";
import { recall } from "../state/storage.js";
import { Store } from "../state/store.js";
import { KINDS, LINKED, SECRET } from "./kinds.js";
import { linesOf, listCard } from "./list.js";
import { TICKS, savedListOpener, setTicks } from "./ticks.js";

/** @import { View } from "../types.js" */
/** @import { List } from "./list.js" */

/** @typedef {Record<string, string | undefined>} Keys Those of wheels name no kind. */

const LABELS = {
  kind: "Kind of lock",
  known: "What I remember",
  tried: "What I have tried",
  name: "Name of this lock",
};

/** @type {(keys: Keys) => string} Version 0.1 kept ticks under this alone. */
const shapeOf = (keys) => KINDS[keys.kind ?? "wheels"].shape(keys);

/** @type {(keys: Keys) => string} All that tells one lock from another, but for its name. */
const likeOf = (keys) =>
  `${shapeOf(keys)}|${JSON.stringify({ ...keys, order: undefined, budget: undefined })}|`;

/** @type {(path: string) => View} */
export function mine(path) {
  const store = new Store(path, LINKED, { ...TICKS, ...SECRET }, PAGING);
  store.share("ticks");
  printWhole(store);
  const kind = () => KINDS[store.state.kind];
  /** @type {() => Keys} */
  const keys = () => kind().keys(store.state);
  const nameOf = () => likeOf(keys()) + store.state.name.trim();

  /** @type {Question<Keys, List>} */
  const question = new Question(
    store,
    "list-head",
    keys,
    (keys, task) => kind().solve(keys, task, store.state),
    {
      isBetter: (later, earlier) => later.size < earlier.size || Boolean(earlier.missing),
      isInUse: (keys) =>
        Object.entries(store.state.ticks).some(
          ([lock, own]) => own.length > 0 && lock.startsWith(likeOf(keys)),
        ),
    },
  );

  // The ticks that version 0.1 showed are those of the lock that it was left with.
  const { [shapeOf(keys())]: unnamed, ...named } = store.state.ticks;
  if (unnamed && !recall(path)?.state?.kind)
    store.set({ ticks: { ...named, [nameOf()]: unnamed } });

  /** @param {"tried" | "dialTried" | "boxTried"} key */
  function planAgain(key) {
    const { [key]: tried, ticks } = store.state;
    const lines = new Set([...tried.split("\n"), ...ticks[nameOf()]].filter(Boolean));
    store.set({ [key]: [...lines].join("\n") });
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
          `You ticked ${grouped(tries.length)} of these for a lock that was described otherwise.`,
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

  function draw() {
    const [{ state }, { answer }, { tried, about }] = [store, question, kind()];
    const labels = { ...LABELS, ...kind().labels };
    /** @type {Fields<import("./kinds.js").Lock>} */
    const fields = new Fields(store, labels, question.failure);
    const more = kind().more?.(fields, state);
    const controls = form(
      () => question.ask(),
      fields.select(
        "kind",
        Object.entries(KINDS).map(([name, { label }]) => [name, label]),
      ),
      h(
        "div",
        { key: state.kind, className: "stack" },
        ...kind().form(fields, state, (changed) => store.set(changed)),
      ),
      settings(
        "More choices",
        [state.name, ...(more?.inUse ?? [])],
        fields.text("name", { hint: "Two locks that are alike keep their ticks apart by name." }),
        ...(more?.fields ?? []),
      ),
      runner("Make my list", question),
      fields.rest(),
    );
    const isTicked = state.ticks[nameOf()]?.length > 0;
    const introduction = card(
      "Forgotten the code of your own lock?",
      lead(about),
      lead(
        "Say what you know, and get a list that is checked to open it, with how long it takes. Tick it off here, or print it.",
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
            labels,
            described: store.own,
            news: box(
              "stack tight",
              carrying(answer),
              offered(question, ({ size }) => `a list of ${counted(size, "try", "tries")}`),
            ),
            more:
              tried &&
              button(
                "Plan again without the ticked",
                isTicked && (() => planAgain(tried)),
                "small",
              ),
          })
        : introduction,
    );
  }

  return { store, draw, open: (query) => openForm(store, query, [question]) };
}
