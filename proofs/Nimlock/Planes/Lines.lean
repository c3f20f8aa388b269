import Nimlock.Planes.Inequality
import Nimlock.Words

/-!
The lines that hold a try, for one ring wrong.

Every sum runs over all secrets, so it counts a line `q` times and a plane `q²` times.
-/

variable {n q : Nat} (tries : List (Word n q))

/-- 1 if the line through `x` along ring `i` holds a try. -/
noncomputable def held (i : Fin n) (x : Word n q) : Nat := ⟦∃ a, turn x i a ∈ tries⟧

@[simp] theorem held_turn (i : Fin n) (x : Word n q) (a : Fin q) :
    held tries i (turn x i a) = held tries i x := by simp [held]

theorem count_mem_le : (# x, x ∈ tries) ≤ tries.length := by
  have := count_le_of_partners (p := (· ∈ tries)) (p' := fun _ => True) (fun x r => tries.get r = x)
    (fun x h => by simpa using List.mem_iff_get.1 h) (fun _ _ _ _ _ _ h h' => h.symm.trans h')
  simpa [sum_fin] using this

/-- A plane has no more rows with a try than it has tries. -/
theorem rows_le_tries (i i' : Fin n) (x : Word n q) :
    ∑ b, held tries i (turn x i' b) ≤ ∑ b, (# a, turn (turn x i' b) i a ∈ tries) :=
  sum_le fun b => by
    by_cases h : ∃ a, turn (turn x i' b) i a ∈ tries
    · simpa [held, h] using count_pos (p := fun a => turn (turn x i' b) i a ∈ tries) h.choose_spec
    · simp [held, h]

/-- If no row of a plane holds a try, no column does. -/
theorem no_columns {i i' : Fin n} (ne : i ≠ i') (x : Word n q)
    (h : ∑ b, held tries i (turn x i' b) = 0) : ∑ a, held tries i' (turn x i a) = 0 := by
  refine count_none fun a ⟨b, mem⟩ => ?_
  rw [turn_comm x ne] at mem
  have := count_pos (p := fun b => ∃ a, turn (turn x i' b) i a ∈ tries) ⟨a, mem⟩
  exact Nat.ne_of_gt this h

/-- The inequality of a plane, summed over the planes of two rings. -/
theorem sum_planes {k j g : Nat} (hk : 3 ≤ k) (hj : k * j ≤ q)
    (hg : g + k * (2 * j + 1) = (k + 1) * q) {i i' : Fin n} (ne : i ≠ i') :
    (k + 1) * q * q * (∑ x, held tries i x + ∑ x, held tries i' x)
      ≤ 2 * k * q * q * ∑ x, held tries i x * held tries i' x
        + 2 * (q ^ n * k * (j * (j + 1)) + g * q * q * tries.length) := by
  have each (x : Word n q) := plane_inequality hk hj hg (rows_le_tries tries i i' x)
    (by simpa only [turn_comm x ne, sum_swap fun a b => ⟦turn (turn x i' b) i a ∈ tries⟧]
      using rows_le_tries tries i' i x)
    ⟨no_columns tries ne x, no_columns tries ne.symm x⟩
  -- `rc` counts the secrets of a plane whose row and column both hold a try.
  have crossings : ∑ x, (∑ b, held tries i (turn x i' b)) * (∑ a, held tries i' (turn x i a))
      = q * (q * ∑ x, held tries i x * held tries i' x) := by
    rw [← sum_turn i, ← sum_turn i']
    refine sum_congr fun x => ?_
    rw [← sum_mul_right]
    refine sum_congr fun b => ?_
    rw [← sum_mul_left]
    exact sum_congr fun a => by rw [held_turn, ← turn_comm x ne, held_turn]
  have planes : ∑ x, ∑ b, (# a, turn (turn x i' b) i a ∈ tries) = q * (q * (# x, x ∈ tries)) := by
    rw [← sum_turn i, ← sum_turn i']
  have summed := sum_le each
  simp only [sum_add, sum_mul_left, sum_words, crossings, planes, sum_turn] at summed
  have := Nat.mul_le_mul_left (g * q * q) (count_mem_le tries)
  grind

/-- A cover has `1 ≤ d ≤ n` lines with a try through each secret, so `d(d - 1) ≤ n(d - 1)`. -/
theorem pairs_of_lines {tries : List (Word n q)} (cover : Covers tries 1) (pos : 0 < n)
    (x : Word n q) :
    ∑ i, ∑ i', ⟦i' ≠ i⟧ * (held tries i x * held tries i' x) + n ≤ n * ∑ i, held tries i x := by
  have low : 1 ≤ ∑ i, held tries i x := by
    obtain ⟨t, mem, few, _⟩ := cover.matching x
    have one := count_le_one.1 few
    obtain ⟨i, rest⟩ : ∃ i, ∀ j, j ≠ i → t j = x j := by
      by_cases h : ∃ i, t i ≠ x i
      · exact h.imp (by grind)
      · exact ⟨⟨0, pos⟩, by grind⟩
    have : turn x i (t i) = t := by grind
    exact count_pos (c := i) ⟨t i, this.symm ▸ mem⟩
  have high : ∑ i, held tries i x ≤ n * 1 := sum_fin n 1 ▸ sum_le fun i => by grind [held]
  have square : (∑ i, held tries i x) * ∑ i, held tries i x
      = ∑ i, held tries i x + ∑ i, ∑ i', ⟦i' ≠ i⟧ * (held tries i x * held tries i' x) := by
    rw [← sum_mul_right, ← sum_add]
    refine sum_congr fun i => ?_
    rw [← sum_mul_left, sum_split i]
    congr 1
    grind [held]
  obtain ⟨d, hd⟩ := Nat.exists_eq_add_of_le low
  have := Nat.mul_le_mul_right d high
  rw [hd] at square this ⊢
  grind
