// The games on offer, and who plays them.

/**
 * @typedef {{ game: string, heaps: string, rules: string, misere: boolean }} Game
 * @typedef {{ first: string, opponent: string }} Seats
 */

/** @type {(Game & { label: string })[]} */
export const GAMES = [
  // A first visit starts here, so the first player can win it.
  { game: "nim", label: "Nim", heaps: "1 4 5 7", rules: "nim" },
  { game: "classic", label: "Classic Nim: 1 3 5 7", heaps: "1 3 5 7", rules: "nim" },
  {
    game: "capped",
    label: "Three heaps, with a cap",
    heaps: "3 5 8",
    rules: "take:1-3",
    misere: true,
  },
  { game: "pile", label: "One pile, with a cap", heaps: "15", rules: "take:1-3", misere: true },
  { game: "count", label: "Count up to a target", heaps: "21", rules: "take:1-3" },
  { game: "kayles", label: "Kayles: knock down 1 or 2", heaps: "11", rules: "kayles" },
  { game: "grundy", label: "Grundy’s game: split unevenly", heaps: "12", rules: "grundy" },
  { game: "wythoff", label: "Wythoff’s game", heaps: "9 14", rules: "wythoff" },
  { game: "fibonacci", label: "Fibonacci Nim", heaps: "20", rules: "fibonacci" },
  { game: "staircase", label: "Staircase Nim", heaps: "2 1 4 3", rules: "staircase" },
  { game: "chomp", label: "Chomp: leave the corner", heaps: "6 6 6 6", rules: "chomp" },
  {
    game: "treblecross",
    label: "Treblecross: three in a row",
    heaps: "15",
    rules: "treblecross-board",
  },
  {
    game: "turtles",
    label: "Mock Turtles: turn coins",
    heaps: "2 3 6 9 10",
    rules: "mock-turtles",
  },
  { game: "ruler", label: "Ruler: turn a run of coins", heaps: "3 5 8 12", rules: "ruler" },
  { game: "own", label: "Your own heaps and rules", heaps: "3 4 5", rules: "nim" },
].map((game) => ({ misere: false, ...game }));

/** Rules in the language of typed games, to start from. */
export const TYPED = [
  { label: "Take a divisor", heaps: "30", rules: "n -> n-d for d in divisors(n) if d < n" },
  { label: "Split unevenly", heaps: "12", rules: "n -> k, n-k for k in 1..n-1 if k != n-k" },
  { label: "Euclid’s game", heaps: "7 25", rules: "{a,b} -> {a, b-k*a} for k in 1..b if a > 0" },
  {
    label: "Never the same twice",
    heaps: "21 0",
    rules: "(n,last) -> (n-k,k) for k in 1..4 if k != last",
  },
  {
    label: "One pile or both",
    heaps: "5 8",
    rules: "{a,b} -> {a-k,b} for k in 1..a\n{a,b} -> {a-k,b-k} for k in 1..a",
  },
  {
    label: "Kayles on a ring",
    heaps: "9",
    rules:
      "ring(n) -> row(n-k) for k in 1..2\nrow(n) -> row(i), row(n-k-i) for k in 1..2 for i in 0..n-k",
  },
];

/** What a field for rules suggests. */
export const RULES = [
  "nim",
  "take at most 3",
  "take 1, 3 or 4",
  "take:squares",
  "take:primes",
  "take:all-but:2,3",
  "take-if:n % k == 0 && k < n",
  "n -> n-k for k in [1,3,4]",
  "kayles",
  "dawson-chess",
  "grundy",
  "lasker",
  "0.137",
  "wythoff",
];

/** @type {(name: string | null) => Game} */
export function named(name) {
  const { game, heaps, rules, misere } = GAMES.find(({ game }) => game === name) ?? GAMES[0];
  return { game, heaps, rules, misere };
}

/**
 * The player that the computer is, if any. Player 0 moves first.
 * @type {(seats: Seats) => number | null}
 */
export const computerOf = ({ opponent, first }) =>
  opponent === "human" ? null : Number(first === "you");

/** @type {(player: number, seats: Seats) => string} */
export function nameOf(player, seats) {
  const computer = computerOf(seats);
  return computer === null ? `Player ${player + 1}` : player === computer ? "The computer" : "You";
}
