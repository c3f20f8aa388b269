import Nimlock.Planes.Lines
import Nimlock.Rounding

/-! The rule `whole-planes`: on summing over all pairs of rings, the number of lines cancels. -/

variable {k q : Nat} {tries : List (Word (k + 1) q)}

theorem sum_ordered_pairs (f : Fin (k + 1) → Nat) :
    ∑ i, ∑ i', ⟦i' ≠ i⟧ * (f i + f i') = 2 * k * ∑ i, f i := by
  have (i : Fin (k + 1)) : ∑ i', ⟦i' ≠ i⟧ * (f i + f i') + f i = k * f i + ∑ i', f i' := by
    simp only [Nat.mul_add, sum_add, sum_mul_right, count_ne, sum_split i f]
    grind
  have := sum_congr this
  simp only [sum_add, sum_mul_left, sum_fin] at this
  grind

theorem lines_cancel (cover : Covers tries 1) {j g : Nat} (hk : 3 ≤ k) (hj : k * j ≤ q)
    (hg : g + k * (2 * j + 1) = (k + 1) * q) :
    q * q * q ^ (k + 1) ≤ q ^ (k + 1) * k * (j * (j + 1)) + g * q * q * tries.length := by
  have planes := @sum_planes _ _ tries k j g hk hj hg
  generalize q ^ (k + 1) * k * (j * (j + 1)) + g * q * q * tries.length = right at *
  have (i i' : Fin (k + 1)) :
      (k + 1) * q * q * (⟦i' ≠ i⟧ * (∑ x, held tries i x + ∑ x, held tries i' x))
        ≤ 2 * k * q * q * ∑ x, ⟦i' ≠ i⟧ * (held tries i x * held tries i' x)
          + ⟦i' ≠ i⟧ * (2 * right) := by
    by_cases h : i' = i
    · simp [h]
    · simpa [h] using planes (Ne.symm h)
  have above := sum_le fun i => sum_le (this i)
  simp only [sum_add, sum_mul_left ((k + 1) * q * q), sum_mul_left (2 * k * q * q), sum_mul_right,
    sum_ordered_pairs, count_ne, sum_fin, Nat.add_sub_cancel] at above
  have below := sum_le (pairs_of_lines cover k.succ_pos)
  rw [sum_add, sum_mul_left, sum_words, sum_swap, sum_congr fun _ => sum_swap _,
    sum_swap fun x i => held tries i x] at below
  have := Nat.mul_le_mul_left (2 * k * q * q) below
  exact Nat.le_of_mul_le_mul_left (c := 2 * k * (k + 1)) (by grind)
    (Nat.mul_pos (by omega) k.succ_pos)

theorem wholePlanes_le (cover : Covers tries 1) (hk : 3 ≤ k) :
    wholePlanes (k + 1) q ≤ tries.length := by
  refine divideUp_le ?_
  by_cases zero : q = 0
  · simp [zero]
  simp only [Nat.add_sub_cancel]
  have hj := Nat.mul_div_le q k
  generalize q / k = j at hj
  -- The divisor is not negative.
  have fits : k * (2 * j + 1) ≤ (k + 1) * q := by
    have := Nat.mul_le_mul_right q hk
    rcases j with _ | j
    · have := Nat.mul_le_mul_left k (Nat.pos_of_ne_zero zero)
      grind
    · grind
  have count := lines_cancel cover hk hj (Nat.sub_add_cancel fits)
  generalize (k + 1) * q - k * (2 * j + 1) = g at count
  rw [show q ^ (k + 1) = q ^ (k + 1 - 2) * q ^ 2 by rw [← Nat.pow_add]; congr 1; omega] at count
  generalize q ^ (k + 1 - 2) = planes at count
  rw [Nat.mul_sub, Nat.sub_le_iff_le_add]
  exact Nat.le_of_mul_le_mul_left (c := q * q) (by grind) (Nat.mul_pos (by omega) (by omega))
