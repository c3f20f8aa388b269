/-! The arithmetic of `whole-planes`. Here `k = n - 1`, and everything is multiplied by `2k`. -/

/-- `(c - j)(c - j - 1) ≥ 0`. -/
theorem consecutive (c j : Nat) : (2 * j + 1) * c ≤ c * c + j * (j + 1) := by
  by_cases h : c ≤ j
  · obtain ⟨d, rfl⟩ := Nat.exists_eq_add_of_le h
    grind
  · obtain ⟨d, rfl⟩ := Nat.exists_eq_add_of_lt (Nat.not_le.1 h)
    grind

/-- `rc ≥ α(r + c) - γt - j(j + 1)`, where `g = kγ`, for `r` rows and `c` columns with `t` tries. -/
theorem plane_inequality {k q j g r c t : Nat} (hk : 3 ≤ k) (hj : k * j ≤ q)
    (hg : g + k * (2 * j + 1) = (k + 1) * q) (rt : r ≤ t) (ct : c ≤ t) (empty : r = 0 ↔ c = 0) :
    (k + 1) * q * (r + c) ≤ 2 * k * (r * c) + 2 * k * (j * (j + 1)) + 2 * g * t := by
  have ordered {r c : Nat} (cr : c ≤ r) (rt : r ≤ t) (pos : 1 ≤ c) :
      (k + 1) * q * (r + c) ≤ 2 * k * (r * c) + 2 * k * (j * (j + 1)) + 2 * g * t := by
    obtain ⟨d, rfl⟩ := Nat.exists_eq_add_of_le cr
    -- It holds for `r = c = t`,
    have := Nat.mul_le_mul_left (2 * k) (consecutive c j)
    -- gains as `r` and `t` rise together,
    have slope : (k + 1) * q ≤ 2 * k * c + 2 * g := by
      have := Nat.mul_le_mul_right q hk
      have := Nat.mul_le_mul_left k pos
      grind
    have := Nat.mul_le_mul_right d slope
    -- and gains as `t` rises alone.
    have := Nat.mul_le_mul_left g rt
    have := congrArg (· * c) hg
    grind
  by_cases zero : c = 0
  · simp [zero, empty.2 zero]
  · rcases Nat.le_total c r with h | h
    · exact ordered h rt (by omega)
    · rw [Nat.add_comm r, Nat.mul_comm r]
      exact ordered h ct (by omega)
