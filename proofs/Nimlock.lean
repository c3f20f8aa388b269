import Nimlock.Blocks.Bound
import Nimlock.Examples
import Nimlock.Planes.Bound

/-! The theorems. Their statements use only `Nimlock/Cover.lean` and `Nimlock/Formulas.lean`. -/

theorem whole_planes {n q : Nat} (rings : 4 ≤ n) (tries : List (Word n q))
    (cover : Covers tries 1) : wholePlanes n q ≤ tries.length := by
  obtain ⟨k, rfl⟩ : ∃ k, n = k + 1 := ⟨n - 1, by omega⟩
  exact wholePlanes_le cover (by omega)

theorem summed_excess {n q : Nat} (rings : 4 ≤ n) (tries : List (Word n q))
    (cover : Covers tries (n - 2)) : summedExcess n q ≤ tries.length := by
  obtain ⟨k, rfl⟩ : ∃ k, n = k + 1 := ⟨n - 1, by omega⟩
  exact summedExcess_le (cover.opens (by omega)) (by omega)

theorem bad_parts {n q : Nat} (rings : 4 ≤ n) (tries : List (Word n q))
    (cover : Covers tries (n - 2)) : badParts n q ≤ tries.length :=
  Nat.le_trans (badParts_le_summedExcess (by omega)) (summed_excess rings tries cover)

theorem five_rings_of_15 (tries : List (Word 5 15)) (cover : Covers tries 3) : 59 ≤ tries.length :=
  summed_excess (by decide) tries cover

theorem block_excess {n q : Nat} (rings : 4 ≤ n) (tries : List (Word n q))
    (cover : Covers tries (n - 2)) : blockExcess n q ≤ tries.length := by
  unfold blockExcess
  split
  next h =>
    obtain ⟨rfl, rfl⟩ := h
    exact five_rings_of_15 tries cover
  next => exact bad_parts rings tries cover
