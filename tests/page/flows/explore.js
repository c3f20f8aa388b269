// Grundy values and the table of bounds.

import assert from "node:assert/strict";
import { field, keepsFocus, onScreen, phone, press, refusalAt, see, words } from "../browser.js";

/** @param {import("../browser.js").Visiting} visiting */
export function explore(visiting) {
  visiting(
    "the plot is read by key and by tap, and its figures are for one range",
    "#explore/values",
    async (page) => {
      await see(page, "period 12 from heap 71");
      const plot = page.getByRole("img", { name: "Grundy values" });
      for (let heap = 0; heap < 5; heap++) await plot.press("ArrowRight");
      await see(page, "Heap 5 has the value 4.");
      await plot.tap();
      await onScreen(plot, words(page, /^Heap 9\d has the value/));
      await press(page, "Zoom in");
      await page.getByRole("img", { name: /heaps 4\d to 14\d/ }).waitFor();
      await field(page, "Rules").fill("0.6");
      await press(page, "Plot");
      await see(page, "in 200 heaps");
      await field(page, "Rules").fill("no such game");
      await press(page, "Plot");
      assert.match(await refusalAt(page, "Rules"), /no such game/);
      await page.reload();
      await see(page, "in 200 heaps");
    },
    phone(390),
  );

  visiting("a two-heap game is a table", "#explore/values", async (page) => {
    await press(page, "Wythoff: two heaps");
    const table = page.getByRole("img", { name: "two heaps" });
    await table.waitFor();
    await keepsFocus(page);
    for (const key of ["ArrowDown", "ArrowRight", "ArrowRight"]) await table.press(key);
    await see(page, "Heaps of 1 and 2 have the value 0: the player to move loses.");
  });

  visiting(
    "published bounds stand apart from proved ones",
    "#explore/bounds?cell=3^6",
    async (page) => {
      await see(page, /6 rings of 3, with 1 wrong: from \d+ to 73 tries\. Published: 71–73 \(.+\)/);
      await see(page, /^71–73 published by others/);
    },
  );

  visiting(
    "a cell of the table opens its cover, and Tab enters there",
    "#explore/bounds",
    async (page) => {
      await page.getByTitle("3 rings of 8,").click();
      await see(page, "32 tries open any 8×8×8 lock");
      await page.reload();
      await page.getByRole("radio", { name: "1", exact: true }).press("Tab");
      assert.match(await page.locator(":focus").getAttribute("title"), /^3 rings of 8,/);
    },
  );
}
