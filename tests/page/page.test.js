// The flows, driven as a visitor drives them, on the static site and on the server. Each test also
// fails on any error in the console, and on any request to another site.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { DESK, forget, startBrowser, visit } from "./browser.js";
import { cube } from "./flows/cube.js";
import { explore } from "./flows/explore.js";
import { firstSteps } from "./flows/first-steps.js";
import { keeping } from "./flows/keeping.js";
import { layout } from "./flows/layout.js";
import { lock } from "./flows/lock.js";
import { looks } from "./flows/looks.js";
import { play } from "./flows/play.js";
import { pool } from "./flows/pool.js";
import { released } from "./flows/released.js";
import { truth } from "./flows/truth.js";
import { startServer, startSite } from "./hosts.js";

const [site, server, browser] = await Promise.all([
  startSite(),
  startServer("--threads", "1"),
  startBrowser(),
]);
after(async () => {
  [site, server].forEach((host) => host.stop());
  await browser.close();
});

for (const [where, host] of Object.entries({ site, server })) {
  let tab;
  /** @type {import("./browser.js").Visiting} */
  const visiting = (name, address, act, options) =>
    test(`${where}: ${name}`, async (t) => {
      const { page, faults } = await (tab ??= visit(browser, host.address));
      const { viewport, colorScheme } = { ...DESK, ...options };
      await forget(page);
      await Promise.all([page.setViewportSize(viewport), page.emulateMedia({ colorScheme })]);
      await page.mouse.move(0, 0);
      faults.length = 0;
      await page.goto(host.address + address);
      await act(page, host).finally(() => faults.forEach((fault) => t.diagnostic(fault)));
      assert.deepEqual(faults, []);
    });
  [play, cube, lock, pool, explore].forEach((flows) => flows(visiting));
  // Both hosts give the same markup and scripts, so they share the rest.
  const shared = host === site ? [keeping, released] : [truth, firstSteps, layout];
  shared.forEach((flows) => flows(visiting));
  looks(visiting, ...(host === site ? [320, "light"] : [1220, "dark"]));
}
