// Take-away games.

import assert from "node:assert/strict";
import {
  button,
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
  unfold,
  words,
} from "../browser.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, name: string) => Promise<void>} */
const heap = (page, name) => page.getByRole("group", { name, exact: true }).waitFor();

/**
 * Chooses `piece` by keyboard on each of the visitor's turns, and gives the closing headline.
 * @type {(page: Page, piece: string) => Promise<string>}
 */
async function playOut(page, piece) {
  for (;;) {
    const headline = await page.locator(".felt h2", { hasText: /Your move|wins?$/ }).textContent();
    if (headline !== "Your move") return headline;
    const made = await page.locator(".turns li").count();
    await page.locator(piece).last().press("Enter");
    if (await page.locator(".chooser").count()) await page.keyboard.press("Enter");
    await page.locator(".turns li").nth(made).waitFor();
  }
}

/** @param {import("../browser.js").Visiting} visiting */
export function play(visiting) {
  visiting(
    "hints follow the winning move, and win a game in which the last move loses",
    "#play",
    async (page) => {
      await see(page, "last to take wins");
      assert.equal(await page.locator(".bits, .wins").count(), 0);
      await field(page, "Game").selectOption("pile");
      await see(page, "last to take loses");
      assert.equal(await page.locator("button.stick").count(), 3);
      await press(page, "Hints");
      for (const [take, tone] of [
        [3, "bad"],
        [2, "good"],
      ]) {
        await page.getByRole("button", { name: `Take ${take}` }).hover();
        await page.locator(`.hint.${tone}`, { hasText: `Take ${take}` }).waitFor();
      }
      await page.getByText("Why this position").click();
      await page.locator(".stick.wins").click();
      await page.locator(".turns li").nth(1).waitFor();
      assert.equal(await page.locator("details[open]").count(), 1);
      assert.equal(await playOut(page, ".stick.wins"), "You win");
      await keepsFocus(page);
      await see(page, "The computer had a lost game from the start");
    },
  );

  visiting(
    "without them the computer wins, and the review finds the slip",
    "#play?heaps=3+5+8",
    async (page) => {
      assert.equal(await playOut(page, "button.stick"), "The computer wins");
      await see(page, "The game turned at move 1");
      await see(page, "This would have won: Take 2 from heap 3");
      await press(page, "Play again from move 1");
      await heap(page, "Heap 3, of 8");
      await keepsFocus(page);
      await press(page, "Undo");
      await see(page, "The computer wins");
    },
  );

  visiting(
    "every gold piece shows a winning move, and the columns follow it",
    "#play?heaps=3+5+8&hints=true",
    async (page, host) => {
      const sum = () => page.locator(".sum .bits").getAttribute("aria-label");
      assert.equal(await sum(), "14 is 1 1 1 0 in binary");
      await button(page, "Take 2 from heap 3 (winning)").hover();
      assert.equal(await sum(), "0 is 0 0 0 0 in binary");
      for (const [game, first] of [
        ["kayles", "Heap 1, of 11"],
        ["wythoff", "Heap 1, of 9"],
      ]) {
        await page.goto(`${host.address}#play?game=${game}&hints=true`);
        await heap(page, first);
        await page.locator(".stick.wins").first().waitFor();
        for (const piece of await page.locator(".stick.wins").all()) {
          await piece.hover();
          assert.match(await page.locator(".hint").textContent(), /^That wins/);
        }
      }
    },
  );

  visiting(
    "a game and what is typed outlast tabs, reloads and every setting",
    "#play?game=classic&opponent=human",
    async (page) => {
      await press(page, "Take 2 from heap 4");
      await field(page, "Heaps").fill("6 9");
      await field(page, "Rules").fill("take at most 3");
      await page.getByLabel("Loses", { exact: true }).check();
      await see(page, "last to take loses");
      await press(page, "Undo");
      await see(page, "last to take wins");
      for (const name of ["Pool", "Play", "Play"]) await follow(page, name);
      await page.reload();
      await heap(page, "Heap 4, of 5");
      await page.getByLabel("Perfect").check();
      await heap(page, "Heap 4, of 7");
      await press(page, "Undo");
      await heap(page, "Heap 4, of 5");
      assert.match(await page.locator(".turns li").first().textContent(), /Take 2 from heap 4/);
      await press(page, "Play these heaps");
      await heap(page, "Heap 2, of 9");
      assert.equal(await page.locator("button.stick").count(), 6);
      await press(page, "Undo");
      await heap(page, "Heap 4, of 5");
    },
  );

  visiting(
    "a refused game and a lost move change nothing",
    "#play?heaps=3+5+8&opponent=human",
    async (page) => {
      await field(page, "Heaps").fill("3 5 800");
      await press(page, "Play these heaps");
      assert.match(await refusalAt(page, "Heaps"), /at most 100/);
      await press(page, "Hints");
      await page.waitForURL(/heaps=3\+5\+8&/);
      await loseNextJob(page);
      await press(page, "Take 1 from heap 1");
      await page.locator(".felt").getByRole("alert").waitFor();
      await heap(page, "Heap 1, of 3");
      await press(page, "Try again");
      await heap(page, "Heap 1, of 2");
      await gone(page, "Try again");
    },
  );

  visiting(
    "a lost reply is asked for again",
    "#play?heaps=3+5+8&opponent=human&first=computer",
    async (page) => {
      await see(page, "Player 1 to move");
      await loseNextJob(page);
      await page.getByLabel("Perfect").click();
      await press(page, "Try again");
      await see(page, "Your move");
    },
  );

  visiting(
    "a bad link is told, and its markup stays text",
    "#play?heaps=<i>x</i>",
    async (page) => {
      await page.getByRole("alert").getByText("'<i>x</i>' is not a whole number").waitFor();
      await heap(page, "Heap 4, of 7");
    },
  );

  visiting("the view that is left cannot undo the leaving", "#play", async (page) => {
    await see(page, "Your move");
    await button(page, "Hints").evaluate((hints) => {
      window.location.hash = "#lock/watch?n=5";
      hints.click();
    });
    await see(page, "2² + 3² = 13");
  });

  visiting(
    "a heap is split from the keyboard, and its pieces keep their sides",
    "#play?game=kayles&opponent=human",
    async (page) => {
      await page.locator("button.stick").first().focus();
      for (const key of [...Array(7).fill("ArrowRight"), "Enter", "Enter"])
        await page.keyboard.press(key);
      await heap(page, "Heap 1, of 7");
      await heap(page, "Heap 2, of 3");
      assert.equal(await page.locator("button.stick:focus").count(), 1);
    },
  );

  visiting(
    "hints win Chomp, Treblecross and a game of coins",
    "#play?game=chomp&hints=true",
    async (page) => {
      assert.equal(await playOut(page, ".stick.wins"), "You win");
      await field(page, "Game").selectOption("treblecross");
      await page.getByRole("button", { name: "Mark square 15" }).click();
      await see(page, "The computer: Mark square");
      assert.deepEqual((await page.locator(".stick").allTextContents()).slice(12), [
        "13",
        "14",
        "✕",
      ]);
      await press(page, "Undo");
      await gone(page, "✕");
      await page.locator(".stick.wins").first().waitFor();
      assert.equal(await playOut(page, ".stick.wins"), "You win");
      await field(page, "Game").selectOption("turtles");
      await page.getByRole("button", { name: "Coin 1, tails" }).click();
      await see(page, "The rules do not allow just these coins.");
      await page.getByRole("button", { name: "Coin 1, tails" }).click();
      for (
        let made = 0;
        (await page.locator(".felt h2", { hasText: /Your move|wins?$/ }).textContent()) ===
        "Your move";
        made += 2
      ) {
        for (const coin of await page.locator(".stick.wins").all()) await coin.click();
        await press(page, "Turn them over");
        await page.locator(".turns li").nth(made).waitFor();
      }
      await see(page, "You win");
    },
  );

  visiting(
    "typed rules are played, from an example or by hand",
    "#play?hints=true",
    async (page) => {
      await unfold(page, "Type a rule of your own");
      for (const example of await page.locator(".examples button").all()) {
        const before = page.url();
        await example.click();
        await page.waitForURL((address) => address.href !== before);
      }
      await press(page, "Euclid’s game");
      await heap(page, "Part 1, {7, 25}");
      assert.equal(await page.locator("button.stick").count(), 3);
      assert.equal(await playOut(page, ".stick.wins"), "You win");
      await page.reload();
      await see(page, "You win");
      await field(page, "Heaps").fill("2");
      await field(page, "Rules").fill("n -> n-j for k in 1..2");
      await press(page, "Play these heaps");
      assert.match(await refusalAt(page, "Rules"), /»j«/);
      await field(page, "Rules").fill("n -> 3-n if n > 0");
      await press(page, "Try again");
      await see(page, "never ends");
      await page.locator("button.stick").hover();
      await see(page, "That does not win");
    },
  );

  visiting(
    "counting up names its own ending",
    "#play?game=count&misere=true&first=computer&hints=true",
    async (page) => {
      await see(page, "whoever says 21 loses");
      assert.equal(await playOut(page, ".stick.wins"), "You win");
      await see(page, "The computer: Count to 21.");
    },
  );

  visiting(
    "on a phone a tap shows a move, one tap undoes it, and the winner is in sight",
    "#play?heaps=30+40+50&opponent=human&hints=true",
    async (page) => {
      await button(page, "Take 50 from heap 3").tap();
      await onScreen(words(page, "That loses"), words(page, "Player 1 to move"));
      await page.locator(".chooser button").first().tap();
      await heap(page, "Heap 3, of 0");
      await button(page, "Undo").tap();
      await heap(page, "Heap 3, of 50");
      await button(page, "Hints").tap();
      for (const move of ["30 from heap 1", "40 from heap 2", "50 from heap 3"]) {
        await button(page, `Take ${move}`).tap();
        await see(page, `: Take ${move}`);
      }
      await onScreen(words(page, "Player 1 wins"), button(page, "Undo"));
      await field(page, "Rules").fill("no such game");
      await button(page, "Play these heaps").tap();
      await onScreen(page.getByRole("alert"), field(page, "Rules"));
    },
    phone(320),
  );
}
