import Nimlock.Sums

/-! Counting the elements that have a property. -/

variable {α β : Type} [Listed α] [Listed β] {p : α → Prop}

macro "# " x:ident ", " p:term : term => `(total fun $x => ⟦$p⟧)

theorem count_eq (c : α) : (# a, a = c) = 1 := by simpa using sum_single c fun _ => 1

theorem count_ne {n : Nat} (c : Fin n) : (# a, a ≠ c) = n - 1 := by
  have := sum_split c fun _ => 1
  simp only [sum_fin, Nat.mul_one] at this
  omega

theorem count_eq_countP (p : α → Prop) [DecidablePred p] :
    (# a, p a) = Listed.all.countP fun a => p a := by
  unfold total
  induction (Listed.all : List α) <;> grind

theorem count_mono {p' : α → Prop} (h : ∀ a, p a → p' a) : (# a, p a) ≤ (# a, p' a) :=
  sum_le fun a => by grind

theorem count_pos {c : α} (h : p c) : 1 ≤ (# a, p a) := by simpa [h] using le_sum (⟦p ·⟧) c

theorem count_none (h : ∀ a, ¬p a) : (# a, p a) = 0 := by simp [h]

theorem exists_of_count_pos (h : 0 < (# a, p a)) : ∃ a, p a :=
  Classical.byContradiction fun none => by simp [not_exists.1 none] at h

theorem count_split (p p' : α → Prop) :
    (# a, p a) = (# a, p a ∧ p' a) + (# a, p a ∧ ¬p' a) := by
  rw [← sum_add]
  exact sum_congr fun a => by grind

theorem count_remove {c : α} (h : p c) : (# a, p a) = 1 + (# a, p a ∧ a ≠ c) := by
  rw [← count_eq c, ← sum_add]
  exact sum_congr fun a => by grind

theorem exists_other (h : 2 ≤ (# a, p a)) (c : α) : ∃ a, p a ∧ a ≠ c := by
  have := count_split p (· = c)
  have := count_eq c ▸ count_mono (p := fun a => p a ∧ a = c) fun _ h => h.2
  exact exists_of_count_pos (by simp only [ne_eq]; omega)

theorem count_le_one : (# a, p a) ≤ 1 ↔ ∀ a b, p a → p b → a = b := by
  refine ⟨fun h a b pa pb => Classical.byContradiction fun ne => ?_, fun h => ?_⟩
  · have := count_remove pb
    have := count_pos (p := fun a => p a ∧ a ≠ b) ⟨pa, ne⟩
    omega
  · refine Nat.not_lt.1 fun two => ?_
    obtain ⟨a, pa⟩ := exists_of_count_pos (p := p) (by omega)
    obtain ⟨b, pb, ne⟩ := exists_other two a
    exact ne (h b a pb pa)

/-- If every `a` has a partner and no two share one, there are at least as many partners. -/
theorem count_le_of_partners {p' : β → Prop} (R : α → β → Prop)
    (some : ∀ a, p a → ∃ b, p' b ∧ R a b)
    (own : ∀ a a' b, p a → p a' → p' b → R a b → R a' b → a = a') : (# a, p a) ≤ (# b, p' b) :=
  calc (# a, p a)
    _ ≤ ∑ a, (# b, p a ∧ p' b ∧ R a b) := sum_le fun a => by
      by_cases h : p a
      · obtain ⟨b, hb⟩ := some a h
        simpa [h] using count_pos (p := fun b => p' b ∧ R a b) hb
      · simp [h]
    _ = ∑ b, (# a, p a ∧ p' b ∧ R a b) := sum_swap _
    _ ≤ (# b, p' b) := sum_le fun b => by
      by_cases h : p' b
      · simpa [h] using count_le_one.2 fun a a' (x : p a ∧ R a b) y => own a a' b x.1 y.1 h x.2 y.2
      · simp [h]

/-- A count can be sorted by the value of `key`. -/
theorem count_by_key (key : α → β) (p : α → Prop) : ∑ b, (# a, p a ∧ key a = b) = (# a, p a) := by
  rw [← sum_by_key key]
  exact sum_congr fun b => sum_congr fun a => by grind

/-- The elements with a property can be numbered. -/
theorem exists_numbering {t : Nat} (h : (# a, p a) = t) :
    ∃ e : Fin t → α, (∀ i j, e i = e j → i = j) ∧ ∀ a, p a ↔ ∃ i, e i = a := by
  classical
  rw [count_eq_countP, List.countP_eq_length_filter] at h
  subst h
  have nodup := (Listed.nodup (α := α)).filter fun a => p a
  refine ⟨List.get _, fun i j eq => Fin.ext ((List.getElem_inj nodup).1 eq), fun a => ?_⟩
  rw [← List.mem_iff_get]
  simp [Listed.complete]

/-- A one-to-one map of a finite type to itself is onto. -/
theorem onto_of_one_to_one {e : α → α} (h : ∀ a b, e a = e b → a = b) (b : α) : ∃ a, e a = b := by
  have := eq_of_sum_le (f := fun b => # a, True ∧ e a = b) (g := fun _ => 1)
    (fun b => count_le_one.2 (by grind)) (by rw [count_by_key]; simp) b
  simpa using exists_of_count_pos (Nat.lt_of_lt_of_eq Nat.one_pos this.symm)
