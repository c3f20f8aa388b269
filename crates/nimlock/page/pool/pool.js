// From a coupon to the fewest rows, the audit of anyone's rows, and their score against the result.

import { Refusal, refusalOf } from "../engine/engine.js";
import {
  box,
  button,
  card,
  dataTable,
  lead,
  missingNote,
  note,
  settings,
  status,
  upTo,
} from "../parts/blocks.js";
import { h } from "../parts/dom.js";
import { Fields, field, form, select } from "../parts/forms.js";
import { PAGING, printWhole } from "../parts/pager.js";
import { offered, runner, seconds, secondsOptions } from "../parts/runner.js";
import { counted } from "../parts/words.js";
import { oneOf, text, whole } from "../state/address.js";
import { Question, openForm } from "../state/question.js";
import { Store } from "../state/store.js";
import { conditionsForm, inForce, understood } from "./conditions.js";
import {
  MOST_MATCHES,
  USUAL,
  chancesOf,
  couponGrid,
  matchesOf,
  namedChances,
  namesOf,
  oddsGrid,
} from "./coupon.js";
import { exportOf, exportsCard, followExports, keepAndSave } from "./exported.js";
import { scoring } from "./score.js";
import { cost, percent, prizesTable, rowsTable, verdict } from "./system.js";
import { fill, weekForm } from "./week.js";

/** @import { Options } from "../parts/forms.js" */
/** @import { Task } from "../state/store.js" */
/** @import { System, View } from "../types.js" */
/** @import { Exported } from "./exported.js" */

const MOST_WRONG = 5;

/** @type {Options} */
const FORMATS = [
  ["plain", "Plain text"],
  ["csv", "CSV"],
  ["sheet", "A sheet to print"],
  ["stryktipset", "Stryktipset"],
  ["europatipset", "Europatipset"],
  ["topptipset", "Topptipset"],
  ["veikkaus", "Veikkaus"],
  ["quiniela", "Quiniela"],
];

const CLAIM = {
  coupon: "Your coupon",
  wrong: "Guarantee",
  guarantee: "Guarantee",
  only: "Conditions",
  chances: "Odds",
};
const SEARCH = {
  ...CLAIM,
  signs: "Signs",
  "signs ticked": "I tick them",
  "signs free": "Chosen from the odds",
  "signs counted": "So many triples and doubles",
  triples: "Triples",
  doubles: "Doubles",
  money: "Money to spend",
  price: "Price of a row",
  budget: "Most rows",
  time: "Seconds",
};
const EXPORT = {
  format: "Format",
  goals: "Goals in match 15",
  draw: "Number of the draw",
  name: "Keep them as",
};
const AUDIT = { text: "Paste its rows", pasted: "Paste its rows", columns: "Each row is" };

/** @type {(format: string) => string} Links and states of version 0.1 call Stryktipset by its operator. */
const formatOf = (format) =>
  format === "svenska-spel"
    ? "stryktipset"
    : (FORMATS.find(([own]) => own === format) ?? FORMATS[0])[0];

/** @type {(later: System, earlier: System, keys: { budget: string, money?: string }) => boolean} */
function isBetter(later, earlier, { budget, money }) {
  const gain =
    budget || money ? (later.chance ?? later.opened) - (earlier.chance ?? earlier.opened) : 0;
  if (Math.abs(gain) > 1e-12) return gain > 0;
  return later.size < earlier.size || (later.size === earlier.size && Boolean(earlier.missing));
}

