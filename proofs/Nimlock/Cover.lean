/-! The definition of a cover, from which every theorem starts. -/

/-- A combination of a lock with `n` rings of `q` symbols. -/
abbrev Word (n q : Nat) := Fin n → Fin q

/-- Every secret differs from some try on at most `wrong` rings. -/
def Covers {n q : Nat} (tries : List (Word n q)) (wrong : Nat) : Prop :=
  ∀ secret : Word n q, ∃ t ∈ tries, (List.finRange n).countP (fun i => t i ≠ secret i) ≤ wrong
