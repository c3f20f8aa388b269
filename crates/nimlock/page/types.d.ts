// The keys of the outcomes that the page reads. docs/jobs.md says what they mean.

import type { Sketch } from "./parts/dom.js";
import type { Store } from "./state/store.js";

/** An integer above 2⁵³ is a string. */
type Whole = number | string;

interface Answer {
  text: string;
  /** A stored file that the engine wanted could not be fetched. */
  missing?: boolean;
}

export interface Columns {
  values: number[];
  sum: number;
}
export interface Change {
  heap: number;
  leaves: number[];
}
export interface Move {
  typed: string;
  words: string;
  changes: Change[];
  wins: boolean;
  /** The part that it replaces, from 1. */
  part?: number;
  columns: Columns | null;
}
export interface Played {
  typed: string;
  words: string;
  heaps: number[];
}
export interface Turn extends Played {
  missed: Played | null;
}

export interface Scene {
  start: string;
  first_heaps: number[];
  rules: string;
  misere: boolean;
  rules_in_words: string;
  ending: string;
  heaps: number[];
  board: "heaps" | "stairs" | "chocolate" | "coins" | "squares" | "parts";
  parts?: { text: string }[];
  /** Best play never ends. */
  drawn?: boolean;
  splits: boolean;
  to_move: number;
  winner: number | null;
  winning: boolean;
  columns: Columns | null;
  explanation: string;
  moves: Move[];
  turns: Turn[];
  turning_point: number | null;
}

export interface Board {
  opened_by: (number | null)[];
  left: number[];
}

/** What others have published, which nimlock has not checked. */
export interface Published {
  published_lower?: Whole | null;
  published_upper?: Whole | null;
  published_by?: { lower: string | null; upper: string | null } | null;
}

export interface Cover extends Answer, Published {
  rings: number[];
  wrong: number;
  size: number;
  /** A list that came in a link has none. */
  lower?: number;
  optimal?: boolean;
  tries: number[][];
  opened?: Whole;
  secrets?: Whole;
  explanation?: string;
  file?: string;
}

export interface Unlocking extends Answer {
  size: number;
  lower: number;
  optimal: boolean;
  tries: number[][];
  labels: string[][];
  turns?: string[];
  presses?: number;
  sequence?: number[];
}

export interface Verdict extends Answer {
  covers?: boolean;
  valid?: boolean;
  rings: number[];
  wrong: number;
  size: number;
  secrets: Whole;
  uncovered: Whole;
  coupon: string;
  chance?: number | null;
  table?: unknown;
  summary?: string[][];
  file?: string;
}
export interface Analysis extends Answer {
  size: Whole;
  radius: number;
  min_distance: number | null;
  at_distance: Whole[];
}
export interface System extends Answer {
  size: number;
  rows: string[];
  coupon: string;
  opened: number;
  lower?: number;
  chance?: number | null;
  summary?: string[][];
  chance_at_least?: number[] | null;
  prize_summary?: string[][];
}
export interface Odds extends Answer {
  matches: { name: string | null; figures: number[] }[];
}
export interface Score extends Answer {
  result: string;
  undecided: number;
  winnings?: number | null;
  summary: string[][];
  best_rows: { number: number; row: string; right: number; possible: number }[];
  notes: string[];
}
export interface Values extends Answer {
  values: number[] | number[][];
  largest: number;
  largest_at: number;
  last_zero: number | null;
}
export interface Period extends Answer {
  period: Whole | null;
  preperiod: number | null;
}
export interface Cell extends Published {
  rings: number[];
  wrong: number;
  lower: Whole;
  upper: Whole;
}
export interface Table extends Answer {
  cells: Cell[];
}
export type Bounds = Answer;

export interface Outcomes {
  play: Scene;
  board: Board;
  lock: Cover;
  check: Verdict;
  analyse: Analysis;
  odds: Odds;
  unlock: Unlocking;
  pool: System;
  score: Score;
  period: Period;
  values: Values;
  table: Table;
  bounds: Bounds;
}

export type Part = string | { option: string };

export interface Refused {
  error: string;
  options?: string[];
  parts?: Part[];
}

export interface Progress {
  best?: number | null;
  lower?: number;
  done?: number;
  total?: number | null;
}

export interface Watch {
  /** No answer is wanted any more. */
  cancelled: AbortSignal;
  /** The best answer so far is wanted now. */
  stopped: AbortSignal;
  onProgress: (progress: Progress) => void;
}

/** Takes a job's JSON, and gives its outcome or its refusal. */
export type Send = (job: string, watch: Watch) => Promise<any>;

export interface View {
  store: Store<any, any, any>;
  /**
   * The view is shown. `query` is that of a link, unless it asks for the state that is kept. `list`
   * is what the address holds of a searched answer.
   */
  open: (query: string | null, list: string) => Promise<unknown>;
  draw: () => Sketch;
}
