// The engine in the browser, beside the command on one thread. docs/benchmarks.md has the figures.
//
//     NIMLOCK=target/release/nimlock node bench/site.js [PATTERN]

import { execFileSync } from "node:child_process";
import { see, startBrowser, visit } from "../tests/page/browser.js";
import { PROGRAM, startSite } from "../tests/page/hosts.js";

/** @typedef {{ name: string, job: Record<string, unknown>, flags: string, result: (outcome: any) => unknown }} Case */

/** @type {(rules: string, heaps: number) => Case} */
const values = (rules, heaps) => ({
  name: `values of ${rules}, ${heaps.toLocaleString("en")} heaps`,
  job: { job: "values", rules, heaps, direct: true },
  flags: `values ${rules} --heaps ${heaps} --direct`,
  result: ({ largest, largest_at, last_zero }) => [largest, largest_at, last_zero],
});

/** @type {(rings: string, wrong: number, steps: number) => Case} The same steps give the same list. */
const search = (rings, wrong, steps) => ({
  name: `search of ${rings}, ${wrong} wrong, ${steps.toExponential()} steps`,
  job: { job: "lock", rings, wrong, steps, method: "search" },
  flags: `lock ${rings} --wrong ${wrong} --steps ${steps} --method search`,
  result: ({ tries }) => tries,
});

const CASES = [
  values("0.6", 300_000),
  values("0.007", 60_000),
  values("grundy", 200_000),
  search("3^7", 1, 3e8),
  search("4^7", 2, 3e8),
  search("6^6", 2, 3e8),
].filter(({ name }) => name.match(process.argv[2] ?? ""));

const [site, browser] = await Promise.all([startSite(), startBrowser()]);
try {
  const { page } = await visit(browser, `${site.address}#lock/cover`);
  // This view loads the whole engine, so that no case pays for that.
  await see(page, "still shut");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  console.log("| job | command, s | browser, s | ratio |\n| --- | ---: | ---: | ---: |");
  for (const { name, job, flags, result } of CASES) {
    const started = performance.now();
    const output = execFileSync(PROGRAM, `${flags} --threads 1 --json`.split(" "), {
      maxBuffer: 1e9,
    });
    const native = (performance.now() - started) / 1000;
    const [seconds, outcome] = await page.evaluate(async (job) => {
      const { send } = await import(
        new URL("engine/send.js", document.querySelector("script").src)
      );
      const [{ signal }, started] = [new AbortController(), performance.now()];
      const outcome = await send(job, { cancelled: signal, stopped: signal, onProgress() {} });
      return [(performance.now() - started) / 1000, { ...outcome, values: undefined }];
    }, JSON.stringify(job));
    if (String(result(outcome)) !== String(result(JSON.parse(output))))
      throw new Error(`${name}: the answers differ. ${outcome.error ?? ""}`);
    console.log(
      `| ${name} | ${[native, seconds, seconds / native].map((figure) => figure.toFixed(2)).join(" | ")} |`,
    );
  }
} finally {
  site.stop();
  await browser.close();
}
