// The engine in the browser, beside the command on one thread. docs/benchmarks.md has the figures.
//
//     NIMLOCK=target/release/nimlock node bench/site.js [PATTERN]

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { see, startBrowser, visit } from "../tests/page/browser.js";
import { PROGRAM, startSite } from "../tests/page/hosts.js";

// Each feature as a command and as a job. binding.py says what their FILE is.
const FEATURES = readFileSync(new URL("features.tsv", import.meta.url), "utf8")
  .split("\n")
  .slice(1, -1)
  .map((line) => line.split("\t"))
  .filter(([command]) => command.match(process.argv[2] ?? ""));

/** @type {(line: string) => string} */
const nimlock = (line) =>
  execFileSync(PROGRAM, line.trim().split(" "), { maxBuffer: 1e9, encoding: "utf8" });

/** @type {(outcome: Record<string, unknown>) => string} What both sides must agree on. */
const verdict = ({ size, lower, winner, period, largest, count, covers }) =>
  JSON.stringify([size, lower, winner, period, largest, count, covers]);

const folder = mkdtempSync(join(tmpdir(), "nimlock-"));
const [site, browser] = await Promise.all([startSite(), startBrowser()]);
try {
  const { page } = await visit(browser, `${site.address}#lock/cover`);
  // This view loads the whole engine, so that no case pays for that.
  await see(page, "still shut");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  console.log("| job | command, s | browser, s | ratio |\n| --- | ---: | ---: | ---: |");
  for (const [name, job, file] of FEATURES) {
    const path = join(folder, "input.txt");
    const text = file.startsWith("$") ? nimlock(file.slice(1)) : file.replaceAll("|", "\n");
    writeFileSync(path, text);
    const started = performance.now();
    const output = nimlock(`${name.replace("FILE", path)} --threads 1 --json`);
    const native = (performance.now() - started) / 1000;
    const [seconds, outcome] = await page.evaluate(
      async (job) => {
        const { send } = await import(
          new URL("engine/send.js", document.querySelector("script").src)
        );
        const [{ signal }, started] = [new AbortController(), performance.now()];
        const outcome = await send(job, { cancelled: signal, stopped: signal, onProgress() {} });
        return [
          (performance.now() - started) / 1000,
          { ...outcome, values: undefined, tries: undefined },
        ];
      },
      job.replace('"FILE"', () => JSON.stringify(text)),
    );
    if (outcome.error || verdict(outcome) !== verdict(JSON.parse(output)))
      throw new Error(`${name}: the answers differ. ${outcome.error ?? ""}`);
    console.log(
      `| ${name} | ${[native, seconds, seconds / native].map((figure) => figure.toFixed(3)).join(" | ")} |`,
    );
  }
} finally {
  rmSync(folder, { recursive: true });
  site.stop();
  await browser.close();
}
