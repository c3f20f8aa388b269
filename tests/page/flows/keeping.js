// No click, link or second tab throws work away.

import assert from "node:assert/strict";
import {
  choose,
  downloaded,
  field,
  forget,
  gone,
  press,
  refusal,
  rows,
  see,
  tries,
  upload,
} from "../browser.js";

const TRIPLES = `#pool?coupon=${"1X2+".repeat(6)}1X2&wrong=1&budget=40&time=0.3`;

/** @type {(page: import("playwright-core").Page, name: string) => Promise<void>} */
async function searchAgain(page, name) {
  await press(page, name);
  await page.locator(".offer").waitFor();
}

/** @param {import("../browser.js").Visiting} visiting */
export function keeping(visiting) {
  visiting(
    "the system that was exported never changes, and is the one scored",
    TRIPLES,
    async (page) => {
      await press(page, "Find the best rows");
      const played = await rows(page);
      await field(page, "Keep them as").fill("Week 1");
      const file = await downloaded(page, "Export the rows");
      assert.deepEqual(file.trim().split("\n"), played);
      await searchAgain(page, "Find the best rows");
      assert.deepEqual(await rows(page), played);
      await field(page, "Most rows").fill("2");
      await press(page, "Find the best rows");
      assert.equal((await rows(page)).length, 2);
      await page.reload();
      await field(page, "The result").fill(played[39]);
      await press(page, "Score");
      await see(page, "The best of 40 rows has 7 of 7 right");
      assert.equal(await downloaded(page, "Download"), file);
      await field(page, "Keep them as").fill("Week 1");
      await downloaded(page, "Export the rows");
      await see(page, "These rows are kept as “Week 1 (2)”");
      await field(page, "Rows to score").selectOption({ label: "Week 1: 40 rows" });
      await see(page, "The best of 40 rows has 7 of 7 right");
    },
  );

  visiting("the address holds the rows, which are checked when it opens", TRIPLES, async (page) => {
    await press(page, "Find the best rows");
    const found = await rows(page);
    await page.waitForURL(/list=/);
    const address = page.url();
    await forget(page);
    await page.goto(address);
    assert.deepEqual(await rows(page), found);
    await see(page, "40 rows guarantee only");
    await forget(page);
    await page.goto(address.slice(0, -9));
    assert.match(await refusal(page), /damaged or cut short/);
  });

  visiting(
    "a ticked list stays until a shorter one is accepted, and travels by link and by file",
    "#lock/search?rings=3^4&method=search&time=0.3",
    async (page) => {
      // Every combination is a list too, and any search beats it.
      const all = Array.from({ length: 81 }, (_, at) =>
        [...at.toString(3).padStart(4, "0")].map((digit) => +digit + 1).join(" "),
      );
      const start = '# nimlock ticks 1 {"view":"lock/search","lock":{"rings":"3^4"}}';
      await upload(
        page,
        "Open a saved list",
        [start, ...all.map((words) => `[ ] ${words}`)].join("\n"),
      );
      await page.getByRole("checkbox").first().check();
      await searchAgain(page, "Search");
      await see(page, "1 of 81 ticked off");
      await press(page, "Use that one");
      await see(page, "of 9 ticked off");
      const list = await tries(page);
      await page.getByRole("checkbox").last().check();
      await press(page, "Search");
      await see(page, "found nothing better");
      assert.deepEqual(await tries(page), list);
      const [address, saved] = [page.url(), await downloaded(page, "Save with the ticks")];
      await forget(page);
      await page.goto(address);
      assert.deepEqual(await tries(page), list);
      await see(page, "0 of 9 ticked off");
      await upload(page, "Open a saved list", saved);
      await page.locator(".tries li:last-child :checked").waitFor();
      await upload(page, "Open a saved list", saved.replace(/\[x\].*\n$/, ""));
      assert.match(await refusal(page), /fails its check/);
    },
  );

  visiting(
    "a ticked list outlasts many more searches",
    "#lock/search?rings=2^3&method=construct",
    async (page) => {
      await press(page, "Search");
      await page.getByRole("checkbox").first().check();
      for (let size = 2; size < 15; size++) {
        await field(page, "Rings").fill(`${size} 2`);
        await field(page, "Rings").press("Enter");
        await page.locator(".list-head").waitFor();
      }
      await page.reload();
      await field(page, "Rings").fill("2^3");
      await see(page, "1 of 2 ticked off");
    },
  );

  visiting("two tabs keep their own fields", "#play", async (page, host) => {
    const other = await page.context().newPage();
    try {
      for (const [view, label, click] of [
        ["play", "Heaps", () => press(other, "Hints")],
        ["lock/mine", "Wheel 1", () => field(other, "Wheel 2").fill("7")],
      ]) {
        for (const tab of [page, other]) {
          await tab.goto(`${host.address}#${view}`);
          await field(tab, label).waitFor();
        }
        await field(page, label).fill("6 9");
        await click();
        await page.reload();
        assert.equal(await field(page, label).inputValue(), "6 9");
      }
      assert.equal(await field(page, "Wheel 2").inputValue(), "");
    } finally {
      await other.close();
    }
  });

  visiting(
    "typed heaps outlast Back and the choice of a game",
    "#play?game=kayles",
    async (page, host) => {
      await page.getByRole("group", { name: "Heap 1, of 11" }).waitFor();
      await page.goto(`${host.address}#play?game=pile&opponent=human&moves=1:13`);
      await see(page, "last to take loses");
      await field(page, "Heaps").fill("6 9");
      await field(page, "Game").selectOption("own");
      await page.waitForURL(/game=own.*misere=true.*moves=1:13/);
      await page.goBack();
      await page.getByRole("group", { name: "Heap 1, of 11" }).waitFor();
      assert.equal(await field(page, "Heaps").inputValue(), "6 9");
      await press(page, "Undo");
      await page.getByRole("group", { name: "Heap 1, of 13" }).waitFor();
      await choose(page, "Wins");
      assert.equal(await field(page, "Heaps").inputValue(), "6 9");
    },
  );

  visiting(
    "another lock with the same dials has no ticks",
    "#lock/mine?dials=2",
    async (page, host) => {
      await press(page, "Make my list");
      const [first] = await tries(page);
      await page.getByRole("checkbox").first().check();
      const saved = await downloaded(page, "Save with the ticks");
      await field(page, "Wheel 1").fill(first[0]);
      await press(page, "Make my list");
      await see(page, "0 of 10 ticked off");
      await press(page, "It is the same lock: tick them");
      await see(page, "1 of 10 ticked off");
      await forget(page);
      await page.goto(`${host.address}#lock/mine`);
      await upload(page, "Open a saved list", "1 2 3");
      assert.match(await refusal(page), /no saved list/);
      await upload(page, "Open a saved list", saved);
      await see(page, "1 of 100 ticked off");
      await gone(page, "no saved list");
    },
  );
}
