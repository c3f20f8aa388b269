// One pass through the static site in WebKit, by Debian's webkit2gtk-driver. It needs a display, which
// xvfb-run gives.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { startSite } from "./hosts.js";
import { pass } from "./pass.js";

// The driver cannot choose a free port itself.
const spare = createServer().listen(0, "127.0.0.1");
await once(spare, "listening");
const { port } = spare.address();
await once(spare.close(), "close");

const site = await startSite();
const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "inherit" });

/** @type {(path: string, body?: object, method?: string) => Promise<any>} */
async function ask(path, body, method = body ? "POST" : "GET") {
  const response = await fetch(`http://127.0.0.1:${port}/${path}`, {
    method,
    body: JSON.stringify(body),
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

try {
  while (driver.exitCode === null && !(await ask("status").catch(() => null))) await sleep(100);
  const { sessionId, capabilities } = await ask("session", { capabilities: {} });
  console.log(capabilities.browserName, capabilities.browserVersion);
  const session = `session/${sessionId}`;
  await pass(site, {
    open: (url) => ask(`${session}/url`, { url }),
    reload: () => ask(`${session}/refresh`, {}),
    evaluate: (expression) =>
      ask(`${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
  }).finally(() => ask(session, undefined, "DELETE"));
} finally {
  site.stop();
  driver.kill();
}
