// What only the static site must do: be small, work offline, be replaced, and outlive its engine.

import assert from "node:assert/strict";
import { cp, mkdtemp, readFile, readdir, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { field, follow, gone, press, see, startBrowser, visit } from "./browser.js";
import { SITE, startSite } from "./hosts.js";

/** @import { Page } from "playwright-core" */

/** A lock whose best proof, with one ring wrong, is not built into the engine. */
const STORED = "4^7";

const browser = await startBrowser();
after(() => browser.close());

/** @type {(name: string, act: (page: Page, site: Awaited<ReturnType<typeof startSite>>) => Promise<void>, refuses?: RegExp) => void} */
function visiting(name, act, refuses = null) {
  test(name, async (t) => {
    const site = Object.assign(await startSite(), { refuses });
    t.after(site.stop);
    const { page } = await visit(browser, site.address);
    t.after(() => page.context().close());
    await act(page, site);
  });
}

/** @type {(page: Page) => Promise<unknown>} */
const untilKept = (page) =>
  page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

/** @type {(site: { sent: [string, Buffer][] }) => number} */
const zipped = ({ sent }) => sent.reduce((sum, [, file]) => sum + gzipSync(file).length, 0);

visiting(
  "the first view takes at most 0.7 MB, and the rest is fetched when it is needed",
  async (page, site) => {
    await press(page, "Take 1 from heap 1");
    await page.locator(".turns li").nth(1).waitFor();
    console.log(`The first view fetches ${zipped(site)} bytes by gzip.`);
    assert.ok(zipped(site) <= 700_000);
    await follow(page, "Pool");
    await see(page, "rows guarantee");
  },
  /service-worker/,
);

visiting("after one visit every part works offline", async (page, site) => {
  await see(page, "Your move");
  await untilKept(page);
  const once = { sent: [...new Map(site.sent)] };
  console.log(`All that is kept for offline use takes ${zipped(once)} bytes by gzip.`);
  assert.deepEqual(
    site.sent.filter(([name]) => name.includes("stored/")),
    [],
  );
  assert.equal(site.sent.filter(([name]) => name.endsWith(".wasm")).length, 2);
  site.refuses = /./;
  await page.reload();
  await press(page, "Take 1 from heap 1");
  await page.locator(".turns li").nth(1).waitFor();
  await follow(page, "Pool");
  await see(page, "rows guarantee");
});

visiting(
  "a stored proof is fetched when needed, and without it the answer says so",
  async (page, site) => {
    const lower = async () => {
      await page.locator(".runner .primary").waitFor();
      return Number(
        (await page.locator(".list-head .figure strong").nth(1).textContent()).replace(",", ""),
      );
    };
    await untilKept(page);
    await page.goto(`${site.address}#lock/search?rings=${STORED}&method=construct`);
    await press(page, "Search");
    await see(page, "could not be fetched, so this is the best without it");
    const without = await lower();
    site.refuses = null;
    await press(page, "Search");
    await gone(page, "could not be fetched");
    const best = await lower();
    assert.ok(best > without);
    site.refuses = /./;
    await page.reload();
    await field(page, "Symbols").fill("0-");
    await press(page, "Search");
    assert.equal(await lower(), best);
  },
  /stored/,
);

visiting("a new build replaces the old", async (page, site) => {
  await press(page, "Take 1 from heap 1");
  await untilKept(page);
  const folder = await mkdtemp(join(tmpdir(), "nimlock-site-"));
  after(() => rm(folder, { recursive: true }));
  await cp(SITE, folder, { recursive: true });
  const old = (await readdir(folder)).find((name) => name.startsWith("nimlock-"));
  await rename(join(folder, old), join(folder, "nimlock-1"));
  for (const name of ["index.html", "service-worker.js", "nimlock-1/app.js"]) {
    const text = await readFile(join(folder, name), "utf8");
    await writeFile(
      join(folder, name),
      text.replaceAll(old, "nimlock-1").replace("Take-away games", "Newer games"),
    );
  }
  site.folder = folder;
  await page.reload();
  await see(page, "Newer games");
  while (String(await page.evaluate(() => caches.keys())) !== `${site.address}nimlock-1/`)
    await page.waitForTimeout(100);
  site.refuses = /./;
  await page.reload();
  await see(page, "Newer games");
  await page.getByRole("group", { name: "Heap 1, of 0" }).waitFor();
});

visiting(
  "an engine that fails to load is fetched again",
  async (page, site) => {
    await see(page, "The engine could not be loaded");
    site.refuses = null;
    await press(page, "Try again");
    await see(page, "Your move");
  },
  /wasm/,
);

visiting(
  "a view that fails to load says so, and the others live on",
  async (page) => {
    await follow(page, "Pool");
    await see(page, "This view could not be loaded");
    await follow(page, "Play");
    await see(page, "Your move");
  },
  /pool\.js|service-worker/,
);

visiting(
  "a job past the browser's memory is refused, and the page lives on",
  async (page, site) => {
    await page.goto(`${site.address}#explore/values?rules=wythoff&heaps=100000`);
    await see(page, /needs at least .* the limit is/);
    // The engine is told that it has more memory than a worker can address.
    const { error } = await page.evaluate(async () => {
      const { send } = await import(
        new URL("engine/send.js", document.querySelector("script").src)
      );
      const { signal } = new AbortController();
      const job = { job: "check", text: "0 0 0", rings: "2500^3", symbols: "0-", memory: "100GB" };
      return send(JSON.stringify(job), { cancelled: signal, stopped: signal, onProgress() {} });
    });
    assert.match(error, /memory/);
    await follow(page, "Play");
    await see(page, "Your move");
  },
);
