// Sends a job to the engine in a worker. Jobs that run at once have a worker each, so a search holds
// up no move.
//
// There are two engines, each fetched when it is first needed. A small one only plays games, which is
// the first view, and the other does every job.

import { keep } from "./offline.js";

/** @import { Progress, Send } from "../../../nimlock/page/types.js" */

export const MOST_SECONDS = 3600;

/** A quarter of the device's memory, where the browser tells it, and at most 1 GB. */
const MEMORY = Math.min(
  1e9,
  ("deviceMemory" in navigator ? Number(navigator.deviceMemory) : 4) * 250e6,
);

/** A worker never gives memory back, so one that has grown past this is let go. */
const MOST_IDLE_BYTES = 200e6;
const MOST_IDLE = 2;

/** In milliseconds: between reports of progress, and for a job to end once cancelled or stopped. */
const [PULSE, AFTER_CANCEL, AFTER_STOP] = [200, 500, 15_000];

const UNLOADED = {
  error: "the engine could not be loaded; check the connection, or reload the page",
};

/** The milliseconds that the first view has the network to itself. */
const HEAD_START = 1000;

/** @type {Map<string, Promise<WebAssembly.Module>>} By the name of the engine. */
const compiled = new Map();

/** @type {Record<string, Worker[]>} */
const idle = { play: [], bindings: [] };

/** The service worker fetches whatever has not been needed yet, so one visit is enough offline. */
const keepTheRest = () =>
  setTimeout(async () => {
    await Promise.allSettled(compiled.values());
    navigator.serviceWorker?.register("service-worker.js").catch(() => {});
  }, HEAD_START);

/** @param {string} name */
async function compile(name) {
  const address = new URL(`${name}_bg.wasm`, import.meta.url);
  const response = await fetch(address);
  if (!response.ok) throw new Error(response.statusText);
  const bytes = await response.arrayBuffer();
  const engine = await WebAssembly.compile(bytes);
  // The service worker finds the engine kept, and does not fetch it again.
  keep(address, bytes).then(keepTheRest, () => {});
  return engine;
}

/** @type {(name: string, engine: WebAssembly.Module, ...rest: Parameters<Send>) => Promise<any>} */
function inWorker(name, engine, job, { cancelled, stopped, onProgress }) {
  const worker =
    idle[name].pop() ?? new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  // A busy worker hears no message, and no memory is shared. But it can see that this address is gone.
  const licence = URL.createObjectURL(new Blob());
  const done = new AbortController();
  /** @type {Progress} */
  let progress = {};
  const pulse = setInterval(() => onProgress(progress), PULSE);
  return new Promise((resolve) => {
    /** @type {(answer: unknown, isFit?: boolean) => void} */
    const finish = (answer, isFit) => {
      if (done.signal.aborted) return;
      done.abort();
      clearInterval(pulse);
      URL.revokeObjectURL(licence);
      if (isFit && idle[name].length < MOST_IDLE) idle[name].push(worker);
      else worker.terminate();
      resolve(answer);
    };
    /** @type {(signal: AbortSignal, patience: number) => void} */
    const endOn = (signal, patience) => {
      const end = () => {
        URL.revokeObjectURL(licence);
        setTimeout(finish, patience, { error: "it was stopped before it had an answer" });
      };
      if (signal.aborted) end();
      signal.addEventListener("abort", end, { signal: done.signal });
    };
    endOn(cancelled, AFTER_CANCEL);
    endOn(stopped, AFTER_STOP);
    worker.onerror = () => finish(UNLOADED);
    worker.onmessage = ({ data: { json, error, missing, bytes, ...news } }) => {
      if (news.progress) progress = news.progress;
      else if (error) finish({ error });
      // An engine that has missed a file may remember that.
      else finish({ ...JSON.parse(json), missing }, !missing && bytes <= MOST_IDLE_BYTES);
    };
    worker.postMessage({ name, engine, job, licence, memory: MEMORY });
  });
}

/** @type {Send} */
export async function send(job, watch) {
  const name = JSON.parse(job).job === "play" ? "play" : "bindings";
  const compiling = compiled.get(name) ?? compile(name);
  compiled.set(name, compiling);
  /** @type {WebAssembly.Module} */
  let engine;
  try {
    engine = await compiling;
  } catch (error) {
    compiled.delete(name);
    const isOld = error instanceof WebAssembly.CompileError;
    return isOld ? { error: "this browser cannot run the engine; use a newer one" } : UNLOADED;
  }
  return inWorker(name, engine, job, watch);
}

keepTheRest();
