import Nimlock.Blocks.Starts

/-! What a block is, and its light and heavy symbols. -/

variable {n q M t : Nat} {T : Fin M → Word n q} {β : Fin n → Fin q → Prop} {i j : Fin n}
  {a b : Fin q} {r r' : Fin M}

/-- `β` holds `t` symbols of each ring, and those on different rings all meet. -/
structure Block (T : Fin M → Word n q) (β : Fin n → Fin q → Prop) (t : Nat) : Prop where
  size : ∀ i, (# a, β i a) = t
  meet : ∀ i j a b, i ≠ j → β i a → β j b → Meet T i a j b

def Light (T : Fin M → Word n q) (β : Fin n → Fin q → Prop) (t : Nat) (i : Fin n) (a : Fin q) :=
  β i a ∧ weight T i a ≤ t

def Heavy (T : Fin M → Word n q) (β : Fin n → Fin q → Prop) (t : Nat) (i : Fin n) (a : Fin q) :=
  β i a ∧ t < weight T i a

theorem light_or_heavy (T : Fin M → Word n q) (t : Nat) (h : β i a) :
    Light T β t i a ∨ Heavy T β t i a := by grind [Light, Heavy]

theorem Light.not_heavy (h : Light T β t i a) : ¬Heavy T β t i a := by grind [Light, Heavy]

namespace Block

/-- In a block of `t`, every weight is at least `t`. -/
theorem le_weight (h : Block T β t) (ne : i ≠ j) (mem : β i a) : t ≤ weight T i a :=
  h.size j ▸ Nat.le_trans (count_mono fun b => h.meet i j a b ne mem) (neighbours_le T i j a)

/-- The weights of a block on one ring exceed `t²` by at least the number of heavy symbols. -/
theorem sum_weight_ge (h : Block T β t) (ne : i ≠ j) :
    t * t + (# a, Heavy T β t i a) ≤ ∑ a, ⟦β i a⟧ * weight T i a := by
  have : ∑ a, (⟦β i a⟧ * t + ⟦Heavy T β t i a⟧) ≤ ∑ a, ⟦β i a⟧ * weight T i a := sum_le fun a => by
    by_cases mem : β i a
    · have := h.le_weight ne mem
      simp only [Heavy, mem, indicator_true]
      grind
    · simp [Heavy, mem]
  rwa [sum_add, sum_mul_right, h.size] at this

/-- On another ring, a light symbol's tries show each symbol of the block once, and no others. -/
theorem light_tries (h : Block T β t) (light : Light T β t i a) (ne : i ≠ j) (b : Fin q) :
    ⟦β j b⟧ = (# r, T r i = a ∧ T r j = b) := by
  refine eq_of_sum_le (f := (⟦β j ·⟧)) (g := fun b => # r, T r i = a ∧ T r j = b) (fun b => ?_) ?_ b
  · by_cases mem : β j b
    · obtain ⟨r, hr⟩ := h.meet i j a b ne light.1 mem
      simpa [mem] using count_pos (p := fun r => T r i = a ∧ T r j = b) hr
    · simp [mem]
  · rw [count_by_key, h.size]
    exact light.2

/-- A try with a light symbol stays inside the block. -/
theorem inside (h : Block T β t) (light : Light T β t i (T r i)) (j : Fin n) : β j (T r j) := by
  by_cases ne : i = j
  · exact ne ▸ light.1
  have := count_pos (p := fun r' => T r' i = T r i ∧ T r' j = T r j) ⟨rfl, rfl⟩
  rw [← h.light_tries light ne] at this
  grind

/-- Two tries that share a light symbol share no other. -/
theorem same_try (h : Block T β t) (light : Light T β t i (T r i)) (ne : i ≠ j)
    (hi : T r' i = T r i) (hj : T r' j = T r j) : r' = r := by
  have : ⟦β j (T r j)⟧ ≤ 1 := by grind
  rw [h.light_tries light ne] at this
  exact count_le_one.1 this r' r ⟨hi, hj⟩ ⟨rfl, rfl⟩

end Block
