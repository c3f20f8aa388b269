import Nimlock.Blocks.Greedy
import Nimlock.Blocks.Six
import Nimlock.Blocks.Small
import Nimlock.Blocks.Split
import Nimlock.Rounding

/-! Step 6. The blocks cost least when their sizes are even. -/

variable {n q M s t : Nat} {T : Fin M → Word n q}

theorem Block.excess {β : Fin n → Fin q → Prop} (h : Block T β t) (rings : 4 ≤ n) :
    leastExcess n t ≤ ∑ i, (# a, Heavy T β t i a) := by
  unfold leastExcess
  split
  · exact h.heavy_of_small (by omega)
  split
  · subst t
    exact h.heavy_of_six rings
  · omega

/-- What a block of `t` adds, at least, to the weights of all the rings. -/
def cost (n t : Nat) : Nat := n * (t * t) + leastExcess n t

theorem Tight.costs_le {x : Word n q} {f : Fin n} (h : Tight T s x f) (rings : 4 ≤ n) :
    ∑ l, ⟦l ≠ f⟧ * cost n (weight T l (x l)) ≤ n * M := by
  have budget := sum_le h.ring_budget
  rw [sum_fin, sum_swap] at budget
  refine Nat.le_trans (sum_le fun l => ?_) budget
  by_cases lf : l = f
  · simp [lf]
  · simpa [lf, cost, sum_add, sum_fin] using (h.block lf).excess rings

theorem leastExcess_of_small {d : Nat} (h : n = t + d + 3) :
    leastExcess n (t + 1) = min ((t + 1) * (d + 2)) (n * t) := by
  have : n - (t + 1) = d + 2 := by omega
  unfold leastExcess
  rcases t with _ | t
  · simp
  · rw [if_pos (by omega), this, Nat.add_sub_cancel]

theorem cost_convex (n t : Nat) : 2 * cost n (t + 1) ≤ cost n t + cost n (t + 2) := by
  suffices 2 * leastExcess n (t + 1) ≤ 2 * n + leastExcess n t + leastExcess n (t + 2) by
    unfold cost
    grind
  by_cases small : 1 ≤ t ∧ t + 3 ≤ n
  · obtain ⟨t, rfl⟩ : ∃ t', t = t' + 1 := ⟨t - 1, by omega⟩
    obtain ⟨d, hd⟩ : ∃ d, n = t + d + 4 := ⟨n - t - 4, by omega⟩
    rw [leastExcess_of_small (t := t) (d := d + 1) (by omega),
      leastExcess_of_small (t := t + 1) (d := d) (by omega)]
    rcases d with _ | d
    · subst hd
      grind
    · rw [leastExcess_of_small (t := t + 2) (d := d) (by omega)]
      subst hd
      grind
  · have : leastExcess n (t + 1) ≤ n := by grind [leastExcess]
    omega

theorem blockExcess_le {k : Nat} {T : Fin M → Word (k + 1) q} (opens : Opens T) (rings : 3 ≤ k) :
    blockExcess (k + 1) q ≤ M := by
  simp only [blockExcess, Nat.add_sub_cancel]
  by_cases zero : q = 0
  · simp [zero, overParts]
  by_cases short : M < overParts k q (fun t => t * t) + q / k
  · obtain ⟨s, x, f, tight⟩ := exists_tight opens (by omega) (fun _ => ⟨0, by omega⟩) short
    have even := overParts_le (by omega) tight.weights
      fun i => aboveChord_of_convex (cost_convex (k + 1)) (q / k) (weight T i (x i))
    have budget := tight.costs_le (by omega)
    have : overParts k q (cost (k + 1))
        = (k + 1) * overParts k q (fun t => t * t) + overParts k q (leastExcess (k + 1)) := by
      simp only [overParts, cost, Nat.mul_add, Nat.mul_left_comm (k + 1)]
      ac_rfl
    generalize overParts k q (fun t => t * t) = B at *
    have : B ≤ M := Nat.le_of_mul_le_mul_left (c := k + 1) (by omega) k.succ_pos
    have := divideUp_le (a := overParts k q (leastExcess (k + 1))) (b := k + 1) (c := M - B)
      (by rw [Nat.mul_sub]; omega)
    omega
  · omega

/-- A bad block has an excess of at least `n`. -/
theorem bad_le_leastExcess (n t : Nat) : n * bad n t ≤ leastExcess n t := by
  by_cases small : 2 ≤ t ∧ t + 2 ≤ n
  · rw [bad, if_pos (.inl small)]
    obtain ⟨t, rfl⟩ : ∃ t', t = t' + 2 := ⟨t - 2, by omega⟩
    obtain ⟨d, rfl⟩ : ∃ d, n = t + d + 4 := ⟨n - t - 4, by omega⟩
    rw [leastExcess_of_small (t := t + 1) (d := d) (by omega)]
    grind
  · simp only [bad, leastExcess, small, false_or, if_false]
    split <;> omega

theorem badParts_le_blockExcess (pos : 0 < n) : badParts n q ≤ blockExcess n q := by
  have : n * overParts (n - 1) q (bad n) ≤ overParts (n - 1) q (leastExcess n) := by
    simp only [overParts, Nat.mul_add, Nat.mul_left_comm n]
    exact Nat.add_le_add (Nat.mul_le_mul_left _ (bad_le_leastExcess ..))
      (Nat.mul_le_mul_left _ (bad_le_leastExcess ..))
  have : overParts (n - 1) q (bad n) ≤ divideUp (overParts (n - 1) q (leastExcess n)) n :=
    (Nat.le_div_iff_mul_le pos).2 (by rw [Nat.mul_comm]; omega)
  unfold badParts blockExcess
  omega
