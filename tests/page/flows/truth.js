// Nothing on the screen is false: what is typed is read as it was meant, or refused.

import assert from "node:assert/strict";
import {
  choose,
  drop,
  field,
  gone,
  press,
  refusal,
  refusalAt,
  see,
  tries,
  unfold,
} from "../browser.js";

/** @param {import("../browser.js").Visiting} visiting */
export function truth(visiting) {
  visiting("no hidden setting turns a No into a Yes", "#lock/check", async (page) => {
    await field(page, "The list").fill(
      "1 0 0 0 1 1 0\n0 1 0 0 1 0 1\n0 0 1 0 0 1 1\n0 0 0 1 1 1 1",
    );
    await press(page, "Check");
    await see(page, "If these are the rows of a matrix");
    await choose(page, "A generator matrix");
    await press(page, "Check");
    await see(page, /^Yes/);
    await page.reload();
    await see(page, /^Yes/);
    const codewords = ["0000", "0111", "0222", "1012", "1120", "1201"].map((word) =>
      [...word].map(Number),
    );
    await drop(page, "The list", JSON.stringify({ q: 3, n: 4, R: 1, codewords }));
    await page.locator(".failure, .alert").first().waitFor();
    await gone(page, /^Yes/);
    await unfold(page, "More about the file");
    await field(page, "Steps off that pass").fill("1");
    await page.reload();
    await see(page, "More about the file: 1 in use");
    assert.ok(await field(page, "Steps off that pass").isVisible());
  });

  visiting("no setting rewrites who won", "#play?heaps=1+1&moves=1:0,2:0", async (page) => {
    for (const setting of ["Computer", "Loses", "A friend"]) {
      await see(page, "The computer wins");
      await choose(page, setting);
      await gone(page, "The computer wins");
      assert.doesNotMatch(await page.locator("main").textContent(), /You win|never erred/);
      await press(page, "Undo");
    }
    await choose(page, "Fallible");
    await see(page, "The computer wins");
  });

  visiting("a symbol may have two words", "#lock/mine?dials=3", async (page) => {
    await field(page, "Symbols on a wheel").fill("light blue, red, green");
    await press(page, "Make my list");
    const list = await tries(page);
    assert.deepEqual([list.length, list[0]], [27, "light blue, light blue, light blue"]);
    await field(page, "Wheel 1").fill("light blue or red");
    await field(page, "What I have tried").fill("red, Light blue, green");
    await press(page, "Make my list");
    await see(page, "0 of 17 ticked off");
    await field(page, "Symbols on a wheel").fill("1 2, 3");
    await press(page, "Make my list");
    assert.match(await refusalAt(page, "Symbols on a wheel"), /with commas between/);
  });

  visiting(
    "a pool's figures stay as they are typed, and are read or refused",
    "#pool?coupon=1X2+1X2+1X2&wrong=0&odds=2/3/4;2/3/4;2/3/4&only=odds%3D-9&time=2",
    async (page) => {
      const find = async (typed) => {
        for (const label in typed) {
          await field(page, label).fill("");
          await field(page, label).pressSequentially(typed[label]);
          assert.equal(await field(page, label).inputValue(), typed[label]);
        }
        await press(page, "Find the fewest rows");
      };
      await find({ "At most": "30,5" });
      await see(page, /odds=\S*30\.5/);
      await field(page, "Count").selectOption("ones");
      await find({ "At most": "5-7" });
      assert.match(await refusal(page), /condition 1, “At most” has “5-7”/);
      await find({ "At most": "1", "In the matches": "1 3" });
      await see(page, "ones@1,3=");
      await find({
        "Odds of 1 in match 1": "6/4",
        "Odds of X in match 1": "5/2",
        "Odds of 2 in match 1": "7/4",
      });
      await page.locator(".rows").waitFor();
      await page.reload();
      assert.equal(await field(page, "Odds of X in match 1").inputValue(), "5/2");
    },
  );

  visiting(
    "one number of rings gets a question",
    "#lock/search?rings=4&symbols=0-9",
    async (page) => {
      await press(page, "Search");
      assert.match(await refusalAt(page, "Rings"), /For 4 rings of 10 symbols write 10\^4/);
    },
  );

  visiting(
    "an export is in the format that was chosen, and its refusal goes with its cause",
    "#pool?coupon=1X2+1+1+1+1+1+1+1&format=stryktipset",
    async (page) => {
      await press(page, "Find the fewest rows");
      await press(page, "Export the rows");
      assert.match(await refusal(page), /13 matches/);
      await field(page, "Format").selectOption("plain");
      await gone(page, "Try again");
    },
  );
}
