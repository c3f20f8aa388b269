// The button that starts a job and then stops it, with the job's progress.

import { MOST_SECONDS } from "../engine/send.js";
import { box, button, figure, lead, note } from "./blocks.js";
import { h, reveal } from "./dom.js";
import { trouble } from "./forms.js";
import { grouped } from "./words.js";

/** @import { Failure, Task } from "../state/store.js" */
/** @import { Child, Sketch } from "./dom.js" */
/** @import { Options } from "./forms.js" */

/** @type {(wanted: string) => number} How long a search may run: as wanted, where that is allowed. */
export const seconds = (wanted) => Math.min(Number(wanted) || MOST_SECONDS, MOST_SECONDS);

/** @type {(chosen: string) => Options} */
export function secondsOptions(chosen) {
  const all = ["2", "5", "10", "30", "60", "300", "3600", chosen].map(seconds);
  return [...new Set(all)]
    .sort((a, b) => a - b)
    .map((time) => [time === seconds(chosen) ? chosen : String(time), String(time)]);
}

/** @type {(task: Task) => Child} */
function progressOf({ progress, elapsed, seconds }) {
  if (!progress) return null;
  const { best, lower, done, total } = progress;
  const [value, max] = total ? [done ?? 0, total] : [elapsed, seconds];
  return h(
    "div",
    { className: "stack tight progress", made: reveal },
    max
      ? h("progress", { max, value, ariaLabel: "Progress" })
      : h("progress", { key: "endless", ariaLabel: "Progress" }),
    lower !== undefined &&
      box(
        "figures",
        figure(best ? grouped(best) : "–", "best so far"),
        figure(grouped(lower), "proved lower bound"),
        seconds !== undefined && figure(`${elapsed.toFixed(0)} s`, `of ${seconds} s`),
      ),
  );
}

/** @type {(task: Task) => string} */
const stopping = ({ isStopping, seconds, progress }) =>
  isStopping ? "Stopping…" : seconds || progress?.best ? "Stop, and keep the best" : "Stop";

/** A press that follows an edit is meant, however soon it comes after the last. */
let isEdited = false;
addEventListener("input", () => (isEdited = true));

/**
 * It is one button throughout, so the focus stays on it. A search for what the form held before an
 * edit has a button of its own.
 * @type {(label: string, running: { task?: Task, earlierTask?: Task }) => Sketch}
 */
export function runner(label, { task, earlierTask: earlier }) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    const isRepeat = event.detail > 1 && !isEdited;
    isEdited = false;
    if (task || isRepeat) event.preventDefault();
    if (!isRepeat) task?.stop();
  };
  const shown = task ?? earlier;
  return box(
    "stack tight runner",
    h(
      "button",
      { type: "submit", className: task ? "button" : "button primary", onclick },
      task ? stopping(task) : label,
    ),
    earlier && note("The search for what you asked before goes on."),
    earlier && button(stopping(earlier), () => earlier.stop()),
    shown && progressOf(shown),
  );
}

/**
 * What came of searching again, beside an answer that is in use.
 * @template {object} Answer
 * @param {import("../state/question.js").Question<any, Answer>} question
 * @param {(offer: Answer) => string} named
 * @returns {Child}
 */
export function offered(question, named) {
  const { offer, isUnbeaten } = question;
  return (
    (offer || isUnbeaten) &&
    h(
      "div",
      { className: "stack tight offer", role: "status" },
      isUnbeaten && note("The new search found nothing better, so this one stays."),
      offer && lead(`There is also ${named(offer)}. You can change back afterwards.`, "caution"),
      offer &&
        box(
          "row",
          button("Use that one", () => question.swap()),
        ),
    )
  );
}

/** @type {(live: { failure: () => Failure | undefined }) => Sketch} Stands in for a first picture. */
export const waiting = (live) =>
  h("section", { className: "card" }, trouble(live.failure()) ?? note("Asking the engine…"));
