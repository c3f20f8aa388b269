import Nimlock.Counts
import Nimlock.Formulas

/-!
Even parts give a convex function its least sum.

The parts `t i` are indexed by the `k + 1` rings, leaving aside the free ring `f`.
-/

variable {k q : Nat} {f : Fin (k + 1)} {t : Fin (k + 1) → Nat} {g : Nat → Nat}

/-- `y` is at least `z` above the value at `t` of the line that meets `g` at `m` and `m + 1`. -/
def AboveChord (g : Nat → Nat) (m t y z : Nat) : Prop :=
  g m * (m + 1) + g (m + 1) * t + z ≤ y + g m * t + g (m + 1) * m

theorem overParts_le (pos : 0 < k) (parts : ∑ i, ⟦i ≠ f⟧ * t i = q) {y z : Fin (k + 1) → Nat}
    (above : ∀ i, AboveChord g (q / k) (t i) (y i) (z i)) :
    overParts k q g + ∑ i, ⟦i ≠ f⟧ * z i ≤ ∑ i, ⟦i ≠ f⟧ * y i := by
  have summed := sum_le fun i => Nat.mul_le_mul_left ⟦i ≠ f⟧ (above i)
  have constant (c : Nat) : ∑ i, ⟦i ≠ f⟧ * c = k * c := by rw [sum_mul_right, count_ne]; rfl
  have linear (c : Nat) : ∑ i, ⟦i ≠ f⟧ * (c * t i) = c * q := by
    simp only [Nat.mul_left_comm _ c, sum_mul_left, parts]
  simp only [Nat.mul_add ⟦_⟧, sum_add, constant, linear] at summed
  have deal := Nat.div_add_mod q k
  have small := Nat.sub_add_cancel (Nat.le_of_lt (Nat.mod_lt q pos))
  unfold overParts
  generalize ∑ i, ⟦i ≠ f⟧ * y i = sum, ∑ i, ⟦i ≠ f⟧ * z i = slack at *
  generalize q % k = r, q / k = m at deal small summed ⊢
  generalize k - r = d at small ⊢
  clear constant linear above parts
  subst deal
  subst small
  grind

theorem aboveChord_of_convex (convex : ∀ t, 2 * g (t + 1) ≤ g t + g (t + 2)) (m t : Nat) :
    AboveChord g m t (g t) 0 := by
  have slopes (a d : Nat) : g (a + 1) + g (a + d) ≤ g a + g (a + d + 1) := by
    induction d with
    | zero => grind
    | succ d ih => have := convex (a + d); grind
  unfold AboveChord
  rcases Nat.le_total m t with h | h <;> obtain ⟨d, rfl⟩ := Nat.exists_eq_add_of_le h <;> clear h
  · induction d with
    | zero => grind
    | succ d ih => have := slopes m d; clear convex slopes; grind
  · induction d generalizing t with
    | zero => grind
    | succ d ih => have := slopes t (d + 1); have := ih (t + 1); clear convex slopes ih; grind

/-- `(t - m)(t - m - 1) ≥ m - t`. -/
theorem square_aboveChord (m t : Nat) : AboveChord (fun t => t * t) m t (t * t) (m - t) := by
  unfold AboveChord
  by_cases h : t ≤ m
  · obtain ⟨d, rfl⟩ := Nat.exists_eq_add_of_le h
    grind
  · obtain ⟨d, rfl⟩ := Nat.exists_eq_add_of_lt (Nat.not_le.1 h)
    grind

/-- `Σ t² ≥ B + m - tⱼ` for every `j`. -/
theorem squares_ge (pos : 0 < k) (parts : ∑ i, ⟦i ≠ f⟧ * t i = q) {j : Fin (k + 1)} (ne : j ≠ f) :
    overParts k q (fun t => t * t) + q / k ≤ ∑ i, ⟦i ≠ f⟧ * (t i * t i) + t j := by
  have := overParts_le pos parts fun i => square_aboveChord (q / k) (t i)
  have : q / k - t j ≤ ∑ i, ⟦i ≠ f⟧ * (q / k - t i) := by
    simpa [ne] using le_sum (fun i => ⟦i ≠ f⟧ * (q / k - t i)) j
  omega
