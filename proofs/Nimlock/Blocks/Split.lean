import Nimlock.Blocks.Block
import Nimlock.Blocks.Neighbours

/-! Step 4. A list with a tight start splits into blocks, one for each member. -/

variable {n q M s t : Nat} {T : Fin M → Word n q} {x : Word n q} {e f l i j : Fin n} {u : Fin q}
  {β : Fin n → Fin q → Prop}

/-- The neighbours of the member on ring `l`, with the symbols there that meet no other member. -/
def blockOf (T : Fin M → Word n q) (x : Word n q) (f l i : Fin n) (a : Fin q) : Prop :=
  if i = l then ∀ j, j ≠ f → j ≠ l → ¬Meet T j (x j) l a else Meet T l (x l) i a

/-- The new member has the old one's block. -/
theorem Exchange.block_moved (h : Exchange T s x f e u) :
    blockOf T (turn x f u) e f = blockOf T x f e := by
  ext i a
  have ef := h.ne
  unfold blockOf
  by_cases onF : i = f
  · rw [if_pos onF, onF, if_neg ef.symm, h.before.meet_iff ef]
    exact forall_congr' fun j => by grind
  by_cases onE : i = e
  · rw [if_neg onF, if_pos onE, onE, h.after.meet_iff ef.symm]
    exact forall_congr' fun j => by grind
  · rw [if_neg onF, if_neg onE, turn_same, h.same_neighbours onF onE]

/-- The other members keep theirs. -/
theorem Exchange.block_kept (h : Exchange T s x f e u) (lf : l ≠ f) (le : l ≠ e) :
    blockOf T (turn x f u) e l = blockOf T x f l := by
  ext i a
  have ef := h.ne
  have same := h.same_neighbours lf le a
  unfold blockOf
  split
  · exact ⟨fun none j => by have := none j; have := none f; grind,
      fun none j => by have := none j; have := none e; grind⟩
  · rw [turn_other x u lf]

/-- In some tight start with ring `f` free, the member on ring `l` has block `β` and weight `t`. -/
def Placed (T : Fin M → Word n q) (s : Nat) (β : Fin n → Fin q → Prop) (t : Nat) (l f : Fin n) :=
  ∃ x, Tight T s x f ∧ l ≠ f ∧ blockOf T x f l = β ∧ weight T l (x l) = t

theorem Placed.swap (h : Placed T s β t l f) : Placed T s β t f l := by
  obtain ⟨x, tight, ne, rfl, rfl⟩ := h
  obtain ⟨u, h⟩ := tight.exchange ne
  exact ⟨_, h.after, ne.symm, h.block_moved, by rw [turn_same, h.exact]⟩

theorem Placed.free (h : Placed T s β t l f) (le : l ≠ e) : Placed T s β t l e := by
  by_cases ef : e = f
  · exact ef ▸ h
  obtain ⟨x, tight, ne, rfl, rfl⟩ := h
  obtain ⟨u, h⟩ := tight.exchange ef
  exact ⟨_, h.after, le, h.block_kept ne le, by rw [turn_other x u ne]⟩

/-- Move a member to ring `i`, and free ring `j`. -/
theorem Placed.anywhere (h : Placed T s β t l f) (ne : i ≠ j) : Placed T s β t i j := by
  by_cases li : l = i
  · exact (li ▸ h).free ne
  · exact (h.free li).swap.free ne

theorem exists_other_ring (ne : l ≠ f) (j : Fin n) : ∃ i, i ≠ j :=
  if h : f = j then ⟨l, h ▸ ne⟩ else ⟨f, h⟩

theorem Tight.block (h : Tight T s x f) (lf : l ≠ f) :
    Block T (blockOf T x f l) (weight T l (x l)) := by
  have placed : Placed T s _ _ l f := ⟨x, h, lf, rfl, rfl⟩
  refine ⟨fun j => ?_, fun i j a b ne => ?_⟩
  · obtain ⟨i, ne⟩ := exists_other_ring lf j
    obtain ⟨x', tight, _, block, same⟩ := placed.anywhere ne
    rw [← block, ← same, ← tight.class_size ne]
    simp only [blockOf, if_neg ne.symm]
  · -- The secret `(a, b, the other members)`.
    obtain ⟨x', tight, _, block, _⟩ := placed.anywhere ne
    rw [← block, blockOf, blockOf, if_pos rfl, if_neg ne.symm, tight.meet_iff ne]
    intro ha hb
    obtain ⟨k, kj, meet⟩ := (tight.start.replace ha).meets h.opens b
    grind

/-- No symbol is in two blocks. -/
theorem Tight.blocks_disjoint (h : Tight T s x f) (i : Fin n) (a : Fin q) :
    (# l, l ≠ f ∧ blockOf T x f l i a) ≤ 1 :=
  count_le_one.2 fun l l' ⟨hl, mem⟩ ⟨hl', mem'⟩ => by
    have := h.disjoint (y := i) (u := a) hl hl'
    unfold blockOf at mem mem'
    grind

/-- Each ring's weights pay for the squares and the heavy symbols of all the blocks. -/
theorem Tight.ring_budget (h : Tight T s x f) (i : Fin n) :
    ∑ l, ⟦l ≠ f⟧ * (weight T l (x l) * weight T l (x l)
      + (# a, Heavy T (blockOf T x f l) (weight T l (x l)) i a)) ≤ M :=
  calc _
    _ ≤ ∑ l, ∑ a, ⟦l ≠ f ∧ blockOf T x f l i a⟧ * weight T i a := sum_le fun l => by
      by_cases lf : l = f
      · simp [lf]
      · obtain ⟨j, ne⟩ := exists_other_ring lf i
        simpa [lf] using (h.block lf).sum_weight_ge ne.symm
    _ ≤ ∑ a, weight T i a := by
      rw [sum_swap]
      refine sum_le fun a => ?_
      rw [sum_mul_right]
      simpa using Nat.mul_le_mul_right (weight T i a) (h.blocks_disjoint i a)
    _ = M := sum_weight T i
