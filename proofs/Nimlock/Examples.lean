import Nimlock.Formulas
import Nimlock.Words

/-! Real covers meet the definition, and both bounds. So the theorems are not empty. -/

/-- The ternary Hamming code, for four rings of 3. -/
def hamming : List (Word 4 3) :=
  (List.finRange 3).flatMap fun a => (List.finRange 3).map fun b => #v[a, b, a + b, a - b].get

example : Covers hamming 1 ∧ hamming.length = wholePlanes 4 3 := by
  refine ⟨fun secret => ?_, rfl⟩
  have listed := mem_words secret
  revert secret
  decide +kernel

/-- For four rings of 4: two blocks of one symbol, and five tries for a block of two. -/
def threeBlocks : List (Word 4 4) :=
  [#v[3, 3, 3, 3], #v[2, 2, 2, 2], #v[1, 1, 1, 1],
    #v[1, 0, 0, 0], #v[0, 1, 0, 0], #v[0, 0, 1, 0], #v[0, 0, 0, 1]].map Vector.get

example : Covers threeBlocks 2 ∧ threeBlocks.length = blockExcess 4 4 := by
  refine ⟨fun secret => ?_, rfl⟩
  have listed := mem_words secret
  revert secret
  decide +kernel

example : [16, 17, 18, 19, 20].map (blockExcess 4) = [87, 99, 111, 123, 135] := rfl
