/-! The bounds, for `n` rings of `q` symbols. Division rounds down, and subtraction stops at 0. -/

/-- `a / b`, rounded up. -/
def divideUp (a b : Nat) : Nat := (a + b - 1) / b

/-- The bound for one ring wrong. -/
def wholePlanes (n q : Nat) : Nat :=
  let j := q / (n - 1)
  divideUp (q ^ (n - 2) * (q * q - (n - 1) * (j * (j + 1)))) (n * q - (n - 1) * (2 * j + 1))

/-- The sum of `g` over the parts, when `q` is dealt into `k` parts as evenly as can be. -/
def overParts (k q : Nat) (g : Nat → Nat) : Nat :=
  (k - q % k) * g (q / k) + q % k * g (q / k + 1)

/-- 1 if a part of `t` symbols is bad, and otherwise 0. -/
def bad (n t : Nat) : Nat := if (2 ≤ t ∧ t + 2 ≤ n) ∨ t = 6 then 1 else 0

/-- `B + min(b, m)`, a bound for two rings matching. -/
def badParts (n q : Nat) : Nat :=
  overParts (n - 1) q (fun t => t * t) + min (overParts (n - 1) q (bad n)) (q / (n - 1))

/-- The excess that a block of `t` symbols must have, summed over the rings. -/
def leastExcess (n t : Nat) : Nat :=
  if 2 ≤ t ∧ t + 2 ≤ n then min (t * (n - t)) (n * (t - 1)) else if t = 6 then n else 0

/-- `B + min(⌈E / n⌉, m)`, where `E` is the least excess of all the parts. -/
def blockExcess (n q : Nat) : Nat :=
  overParts (n - 1) q (fun t => t * t)
    + min (divideUp (overParts (n - 1) q (leastExcess n)) n) (q / (n - 1))
