// One pass through the static site in Firefox, by WebDriver BiDi, which Debian's build speaks.
// FIREFOX names a browser other than firefox-esr.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startSite } from "./hosts.js";
import { pass } from "./pass.js";

const [site, profile] = await Promise.all([
  startSite(),
  mkdtemp(join(tmpdir(), "nimlock-firefox-")),
]);
const flags = ["--headless", "--profile", profile, "--remote-debugging-port", "0"];
const firefox = spawn(process.env.FIREFOX ?? "firefox-esr", flags, {
  stdio: ["ignore", "ignore", "pipe"],
});
try {
  const address = await new Promise((resolve) =>
    firefox.stderr.on("data", (line) =>
      String(line)
        .match(/ws:\S+/)
        ?.forEach(resolve),
    ),
  );
  const socket = new WebSocket(`${address}/session`);
  await once(socket, "open");
  /** @type {(method: string, params: object) => Promise<any>} */
  const ask = async (method, params) => {
    socket.send(JSON.stringify({ id: 1, method, params }));
    const { result, message } = JSON.parse((await once(socket, "message"))[0].data);
    if (!result) throw new Error(message);
    return result;
  };
  await ask("session.new", { capabilities: {} });
  const { context } = await ask("browsingContext.create", { type: "tab" });

  await pass(site, {
    open: (url) => ask("browsingContext.navigate", { context, url, wait: "complete" }),
    reload: () => ask("browsingContext.reload", { context, wait: "complete" }),
    evaluate: async (expression) =>
      (await ask("script.evaluate", { expression, target: { context }, awaitPromise: true })).result
        ?.value,
  });
  socket.close();
} finally {
  site.stop();
  firefox.kill();
  await once(firefox, "exit");
  await rm(profile, { recursive: true, maxRetries: 5 });
}
