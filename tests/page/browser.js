// A browser, and what a visitor does in it.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Locator, Page } from "playwright-core" */
/** @typedef {(name: string, address: string, act: (page: Page, host: import("./hosts.js").Host) => Promise<void>, options?: BrowserContextOptions) => void} Visiting */

/** CHROMIUM names a browser that is not on the path. */
export function startBrowser() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser"].map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("Chromium is not on the path; install it, or set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-quic", "--disable-gpu"] });
}

/** @type {(width: number) => BrowserContextOptions} */
export const phone = (width) => ({ viewport: { width, height: width < 360 ? 568 : 720 } });

export const DESK = { viewport: { width: 1220, height: 800 }, colorScheme: "light" };

/**
 * Opens `address`, and collects every error and every request to another site.
 * @type {(browser: Browser, address: string) => Promise<{ page: Page, faults: string[] }>}
 */
export async function visit(browser, address) {
  const context = await browser.newContext({
    ...DESK,
    reducedMotion: "reduce",
    hasTouch: true,
  });
  const [page, faults] = [await context.newPage(), []];
  context.setDefaultTimeout(Number(process.env.PATIENCE ?? 60_000));
  page.on("console", (message) => {
    // The tests ask for refusals, and cut requests off.
    const isAsked = message.text().startsWith("Failed to load resource");
    if (["error", "warning"].includes(message.type()) && !isAsked) faults.push(message.text());
  });
  page.on("pageerror", (error) => faults.push(error.stack));
  context.on("request", (request) => {
    if (new URL(request.url()).origin !== new URL(address).origin) faults.push(request.url());
  });
  await page.goto(address);
  return { page, faults };
}

/** @type {(page: Page) => Promise<void>} It is quicker than a new browser. */
export async function forget(page) {
  await page.goto(await page.evaluate(() => document.querySelector("link[rel=icon]").href));
  await page.evaluate(async () => {
    localStorage.clear();
    sessionStorage.clear();
    await new Promise((resolve) => (indexedDB.deleteDatabase("nimlock").onsuccess = resolve));
  });
}

/** @type {(page: Page, name: string) => Locator} */
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => button(page, name).click();

/** @type {(page: Page, name: string) => Promise<void>} */
export const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();

/** @type {(page: Page, label: string) => Locator} */
export const field = (page, label) => page.getByLabel(label, { exact: true });

/** @type {(page: Page, text: string | RegExp) => Locator} */
export const words = (page, text) => page.getByText(text).filter({ visible: true }).first();

/** @type {(page: Page, text: string | RegExp) => Promise<void>} */
export const see = (page, text) => words(page, text).waitFor();

/** @type {(page: Page, text: string | RegExp) => Promise<void>} */
export const gone = (page, text) => page.getByText(text).first().waitFor({ state: "detached" });

/** @type {(page: Page, name: string) => Promise<void>} */
export const choose = (page, name) => page.getByRole("radio", { name, exact: true }).click();

/** @type {(page: Page, summary: string) => Promise<void>} */
export const unfold = (page, summary) => page.locator("summary", { hasText: summary }).click();

/** @type {(page: Page, label: string, text: string) => Promise<void>} */
export const upload = (page, label, text) =>
  field(page, label).setInputFiles({
    name: "list.txt",
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  });

/** @type {(page: Page, label: string, text: string) => Promise<void>} */
export const drop = (page, label, text) =>
  field(page, label).evaluate((area, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "list.txt"));
    area.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, text);

/** @type {(page: Page, label: string, text: string) => Promise<void>} By the real clipboard. */
export async function paste(page, label, text) {
  await page.evaluate((text) => {
    const copy = (event) => (
      event.clipboardData.setData("text/plain", text),
      event.preventDefault()
    );
    addEventListener("copy", copy, { once: true });
  }, text);
  await field(page, label).press("ControlOrMeta+c");
  await field(page, label).press("ControlOrMeta+v");
}

/** @type {(page: Page) => Promise<string[]>} Those of the list on show. */
export async function tries(page) {
  await page.locator(".tries").waitFor();
  return page.locator(".tries b").allTextContents();
}

/** @type {(page: Page) => Promise<string[]>} Those of the pool on show, which stand in columns. */
export const rows = (page) =>
  page
    .locator(".rows tbody")
    .evaluate(({ rows: matches }) =>
      [...matches[0].cells]
        .slice(1)
        .map((_, row) => [...matches].map(({ cells }) => cells[row + 1].textContent).join("")),
    );

/** @type {(page: Page) => Promise<string>} */
export const refusal = (page) => page.getByRole("alert").textContent();

/** @type {(page: Page, label: string) => Promise<string>} The refusal beside a field. */
export const refusalAt = (page, label) =>
  page
    .locator(".field", { has: field(page, label) })
    .getByRole("alert")
    .textContent();

/** @type {(page: Page, name: string) => Promise<string>} */
export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFile(await download.path(), "utf8");
}

/** @type {(page: Page) => Promise<void>} The next job is lost on its way to the engine, wherever that is. */
export const loseNextJob = (page) =>
  page.evaluate(() => {
    const [{ fetch }, { postMessage }] = [window, Worker.prototype];
    const mend = () => ([window.fetch, Worker.prototype.postMessage] = [fetch, postMessage]);
    window.fetch = () => mend() && Promise.reject(new TypeError("lost"));
    Worker.prototype.postMessage = function () {
      mend();
      this.dispatchEvent(new Event("error"));
    };
  });

/** @type {(...locators: Locator[]) => Promise<void>} Each comes to be wholly on the screen. */
export async function onScreen(...locators) {
  for (const locator of locators) {
    const isInside = (element) => {
      const { top, bottom } = element.getBoundingClientRect();
      return top >= -1 && bottom <= innerHeight + 1 && bottom > top;
    };
    await locator
      .page()
      .waitForFunction(isInside, await locator.elementHandle(), { timeout: 10_000 });
  }
}

/** @type {(page: Page) => Promise<void>} */
export const keepsFocus = async (page) =>
  assert.notEqual(await page.evaluate(() => document.activeElement.tagName), "BODY");
