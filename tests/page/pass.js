// One pass through the static site, for a browser that Playwright does not drive.

import { setTimeout as sleep } from "node:timers/promises";

/**
 * @param {{ address: string, refuses: RegExp | null }} site
 * @param {{ open: (address: string) => Promise<unknown>, reload: () => Promise<unknown>, evaluate: (expression: string) => Promise<unknown> }} browser
 */
export async function pass(site, { open, reload, evaluate }) {
  /** @param {string} expression It is tried until it is true. */
  const until = async (expression) => {
    for (let tries = 0; tries < 450; tries++) {
      if ((await evaluate(expression)) === true) return;
      await sleep(200);
    }
    throw new Error(`never true: ${expression}\n${await evaluate("document.body.innerText")}`);
  };
  const go = (/** @type {string} */ hash) => until(`!!(location.hash = "${hash}")`);
  const see = (/** @type {RegExp} */ text) =>
    until(`${text}.test(document.body.innerText)`).then(() => console.log(`saw ${text}`));
  const press = (/** @type {string} */ name) =>
    until(
      `[...document.querySelectorAll("button")].some((button) => (button.ariaLabel ?? button.textContent) === "${name}" && !button.click())`,
    );

  await open(site.address);
  await press("Take 1 from heap 1");
  await see(/The computer: Take/);
  await go("lock/search?rings=5^5&time=300&method=search");
  await press("Search");
  await see(/\d\s+best so far/);
  await press("Stop, and keep the best");
  await see(/0 of \d+ ticked off/);
  await until(`!document.querySelector(".tries input").click()`);
  await until(`location.hash.includes("list=")`);
  await until(`navigator.serviceWorker.controller?.state === "activated"`);
  site.refuses = /./;
  await reload();
  await see(/1 of \d+ ticked off/);
  for (const [hash, text] of [
    ["lock/watch?n=5", /2² \+ 3² = 13/],
    ["lock/cover?tries=000", /54 of 64/],
    ["pool", /rows guarantee 12 of 13/],
    ["explore/values", /period 12 from heap 71/],
    ["explore/bounds", /4 rings of 4, with 1 wrong: exactly 24/],
  ]) {
    await go(hash);
    await see(text);
  }
  await go("lock/mine?dials=3");
  await press("Make my list");
  await see(/0 of 1,000 ticked off/);
}
