// Shows the view that the address names. A view lives on when it is left, and so do its searches.

import { bounds } from "./explore/bounds.js";
import { values } from "./explore/values.js";
import { cover } from "./cube/cover.js";
import { crack } from "./cube/crack.js";
import { watch } from "./cube/watch.js";
import { check } from "./lock/check.js";
import { mine } from "./lock/mine.js";
import { search } from "./lock/search.js";
import { box, lead } from "./parts/blocks.js";
import { h, patch } from "./parts/dom.js";
import { play } from "./play/play.js";
import { pool } from "./pool/pool.js";
import { readAddress, writeAddress } from "./state/address.js";
import { recall, remember, unkept } from "./state/storage.js";
import { changes } from "./state/store.js";

/** @import { View } from "./types.js" */

/** @type {[section: string, path: string, tab: string, title: string, make: (path: string) => View][]} */
const TABLE = [
  ["Play", "play", "Play", "Take-away games", play],
  ["Cube", "lock/cover", "Cover it", "Cover it yourself", cover],
  ["Cube", "lock/watch", "Watch", "Watch the answer", watch],
  ["Cube", "lock/crack", "Crack", "Crack a broken lock", crack],
  ["Lock", "lock/mine", "My lock", "Open my lock", mine],
  ["Lock", "lock/search", "Any lock", "Search for any lock", search],
  ["Lock", "lock/check", "Check a list", "Check a list", check],
  ["Pool", "pool", "Pool", "Football pools", pool],
  ["Explore", "explore/values", "Grundy values", "Grundy values", values],
  ["Explore", "explore/bounds", "Table of bounds", "How few tries will do?", bounds],
];
const PLACES = TABLE.map(([section, path, tab, title, make]) => ({
  section,
  path,
  tab,
  title,
  make,
}));

/** @type {Map<string, View>} */
const views = new Map();
/** Each section's link leads to the view that was last open in it. */
const sections = new Map(PLACES.toReversed().map(({ section, path }) => [section, path]));
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let [place, isOpening, isDue] = [PLACES[0], true, false];
/** @type {string | null} */
let theme = recall("theme");

const isDark = () => (theme ? theme === "dark" : prefersDark.matches);

/** Every drawing does this: Chromium tells of no change in a preference that has been read since. */
function applyTheme() {
  const [{ dataset }, wanted] = [document.documentElement, isDark() ? "dark" : "light"];
  if (dataset.theme === wanted) return;
  dataset.theme = wanted;
  dispatchEvent(new Event("theme"));
}

function toggleTheme() {
  remember("theme", (theme = isDark() ? "light" : "dark"));
  drawSoon();
}

/** @type {(path: string | undefined, label: string, isCurrent: boolean) => import("./parts/dom.js").Sketch} */
const link = (path, label, isCurrent) =>
  h("a", { href: `#${path}`, ariaCurrent: isCurrent ? "page" : null }, label);

function masthead() {
  const names = [...new Set(PLACES.map(({ section }) => section))];
  return h(
    "header",
    { className: "masthead" },
    h("span", { className: "brand" }, "nimlock"),
    h(
      "nav",
      { ariaLabel: "Sections" },
      ...names.map((name) => link(sections.get(name), name, name === place.section)),
    ),
    h(
      "button",
      { id: "theme", ariaLabel: "Dark theme", ariaPressed: String(isDark()), onclick: toggleTheme },
      "◐",
    ),
  );
}

function draw() {
  isDue = false;
  applyTheme();
  const view = views.get(place.path);
  if (!view) return;
  const tabs = PLACES.filter(({ section }) => section === place.section).map((other) =>
    link(other.path, other.tab, other === place),
  );
  const main = h(
    "main",
    {},
    box(
      "heading",
      h("h1", { tabIndex: -1 }, place.title),
      tabs.length > 1 && h("nav", { className: "tabs", ariaLabel: "Views" }, ...tabs),
    ),
    unkept.size > 0 &&
      lead("This browser’s storage is full or off, so a reload would lose some work.", "caution"),
    h("div", { key: place.path, className: "view" }, view.draw()),
  );
  const { store } = view;
  patch(document.body, [masthead(), main], !store.task("change"));
  const { query } = store;
  if (!isOpening) writeAddress(`#${place.path}?${query}`, () => store.markWritten(query));
}

function drawSoon() {
  if (!isDue) queueMicrotask(draw);
  isDue = true;
}

let openings = 0;

async function show() {
  const [{ path, query }, opening] = [readAddress(), ++openings];
  place =
    PLACES.find((place) => place.path === path) ??
    PLACES.find((place) => place.path.startsWith(`${path}/`)) ??
    PLACES[0];
  const view = views.get(place.path) ?? place.make(place.path);
  views.set(place.path, view);
  sections.set(place.section, place.path);
  document.title = `${place.title} · nimlock`;
  isOpening = true;
  const opened = view.open(view.store.isNews(query) ? query : null, view.store.listIn(query));
  drawSoon();
  await opened;
  isOpening = opening !== openings && isOpening;
  drawSoon();
}

changes.addEventListener("change", drawSoon);
prefersDark.addEventListener("change", drawSoon);
addEventListener("resize", drawSoon);
addEventListener("hashchange", show);
addEventListener("beforeunload", (event) => {
  if ([...views.values()].some(({ store }) => store.hasUnsaved)) event.preventDefault();
});
applyTheme();
show();
