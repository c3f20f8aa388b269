// Things stay where the eye and the finger expect them.

import assert from "node:assert/strict";
import { button, field, onScreen, phone, press, see, words } from "../browser.js";

/** @type {(locator: import("playwright-core").Locator) => Promise<number>} */
const top = async (locator) => (await locator.boundingBox()).y;

/** @param {import("../browser.js").Visiting} visiting */
export function layout(visiting) {
  visiting(
    "a tick moves nothing, and a new list opens at its start",
    "#lock/mine?dials=3",
    async (page) => {
      await press(page, "Make my list");
      const first = page.getByRole("checkbox").first();
      await first.scrollIntoViewIfNeeded();
      const down = () => first.evaluate((box) => box.getBoundingClientRect().top + scrollY);
      const before = await down();
      await first.tap();
      await see(page, "1 of 1,000 ticked off");
      assert.equal(await down(), before);
      await press(page, "Later");
      await see(page, "501 to 1,000");
      await field(page, "What I have tried").fill("5 5 5");
      await press(page, "Make my list");
      await see(page, "1 to 500 of 999");
    },
    phone(390),
  );

  visiting(
    "Stop outlasts an edit",
    "#lock/search?rings=5^5&time=60&method=search",
    async (page) => {
      await press(page, "Search");
      await see(page, /^\d+ best so far/);
      await field(page, "May be wrong").fill("2");
      await press(page, "Stop, and keep the best");
      await field(page, "May be wrong").fill("1");
      await page.locator(".tries").waitFor({ timeout: 14_000 });
    },
  );

  visiting("a long export shows that it is at work", "#pool", async (page) => {
    await see(page, "rows guarantee");
    const held = new Promise((resolve) => page.route("**/api/job", resolve, { times: 1 }));
    await press(page, "Export the rows");
    await see(page, "Writing the file…");
    await (await held).continue();
    await see(page, "These rows are kept as “Rows of");
  });

  visiting(
    "on a phone, what belongs together is together, and what is cut off says so",
    "#play?heaps=1+1&moves=1:0,2:0",
    async (page, host) => {
      const go = (address) => page.goto(`${host.address}#${address}`);
      await onScreen(words(page, "The computer wins"), words(page, "had a lost game"));
      for (const game of ["treblecross", "kayles", "ruler"]) {
        await go(`play?game=${game}`);
        await page
          .locator(`.in-line.board-${{ kayles: "heaps", ruler: "coins" }[game] ?? "squares"}`)
          .waitFor();
        const sticks = page.locator(".stick");
        assert.equal(await top(sticks.first()), await top(sticks.last()), game);
      }
      await go("lock/watch?n=6&dimensions=4");
      await see(page, "Scroll for more of the 36 grids");
      await go("lock/watch?n=8");
      await onScreen(
        page.getByRole("img", { name: "blocks left" }),
        field(page, "Symbols in the first block"),
      );
      await go("pool");
      await page.locator(".rows td").last().scrollIntoViewIfNeeded();
      assert.ok((await page.locator(".rows th").last().boundingBox()).x > 0);
    },
    phone(390),
  );

  visiting(
    "Crack answers a repeated guess, and a double click runs the list",
    "#lock/crack?n=4&serial=63",
    async (page) => {
      await press(page, "Try these");
      await see(page, "1 1 1 does not open it");
      await press(page, "Try these");
      await see(page, "1 1 1 was tried before");
      await button(page, "Run the list").dblclick();
      await see(page, "Open!");
    },
  );
}
