// Each view in a telling state.

import { field, press, see } from "./browser.js";

/** @type {Record<string, [address: string, ready: string, act?: (page: import("playwright-core").Page) => Promise<void>]>} */
export const VIEWS = {
  play: ["#play?heaps=1+3+5+7&rules=nim&moves=4:5,2:2&hints=true", ".bits"],
  pile: ["#play?game=pile", "button.stick"],
  kayles: ["#play?game=kayles&opponent=human&moves=1:6+3&hints=true", ".bits"],
  count: ["#play?game=count&moves=1:18,1:16,1:15,1:12", ".said-by-1"],
  stairs: ["#play?game=staircase", ".board-stairs"],
  chomp: ["#play?game=chomp&opponent=human&moves==6+6+3+3&hints=true", ".poison"],
  treblecross: ["#play?game=treblecross&opponent=human&moves=1+7&hints=true", ".board-squares"],
  turtles: ["#play?game=turtles&hints=true", ".board-coins"],
  typed: [
    "#play?heaps=7+25+9+14&rules={a,b}+->+{a,b-k*a}+for+k+in+1..b+if+a>0&hints=true",
    ".board-parts",
  ],
  review: ["#play?game=own&heaps=3+4+5&moves=3:2,2:1,1:0,3:1,2:0,3:0", ".turns .error"],
  cover: ["#lock/cover?n=4&tries=000.110.101.011.233", "text=5 rooks"],
  watch: ["#lock/watch?n=8&step=21", "text=Try 21"],
  four: ["#lock/watch?n=4&dimensions=4&step=9", "text=Try 9"],
  crack: ["#lock/crack?n=6&serial=7&tries=345.222.513.444", "text=4 guesses"],
  mine: [
    "#lock/mine?dials=3&tolerance=1",
    ".tries",
    async (page) => {
      await field(page, "Wheel 1").fill("2-4");
      await field(page, "Wheel 3").fill("9, 0");
      await press(page, "Make my list");
      await page.getByRole("checkbox").first().check();
    },
  ],
  dial: ["#lock/mine?kind=dial&slack=2", ".tries", (page) => press(page, "Make my list")],
  keypad: ["#lock/mine?kind=keypad&padLength=3", ".tries", (page) => press(page, "Make my list")],
  search: ["#lock/search", ".tries", (page) => press(page, "The Golay code")],
  check: [
    "#lock/check",
    "text=covering radius",
    async (page) => {
      await field(page, "The list").fill("0 0 0\n1 1 0\n1 0 1\n0 1 1\n2 2 2");
      await press(page, "Check");
    },
  ],
  pool: [
    "#pool",
    ".score-head",
    async (page) => {
      await see(page, "rows guarantee");
      await page.getByText("Conditions").first().click();
      await press(page, "Add a condition");
      await field(page, "The result").fill("11X2211X1211X");
      await press(page, "Score");
    },
  ],
  week: [
    "#pool?time=1&money=20&price=0.50",
    ".rows",
    async (page) => {
      const teams = [
        "Ajax - PSV 2.10 3.40 3.50",
        "Borussia Mönchengladbach - Mainz 05 1.60 4.20 5.25",
        "Lens - Nice 2.90 3.10 2.55",
      ];
      await field(page, "Paste this week’s matches").fill([...teams, ...teams].join("\n"));
      await press(page, "Fill the coupon");
      await see(page, "Read 6 matches");
      await press(page, "Find the best rows");
    },
  ],
  values: ["#explore/values?rules=kayles&heaps=200&at=85", "text=Proved"],
  officers: ["#explore/values?rules=officers&heaps=100000", "text=No period"],
  wythoff: ["#explore/values?rules=wythoff&heaps=15&at=3&across=5", ".two-heaps"],
  bounds: ["#explore/bounds", ".tries"],
};

/** @type {(page: import("playwright-core").Page, top: string, name: string) => Promise<void>} */
export async function showView(page, top, name) {
  const [address, ready, act] = VIEWS[name];
  await page.goto(top + address);
  await act?.(page);
  await page.locator(ready).first().waitFor();
}