/** @type {(path: string) => View} */
export function pool(path) {
  const store = new Store(
    path,
    {
      coupon: text(USUAL),
      wrong: whole(1, 0, MOST_WRONG),
      signs: oneOf("ticked", "free", "counted"),
      triples: text(),
      doubles: text(),
      only: text(),
      money: text(),
      budget: text(),
      odds: text(),
      names: text(),
      price: text(),
      result: text(),
      prizes: text(),
      time: text("5"),
      format: { usual: "plain", read: formatOf },
    },
    {
      week: "",
      before: {},
      pasted: "",
      goals: "11",
      draw: "",
      name: "",
      columns: "",
      scored: "system",
      seed: 0,
      dropped: /** @type {string[]} */ ([]),
    },
    { ...PAGING, filled: 0, exported: /** @type {Exported[]} */ ([]) },
  );
  store.set({ format: formatOf(store.state.format) });
  printWhole(store);
  const recalled = followExports(store);
  const matches = () => matchesOf(store.state.coupon);
  const wrong = () => Math.min(store.state.wrong, matches().length - 1);
  const names = () => namesOf(store.state.names, matches().length);
  /** Where the odds place the triples and doubles, the rows themselves tell the coupon. */
  const coupon = () =>
    ({ ticked: matches().join(" "), free: matches().fill("1X2").join(" ") })[store.state.signs];
  const claim = () => ({
    coupon: coupon(),
    wrong: wrong(),
    only: inForce(store.state.only),
    chances: chancesOf(store.state.odds, matches().length),
  });
  function wish() {
    const { signs, triples, doubles, budget, money, price } = store.state;
    return {
      ...claim(),
      budget: budget.trim(),
      ...(money.trim() ? { money, price } : {}),
      ...(signs === "ticked" ? {} : { coupon: undefined }),
      ...(signs === "counted"
        ? { triples: triples.trim() || "0", doubles: doubles.trim() || "0" }
        : {}),
    };
  }
  const pasted = () => ({ text: store.state.pasted, columns: store.state.columns ? true : null });

  /** @type {<Keys extends { chances: string }>(keys: Keys) => Keys} A question's keys, for the engine. */
  const forEngine = (keys) => ({
    ...keys,
    only: understood(store.state.only),
    chances: keys.chances && namedChances(store.state.odds, names()),
  });

  /** @param {ReturnType<typeof wish>} keys */
  function refuseHalfAsked({ chances, budget, money, price }) {
    const { signs } = store.state;
    if (signs !== "ticked" && !chances)
      throw refusalOf(
        "signs",
        "there are no odds to choose by; paste this week’s matches, or tick the signs",
      );
    if (signs === "free" && !budget && !money) throw refusalOf("money", "say what you will spend");
    if (money && !price?.trim()) throw refusalOf("price", "say what a row costs");
  }

  /** @type {(keys: ReturnType<typeof wish>, text: string, task: Task) => Promise<System>} */
  async function checked({ wrong, only, chances }, text, task) {
    const rows = text.split("\n");
    if (!rows.every((row) => /^[1X2]+$/.test(row) && row.length === matches().length))
      throw new Refusal({
        error: "the rows in this link do not fit its coupon; find the rows again",
      });
    const audit = await task.run(
      "check",
      forEngine({ coupon: coupon(), wrong, only, chances, text }),
    );
    const opened = Number(audit.secrets) - Number(audit.uncovered);
    return {
      ...audit,
      rows,
      opened,
      size: rows.length,
      text: audit.text.replace(/^(Yes|No): /, ""),
    };
  }

  /** @type {Question<ReturnType<typeof wish>, System>} */
  const system = new Question(
    store,
    "system-head",
    wish,
    (keys, task, earlier) => {
      refuseHalfAsked(keys);
      // A second search for the same coupon takes another path.
      store.set({ seed: earlier ? store.state.seed + 1 : 1 });
      const { time, seed } = store.state;
      return task.run("pool", { ...forEngine(keys), seed, time: seconds(time) });
    },
    {
      isBetter,
      isInUse: (_, { rows }) => exportOf(store.state.exported, rows) !== undefined,
      write: ({ rows }) => rows.join("\n"),
      read: checked,
    },
  );
  const audit = new Question(
    store,
    "audit-head",
    () => ({ ...claim(), ...pasted() }),
    (keys, task) => task.run("check", forEngine(keys)),
  );
  const score = scoring(store, () => system.answer, pasted, names);

  /** @param {System} answer The export, with its progress and its refusal, is that of these keys. */
  function exporting({ coupon, rows }) {
    const { format, goals, draw } = store.state;
    const keys = {
      coupon,
      text: rows.join("\n"),
      wrong: wrong(),
      format,
      goals: format === "quiniela" ? goals : null,
      draw: format === "topptipset" ? draw : null,
      chances:
        format === "sheet" ? claim().chances && namedChances(store.state.odds, names()) : null,
    };
    const name = `export ${JSON.stringify(keys)}`;
    const start = () =>
      store.attempt(name, async (task) => {
        const { file = "" } = await task.run("check", keys);
        await keepAndSave(store, {
          name: store.state.name.trim(),
          rows,
          names: names(),
          format,
          file,
        });
        return { scored: "system", name: "" };
      });
    return { start, task: store.task(name), failure: store.failure(name) };
  }

  /** @param {number} count A match that was dropped comes back as it was, and a new one is a banker. */
  function resize(count) {
    const all = [...matches(), ...store.state.dropped];
    store.set({
      coupon: upTo(count)
        .map((at) => all[at] ?? "1")
        .join(" "),
      dropped: all.slice(count),
    });
  }

  function couponCard() {
    const [{ state }, all] = [store, matches()];
    const isLimited = Boolean(state.budget.trim() || state.money.trim()) || state.signs === "free";
    const aim = isLimited ? "Prize to aim for" : CLAIM.wrong;
    const fields = new Fields(store, { ...SEARCH, wrong: aim, guarantee: aim }, system.failure);
    const guarantees = select(
      upTo(Math.min(all.length, MOST_WRONG + 1)).map((own) => [
        String(own),
        `${all.length - own} of ${all.length} right`,
      ]),
      String(wrong()),
      (wrong) => store.set({ wrong: Number(wrong) }),
    );
    const counts = upTo(MOST_MATCHES).map((at) => String(at + 1));
    const controls = form(
      () => system.ask(),
      fields.choices("signs"),
      state.signs === "ticked" && couponGrid(all, names(), (coupon) => store.set({ coupon })),
      fields.beside("coupon"),
      box(
        "pair",
        field(
          "Matches",
          select(
            counts.map((count) => [count, count]),
            String(all.length),
            (count) => resize(Number(count)),
          ),
        ),
        fields.around("wrong", guarantees),
        state.signs === "counted" &&
          fields.text("triples", { inputMode: "numeric", placeholder: "0" }),
        state.signs === "counted" &&
          fields.text("doubles", { inputMode: "numeric", placeholder: "0" }),
        fields.text("money", {
          inputMode: "decimal",
          placeholder: state.signs === "free" ? "" : "no limit",
        }),
        fields.text("price", { inputMode: "decimal" }),
      ),
      runner(isLimited ? "Find the best rows" : "Find the fewest rows", system),
      fields.rest(),
      settings(
        "Conditions",
        inForce(state.only).split(" "),
        note("The guarantee then holds only for outcomes that meet them all. Bankers count too."),
        conditionsForm(state.only, (only) => store.set({ only })),
        fields.beside("only"),
      ),
      settings(
        "Odds, budget and time",
        [wish().chances, wish().budget],
        box(
          "pair",
          fields.text("budget", { inputMode: "numeric", placeholder: "no limit" }),
          fields.select("time", secondsOptions(state.time)),
        ),
        note(
          "Odds such as 2.10 or 5/2, or percentages. They give the chance of each prize, and with a limit on the money or the rows, the likeliest rows.",
        ),
        oddsGrid(
          state.odds,
          names(),
          (odds) => store.set({ odds }),
          (text, match) => fill(store, text, match),
        ),
        fields.beside("chances"),
      ),
    );
    return card("Your coupon", weekForm(store), controls);
  }

  function systemCard() {
    const [{ answer }, { price, format, exported }] = [system, store.state];
    if (!answer)
      return card(
        "Your system",
        lead("No rows have been found for this coupon yet."),
        note("Rows that you found before are kept. Set the coupon as it was, and they show again."),
      );
    const [job, kept] = [exporting(answer), exportOf(exported, answer.rows)];
    const fields = new Fields(store, EXPORT, job.failure);
    return h(
      "section",
      { className: "card system" },
      h("h2", {}, "Your system"),
      verdict(answer.text, SEARCH, "system-head"),
      missingNote(answer),
      offered(system, ({ size, chance }) => {
        const likely = chance ? `, ${percent(chance)} likely to reach your prize` : "";
        return `a system of ${counted(size, "row", "rows")}${likely}`;
      }),
      status("strong", !wish().money && cost(price, answer.size)),
      prizesTable(answer),
      rowsTable(store, answer.rows, names()),
      form(
        job.start,
        box(
          "pair",
          fields.select("format", FORMATS),
          fields.text("name", { placeholder: "today’s date" }),
          format === "quiniela" && fields.text("goals"),
          format === "topptipset" && fields.text("draw", { inputMode: "numeric" }),
        ),
        box(
          "row bottom",
          runner("Export the rows", job),
          button("Print", () => print()),
        ),
        fields.rest(CLAIM),
        status(
          "note",
          kept ? `These rows are kept as “${kept.name}”.` : job.task && "Writing the file…",
        ),
        !store.list() &&
          note("They are too many for the address to hold. To pass them on, export them."),
      ),
      answer.summary && dataTable("How many of its rows get each score", answer.summary),
    );
  }

  function auditCard() {
    const [fields, { answer }] = [new Fields(store, AUDIT, audit.failure), audit];
    const hint =
      "Any operator’s format will do. Every outcome of your coupon is tested against the guarantee.";
    return card(
      "Audit a system",
      form(
        () => audit.ask(),
        fields.lines("pasted", { required: true, hint, onFile: () => audit.ask() }),
        fields.select("columns", [
          ["", "A line, or as the shape shows"],
          ["true", "A column"],
        ]),
        runner("Audit", audit),
        fields.rest(CLAIM),
      ),
      answer &&
        verdict(
          answer.text,
          { ...CLAIM, ...AUDIT },
          "audit-head",
          answer.covers ? "success" : "failure",
        ),
      answer?.summary && dataTable("How many of these rows get each score", answer.summary),
    );
  }

  /** @type {(query: string | null, list: string) => Promise<void>} */
  async function open(query, list) {
    // The form is filled at once, and exports are known before any answer is dropped.
    await Promise.all([recalled, openForm(store, query, [system, audit, score.question], list)]);
    // The usual coupon needs no search, so a first visit has something to show.
    const { coupon, wrong, only, budget, money } = wish();
    if (coupon === USUAL && wrong === 1 && !only && !budget && !money && !system.answer && !list)
      system.ask({ reveal: false });
  }

  const draw = () =>
    box(
      "split side-left",
      couponCard(),
      box("stack", systemCard(), exportsCard(store), score.draw(), auditCard()),
    );
  return { store, draw, open };
}
