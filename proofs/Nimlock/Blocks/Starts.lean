import Nimlock.Words

/-!
Weights, meeting and starts, for two rings matching.

`T r` is try number `r` of `M`. A symbol is a ring `i` with a value `a`.
-/

variable {n q M : Nat} (T : Fin M → Word n q)

/-- The number of tries that hold a symbol. -/
noncomputable def weight (i : Fin n) (a : Fin q) : Nat := # r, T r i = a

/-- Some try holds both symbols. -/
def Meet (i : Fin n) (a : Fin q) (j : Fin n) (b : Fin q) : Prop := ∃ r, T r i = a ∧ T r j = b

/-- Two symbols of every secret meet. -/
def Opens : Prop := ∀ x : Word n q, ∃ i j, i ≠ j ∧ Meet T i (x i) j (x j)

/-- No two symbols of `x` meet, leaving aside the free ring `f`. These are the *members*. -/
def Start (x : Word n q) (f : Fin n) : Prop :=
  ∀ i j, i ≠ j → i ≠ f → j ≠ f → ¬Meet T i (x i) j (x j)

theorem sum_weight (i : Fin n) : ∑ a, weight T i a = M := by
  simpa [sum_fin, weight] using count_by_key (T · i) fun _ => True

theorem neighbours_le (i j : Fin n) (a : Fin q) : (# b, Meet T i a j b) ≤ weight T i a :=
  count_le_of_partners (fun b r => T r j = b) (fun _ h => h) (by grind)

variable {T} {x : Word n q} {e f i j : Fin n} {a b : Fin q}

@[grind →] theorem Meet.symm (h : Meet T i a j b) : Meet T j b i a := h.imp fun _ => And.symm

theorem Covers.opens {tries : List (Word n q)} (cover : Covers tries (n - 2)) (two : 2 ≤ n) :
    Opens tries.get := fun x => by
  obtain ⟨t, mem, _, many⟩ := cover.matching x
  obtain ⟨r, rfl⟩ := List.mem_iff_get.1 mem
  obtain ⟨j, hj⟩ := exists_of_count_pos (p := fun i => tries.get r i = x i) (by omega)
  obtain ⟨i, hi, ne⟩ := exists_other (p := fun i => tries.get r i = x i) (by omega) j
  exact ⟨i, j, ne, r, hi, hj⟩

/-- Each symbol of the free ring meets a member, or a secret stays shut. -/
theorem Start.meets (h : Start T x f) (opens : Opens T) (u : Fin q) :
    ∃ i, i ≠ f ∧ Meet T i (x i) f u := by
  obtain ⟨i, j, ne, meet⟩ := opens (turn x f u)
  have := h i j
  grind

/-- A symbol that meets no other member can replace the member on its own ring. -/
theorem Start.replace (h : Start T x f) (apart : ∀ i, i ≠ f → i ≠ e → ¬Meet T i (x i) e a) :
    Start T (turn x e a) f := fun i j => by
  have := h i j
  grind

/-- A symbol of the free ring that meets no other member can replace the member on ring `e`. -/
theorem Start.move (h : Start T x f) (apart : ∀ i, i ≠ f → i ≠ e → ¬Meet T i (x i) f a) :
    Start T (turn x f a) e := fun i j => by
  have := h i j
  grind

/-- A start whose weights sum to `q`. Their squares sum to `M - s`, and each is above `s`. -/
structure Tight (T : Fin M → Word n q) (s : Nat) (x : Word n q) (f : Fin n) : Prop where
  opens : Opens T
  start : Start T x f
  weights : ∑ i, ⟦i ≠ f⟧ * weight T i (x i) = q
  squares : ∑ i, ⟦i ≠ f⟧ * (weight T i (x i) * weight T i (x i)) + s = M
  above : ∀ i, i ≠ f → s < weight T i (x i)
