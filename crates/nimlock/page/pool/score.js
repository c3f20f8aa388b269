// The rows that were played, against the result.

import { refusalOf } from "../engine/engine.js";
import { box, card, dataTable, note, settings, upTo } from "../parts/blocks.js";
import { Fields, field, form, input, select } from "../parts/forms.js";
import { runner } from "../parts/runner.js";
import { amountOf, counted, grouped } from "../parts/words.js";
import { escaped, unescaped } from "../state/address.js";
import { Question } from "../state/question.js";
import { verdict } from "./system.js";

/** @import { Options } from "../parts/forms.js" */
/** @import { Store } from "../state/store.js" */
/** @import { System } from "../types.js" */
/** @import { Exported } from "./exported.js" */

const LABELS = {
  result: "The result",
  scored: "Rows to score",
  columns: "Each row is",
  prizes: "Prizes",
};

const MOST_CLASSES = 5;

/**
 * `scored` is `system` for the latest export, or while there is none for the rows that were found.
 * @param {Store<{ result: string, prizes: string }, { scored: string }, { exported: Exported[] }>} store
 * @param {() => System | undefined} found
 * @param {() => { text: string }} pasted
 * @param {() => string[]} names Those on the coupon.
 */
export function scoring(store, found, pasted, names) {
  /** @returns {Options} The first is the usual one. */
  function sources() {
    const rows = (/** @type {string[]} */ { length }) => counted(length, "row", "rows");
    const own = found()?.rows;
    return [
      ...store.state.exported.map(
        (system) =>
          /** @type {[string, string]} */ ([
            `as ${system.name}`,
            `${system.name}: ${rows(system.rows)}`,
          ]),
      ),
      ["found", own ? `The ${rows(own)} on show` : "Your system"],
      ["pasted", "The pasted rows"],
    ];
  }

  const source = () => (sources().find(([own]) => own === store.state.scored) ?? sources()[0])[0];

  const kept = () => store.state.exported.find(({ name }) => `as ${name}` === source());
  const matches = () => kept()?.rows[0].length ?? names().length;

  function scored() {
    const system = kept();
    if (source() === "pasted") return pasted();
    // Only its file has the goals of a Quiniela.
    if (system?.format === "quiniela") return { text: system.file };
    return { text: (system ?? found())?.rows.join("\n") ?? "" };
  }

  /** What a row wins in each class, from the best down. In the address, `;` parts them. */
  const prizes = () =>
    upTo(Math.min(MOST_CLASSES, matches())).map((wrong) => ({
      right: matches() - wrong,
      typed: unescaped(store.state.prizes.split(";")[wrong] ?? ""),
    }));

  function keys() {
    const given = prizes().filter(({ typed }) => typed.trim());
    return { ...scored(), result: store.state.result, prizes: given.length ? given : undefined };
  }

  const question = new Question(store, "score-head", keys, (keys, task) => {
    const amounts = keys.prizes?.map(({ right, typed }) => {
      if (amountOf(typed)) return `${right}=${amountOf(typed)}`;
      throw refusalOf(
        "prizes",
        `“${typed}” is no amount; write it as 900 or 12.50, with no currency`,
      );
    });
    return task.run("score", { ...keys, prizes: amounts?.join(",") });
  });

  /** @type {(wrong: number) => (typed: string) => void} */
  const setPrize = (wrong) => (typed) => {
    const all = prizes().map((own, at) => escaped(at === wrong ? typed : own.typed, /;/g));
    store.set({ prizes: all.join(";").replace(/;+$/, "") });
  };

  function draw() {
    const [fields, { answer }] = [new Fields(store, LABELS, question.failure), question];
    const controls = form(
      () => scored().text && question.ask(),
      fields.around(
        "scored",
        select(sources(), source(), (scored) => store.set({ scored })),
      ),
      fields.text("result", {
        required: true,
        placeholder: "1X2".repeat(matches()).slice(0, matches()),
        hint: "A sign for each match, and ? for one that is not over.",
      }),
      settings(
        "Prizes",
        prizes().map(({ typed }) => typed),
        box(
          "trio",
          ...prizes().map(({ right, typed }, wrong) =>
            field(`For ${right} right`, input(typed, setPrize(wrong), { inputMode: "decimal" })),
          ),
        ),
        fields.beside("prizes"),
      ),
      scored().text ? runner("Score", question) : note("Find or paste some rows first."),
      fields.rest(),
    );
    if (!answer) return card("Score against the result", controls);
    const { text, result, undecided, summary, best_rows: best } = answer;
    const teams = kept()?.names ?? names();
    return card(
      "Score against the result",
      controls,
      verdict(text, LABELS, "score-head"),
      dataTable(
        undecided ? "The prize classes still in reach" : "The rows with each number right",
        summary,
      ),
      teams.some(Boolean) &&
        teams.length === best[0].row.length &&
        dataTable("The best row, match by match", [
          ["match", "result", `row ${grouped(best[0].number)}`],
          ...teams.map((name, at) => [name || String(at + 1), result[at], best[0].row[at]]),
        ]),
      dataTable("The best rows", [
        ["row", "signs", ...(undecided ? ["right so far", "at best"] : ["right"])],
        ...best.map(({ number, row, right, possible }) =>
          [grouped(number), row, right, ...(undecided ? [possible] : [])].map(String),
        ),
      ]),
    );
  }

  return { question, draw };
}
