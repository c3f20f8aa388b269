// What version 0.1 kept in a browser, and the links that it wrote, still open. The sample is what
// that version left in Chromium.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { field, press, rows, see, tries } from "../browser.js";

const SAMPLE = JSON.parse(await readFile(new URL("../samples/storage-0.1.json", import.meta.url)));

/** @param {import("../browser.js").Visiting} visiting */
export function released(visiting) {
  visiting("what version 0.1 kept opens whole", "#lock/check", async (page, host) => {
    await page.goto(await page.evaluate(() => document.querySelector("link[rel=icon]").href));
    await page.evaluate(
      async ([{ local, answers }, prefix]) => {
        sessionStorage.clear();
        for (const name in local) localStorage.setItem(prefix + name, local[name]);
        const opening = indexedDB.open("nimlock");
        opening.onupgradeneeded = () => opening.result.createObjectStore("answers");
        await new Promise((resolve) => (opening.onsuccess = resolve));
        const transaction = opening.result.transaction("answers", "readwrite");
        for (const name in answers)
          transaction.objectStore("answers").put(answers[name], prefix + name);
        await new Promise((resolve) => (transaction.oncomplete = resolve));
        opening.result.close();
      },
      [SAMPLE, `nimlock 1 ${new URL(host.address).pathname} `],
    );
    const go = (view) => page.goto(`${host.address}#${view}`);
    await go("play");
    await see(page, "Player 2: Count to 5");
    assert.equal(await field(page, "Largest step").inputValue(), "3");
    assert.equal(await page.locator("html").getAttribute("data-theme"), "dark");
    await press(page, "Undo");
    await see(page, "Player 1: Count to 2");
    await go("lock/cover");
    await see(page, "1 rook");
    await go("lock/mine");
    await see(page, "2 of 7 ticked off. Next: 6 1");
    assert.equal(await field(page, "What I have tried").inputValue(), "3 0");
    await go("lock/search");
    await see(page, "1 of 9 ticked off. Next: 1 X 2 X");
    await go("lock/check");
    await see(page, "Yes: 2 tries");
    await see(page, /^1 covering radius/);
    await go("pool");
    assert.deepEqual(await rows(page), ["112", "X11"]);
    await see(page, "The best of 2 rows has 2 of 3 right");
    assert.equal(await field(page, "Format").inputValue(), "stryktipset");
    await go("explore/bounds");
    await see(page, "1 of 2 ticked off");
  });

  visiting("the links of version 0.1 open", SAMPLE.links.play, async (page, host) => {
    const go = (view) => page.goto(host.address + SAMPLE.links[view]);
    await see(page, "Player 2: Count to 5");
    await go("cover");
    await see(page, "54 of 64");
    await go("mine");
    await press(page, "Make my list");
    assert.equal((await tries(page)).length, 14);
    await go("search");
    await press(page, "Search");
    await see(page, "9 tries open any");
    await go("pool");
    assert.equal(await field(page, "Odds of 1 in match 1").inputValue(), "2,10");
    await press(page, "Find the best rows");
    await see(page, "60.42%");
    await see(page, "The system costs 1.00");
    await go("bounds");
    await see(page, "3 rings of 2, with 1 wrong: exactly 2");
  });
}
