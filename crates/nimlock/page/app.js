// Shows the view that the address names. A view lives on when it is left, and so do its searches.
// Its script is fetched when it is first shown, and exports a function of its own name that makes it.

import { box, lead, note } from "./parts/blocks.js";
import { h, patch } from "./parts/dom.js";
import { readAddress, writeAddress } from "./state/address.js";
import { recall, remember, unkept } from "./state/storage.js";
import { changes } from "./state/store.js";

/** @import { View } from "./types.js" */

/** @type {[section: string, path: string, tab: string, title: string, script: string][]} */
const TABLE = [
  ["Play", "play", "Play", "Take-away games", "play/play"],
  ["Cube", "lock/cover", "Cover it", "Cover it yourself", "cube/cover"],
  ["Cube", "lock/watch", "Watch", "Watch the answer", "cube/watch"],
  ["Cube", "lock/crack", "Crack", "Crack a broken lock", "cube/crack"],
  ["Lock", "lock/mine", "My lock", "Open my lock", "lock/mine"],
  ["Lock", "lock/search", "Any lock", "Search for any lock", "lock/search"],
  ["Lock", "lock/check", "Check a list", "Check a list", "lock/check"],
  ["Pool", "pool", "Pool", "Football pools", "pool/pool"],
  ["Explore", "explore/values", "Grundy values", "Grundy values", "explore/values"],
  ["Explore", "explore/bounds", "Table of bounds", "How few tries will do?", "explore/bounds"],
];
const PLACES = TABLE.map(([section, path, tab, title, script]) => ({
  section,
  path,
  tab,
  title,
  script,
}));

/** @type {Map<string, View>} */
const views = new Map();
/** Each section's link leads to the view that was last open in it. */
const sections = new Map(PLACES.toReversed().map(({ section, path }) => [section, path]));
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
let [place, isOpening, isUnloaded, isDue] = [PLACES[0], true, false, false];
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
    h(
      "div",
      { key: place.path, className: "view" },
      view?.draw() ??
        (isUnloaded
          ? lead(
              "This view could not be loaded. Check the connection, and reload the page.",
              "failure",
            )
          : note("Loading…")),
    ),
  );
  patch(document.body, [masthead(), main], !view?.store.task("change"));
  if (!view) return;
  const { store } = view;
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
  sections.set(place.section, place.path);
  document.title = `${place.title} · nimlock`;
  [isOpening, isUnloaded] = [true, false];
  let view = views.get(place.path);
  if (!view) {
    drawSoon();
    const script = await import(`./${place.script}.js`).catch(() => null);
    if (opening !== openings) return;
    isUnloaded = !script;
    if (!script) return drawSoon();
    view = /** @type {View} */ (script[place.script.split("/")[1]](place.path));
    views.set(place.path, view);
  }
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
