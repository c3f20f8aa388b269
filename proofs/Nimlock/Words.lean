import Nimlock.Counts
import Nimlock.Cover

/-! Turning one ring of a combination, and sums over all combinations. -/

variable {n q : Nat}

/-- `x` with ring `i` turned to `a`. -/
def turn (x : Word n q) (i : Fin n) (a : Fin q) : Word n q := fun j => if j = i then a else x j

@[grind =] theorem turn_apply (x : Word n q) (i j : Fin n) (a : Fin q) :
    turn x i a j = if j = i then a else x j := rfl

@[simp] theorem turn_same (x : Word n q) (i : Fin n) (a : Fin q) : turn x i a i = a := if_pos rfl

theorem turn_other (x : Word n q) {i j : Fin n} (a : Fin q) (h : j ≠ i) : turn x i a j = x j :=
  if_neg h

@[simp] theorem turn_turn (x : Word n q) (i : Fin n) (a b : Fin q) :
    turn (turn x i a) i b = turn x i b := by grind

theorem turn_comm (x : Word n q) {i j : Fin n} (h : i ≠ j) (a b : Fin q) :
    turn (turn x i a) j b = turn (turn x j b) i a := by grind

def words (q : Nat) : (n : Nat) → List (Word n q)
  | 0 => [Fin.elim0]
  | n + 1 => (List.finRange q).flatMap fun a => (words q n).map fun x => Fin.cases a x

theorem words_nodup : (words q n).Nodup := by
  induction n with
  | zero => simp [words]
  | succ n ih =>
    refine List.pairwise_flatMap.2 ⟨fun a _ => ih.map _ ?_, (List.nodup_finRange q).imp ?_⟩
    · exact fun x y ne eq => ne (funext fun i => congrFun eq i.succ)
    · simp only [List.forall_mem_map]
      exact fun ne x _ y _ eq => ne (congrFun eq 0)

theorem mem_words (x : Word n q) : x ∈ words q n := by
  induction n with
  | zero => exact List.mem_singleton.2 (funext (·.elim0))
  | succ n ih =>
    refine List.mem_flatMap.2 ⟨x 0, List.mem_finRange _, List.mem_map.2 ⟨(x ·.succ), ih _, ?_⟩⟩
    exact funext (Fin.cases rfl fun _ => rfl)

instance : Listed (Word n q) := ⟨words q n, words_nodup, mem_words⟩

theorem sum_words (c : Nat) : ∑ _x : Word n q, c = q ^ n * c := by
  have : (words q n).length = q ^ n := by
    induction n <;> simp [words, List.map_const', Nat.pow_succ', *]
  rw [sum_const, ← this]
  rfl

/-- Turning a ring of every combination to every symbol gives each combination `q` times. -/
theorem sum_turn (i : Fin n) (f : Word n q → Nat) : ∑ x, ∑ a, f (turn x i a) = q * ∑ x, f x := by
  have back (x y : Word n q) (a b) (h : y = turn x i a ∧ b = x i) : x = turn y i b ∧ a = y i := by
    obtain ⟨rfl, rfl⟩ := h
    grind
  calc ∑ x, ∑ a, f (turn x i a)
    _ = ∑ x, ∑ a, ∑ y, ∑ b, ⟦b = x i⟧ * (⟦y = turn x i a⟧ * f y) := by simp only [sum_single]
    _ = ∑ x, ∑ y, ∑ b, ∑ a, ⟦a = y i⟧ * (⟦x = turn y i b⟧ * f y) := by
      refine sum_congr fun x => (sum_swap _).trans (sum_congr fun y => (sum_swap _).trans ?_)
      refine sum_congr fun b => sum_congr fun a => ?_
      have : ⟦b = x i⟧ * ⟦y = turn x i a⟧ = ⟦a = y i⟧ * ⟦x = turn y i b⟧ := by
        have := back x y a b
        have := back y x b a
        generalize turn x i a = x', turn y i b = y' at *
        grind -funext
      rw [← Nat.mul_assoc, this, Nat.mul_assoc]
    _ = ∑ y, ∑ b, ∑ x, ⟦x = turn y i b⟧ * f y := by
      refine Eq.trans ?_ ((sum_swap _).trans (sum_congr fun y => sum_swap _))
      simp only [sum_single]
    _ = q * ∑ x, f x := by simp only [sum_single, sum_fin, sum_mul_left]

/-- `Covers`, in terms of the rings that match. -/
theorem Covers.matching {tries : List (Word n q)} {wrong : Nat} (h : Covers tries wrong)
    (x : Word n q) : ∃ t ∈ tries, (# i, t i ≠ x i) ≤ wrong ∧ n ≤ (# i, t i = x i) + wrong := by
  obtain ⟨t, mem, few⟩ := h x
  have few : (# i, t i ≠ x i) ≤ wrong := count_eq_countP (fun i => t i ≠ x i) ▸ few
  have := count_split (fun _ => True) fun i => t i = x i
  simp only [sum_fin, true_and, indicator_true] at this
  exact ⟨t, mem, few, by simp only [ne_eq] at few; omega⟩
