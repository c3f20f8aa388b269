// Runs one job at a time in one of the two engines.

import * as bindings from "./bindings.js";
import { begin } from "./host.js";
import * as play from "./play.js";

/** @type {(error: unknown, panic: string) => string} An allocation that fails ends with no panic. */
const crashed = (error, panic) =>
  panic && !panic.includes("capacity overflow")
    ? `nimlock crashed on this job; please report this bug: ${panic}`
    : `this job needs more memory than the browser gives; ask for less (${error})`;

onmessage = async ({ data: { name, engine, job, licence, memory } }) => {
  const record = begin(licence);
  const { default: start, run } = name === "play" ? play : bindings;
  try {
    const instance = await start({ module_or_path: engine });
    const json = new TextDecoder().decode(run(job, memory));
    postMessage({
      json,
      missing: record.missing.size > 0,
      bytes: instance.memory.buffer.byteLength,
    });
  } catch (error) {
    postMessage({ error: crashed(error, record.panic) });
  }
};
