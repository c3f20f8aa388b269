import Nimlock.Counts
import Nimlock.Tarry.Run

/-! Tarry's theorem (1900): no two Latin squares of order 6 are orthogonal. -/

/-- No symbol comes twice in a row or in a column. -/
structure Latin (L : Fin 6 → Fin 6 → Fin 6) : Prop where
  rows : ∀ a b b', L a b = L a b' → b = b'
  columns : ∀ b a a', L a b = L a' b → a = a'

/-- No pair of symbols comes twice. -/
def Orthogonal (L L' : Fin 6 → Fin 6 → Fin 6) : Prop :=
  ∀ a b a' b', L a b = L a' b' → L' a b = L' a' b' → a = a' ∧ b = b'

variable {L L' : Fin 6 → Fin 6 → Fin 6}

theorem Latin.mem_reducedSquares (h : Latin L) (top : ∀ b, L 0 b = b) (side : ∀ a, L a 0 = a) :
    (six.map fun a => six.map (L a)) ∈ reducedSquares := by
  refine mem_stacks L side h.columns (List.nodup_finRange 6) fun a _ => List.mem_filter.2 ⟨?_, ?_⟩
  · exact List.mem_map_of_mem (f := Prod.fst)
      (mem_transversals (fun _ b => b) (L a) (h.rows a) (h.rows a) (List.nodup_finRange 6))
  · have : (six.map (L a)).head? = some a := congrArg some (side a)
    by_cases zero : a = 0
    · simp [zero, funext top]
    · simp [this, zero]

/-- The cells of each symbol of the second square are a transversal of the first. -/
theorem Orthogonal.hasMate (h : Orthogonal L L') (latin : Latin L') :
    hasMate (six.map fun a => six.map (L a)) := by
  -- Transversal `k` passes through column `k` of the first row.
  have cell (k a) := onto_of_one_to_one (latin.rows a) (L' 0 k)
  obtain ⟨column, spec⟩ := Classical.skolem.1 fun k => Classical.skolem.1 (cell k)
  have found := mem_stacks column (fun k => latin.rows 0 _ _ (spec k 0))
    (fun a k k' eq => latin.rows 0 _ _ (by rw [← spec k a, eq, spec])) (List.nodup_finRange 6)
    fun k _ => List.mem_map_of_mem (f := Prod.fst) <| mem_transversals L (column k)
      (fun a a' eq => latin.columns (column k a) _ _ (by rw [spec, eq, spec]))
      (fun a a' eq => (h _ _ _ _ eq (by rw [spec, spec])).1) (List.nodup_finRange 6)
  simpa [_root_.hasMate, six] using List.ne_nil_of_mem found

theorem tarry (latin : Latin L) (latin' : Latin L') : ¬Orthogonal L L' := fun orthogonal => by
  -- Sort the columns by the first row, and then the rows by the first column.
  obtain ⟨column, top⟩ := Classical.skolem.1 (onto_of_one_to_one (latin.rows 0))
  obtain ⟨row, side⟩ := Classical.skolem.1 (onto_of_one_to_one (latin.columns (column 0)))
  have first : row 0 = 0 := latin.columns (column 0) _ _ (by rw [side, top])
  have columns {b b'} (eq : column b = column b') : b = b' := by rw [← top b, eq, top]
  have rows {a a'} (eq : row a = row a') : a = a' := by rw [← side a, eq, side]
  have sorted {L} (h : Latin L) : Latin fun a b => L (row a) (column b) :=
    ⟨fun _ _ _ eq => columns (h.rows _ _ _ eq), fun _ _ _ eq => rows (h.columns _ _ _ eq)⟩
  refine List.any_eq_false.1 no_reduced_square_has_a_mate _
    ((sorted latin).mem_reducedSquares (fun b => by rw [first, top]) side) ?_
  exact Orthogonal.hasMate (fun _ _ _ _ eq eq' => (orthogonal _ _ _ _ eq eq').imp rows columns)
    (sorted latin')
