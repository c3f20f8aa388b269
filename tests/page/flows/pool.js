// A pool player's week.

import assert from "node:assert/strict";
import { downloaded, field, follow, gone, press, refusalAt, rows, see } from "../browser.js";

/** @param {import("../browser.js").Visiting} visiting */
export function pool(visiting) {
  visiting("a pool is ticked, priced, exported, audited and scored", "#pool", async (page) => {
    for (const sign of ["3: X", "7: X", "10: 2"]) await page.getByLabel(`Match ${sign}`).uncheck();
    for (const sign of ["11: X", "11: 2"]) await page.getByLabel(`Match ${sign}`).check();
    await press(page, "Find the fewest rows");
    await see(page, "9 rows guarantee 12 of 13 right");
    await field(page, "Price of a row").fill("0,75");
    await see(page, "The system costs 6.75.");
    await field(page, "Format").selectOption("stryktipset");
    const lines = (await downloaded(page, "Export the rows")).trimEnd().split("\r\n");
    assert.deepEqual([lines[0], lines.length], ["Stryktipset", 10]);
    const bare = lines.slice(1).map((line) => line.replace(/[E,]/g, ""));
    for (const [pasted, verdict] of [
      [["<img src=x>", ...bare.slice(1)], "No: 8 rows"],
      [bare.map((row, at) => `${at + 1} ${row}`), "Yes: 9 rows"],
      [bare.map((row, at) => `Rad ${at + 1}: ${row}`), "Yes: 9 rows"],
    ]) {
      await field(page, "Paste its rows").fill(pasted.join("\n"));
      await gone(page, /^(Yes|No): /);
      await press(page, "Audit");
      await see(page, verdict);
      assert.equal(await page.locator("main img").count(), 0);
    }
    await field(page, "Guarantee").selectOption("0");
    await gone(page, "Yes: 9 rows");
    await field(page, "Guarantee").selectOption("1");
    await see(page, "Yes: 9 rows");
    await field(page, "The result").fill("1X");
    await press(page, "Score");
    assert.doesNotMatch(await refusalAt(page, "The result"), /--/);
    await field(page, "The result").fill(bare[4]);
    await press(page, "Score");
    const classes = page.getByRole("table", { name: "each number right" }).locator("tbody tr");
    await classes.first().waitFor();
    assert.deepEqual(await classes.first().locator("td").allTextContents(), ["13", "1"]);
    await page.getByLabel("Match 2: X").check();
    await gone(page, /Yes: 9 rows|9 rows guarantee/);
    await see(page, "The best of 9 rows has 13 of 13");
  });

  visiting(
    "rows that were searched under a condition outlast tabs and reloads",
    "#pool?coupon=1X2+1+1X+1X2+2+12+X2+1X2+1+12+1X2+1+X&time=2",
    async (page) => {
      await page.getByText("Conditions", { exact: true }).click();
      await press(page, "Add a condition");
      await field(page, "At least").fill("5");
      await field(page, "At most").fill("7");
      await page.waitForURL(/only=ones%3D5-7/);
      await press(page, "Find the fewest rows");
      const found = await rows(page);
      for (const name of ["Play", "Pool"]) await follow(page, name);
      await page.reload();
      assert.deepEqual(await rows(page), found);
    },
  );

  visiting("odds choose the likeliest row", "#pool?coupon=1X2+1X2&wrong=0", async (page) => {
    await page.getByText("Odds, budget and time").click();
    await field(page, "Most rows").fill("1");
    for (const [match, odds] of [
      [1, ["6,00", "4", "1,50"]],
      [2, ["4.5", "1.6", "5"]],
    ]) {
      for (const [at, sign] of [..."1X2"].entries())
        await field(page, `Odds of ${sign} in match ${match}`).fill(odds[at]);
    }
    await press(page, "Find the best rows");
    await page.locator(".rows").waitFor();
    assert.deepEqual(await page.locator(".rows td").allTextContents(), ["2", "X"]);
  });
}
