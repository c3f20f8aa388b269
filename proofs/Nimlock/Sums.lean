/-! Sums of natural numbers over a finite type. -/

/-- A type with a list that holds each of its elements once. -/
class Listed (α : Type) where
  all : List α
  nodup : all.Nodup
  complete : ∀ a, a ∈ all

instance {n : Nat} : Listed (Fin n) := ⟨List.finRange n, List.nodup_finRange n, List.mem_finRange⟩

variable {α β : Type} [Listed α] [Listed β] {f g : α → Nat}

def total (f : α → Nat) : Nat := (Listed.all.map f).sum

open Classical in
/-- 1 if `p` holds, and otherwise 0. -/
noncomputable def indicator (p : Prop) : Nat := if p then 1 else 0

notation "⟦" p "⟧" => indicator p
macro "∑ " x:ident ", " f:term:67 : term => `(total fun $x => $f)
macro "∑ " x:ident " : " t:term ", " f:term:67 : term => `(total fun $x : $t => $f)

@[simp] theorem indicator_true : ⟦True⟧ = 1 := by simp [indicator]
@[simp] theorem indicator_false : ⟦False⟧ = 0 := by simp [indicator]

theorem indicator_cases (p : Prop) : (p ∧ ⟦p⟧ = 1) ∨ (¬p ∧ ⟦p⟧ = 0) := by
  by_cases h : p <;> simp [h]

grind_pattern indicator_cases => ⟦p⟧

theorem sum_congr (h : ∀ a, f a = g a) : ∑ a, f a = ∑ a, g a := congrArg total (funext h)

theorem sum_add (f g : α → Nat) : ∑ a, (f a + g a) = ∑ a, f a + ∑ a, g a := by
  unfold total
  induction (Listed.all : List α) <;> grind

theorem sum_mul_left (c : Nat) (f : α → Nat) : ∑ a, c * f a = c * ∑ a, f a := by
  unfold total
  induction (Listed.all : List α) <;> grind

theorem sum_mul_right (c : Nat) (f : α → Nat) : ∑ a, f a * c = (∑ a, f a) * c := by
  simp only [Nat.mul_comm _ c, sum_mul_left]

theorem sum_const (c : Nat) : ∑ _a : α, c = (Listed.all : List α).length * c := by
  unfold total
  induction (Listed.all : List α) <;> grind

@[simp] theorem sum_zero : ∑ _a : α, 0 = 0 := sum_const 0

theorem sum_fin (n c : Nat) : ∑ _a : Fin n, c = n * c := by simp [sum_const, Listed.all]

theorem sum_le (h : ∀ a, f a ≤ g a) : ∑ a, f a ≤ ∑ a, g a := by
  unfold total
  induction (Listed.all : List α) <;> grind

theorem sum_swap (f : α → β → Nat) : ∑ a, ∑ b, f a b = ∑ b, ∑ a, f a b := by
  show (Listed.all.map _).sum = ∑ b, (Listed.all.map fun a => f a b).sum
  induction (Listed.all : List α) <;> simp [sum_add, *]

theorem sum_single (c : α) (f : α → Nat) : ∑ a, ⟦a = c⟧ * f a = f c := by
  have (l : List α) (h : l.Nodup) : (l.map fun a => ⟦a = c⟧ * f a).sum = ⟦c ∈ l⟧ * f c := by
    induction l with
    | nil => simp
    | cons a l ih => by_cases a = c <;> simp_all [eq_comm (a := c)]
  simpa [Listed.complete, total] using this _ Listed.nodup

/-- One term, and the others. -/
theorem sum_split (c : α) (f : α → Nat) : ∑ a, f a = f c + ∑ a, ⟦a ≠ c⟧ * f a := by
  rw [← sum_single c f, ← sum_add]
  exact sum_congr fun a => by by_cases h : a = c <;> simp [h]

theorem le_sum (f : α → Nat) (c : α) : f c ≤ ∑ a, f a := by
  rw [sum_split c]
  omega

theorem exists_lt_of_sum_lt (h : ∑ a, f a < ∑ a, g a) : ∃ a, f a < g a :=
  Classical.byContradiction fun none =>
    Nat.not_le.2 h (sum_le fun a => Nat.not_lt.1 fun lt => none ⟨a, lt⟩)

/-- A sum of inequalities has at least the slack of any one of them. -/
theorem sum_slack (h : ∀ a, f a ≤ g a) (c : α) : ∑ a, f a + g c ≤ ∑ a, g a + f c := by
  have := sum_le fun a => Nat.mul_le_mul_left ⟦a ≠ c⟧ (h a)
  rw [sum_split c f, sum_split c g]
  omega

theorem eq_of_sum_le (h : ∀ a, f a ≤ g a) (sums : ∑ a, g a ≤ ∑ a, f a) (c : α) : f c = g c := by
  have := sum_slack h c
  have := h c
  omega

/-- A sum can be sorted by the value of `key`. -/
theorem sum_by_key (key : α → β) (f : α → Nat) : ∑ b, ∑ a, ⟦key a = b⟧ * f a = ∑ a, f a := by
  rw [sum_swap]
  exact sum_congr fun a => by simpa [eq_comm] using sum_single (key a) fun _ => f a
