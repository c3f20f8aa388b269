import Nimlock.Planes.Bound

/-! The theorems. Their statements use only `Nimlock/Cover.lean` and `Nimlock/Formulas.lean`. -/

theorem whole_planes {n q : Nat} (rings : 4 ≤ n) (tries : List (Word n q))
    (cover : Covers tries 1) : wholePlanes n q ≤ tries.length := by
  obtain ⟨k, rfl⟩ : ∃ k, n = k + 1 := ⟨n - 1, by omega⟩
  exact wholePlanes_le cover (by omega)
