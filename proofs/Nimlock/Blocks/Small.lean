import Nimlock.Blocks.Block

/-! Step 5, for `t ≤ n - 2`. Such a block has `t(n - t)` or `n(t - 1)` heavy symbols, or more. -/

namespace Block

variable {n q M t : Nat} {T : Fin M → Word n q} {β : Fin n → Fin q → Prop} {z : Fin n}
  {a c : Fin q} {r : Fin M}

/-- If ring `z` has two light symbols, each try through one of them has `n - t` heavy symbols. -/
theorem heavy_in_try (h : Block T β t) (small : t + 2 ≤ n) (light : Light T β t z (T r z))
    (other : Light T β t z c) (ne : T r z ≠ c) : n - t ≤ (# i, Heavy T β t i (T r i)) := by
  have kind (i) := light_or_heavy T t (h.inside light i)
  -- The try's light symbols, with any one more, meet `c` in different tries, and `c` has `t`.
  have few (k : Fin n) : (# i, i ≠ z ∧ (Light T β t i (T r i) ∨ i = k)) ≤ t := by
    refine Nat.le_trans (count_le_of_partners (fun i r' => T r' i = T r i) ?_ ?_) other.2
    · exact fun i hi => h.meet z i c _ hi.1.symm other.1 (h.inside light i)
    · intro i j r' hi hj hc ei ej
      have := fun light ne => h.same_try light ne ei ej
      have := fun light ne => h.same_try light ne ej ei
      grind
  by_cases some : ∃ k, Heavy T β t k (T r k)
  · obtain ⟨k, heavy⟩ := some
    have : ∑ i, (⟦i ≠ z⟧ + ⟦i = k⟧)
        ≤ ∑ i, (⟦i ≠ z ∧ (Light T β t i (T r i) ∨ i = k)⟧ + ⟦Heavy T β t i (T r i)⟧) :=
      sum_le fun i => by have := light.not_heavy; have := kind i; clear few; grind
    rw [sum_add, sum_add, count_ne, count_eq] at this
    have := few k
    omega
  · have := Nat.le_trans (count_mono (p := (· ≠ z)) (by clear few; grind)) (few z)
    rw [count_ne] at this
    omega

/-- The `t` tries through a light symbol have no heavy symbol in common. -/
theorem heavy_of_two_light (h : Block T β t) (small : t + 2 ≤ n) (light : Light T β t z a)
    (other : Light T β t z c) (ne : a ≠ c) : t * (n - t) ≤ ∑ i, (# b, Heavy T β t i b) := by
  obtain ⟨j, hj⟩ := exists_of_count_pos (p := (· ≠ z)) (by rw [count_ne]; omega)
  calc t * (n - t)
    _ ≤ ∑ r, ⟦T r z = a⟧ * (n - t) := by
      rw [sum_mul_right]
      exact Nat.mul_le_mul_right _ (h.le_weight hj.symm light.1)
    _ ≤ ∑ r, (# i, T r z = a ∧ Heavy T β t i (T r i)) := sum_le fun r => by
      by_cases through : T r z = a
      · subst through
        simpa using h.heavy_in_try small light other ne
      · simp [through]
    _ ≤ ∑ i, (# b, Heavy T β t i b) := by
      rw [sum_swap]
      refine sum_le fun i => count_le_of_partners (fun r b => T r i = b) (by grind) ?_
      rintro r r' _ ⟨same, _⟩ ⟨rfl, heavy⟩ _ eq rfl
      exact h.same_try light (by rintro rfl; exact light.not_heavy heavy) same eq

theorem heavy_of_small (h : Block T β t) (small : t + 2 ≤ n) :
    min (t * (n - t)) (n * (t - 1)) ≤ ∑ i, (# a, Heavy T β t i a) := by
  by_cases two : ∃ z, 2 ≤ (# a, Light T β t z a)
  · obtain ⟨z, two⟩ := two
    obtain ⟨c, other⟩ := exists_of_count_pos (Nat.lt_of_lt_of_le Nat.two_pos two)
    obtain ⟨a, light, ne⟩ := exists_other two c
    exact Nat.le_trans (Nat.min_le_left ..) (h.heavy_of_two_light small light other ne)
  · refine Nat.le_trans (Nat.min_le_right ..) (sum_fin n _ ▸ sum_le fun i => ?_)
    have split := count_split (β i) (weight T i · ≤ t)
    have := not_exists.1 two i
    simp only [h.size, Nat.not_le, Light, Heavy] at split this ⊢
    omega

end Block
