// The kinds of lock that "My lock" opens, each with its fields and its job.

import { box, upTo } from "../parts/blocks.js";
import { oneOf, text } from "../state/address.js";
import { listed } from "./dials.js";
import { unlockList } from "./list.js";
import { COUNTS, WHEELS, memory, remembered } from "./wheels.js";

/** @import { Child } from "../parts/dom.js" */
/** @import { Fields, Options } from "../parts/forms.js" */
/** @import { Labels } from "../parts/words.js" */
/** @import { Task } from "../state/store.js" */
/** @import { List } from "./list.js" */

/** @typedef {Record<keyof typeof LINKED, string> & typeof SECRET} Lock Each kind has keys of its own. */

/**
 * @template Keys
 * @typedef {object} Kind
 * @property {string} label
 * @property {string} about
 * @property {Labels} labels
 * @property {"tried" | "dialTried" | "boxTried"} [tried] The key that holds the tries that failed.
 * @property {(lock: Lock) => Keys} keys All that its list depends on.
 * @property {(keys: Keys) => string} shape What can be seen of the lock.
 * @property {(keys: Keys, task: Task, lock: Lock) => Promise<List>} solve
 * @property {(fields: Fields<Lock>, lock: Lock, set: (changed: Partial<Lock>) => void) => Child[]} form
 * @property {(fields: Fields<Lock>, lock: Lock) => { inUse: string[], fields: Child[] }} [more]
 */

export const LINKED = {
  kind: oneOf("wheels", "dial", "keybox", "keypad"),
  dials: oneOf(...COUNTS),
  symbols: text("0-9"),
  tolerance: oneOf("0", "1", "2", "3"),
  wrong: oneOf("0", "1", "2"),
  order: oneOf("chance", "clicks", "popular"),
  budget: text(),
  numbers: text(),
  dialLength: oneOf("", "2", "4"),
  slack: oneOf("", "1", "2", "3"),
  turn: oneOf("", "left"),
  buttons: text(),
  boxLength: text(),
  padLength: oneOf("", "3", "5", "6"),
};

/** What is known of a secret stays out of the address, which may be passed on. */
export const SECRET = {
  known: /** @type {string[]} */ ([]),
  near: "",
  digits: "",
  tried: "",
  dialKnown: /** @type {string[]} */ ([]),
  dialNear: "",
  dialTried: "",
  boxKnown: "",
  boxTried: "",
  worn: "",
  name: "",
};

/** @type {(least: number, most: number, usual: number) => Options} The usual one is blank. */
const lengths = (least, most, usual) =>
  upTo(most - least + 1).map((at) => [
    least + at === usual ? "" : String(least + at),
    String(least + at),
  ]);

/** @type {(keys: Record<string, string>, task: Task) => Promise<List>} */
const solve = (keys, task) => unlockList(task, keys);

/** @type {Kind<Record<string, string>>} */
const DIAL = {
  label: "One dial, as on a locker or safe",
  about:
    "Most dials pass a number or two to either side. The list gives the turns for each try, and redials as little as it can.",
  labels: {
    numbers: "Numbers on the dial",
    dialLength: "Numbers in the code",
    length: "Numbers in the code",
    slack: "The dial passes",
    tolerance: "The dial passes",
    "slack off": "Only if exact",
    "slack 1": "1 number off",
    "slack 2": "2 numbers off",
    "slack 3": "3 numbers off",
    turn: "The first turn",
    "turn off": "To the right",
    "turn left": "To the left",
    dialNear: "A code that is close",
    near: "A code that is close",
    dialTried: "What I have tried",
  },
  tried: "dialTried",
  keys: ({ numbers, dialLength, slack, turn, dialKnown, dialNear, dialTried }) => ({
    kind: "dial",
    numbers: numbers.trim() || "40",
    length: dialLength || "3",
    tolerance: slack,
    turn,
    known: remembered(dialKnown, Number(dialLength || 3)),
    near: dialNear,
    tried: dialTried,
  }),
  shape: ({ numbers, length }) => `dial ${numbers} ${length}`,
  solve,
  form: (fields, { dialLength, dialKnown }, set) => [
    box(
      "pair bottom",
      fields.text("numbers", {
        inputMode: "numeric",
        placeholder: "40",
        offers: ["40", "50", "60", "100"],
      }),
      fields.select("dialLength", lengths(2, 4, 3)),
      fields.choices("slack"),
      fields.choices("turn"),
    ),
    memory("Number", Number(dialLength || 3), dialKnown, (dialKnown) => set({ dialKnown }), fields),
    fields.text("dialNear", { placeholder: "such as 12 34 6" }),
    fields.lines("dialTried", { rows: 2, hint: "One to a line, such as 12 34 6." }),
  ],
};

/** @type {Kind<Record<string, string>>} */
const KEY_BOX = {
  label: "A key box with push buttons",
  about:
    "The order of the buttons does not matter, and none is pressed twice, so there are few codes.",
  labels: {
    buttons: "Buttons",
    boxLength: "Buttons in the code",
    length: "Buttons in the code",
    boxKnown: "Buttons that I know are in it",
    known: "Buttons that I know are in it",
    boxTried: "What I have tried",
  },
  tried: "boxTried",
  keys: ({ buttons, boxLength, boxKnown, boxTried }) => ({
    kind: "keybox",
    buttons: buttons.trim() || "10",
    length: listed(boxLength),
    known: listed(boxKnown),
    tried: boxTried,
  }),
  shape: ({ buttons }) => `keybox ${buttons}`,
  solve,
  form: (fields) => [
    box(
      "pair bottom",
      fields.text("buttons", { inputMode: "numeric", placeholder: "10" }),
      fields.text("boxLength", { placeholder: "any, or such as 4-6" }),
    ),
    fields.text("boxKnown", { placeholder: "such as 1, 4" }),
    fields.lines("boxTried", { rows: 2, hint: "One to a line, such as 1 4 7 9." }),
  ],
};

/** @type {Kind<Record<string, string>>} */
const KEYPAD = {
  label: "A keypad with no Enter key",
  about:
    "It opens on its last presses, so one long run of presses tries a new code with almost each of them.",
  labels: {
    padLength: "Digits in the code",
    length: "Digits in the code",
    worn: "Worn keys",
    keys: "Worn keys",
  },
  keys: ({ padLength, worn }) => ({ kind: "keypad", length: padLength || "4", keys: listed(worn) }),
  shape: ({ length }) => `keypad ${length}`,
  solve,
  form: (fields) => [
    fields.select("padLength", lengths(3, 6, 4)),
    fields.text("worn", {
      placeholder: "such as 1, 4, 7",
      hint: "If you can see them: the code has each of these, and no other.",
    }),
  ],
};

/** @type {Record<string, Kind<any>>} */
export const KINDS = { wheels: WHEELS, dial: DIAL, keybox: KEY_BOX, keypad: KEYPAD };
