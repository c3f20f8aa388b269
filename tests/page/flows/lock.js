// Lists of tries: made, ticked off, searched for and checked.

import assert from "node:assert/strict";
import {
  button,
  downloaded,
  drop,
  field,
  follow,
  gone,
  keepsFocus,
  loseNextJob,
  onScreen,
  phone,
  press,
  refusalAt,
  see,
  tries,
  words,
} from "../browser.js";

/** @param {import("../browser.js").Visiting} visiting */
export function lock(visiting) {
  visiting(
    "my lock's list opens what I remember, and its ticks are kept",
    "#lock/mine",
    async (page) => {
      await field(page, "Wheels").selectOption("3");
      await field(page, "A wheel passes").selectOption("1");
      await field(page, "Wheel 1").fill("2 - 4");
      await field(page, "Wheel 2").fill("x");
      await button(page, "Make my list").tap();
      const refusal = page.getByRole("group", { name: "What I remember" }).getByRole("alert");
      assert.doesNotMatch(await refusal.textContent(), /--/);
      await onScreen(refusal);
      await field(page, "Wheel 2").fill("");
      await field(page, "Wheel 3").fill("9, 0");
      await field(page, "What I have tried").fill("3 0 0");
      await button(page, "Make my list").tap();
      const list = await tries(page);
      await onScreen(page.locator(".list-head .figures"));
      const opens = (word, secret) =>
        word.split(" ").every((digit, at) => [0, 1, 9].includes(Math.abs(digit - secret[at])));
      for (let secret = 200; secret < 500; secret++) {
        const digits = String(secret);
        if ("90".includes(digits[2]))
          assert.ok(
            [...list, "3 0 0"].some((word) => opens(word, digits)),
            digits,
          );
      }
      await page.getByRole("checkbox").first().tap();
      await page.reload();
      await see(page, `1 of ${list.length} ticked off. Next: ${list[1]}`);
      await button(page, "Plan again without the ticked").tap();
      await see(page, /^0 of \d ticked off/);
      assert.equal(await field(page, "What I have tried").inputValue(), `3 0 0\n${list[0]}`);
    },
    phone(390),
  );

  visiting(
    "each kind of lock gets its list, from what its owner knows",
    "#lock/mine",
    async (page) => {
      const make = async (typed) => {
        for (const label in typed) await field(page, label).fill(typed[label]);
        await press(page, "Make my list");
        return tries(page);
      };
      const near = await make({
        "Its digits, in any order": "1, 3, 3, 7",
        "A code that is close": "3173",
      });
      assert.deepEqual([near.length, near[0]], [12, "3 1 7 3"]);
      await field(page, "Kind of lock").selectOption("dial");
      await field(page, "The dial passes").selectOption("1");
      assert.equal((await make({ "Number 1": "12" })).length, 187);
      assert.match(await page.locator(".tries li").first().textContent(), /R\d+ L\d+ R\d+/);
      await field(page, "Kind of lock").selectOption("keybox");
      await make({ "Buttons in the code": "4 to 6" });
      await page.getByRole("checkbox").first().check();
      await see(page, "1 of 672 ticked off");
      await press(page, "Plan again without the ticked");
      await see(page, "0 of 671 ticked off");
      await field(page, "Kind of lock").selectOption("keypad");
      const run = (await make({ "Worn keys": "1 4 7" })).join("").replaceAll(" ", "");
      await see(page, /^39 presses/);
      assert.ok(run.length === 39 && ["1147", "7741", "4174"].every((code) => run.includes(code)));
      assert.doesNotMatch(page.url(), /near|digits|worn|known/i);
      await field(page, "Kind of lock").selectOption("wheels");
      assert.deepEqual(await tries(page), near);
    },
  );

  visiting("a lock of words is listed in its words", "#lock/mine?dials=2", async (page) => {
    await field(page, "Symbols on a wheel").fill("red, green, blue");
    await field(page, "Wheel 1").fill("green");
    await press(page, "Make my list");
    assert.deepEqual((await tries(page)).sort(), ["green blue", "green green", "green red"]);
  });

  visiting(
    "a long list is in the lock's digits, and all of it can be reached and printed",
    "#lock/search?method=construct",
    async (page) => {
      await press(page, "A bicycle lock");
      const list = await tries(page);
      await keepsFocus(page);
      assert.ok(list.length >= 334 && list.every((word) => /^\d \d \d \d$/.test(word)));
      assert.deepEqual(
        (await downloaded(page, "Download the list")).trim().split("\n").slice(1),
        list,
      );
      await press(page, "The Golay code");
      await see(page, "1 to 500");
      await press(page, "Later");
      await see(page, "729.");
      await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
      assert.equal(new Set(await tries(page)).size, 729);
    },
  );

  visiting(
    "a search runs on beside a game, keeps its best when stopped, and outlasts a reload",
    "#lock/search?rings=5^5&time=60&method=search",
    async (page) => {
      await press(page, "Search");
      await see(page, /^\d+ best so far/);
      await follow(page, "Play");
      await press(page, "Take 1 from heap 1");
      await page.locator(".turns li").nth(1).waitFor();
      await follow(page, "Lock");
      const best = Number.parseInt(await words(page, /^\d+ best so far/).textContent());
      await press(page, "Stop, and keep the best");
      await page.locator(".tries").waitFor({ timeout: 14_000 });
      await keepsFocus(page);
      const list = await tries(page);
      assert.ok(list.length <= best);
      await page.reload();
      assert.deepEqual(await tries(page), list);
      await field(page, "May be wrong").fill("2");
      await gone(page, "ticked off");
      await field(page, "May be wrong").fill("1");
      const file = await downloaded(page, "Download the list");
      await follow(page, "Check a list");
      await field(page, "The list").fill(file);
      await press(page, "Check");
      await see(page, `Yes: ${list.length} tries`);
    },
  );

  visiting(
    "a refusal names the field, and a lost search can be retried",
    "#lock/search?rings=3^4&wrong=9&time=1e9",
    async (page) => {
      await press(page, "Search");
      assert.match(await refusalAt(page, "May be wrong"), /“May be wrong”/);
      await field(page, "May be wrong").fill("1");
      await gone(page, "Try again");
      await loseNextJob(page);
      await press(page, "Search");
      await press(page, "Try again");
      await see(page, "9 tries open any");
      await field(page, "Rings").fill("10^9");
      await press(page, "Search");
      await page.getByRole("alert").waitFor();
      assert.doesNotMatch(await page.getByRole("alert").textContent(), /--|max_tries/);
    },
  );

  visiting(
    "a chosen or dropped file is checked and analysed, and the verdict follows the claim",
    "#lock/check",
    async (page) => {
      const list = "0 0 0\r\n1 1 0\r\n1 0 1\r\n0 1 1\r\n2 2 2\r\n";
      const buffer = Buffer.from(`\ufeff${list}`, "utf16le");
      await field(page, "Choose a file").setInputFiles({
        name: "tries.txt",
        mimeType: "text/plain",
        buffer,
      });
      await see(page, "Yes: 5 tries");
      await see(page, /^1 covering radius/);
      assert.doesNotMatch(await page.locator("main").textContent(), /--[a-z]/);
      await field(page, "May be wrong").fill("0");
      await gone(page, "Yes:");
      await field(page, "May be wrong").fill("1");
      await drop(page, "The list", list.slice(7));
      await page.locator(".failure", { hasText: "No:" }).waitFor();
    },
  );
}
