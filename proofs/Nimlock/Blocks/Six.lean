import Nimlock.Blocks.Block
import Nimlock.Tarry.Reduce

/-! Step 5, for `t = 6`. Such a block has `n` heavy symbols or more, by Tarry's theorem. -/

namespace Block

variable {n q M t : Nat} {T : Fin M → Word n q} {β : Fin n → Fin q → Prop} {z i j : Fin n}

/-- The tries through a ring with no heavy symbol use no symbol more than `t` times. -/
theorem column_le (h : Block T β t) (light : ∀ a, β z a → Light T β t z a) {b : Fin q}
    (mem : β j b) : (# r, β z (T r z) ∧ T r j = b) ≤ t := by
  by_cases zj : z = j
  · subst zj
    exact Nat.le_trans (count_mono fun _ h => h.2) (light b mem).2
  · refine h.size z ▸ count_le_of_partners (fun r a => T r z = a) (by grind) ?_
    rintro r r' _ ⟨_, same⟩ ⟨through, rfl⟩ _ eq rfl
    exact h.same_try (light _ through) zj eq same

/-- In those tries, a *clean* ring, with at most one heavy symbol, is orthogonal to every other. -/
theorem orthogonal (h : Block T β t) (light : ∀ a, β z a → Light T β t z a)
    (clean : (# a, Heavy T β t i a) ≤ 1) (ne : i ≠ j) {r r' : Fin M} (hr : β z (T r z))
    (hr' : β z (T r' z)) (hi : T r' i = T r i) (hj : T r' j = T r j) : r' = r := by
  have inside := h.inside (light _ hr)
  rcases light_or_heavy T t (inside i) with isLight | heavy
  · exact h.same_try isLight ne hi hj
  refine Classical.byContradiction fun two => ?_
  -- In the column of `T r j`, the heavy row would have 2, and each of the light rows has 1.
  have rows (a) : ⟦β i a⟧ + ⟦a = T r i⟧ ≤ (# k, (β z (T k z) ∧ T k j = T r j) ∧ T k i = a) := by
    by_cases same : a = T r i
    · have := mt (count_le_one (p := fun k => (β z (T k z) ∧ T k j = T r j) ∧ T k i = T r i)).1
        fun one => two (one r' r ⟨⟨hr', hj⟩, hi⟩ ⟨⟨hr, rfl⟩, rfl⟩)
      simp only [same, inside, indicator_true]
      omega
    by_cases mem : β i a
    · have isLight := (light_or_heavy T t mem).resolve_right
        fun other => same (count_le_one.1 clean _ _ other heavy)
      obtain ⟨k, rfl, hk⟩ := h.meet i j a _ ne mem (inside j)
      simp only [same, mem, indicator_true, indicator_false]
      exact count_pos (c := k) ⟨⟨h.inside isLight z, hk⟩, rfl⟩
    · simp [same, mem]
  have summed := sum_le rows
  rw [sum_add, h.size, count_eq, count_by_key (T · i)] at summed
  have := h.column_le light (inside j)
  omega

/-- Three clean rings and a fourth would make two orthogonal Latin squares of order 6. -/
theorem not_three_clean (h : Block T β 6) (light : ∀ a, β z a → Light T β 6 z a) {i j k : Fin n}
    (distinct : z ≠ i ∧ z ≠ j ∧ z ≠ k ∧ i ≠ j ∧ i ≠ k ∧ j ≠ k)
    (cleanI : (# a, Heavy T β 6 i a) ≤ 1) (cleanJ : (# a, Heavy T β 6 j a) ≤ 1) : False := by
  obtain ⟨zi, zj, zk, ij, ik, jk⟩ := distinct
  obtain ⟨symbol, numbered⟩ := Classical.skolem.1 fun i => exists_numbering (h.size i)
  have mem (i a) : β i (symbol i a) := ((numbered i).2 _).2 ⟨a, rfl⟩
  -- Ring `z` names the row of a cell, and ring `i` its column.
  have meet (a b) := h.meet z i _ _ zi (mem z a) (mem i b)
  let cell (a b) := (meet a b).choose
  have row (a b) : T (cell a b) z = symbol z a := (meet a b).choose_spec.1
  have column (a b) : T (cell a b) i = symbol i b := (meet a b).choose_spec.2
  have through (a b) : β z (T (cell a b) z) := row a b ▸ mem z a
  have entry (l a b) := ((numbered l).2 _).1 (h.inside (light _ (through a b)) l)
  let square (l a b) := (entry l a b).choose
  have agree {l a b a' b'} (eq : square l a b = square l a' b') :
      T (cell a b) l = T (cell a' b') l :=
    (entry l a b).choose_spec.symm.trans ((congrArg _ eq).trans (entry l a' b').choose_spec)
  have same {a b a' b'} (eq : cell a b = cell a' b') : a = a' ∧ b = b' :=
    ⟨(numbered z).1 _ _ (by rw [← row a b, eq, row]),
      (numbered i).1 _ _ (by rw [← column a b, eq, column])⟩
  have latin {l} (zl : z ≠ l) (il : i ≠ l) : Latin (square l) :=
    ⟨fun a b b' eq => (same (h.same_try (light _ (through a b')) zl
        (by rw [row, row]) (agree eq))).2,
      fun b a a' eq => (same (h.orthogonal light cleanI il (through a' b) (through a b)
        (by rw [column, column]) (agree eq))).1⟩
  exact tarry (latin zj ij) (latin zk ik) fun a b a' b' first second =>
    same (h.orthogonal light cleanJ jk (through a' b') (through a b) (agree first) (agree second))

theorem heavy_of_six (h : Block T β 6) (rings : 4 ≤ n) : n ≤ ∑ i, (# a, Heavy T β 6 i a) := by
  refine Nat.not_lt.1 fun few => ?_
  -- Otherwise one ring has no heavy symbol,
  obtain ⟨z, none⟩ := exists_lt_of_sum_lt (f := fun i => # a, Heavy T β 6 i a) (g := fun _ => 1)
    (by rwa [sum_fin, Nat.mul_one])
  have light (a) (mem : β z a) : Light T β 6 z a :=
    (light_or_heavy T 6 mem).resolve_right fun heavy => Nat.not_le.2 none (count_pos heavy)
  -- and two others are clean, or the rest would have `2(n - 2) ≥ n`.
  have each (i) : 2 * ⟦i ≠ z⟧
      ≤ (# a, Heavy T β 6 i a) + 2 * ⟦i ≠ z ∧ (# a, Heavy T β 6 i a) ≤ 1⟧ := by grind
  have summed := sum_le each
  rw [sum_add, sum_mul_left, sum_mul_left, count_ne] at summed
  have two : 2 ≤ (# i, i ≠ z ∧ (# a, Heavy T β 6 i a) ≤ 1) := by omega
  obtain ⟨i, ⟨iz, cleanI⟩, _⟩ := exists_other two z
  obtain ⟨j, ⟨jz, cleanJ⟩, ji⟩ := exists_other two i
  have others := count_ne z ▸ count_remove (p := (· ≠ z)) iz
  obtain ⟨k, ⟨kz, ki⟩, kj⟩ := exists_other (p := fun k => k ≠ z ∧ k ≠ i) (by omega) j
  exact h.not_three_clean light ⟨iz.symm, jz.symm, kz.symm, ji.symm, ki.symm, kj.symm⟩ cleanI cleanJ

end Block
