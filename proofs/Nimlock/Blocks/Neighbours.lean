import Nimlock.Blocks.Exchange

/-!
Step 3. An exchange keeps the neighbours.

The member `x e` is exchanged for `u`, on the free ring `f`, and `y` is a third ring.
-/

variable {n q M s p : Nat} {T : Fin M → Word n q} {x : Word n q} {e f y : Fin n} {u v : Fin q}

/-- No exchange gains more than `p` neighbours on a third ring. -/
def GainsAtMost (T : Fin M → Word n q) (s p : Nat) : Prop :=
  ∀ x f e u y, Exchange T s x f e u → y ≠ f → y ≠ e →
    (# v, Meet T f u y v ∧ ¬Meet T e (x e) y v) ≤ p

namespace Exchange

/-- A neighbour that is gained meets no member of the old start. -/
theorem gained_apart (h : Exchange T s x f e u) (yf : y ≠ f) (new : Meet T f u y v)
    (old : ¬Meet T e (x e) y v) (i : Fin n) (hi : i ≠ f) (iy : i ≠ y) : ¬Meet T i (x i) y v := by
  intro meet
  refine hi (h.after.disjoint (u := v) (by grind) h.ne.symm iy yf.symm ?_ ?_)
  · rwa [turn_other x u hi]
  · rwa [turn_same]

/-- A neighbour that is gained is heavy. -/
theorem gained_weight (h : Exchange T s x f e u) (most : GainsAtMost T s p) (yf : y ≠ f)
    (ye : y ≠ e) (new : Meet T f u y v) (old : ¬Meet T e (x e) y v) :
    weight T y (x y) + max 1 (weight T e (x e) - p) ≤ weight T y v := by
  have tight := h.before
  have ef := h.ne
  have apart := h.gained_apart yf new old
  -- After exchanging `x e` for `u`, exchange `x y` for `z`.
  obtain ⟨z, second⟩ := h.after.exchange ye
  have few := most _ _ _ _ f second ef.symm yf.symm
  rw [turn_other x u yf] at few
  have start : Start T (turn x y v) f := tight.start.replace apart
  -- The secret `(x e, v, g, the rest)`.
  have ofY (g) (meet : Meet T y (x y) f g) : Meet T y v f g := by
    obtain ⟨i, hi, mi⟩ := start.meets tight.opens g
    have := (tight.meet_iff yf g).1 meet i hi
    grind
  -- The secret `(z, v, g, the rest)`.
  have ofX (g) (meet : Meet T e (x e) f g) (notZ : ¬Meet T e z f g) : Meet T y v f g := by
    have start : Start T (turn (turn x y v) e z) f := start.replace fun i hi ie => by
      have := (second.before.meet_iff ye z).1 second.meet i ie
      have := (second.after.meet_iff yf.symm v).1 (by grind) e ye.symm ef
      grind
    obtain ⟨i, hi, mi⟩ := start.meets tight.opens g
    have := (tight.meet_iff ef g).1 meet i hi
    grind
  have disjoint (g) (meet : Meet T e (x e) f g) := (tight.meet_iff ef g).1 meet y yf ye
  have withU : ∑ g, (⟦Meet T y (x y) f g⟧ + ⟦g = u⟧) ≤ (# g, Meet T y v f g) :=
    sum_le fun g => by have := h.meet; grind
  have withX : ∑ g, (⟦Meet T y (x y) f g⟧ + ⟦Meet T e (x e) f g⟧)
      ≤ ∑ g, (⟦Meet T y v f g⟧ + ⟦Meet T e z f g ∧ ¬Meet T y (x y) f g⟧) :=
    sum_le fun g => by grind
  simp only [sum_add, count_eq, tight.class_size yf, tight.class_size ef] at withU withX
  have := neighbours_le T y f v
  omega

/-- An exchange loses as many neighbours as it gains. -/
theorem lost_eq_gained (h : Exchange T s x f e u) (yf : y ≠ f) (ye : y ≠ e) :
    (# v, Meet T e (x e) y v ∧ ¬Meet T f u y v) = (# v, Meet T f u y v ∧ ¬Meet T e (x e) y v) := by
  have old := h.before.neighbours h.ne ye.symm
  have new := h.after.neighbours h.ne.symm yf.symm
  rw [count_split _ (Meet T f u y)] at old
  rw [turn_same, h.exact, count_split _ (Meet T e (x e) y),
    sum_congr fun _ => by rw [and_comm]] at new
  omega

/-- The excess of the neighbours that are gained and lost is found on one ring. -/
theorem gained_excess (h : Exchange T s x f e u) (most : GainsAtMost T s p) (yf : y ≠ f)
    (ye : y ≠ e) :
    (# v, Meet T f u y v ∧ ¬Meet T e (x e) y v) * (max 1 (s + 1 - p) + (s + 1 - p)) ≤ s := by
  -- Free ring `y`, and keep `x e`.
  obtain ⟨z, other⟩ := h.before.exchange yf
  have summed := other.after.excess_le
    (fun v => ⟦Meet T f u y v ∧ ¬Meet T e (x e) y v⟧ * max 1 (s + 1 - p)
      + ⟦Meet T e (x e) y v ∧ ¬Meet T f u y v⟧ * (s + 1 - p)) fun v i iy meet => ?_
  · rwa [sum_add, sum_mul_right, sum_mul_right, h.lost_eq_gained yf ye, ← Nat.mul_add] at summed
  have least := other.after.le_weight iy meet
  by_cases new : Meet T f u y v <;> by_cases old : Meet T e (x e) y v <;> simp [new, old, least]
  · -- A gained neighbour is in the class of `z`.
    obtain rfl : i = f := by have := h.gained_apart yf new old i; grind
    have := h.gained_weight most yf ye new old
    have := h.before.above e h.ne
    rw [turn_same, other.exact]
    omega
  · -- A lost one is in the class of `x e`, and the reverse exchange gains it.
    obtain rfl := other.after.unique iy ye.symm meet (by rwa [turn_other x z h.ne])
    have heavy := h.reverse.gained_weight most ye yf old (by rwa [turn_same])
    rw [turn_same, turn_other x u yf, h.exact] at heavy
    have := h.before.above y yf
    have := h.before.above i h.ne
    rw [turn_other x z h.ne] at least ⊢
    omega

end Exchange

/-- The largest gain cannot be positive. -/
theorem GainsAtMost.lower (most : GainsAtMost T s (p + 1)) : GainsAtMost T s p := by
  refine fun x f e u y h yf ye => Nat.not_lt.1 fun attained => ?_
  have bound := Nat.le_trans (Nat.mul_le_mul_right _ attained) (h.gained_excess most yf ye)
  have := Nat.mul_le_mul_left p (show 1 ≤ max 1 (s + 1 - (p + 1)) + (s + 1 - (p + 1)) by omega)
  rw [Nat.succ_mul] at bound
  omega

theorem gains_nothing : GainsAtMost T s 0 := by
  have down (p : Nat) (most : GainsAtMost T s p) : GainsAtMost T s 0 := by
    induction p with
    | zero => exact most
    | succ p ih => exact ih most.lower
  refine down (q * 1) fun _ _ _ _ _ _ _ _ => ?_
  exact sum_fin q 1 ▸ sum_le fun _ => by grind

theorem Exchange.same_neighbours (h : Exchange T s x f e u) (yf : y ≠ f) (ye : y ≠ e) (v : Fin q) :
    Meet T f u y v ↔ Meet T e (x e) y v := by
  have gained := gains_nothing x f e u y h yf ye
  have lost := h.lost_eq_gained yf ye
  have := le_sum (fun v => ⟦Meet T f u y v ∧ ¬Meet T e (x e) y v⟧) v
  have := le_sum (fun v => ⟦Meet T e (x e) y v ∧ ¬Meet T f u y v⟧) v
  grind
