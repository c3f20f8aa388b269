import Nimlock.Blocks.Bound
import Nimlock.Examples
import Nimlock.Planes.Bound

/-! The theorems. Their statements use only `Nimlock/Cover.lean` and `Nimlock/Formulas.lean`. -/

theorem whole_planes {n q : Nat} (rings : 4 ≤ n) (tries : List (Word n q))
    (cover : Covers tries 1) : wholePlanes n q ≤ tries.length := by
  obtain ⟨k, rfl⟩ : ∃ k, n = k + 1 := ⟨n - 1, by omega⟩
  exact wholePlanes_le cover (by omega)

theorem block_excess {n q : Nat} (rings : 4 ≤ n) (tries : List (Word n q))
    (cover : Covers tries (n - 2)) : blockExcess n q ≤ tries.length := by
  obtain ⟨k, rfl⟩ : ∃ k, n = k + 1 := ⟨n - 1, by omega⟩
  exact blockExcess_le (cover.opens (by omega)) (by omega)

theorem bad_parts {n q : Nat} (rings : 4 ≤ n) (tries : List (Word n q))
    (cover : Covers tries (n - 2)) : badParts n q ≤ tries.length :=
  Nat.le_trans (badParts_le_blockExcess (by omega)) (block_excess rings tries cover)

theorem five_rings_of_15 (tries : List (Word 5 15)) (cover : Covers tries 3) : 59 ≤ tries.length :=
  block_excess (by decide) tries cover
