// What a newcomer tries first works, and every message is in the page's own words.

import assert from "node:assert/strict";
import { choose, field, press, refusal, refusalAt, see, unfold } from "../browser.js";

/** What only a user of the command could follow. */
const FOR_THE_COMMAND =
  /--|nimlock (command|bounds|unlock)|the option|[Tt]he job|1_000|[Ll]eave out|(“[^”]*”) (and|or) \3/;

/** @param {import("../browser.js").Visiting} visiting */
export function firstSteps(visiting) {
  visiting("a first visit can be won, and a lost start offers the other seat", "", async (page) => {
    await press(page, "Hints");
    await see(page, "The player to move can win");
    await field(page, "Game").selectOption("classic");
    await see(page, "Every move loses");
    await press(page, "Let the computer start");
    await see(page, "The computer: Take");
    await see(page, "The player to move can win");
  });

  visiting("“Try again” sends the corrected text", "#play", async (page, host) => {
    await field(page, "Heaps").fill("3 x");
    await press(page, "Play these heaps");
    await refusal(page);
    await field(page, "Heaps").fill("3 9");
    await press(page, "Try again");
    await page.getByRole("group", { name: "Heap 2, of 9" }).waitFor();
    await page.goto(`${host.address}#explore/values?rules=no+such+game`);
    await refusal(page);
    await field(page, "Rules").fill("0.6");
    await field(page, "Heaps").fill("1,000");
    await press(page, "Try again");
    await see(page, "in 1,000 heaps");
    assert.doesNotMatch(await page.locator(".picture").textContent(), /sparse space|--/);
  });

  visiting(
    "tries that failed may be a range, and a number may have a comma",
    "#lock/mine?dials=3",
    async (page) => {
      await see(page, "a range such as 000-299");
      await field(page, "What I have tried").fill("1234");
      await press(page, "Make my list");
      assert.doesNotMatch(await refusalAt(page, "What I have tried"), /Symbols|Layout|layout/);
      await field(page, "What I have tried").fill("0-299");
      await press(page, "Make my list");
      await see(page, "0 of 700 ticked off");
      await field(page, "Wheels").selectOption("4");
      await field(page, "What I have tried").fill("");
      await unfold(page, "More choices");
      await field(page, "Most tries").fill("1,000");
      await press(page, "Make my list");
      await see(page, "0 of 1,000 ticked off");
    },
  );

  visiting("half a round shows the prizes in reach", "#pool?result=11X221???????", async (page) => {
    await press(page, "Score");
    const table = page.getByRole("table", { name: "still in reach" });
    assert.deepEqual(
      (await table.locator("th").allTextContents(await table.waitFor())).slice(0, 2),
      ["right at best", "rows"],
    );
  });

  visiting("no refusal speaks of the command", "#lock/check", async (page, host) => {
    for (const [address, typed, action, wanted] of [
      ["lock/check", { "The list": " " }, "Check", /empty/],
      ["lock/search?rings=10^9&time=1", {}, "Search", /limit/],
      ["lock/search?rings=8+8+8&wrong=one", {}, "Search", /“one” is no whole number/],
      ["lock/search?rings=000-999", {}, "Search", /“My lock”/],
      ["lock/mine?dials=8", {}, "Make my list", /./],
      ["lock/mine?dials=3&symbols=0-9/0-9", {}, "Make my list", /./],
      ["pool?coupon=1X2+1X2&odds=2/3/4;9/9/9", {}, "Find the fewest rows", /^Match 2/],
      ["pool?coupon=1X2+1X2&budget=0", {}, "Find the best rows", /“Most rows”/],
      ["play?game=wythoff", { Heaps: " " }, "Play these heaps", /empty/],
    ]) {
      await page.goto(`${host.address}#${address}`);
      await page.reload();
      for (const label in typed) await field(page, label).fill(typed[label]);
      await press(page, action);
      const words = await refusal(page);
      assert.match(words, wanted, address);
      assert.doesNotMatch(words, FOR_THE_COMMAND, address);
    }
    await page.goto(`${host.address}#play?game=chomp`);
    await choose(page, "Loses");
    assert.doesNotMatch(await page.locator("main").textContent(), FOR_THE_COMMAND);
  });
}
