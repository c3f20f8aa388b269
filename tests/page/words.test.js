// Typed numbers, and the engine's messages in the page's words. These need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { amountOf, labelled, wholeOf } from "../../crates/nimlock/page/parts/words.js";

test("a number is read as people write it, or not at all", () => {
  for (const typed of ["1000", "1,000", "1.000", " 1 000 "]) assert.equal(wholeOf(typed), "1000");
  for (const typed of ["", "1,5", "1 3", "5-7", "5/2", "1,000.000", "-1"])
    assert.equal(wholeOf(typed), undefined, typed);
  assert.deepEqual(["30,5", "0.75", ",5", "1,000", "1,000.50", "1.000,50"].map(amountOf), [
    "30.5",
    "0.75",
    "0.5",
    "1000",
    "1000.50",
    "1000.50",
  ]);
  for (const typed of ["", "5 kr", "5/2", "1,2,3", "0,125"])
    assert.equal(amountOf(typed), undefined, typed);
});

test("an option is called by its field, and a cure that needs the command is left out", () => {
  const labels = {
    rings: "Wheels",
    symbols: "Wheels",
    budget: "Most tries",
    misere: "The last move",
    "misere off": "Wins",
    layout: "Layout",
    "layout hex": "Hexadecimal bits",
  };
  for (const [message, words] of [
    [
      "it is too long; raise --max-tries, or give --budget",
      "it is too long; ask for less, or give “Most tries”",
    ],
    [
      "it is too long; `nimlock bounds` gives its size, or raise --max-tries",
      "it is too long; ask for less",
    ],
    ["no sum; leave out --misere", "no sum; set “The last move” to “Wins”"],
    ["no room; leave out --budget", "no room; clear “Most tries”"],
    ["unclear; give --rings and --symbols", "unclear; give “Wheels”"],
    [
      "unclear; say --layout hex, or say with --header how",
      "unclear; say “Layout: Hexadecimal bits”",
    ],
    ["Took 0.5; --header says otherwise. Then --budget.", "Took 0.5. Then “Most tries”."],
    ["'a; b' is no symbol; mend it", "'a; b' is no symbol; mend it"],
  ])
    assert.equal(labelled(message, labels), words);
});
