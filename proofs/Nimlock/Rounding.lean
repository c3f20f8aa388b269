import Nimlock.Formulas

/-! The last step of both bounds: a number of tries is whole. -/

theorem divideUp_le {a b c : Nat} (h : a ≤ b * c) : divideUp a b ≤ c := by
  unfold divideUp
  by_cases zero : b = 0
  · simp [zero]
  · exact Nat.le_of_lt_succ (Nat.div_lt_of_lt_mul (by grind))
