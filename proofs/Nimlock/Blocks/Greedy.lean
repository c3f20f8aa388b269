import Nimlock.Blocks.Parts
import Nimlock.Blocks.Starts

/-! Step 1. A list of fewer than `B + m` tries has a tight start. -/

variable {n q M : Nat} {T : Fin M → Word n q}

theorem exists_lightest {α : Type} (w : α → Nat) {p : α → Prop} (a : α) (h : p a) :
    ∃ a, p a ∧ ∀ b, p b → w a ≤ w b := by
  by_cases lighter : ∃ b, p b ∧ w b < w a
  · obtain ⟨b, hb, _⟩ := lighter
    exact exists_lightest w b hb
  · exact ⟨a, h, by grind⟩
termination_by w a

/-- The choices so far are the symbols of `x` on the rings that are not `left`. -/
structure Greedy (T : Fin M → Word n q) (x : Word n q) (left : Fin n → Prop) : Prop where
  apart : ∀ i j, i ≠ j → ¬left i → ¬left j → ¬Meet T i (x i) j (x j)
  /-- A symbol is no lighter than the first choice that it meets, since it was then on offer. -/
  first : ∀ j b, left j → (∃ i, ¬left i ∧ Meet T i (x i) j b) →
    ∃ i, ¬left i ∧ Meet T i (x i) j b ∧ weight T i (x i) ≤ weight T j b

/-- Go on taking the lightest symbol on offer, until a ring that is left has none. -/
theorem Greedy.finish (opens : Opens T) {x : Word n q} {left : Fin n → Prop} (h : Greedy T x left) :
    ∃ x left f, Greedy T x left ∧ left f ∧ ∀ b, ∃ i, ¬left i ∧ Meet T i (x i) f b := by
  obtain ⟨f, hf⟩ : ∃ f, left f := by
    obtain ⟨i, j, _⟩ := opens x
    have := h.apart i j
    grind
  by_cases done : ∀ b, ∃ i, ¬left i ∧ Meet T i (x i) f b
  · exact ⟨x, left, f, h, hf, done⟩
  obtain ⟨b, hb⟩ := Classical.not_forall.1 done
  obtain ⟨⟨e, a⟩, ⟨he, offered⟩, least⟩ := exists_lightest (fun s => weight T s.1 s.2)
    (p := fun s => left s.1 ∧ ¬∃ i, ¬left i ∧ Meet T i (x i) s.1 s.2) (f, b) ⟨hf, hb⟩
  simp only at he offered least
  have next : Greedy T (turn x e a) fun i => left i ∧ i ≠ e := by
    refine ⟨fun i j => ?_, fun j c hj ⟨i, hi, meet⟩ => ?_⟩
    · have := h.apart i j
      clear least done hb
      grind
    · by_cases old : ∃ i, ¬left i ∧ Meet T i (x i) j c
      · obtain ⟨i, hi, rest⟩ := h.first j c hj.1 old
        exact ⟨i, fun h => hi h.1, by rwa [turn_other x a (by grind)]⟩
      · obtain rfl : i = e := by grind
        exact ⟨i, hi, meet, by simpa using least (j, c) ⟨hj.1, old⟩⟩
  have := count_remove he
  exact next.finish opens
termination_by # i, left i
decreasing_by omega

theorem exists_tight {k : Nat} {T : Fin M → Word (k + 1) q} (opens : Opens T) (pos : 0 < k)
    (x : Word (k + 1) q) (short : M < overParts k q (fun t => t * t) + q / k) :
    ∃ s x f, Tight T s x f := by
  obtain ⟨x, left, f, greedy, hf, met⟩ :=
    Greedy.finish opens (x := x) (left := fun _ => True) ⟨by simp, by simp⟩
  obtain ⟨first, hfirst⟩ := Classical.skolem.1 fun b => greedy.first f b hf (met b)
  -- `a i` symbols of the last ring are met first by the choice on ring `i`.
  obtain ⟨a, ha⟩ : ∃ a : Fin (k + 1) → Nat, ∀ i, a i = (# b, first b = i) := ⟨_, fun _ => rfl⟩
  have untaken (i) (h : left i) : a i = 0 := ha i ▸ count_none (by grind)
  have skip (g : Fin (k + 1) → Nat) (h : g f = 0) : ∑ i, ⟦i ≠ f⟧ * g i = ∑ i, g i := by
    rw [sum_split f g, h, Nat.zero_add]
  have parts : ∑ i, ⟦i ≠ f⟧ * a i = q := by
    rw [skip a (untaken f hf)]
    simpa [ha, sum_fin] using count_by_key first fun _ => True
  have a_le (i) : a i ≤ weight T i (x i) :=
    ha i ▸ Nat.le_trans (count_mono (by grind)) (neighbours_le T i f (x i))
  -- `M ≥ Σ aᵢtᵢ`.
  have products : ∑ i, ⟦i ≠ f⟧ * (a i * weight T i (x i)) ≤ M := by
    rw [skip _ (by simp [untaken f hf])]
    refine Nat.le_trans ?_ (Nat.le_of_eq ((sum_by_key first _).trans (sum_weight T f)))
    refine sum_le fun i => ?_
    rw [ha, ← sum_mul_right]
    refine sum_le fun b => ?_
    by_cases h : first b = i
    · simpa [h] using h ▸ (hfirst b).2.2
    · simp [h]
  -- So no `aⱼ` is 0, and `tⱼ = aⱼ`, since more would cost another `aⱼ`.
  have exact (j) (ne : j ≠ f) : 0 < a j ∧ weight T j (x j) = a j := by
    have squares := squares_ge pos parts ne
    have slack := sum_slack
      (fun i => Nat.mul_le_mul_left ⟦i ≠ f⟧ (Nat.mul_le_mul_left (a i) (a_le i))) j
    simp only [eq_true ne, indicator_true, Nat.one_mul] at slack
    have less : a j * weight T j (x j) < a j * (a j + 1) := by rw [Nat.mul_succ]; omega
    have := Nat.lt_of_mul_lt_mul_left less
    exact ⟨Nat.pos_of_lt_mul_right less, Nat.le_antisymm (by omega) (a_le j)⟩
  have same (g : Nat → Nat → Nat) :
      ∑ i, ⟦i ≠ f⟧ * g (a i) (weight T i (x i)) = ∑ i, ⟦i ≠ f⟧ * g (a i) (a i) :=
    sum_congr fun i => by by_cases h : i = f <;> simp [h, exact]
  rw [same (· * ·)] at products
  refine ⟨M - ∑ i, ⟦i ≠ f⟧ * (a i * a i), x, f, opens, fun i j ne hi hj => ?_,
    (same fun _ t => t).trans parts, ?_, fun i ne => ?_⟩
  · exact greedy.apart i j ne (mt (untaken i) (Nat.ne_of_gt (exact i hi).1))
      (mt (untaken j) (Nat.ne_of_gt (exact j hj).1))
  · rw [same fun _ t => t * t]
    omega
  · have := squares_ge pos parts ne
    have := exact i ne
    omega
