// A pool player's week.

import assert from "node:assert/strict";
import {
  downloaded,
  field,
  follow,
  gone,
  paste,
  press,
  refusalAt,
  rows,
  see,
  unfold,
} from "../browser.js";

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

  visiting(
    "a week goes from pasted odds and money to winnings, by name",
    "#pool?time=1",
    async (page) => {
      const teams = [
        "Ajax - PSV",
        "Schalke 04 - Mainz 05",
        "<b>Lens</b> - Nice",
        "Leeds - Hull",
        "AIK - Malmö",
      ];
      await paste(
        page,
        "Paste this week’s matches",
        teams.map((name) => `${name} 2.00 4.00 4.00`).join("\n"),
      );
      await see(page, "Read 5 matches");
      await press(page, "Find the best rows");
      assert.match(await refusalAt(page, "Money to spend"), /what you will spend/);
      await field(page, "Money to spend").fill("1,60");
      await field(page, "Price of a row").fill("0,50");
      await field(page, "Prize to aim for").selectOption("0");
      await press(page, "Find the best rows");
      const found = await rows(page);
      assert.equal(found.length, 3);
      // The favourites' row is right once in 32 times, and each of the next best once in 64.
      const prizes = page.getByRole("table", { name: "each prize class" });
      assert.match(await prizes.locator("tbody tr").first().textContent(), /6\.25%/);
      assert.deepEqual(
        await page.locator(".rows tbody th").allTextContents(),
        teams.map((name, at) => `${at + 1} ${name}`),
      );
      await field(page, "Format").selectOption("sheet");
      assert.match(await downloaded(page, "Export the rows"), /Schalke 04 - Mainz 05/);
      await press(page, "Clear the week");
      assert.equal(await field(page, "Odds of X in match 2").inputValue(), "");
      await field(page, "The result").fill("11111");
      await unfold(page, "Prizes");
      await field(page, "For 5 right").fill("1,000");
      await field(page, "For 4 right").fill("12,50");
      await press(page, "Score");
      await see(page, /1,025/);
      await page.getByRole("table", { name: "match by match" }).getByText("AIK - Malmö").waitFor();
      await press(page, "Undo");
      assert.deepEqual(await rows(page), found);
      await paste(page, "Odds of 1 in match 2", "9,5\t1,25\t9,5");
      await see(page, "Read 1 match");
      await field(page, "Money to spend").fill("");
      await field(page, "Signs").selectOption("counted");
      await field(page, "Triples").fill("4");
      await press(page, "Find the fewest rows");
      assert.deepEqual([...new Set((await rows(page)).map((row) => row[1]))], ["X"]);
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
