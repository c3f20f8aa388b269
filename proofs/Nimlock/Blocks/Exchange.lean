import Nimlock.Blocks.Starts

/-! Step 2. Any member of a tight start can be exchanged for a symbol of the same weight. -/

variable {n q M s : Nat} {T : Fin M → Word n q} {x : Word n q} {e f i j y : Fin n} {u : Fin q}

/-- What becomes of a sum over the members when `u` takes the place of the one on ring `e`. -/
theorem sum_exchange (ne : e ≠ f) (x : Word n q) (u : Fin q) (g : Fin n → Fin q → Nat) :
    ∑ i, ⟦i ≠ e⟧ * g i (turn x f u i) + g e (x e) = ∑ i, ⟦i ≠ f⟧ * g i (x i) + g f u := by
  have atE := sum_split e fun i => g i (turn x f u i)
  have atF := sum_split f fun i => g i (turn x f u i)
  have : ∑ i, ⟦i ≠ f⟧ * g i (turn x f u i) = ∑ i, ⟦i ≠ f⟧ * g i (x i) :=
    sum_congr fun i => by by_cases h : i = f <;> simp [h, turn_other]
  simp only [turn_same, turn_other x u ne] at atE atF
  omega

/-- The meetings of members with the free ring, counted in two ways. -/
theorem Start.meetings (h : Start T x f) (opens : Opens T) :
    (∀ u, 1 ≤ (# i, i ≠ f ∧ Meet T i (x i) f u)) ∧
      ∀ i, (# u, i ≠ f ∧ Meet T i (x i) f u) ≤ ⟦i ≠ f⟧ * weight T i (x i) :=
  ⟨fun u => count_pos (p := fun i => i ≠ f ∧ Meet T i (x i) f u) (h.meets opens u).choose_spec,
    fun i => by by_cases h : i = f <;> simp [h, neighbours_le]⟩

/-- A start's weights sum to `q` or more. -/
theorem Start.weights_ge (h : Start T x f) (opens : Opens T) :
    q ≤ ∑ i, ⟦i ≠ f⟧ * weight T i (x i) := by
  have low := sum_le (h.meetings opens).1
  have high := sum_le (h.meetings opens).2
  rw [sum_fin, sum_swap] at low
  omega

namespace Tight

/-- The classes are disjoint. -/
theorem unique (h : Tight T s x f) (hi : i ≠ f) (hj : j ≠ f) (mi : Meet T i (x i) f u)
    (mj : Meet T j (x j) f u) : i = j := by
  obtain ⟨low, high⟩ := h.start.meetings h.opens
  have once := eq_of_sum_le low (by simpa only [sum_swap fun u i => ⟦i ≠ f ∧ Meet T i (x i) f u⟧,
    sum_fin, Nat.mul_one, h.weights] using sum_le high) u
  exact count_le_one.1 (Nat.le_of_eq once.symm) i j ⟨hi, mi⟩ ⟨hj, mj⟩

/-- The class of a member has as many symbols as its weight. -/
theorem class_size (h : Tight T s x f) (hi : i ≠ f) :
    (# u, Meet T i (x i) f u) = weight T i (x i) := by
  obtain ⟨low, high⟩ := h.start.meetings h.opens
  have := eq_of_sum_le high (by simpa only [sum_swap fun u i => ⟦i ≠ f ∧ Meet T i (x i) f u⟧,
    sum_fin, Nat.mul_one, h.weights] using sum_le low) i
  simpa [hi] using this

theorem meet_iff (h : Tight T s x f) (he : e ≠ f) (u : Fin q) :
    Meet T e (x e) f u ↔ ∀ i, i ≠ f → i ≠ e → ¬Meet T i (x i) f u :=
  ⟨fun me i hi ne mi => ne (h.unique hi he mi me), by have := h.start.meets h.opens u; grind⟩

/-- No symbol of a member's class is lighter than that member. -/
theorem le_weight (h : Tight T s x f) (he : e ≠ f) (meet : Meet T e (x e) f u) :
    weight T e (x e) ≤ weight T f u := by
  have := (h.start.move ((h.meet_iff he u).1 meet)).weights_ge h.opens
  have := sum_exchange he x u (weight T)
  have := h.weights
  omega

/-- The free ring's weights exceed their least values by no more than `s` in all. -/
theorem excess_le (h : Tight T s x f) (excess : Fin q → Nat)
    (bound : ∀ u i, i ≠ f → Meet T i (x i) f u → weight T i (x i) + excess u ≤ weight T f u) :
    ∑ u, excess u ≤ s := by
  have each (u) : ∑ i, ⟦Meet T i (x i) f u⟧ * (⟦i ≠ f⟧ * weight T i (x i)) + excess u
      ≤ weight T f u := by
    obtain ⟨e, he, meet⟩ := h.start.meets h.opens u
    rw [sum_congr (g := fun i => ⟦i = e⟧ * weight T i (x i)) fun i => ?_, sum_single]
    · exact bound u e he meet
    · have := (h.meet_iff he u).1 meet i
      clear bound
      grind
  have summed := sum_le each
  rw [sum_add, sum_weight, sum_swap,
    sum_congr (g := fun i => ⟦i ≠ f⟧ * (weight T i (x i) * weight T i (x i))) fun i => ?_] at summed
  · have := h.squares
    omega
  · by_cases hi : i = f <;> simp [hi, sum_mul_right, h.class_size]

end Tight

/-- `u`, on the free ring `f`, is an exact symbol of the class of the member on ring `e`. -/
structure Exchange (T : Fin M → Word n q) (s : Nat) (x : Word n q) (f e : Fin n) (u : Fin q) :
    Prop where
  before : Tight T s x f
  ne : e ≠ f
  meet : Meet T e (x e) f u
  exact : weight T f u = weight T e (x e)

/-- A class has more than `s` symbols, so one of them is exact. -/
theorem Tight.exchange (h : Tight T s x f) (he : e ≠ f) : ∃ u, Exchange T s x f e u := by
  refine Classical.byContradiction fun none => Nat.not_le.2 (h.above e he) ?_
  rw [← h.class_size he]
  refine h.excess_le _ fun u i hi meet => ?_
  have := h.le_weight hi meet
  by_cases mine : Meet T e (x e) f u
  · obtain rfl := h.unique hi he meet mine
    have : weight T f u ≠ weight T i (x i) := fun eq => none ⟨u, h, he, meet, eq⟩
    simp only [mine, indicator_true]
    omega
  · simpa [mine]

/-- The new start is tight, and the old member's ring is free. -/
theorem Exchange.after (h : Exchange T s x f e u) : Tight T s (turn x f u) e where
  opens := h.before.opens
  start := h.before.start.move ((h.before.meet_iff h.ne u).1 h.meet)
  weights := by
    have := sum_exchange h.ne x u (weight T)
    rw [h.before.weights, h.exact] at this
    omega
  squares := by
    have := sum_exchange h.ne x u fun i a => weight T i a * weight T i a
    simp only [h.exact] at this
    have := h.before.squares
    omega
  above i := by
    have := h.before.above
    have := h.exact
    have := h.ne
    grind

theorem Exchange.reverse (h : Exchange T s x f e u) : Exchange T s (turn x f u) e f (x e) :=
  ⟨h.after, h.ne.symm, by simpa using h.meet.symm, by simpa using h.exact.symm⟩

/-- Any ring can be made free, while the members on the others stay. -/
theorem Tight.free (h : Tight T s x f) (y : Fin n) :
    ∃ x', Tight T s x' y ∧ ∀ i, i ≠ f → x' i = x i := by
  by_cases hy : y = f
  · exact ⟨x, hy ▸ h, fun _ _ => rfl⟩
  · obtain ⟨u, exchange⟩ := h.exchange hy
    exact ⟨_, exchange.after, fun _ => turn_other x u⟩

/-- A member's tries show different symbols on every other ring. -/
theorem Tight.neighbours (h : Tight T s x f) (hi : i ≠ f) (hy : i ≠ y) :
    (# v, Meet T i (x i) y v) = weight T i (x i) := by
  obtain ⟨x', tight, same⟩ := h.free y
  exact same i hi ▸ tight.class_size hy

/-- Two members have no neighbour in common. -/
theorem Tight.disjoint (h : Tight T s x f) (hi : i ≠ f) (hj : j ≠ f) (iy : i ≠ y) (jy : j ≠ y)
    (mi : Meet T i (x i) y u) (mj : Meet T j (x j) y u) : i = j := by
  obtain ⟨x', tight, same⟩ := h.free y
  exact tight.unique iy jy (same i hi ▸ mi) (same j hj ▸ mj)
