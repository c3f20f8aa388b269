// Any lock: the search, with its progress.

import { Refusal, refusalOf } from "../engine/engine.js";
import { box, button, card, lead } from "../parts/blocks.js";
import { Fields, form } from "../parts/forms.js";
import { PAGING, printWhole } from "../parts/pager.js";
import { offered, runner, seconds, secondsOptions } from "../parts/runner.js";
import { counted, wholeOf } from "../parts/words.js";
import { oneOf, text } from "../state/address.js";
import { Question, openForm } from "../state/question.js";
import { Store } from "../state/store.js";
import { symbolsOf } from "./dials.js";
import { findList, linesOf, listCard } from "./list.js";
import { TICKS, savedListOpener } from "./ticks.js";

/** @import { Task } from "../state/store.js" */
/** @import { View } from "../types.js" */
/** @import { List } from "./list.js" */

const EXAMPLES = [
  { label: "A bicycle lock", rings: "10 10 10 10", wrong: "1", symbols: "0-9" },
  { label: "Six football matches", rings: "3^6", wrong: "1", symbols: "1X2" },
  { label: "Five dice, two wrong", rings: "6^5", wrong: "2", symbols: "" },
  { label: "The Golay code", rings: "3^11", wrong: "2", symbols: "0-2" },
];

const LABELS = {
  rings: "Rings",
  wrong: "May be wrong",
  match: "May be wrong",
  symbols: "Symbols",
  time: "Seconds",
  method: "Method",
  "method auto": "Improve",
  "method search": "Start afresh",
  "method construct": "Best known",
};

/** @typedef {{ rings: string, wrong: string, symbols: string, method: string }} Keys */

/** @type {(keys: Keys) => string} */
const nameOf = ({ rings, wrong, symbols }) => `${rings} ${wrong} ${symbols}`;

/** @type {(keys: Keys) => void} One number may count the rings, or the symbols of one. */
function refuseLoneNumber({ rings, symbols }) {
  const number = wholeOf(rings.replace(/\s+/, "|"));
  if (!number) return;
  const size = symbolsOf(symbols).count || 10;
  throw refusalOf(
    "rings",
    `is ${rings} how many rings there are, or the size of one? For ${rings} rings of ${size} symbols write ${size}^${number}, and for one ring, ${number}^1`,
  );
}

/** @type {(keys: Keys, file: string, task: Task) => Promise<List>} For one from a link or a file. */
async function checked({ rings, wrong }, file, task) {
  const { covers, size, text, ...lock } = await task.run("check", { text: file, rings, wrong });
  const [verdict] = text.split("\n");
  const list = {
    rings: lock.rings,
    wrong: lock.wrong,
    size,
    file,
    text: verdict.replace("Yes: ", ""),
  };
  if (covers && linesOf(list).length === size) return list;
  throw new Refusal({ error: `the list that came with this lock fails its check. ${verdict}` });
}

/** @type {(path: string) => View} */
export function search(path) {
  const store = new Store(
    path,
    {
      rings: text("3^6"),
      wrong: text("1"),
      symbols: text(),
      time: text("10"),
      method: oneOf("auto", "search", "construct"),
    },
    { ...TICKS, seed: 0 },
    PAGING,
  );
  store.share("ticks");
  printWhole(store);
  const keys = () => {
    const { rings, wrong, symbols, method } = store.state;
    return { rings: rings.trim(), wrong, symbols, method };
  };
  /** @type {Question<Keys, List>} */
  const question = new Question(
    store,
    "list-head",
    keys,
    (keys, task, earlier) => {
      refuseLoneNumber(keys);
      // A second search of the same lock takes another path.
      store.set({ seed: earlier ? store.state.seed + 1 : 1 });
      const { time, seed } = store.state;
      return findList(task, { ...keys, seed, time: seconds(time) });
    },
    {
      isBetter: (later, earlier, keys) =>
        later.size < earlier.size ||
        (later.size === earlier.size &&
          !isTicked(keys) &&
          ((later.lower ?? 0) > (earlier.lower ?? 0) || Boolean(earlier.missing))),
      isInUse: (keys) => isTicked(keys),
      write: ({ file = "" }) => file,
      read: checked,
    },
  );
  const isTicked = (/** @type {Keys} */ keys) => store.state.ticks[nameOf(keys)]?.length > 0;

  function draw() {
    const [fields, { answer }] = [new Fields(store, LABELS, question.failure), question];
    const examples = EXAMPLES.map(({ label, ...lock }) =>
      button(
        label,
        () => {
          store.set(lock);
          question.ask();
        },
        "small",
      ),
    );
    const controls = form(
      () => question.ask(),
      fields.text("rings", { required: true, hint: "Sizes such as 8 8 8, 3^6 or 3^4,2^4." }),
      box(
        "pair",
        fields.text("wrong", { required: true, inputMode: "numeric" }),
        fields.text("symbols", { placeholder: "from 1", offers: ["0-", "0-9", "a-z", "1X2"] }),
        fields.select("time", secondsOptions(store.state.time)),
        fields.choices("method"),
      ),
      runner("Search", question),
      fields.rest(),
    );
    const introduction = card(
      "Past three rings, it is open research",
      lead(
        "Give any rings, and how many may be wrong. nimlock searches for a short list of tries, checks it, and says how short a list can be proved to be.",
      ),
    );
    return box(
      "split side-left",
      card(
        "The lock",
        box("examples", ...examples),
        controls,
        savedListOpener(
          store,
          () => nameOf(keys()),
          (file) => question.adopt(file),
        ),
      ),
      answer
        ? listCard(store, "The list", answer, {
            lock: nameOf(keys()),
            labels: LABELS,
            described: store.own,
            news: offered(question, ({ size }) => `a list of ${counted(size, "try", "tries")}`),
          })
        : introduction,
    );
  }

  return { store, draw, open: (query, list) => openForm(store, query, [question], list) };
}
