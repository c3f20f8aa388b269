// The rows that were played, against the result.

import { card, dataTable, note } from "../parts/blocks.js";
import { Fields, form, select } from "../parts/forms.js";
import { runner } from "../parts/runner.js";
import { counted, grouped } from "../parts/words.js";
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
};

/**
 * `scored` is `system` for the latest export, or while there is none for the rows that were found.
 * @param {Store<{ result: string }, { scored: string }, { exported: Exported[] }>} store
 * @param {() => System | undefined} found
 * @param {() => { text: string }} pasted
 */
export function scoring(store, found, pasted) {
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

  function scored() {
    if (source() === "pasted") return pasted();
    const kept = store.state.exported.find(({ name }) => `as ${name}` === source());
    // Only its file has the goals of a Quiniela.
    if (kept?.format === "quiniela") return { text: kept.file };
    return { text: (kept ?? found())?.rows.join("\n") ?? "" };
  }

  const question = new Question(
    store,
    "score-head",
    () => ({ ...scored(), result: store.state.result }),
    (keys, task) => task.run("score", keys),
  );

  /** @param {number} matches */
  function draw(matches) {
    const [fields, { answer }] = [new Fields(store, LABELS, question.failure), question];
    const controls = form(
      () => scored().text && question.ask(),
      fields.around(
        "scored",
        select(sources(), source(), (scored) => store.set({ scored })),
      ),
      fields.text("result", {
        required: true,
        placeholder: "1X2".repeat(matches).slice(0, matches),
        hint: "A sign for each match, and ? for one that is not over.",
      }),
      scored().text ? runner("Score", question) : note("Find or paste some rows first."),
      fields.rest(),
    );
    if (!answer) return card("Score against the result", controls);
    const { text, notes, undecided, summary, best_rows: best } = answer;
    return card(
      "Score against the result",
      controls,
      verdict([text.split("\n")[0], ...notes].join("\n"), LABELS, "score-head"),
      dataTable(
        undecided ? "The prize classes still in reach" : "The rows with each number right",
        summary,
      ),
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
