// Anyone's list of tries, or a code's matrix: whether it opens its lock, and what else it is like.

import { box, card, dataTable, figure, lead, note, settings, status } from "../parts/blocks.js";
import { Fields, form, segments, trouble } from "../parts/forms.js";
import { runner } from "../parts/runner.js";
import { grouped, labelled } from "../parts/words.js";
import { oneOf, text } from "../state/address.js";
import { Question, openForm } from "../state/question.js";
import { Store } from "../state/store.js";

/** @import { Sketch } from "../parts/dom.js" */
/** @import { Analysis, View } from "../types.js" */

const LABELS = {
  text: "The list",
  rings: "Rings",
  wrong: "May be wrong",
  match: "May be wrong",
  symbols: "Symbols",
  tolerance: "Steps off that pass",
  known: "Known of the secret",
  polynomial: "The field’s polynomial",
  layout: "Layout",
  "layout off": "Work it out",
  "layout spaced": "Symbols apart",
  "layout packed": "One character each",
  "layout hex": "Hexadecimal bits",
  "layout number": "One number a try",
  "layout columns": "One number a column",
  header: "The first row",
  "header off": "Work it out",
  "header yes": "Names the columns",
  "header no": "Is a try",
  holds: "It is",
  generator: "It is",
  "generator on": "A generator matrix",
  "generator off": "A list of tries",
  parity_check: "It is",
  "parity_check on": "A parity-check matrix",
  "parity_check off": "A list of tries",
};

/** @type {(words: string, className?: string) => Sketch[]} */
function paragraphs(words, className = "") {
  // Columns of figures are drawn as a table.
  const prose = labelled(words, LABELS)
    .split("\n\n")
    .filter((part) => !/^ +\d.* {2}\d/m.test(part));
  const [first, ...rest] = prose.join("\n").split("\n").filter(Boolean);
  return [lead(first, `strong ${className}`), ...rest.map(note)];
}

/** @type {(analysis: Analysis, verdict: string) => Sketch} What the verdict says is not said again. */
function analysisCard(analysis, verdict) {
  const { size, radius, min_distance: distance, at_distance: counts, text } = analysis;
  const lines = text.split("\n").filter((line) => !line || !verdict.includes(line));
  return card(
    "The analysis",
    box(
      "figures",
      figure(grouped(size), "tries"),
      figure(grouped(radius), "covering radius"),
      distance !== null && figure(grouped(distance), "minimum distance"),
    ),
    ...paragraphs(lines.join("\n")),
    dataTable("How far the combinations lie from the list", [
      ["rings wrong", "combinations"],
      ...counts.map((count, wrong) => [String(wrong), grouped(count)]),
    ]),
  );
}

/** @type {(path: string) => View} */
export function check(path) {
  const store = new Store(
    path,
    {
      rings: text(),
      wrong: text(),
      symbols: text(),
      tolerance: text(),
      known: text(),
      polynomial: text(),
      layout: oneOf("", "spaced", "packed", "hex", "number"),
      header: oneOf("", "yes", "no"),
      holds: oneOf("", "generator", "parity_check"),
    },
    { text: "" },
    {},
  );
  const code = () => {
    const { text, rings, symbols, layout, header, holds, polynomial } = store.state;
    return {
      text,
      rings,
      symbols,
      layout,
      header,
      ...(polynomial && { polynomial }),
      ...(holds && { [holds]: true }),
    };
  };
  const claim = () => {
    const { wrong, tolerance, known } = store.state;
    return { ...code(), wrong, tolerance, known };
  };
  const verdict = new Question(store, "verdict-head", claim, (keys, task) =>
    task.run("check", keys),
  );
  const analysis = new Question(store, "analysis", code, (keys, task) => task.run("analyse", keys));

  async function ask() {
    await verdict.ask();
    // A certificate or a pool's rows have a verdict, and no analysis.
    const { covers, table } = verdict.answer ?? {};
    if (covers !== undefined && !table && !analysis.answer) await analysis.ask({ reveal: false });
  }

  function draw() {
    const failure = verdict.failure && { ...verdict.failure, retry: ask };
    const [fields, { answer }] = [new Fields(store, LABELS, failure), verdict];
    const { symbols, layout, tolerance, known, header, holds, polynomial } = store.state;
    const controls = form(
      ask,
      fields.lines("text", {
        rows: 6,
        required: true,
        hint: "Paste it, or drop a file here.",
        // How the last file was to be read says nothing of the next.
        onFile: (replaced) => {
          if (replaced && answer) store.set({ holds: "", layout: "", header: "", polynomial: "" });
          ask();
        },
      }),
      box(
        "upright",
        segments(
          LABELS.holds,
          [
            ["", LABELS["generator off"]],
            ["generator", LABELS["generator on"]],
            ["parity_check", LABELS["parity_check on"]],
          ],
          holds,
          (holds) => store.set({ holds }),
        ),
      ),
      fields.beside("holds"),
      box(
        "pair",
        fields.text("rings", { placeholder: "as in the file" }),
        fields.text("wrong", { placeholder: "as in the file", inputMode: "numeric" }),
      ),
      settings(
        "More about the file",
        [symbols, layout, tolerance, known, header, polynomial],
        box(
          "pair",
          fields.text("symbols", { offers: ["0-", "1-", "a-z"] }),
          fields.choices("layout"),
          fields.text("tolerance", { inputMode: "numeric" }),
          fields.text("known", { placeholder: "3 ? 1,4-6" }),
        ),
        fields.choices("header"),
        fields.text("polynomial", { placeholder: "x^3+x^2+1" }),
      ),
      runner("Check", analysis.task ? analysis : verdict),
      fields.rest(),
    );
    // A matrix has no more rows than columns.
    const mayBeMatrix =
      answer?.covers === false && !holds && !answer.table && answer.size <= answer.rings.length;
    const result = answer
      ? card(
          "The verdict",
          status(
            "stack tight verdict-head",
            ...paragraphs(answer.text, (answer.covers ?? answer.valid) ? "success" : "failure"),
          ),
          mayBeMatrix &&
            lead(
              "If these are the rows of a matrix, choose that under “It is”, and check again.",
              "caution",
            ),
        )
      : card(
          "Does it open every combination?",
          lead(
            "Give a list of tries, or a covering code, as you have it: plain text, CSV, JSON, or the output of GAP, Sage or NumPy. Every combination is tested, and the answer states the whole claim that was judged.",
          ),
        );
    return box(
      "split side-left",
      card("Your list", controls),
      box(
        "stack",
        result,
        answer && analysis.answer && analysisCard(analysis.answer, answer.text),
        answer && analysis.failure && card("The analysis", trouble(analysis.failure, LABELS)),
      ),
    );
  }

  return { store, draw, open: (query) => openForm(store, query, [verdict, analysis]) };
}
