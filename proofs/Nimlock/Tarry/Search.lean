/-!
A search for a Latin square of order 6 with an orthogonal mate, and proof that it skips nothing.

A *line* lists a row's symbols, or the columns in which a transversal crosses the rows.
-/

abbrev Line := List (Fin 6)

def six : Line := List.finRange 6

/-- The columns and symbols of every choice of a cell from each row that repeats neither. -/
def transversals : List Line → List (Line × Line)
  | [] => [([], [])]
  | row :: rows =>
    let cells := six.zip row
    (transversals rows).flatMap fun (columns, symbols) =>
      (cells.filter fun (c, s) => !columns.contains c && !symbols.contains s).map
        fun (c, s) => (c :: columns, s :: symbols)

/-- Two lines differ in every place. -/
def apart : Line → Line → Bool
  | a :: as, b :: bs => a != b && apart as bs
  | _, _ => true

/-- Every way to take lines from `pool`, all apart, that begin with the given symbols. -/
def stacks : List (Fin 6) → List Line → List (List Line)
  | [], _ => [[]]
  | first :: rest, pool =>
    (pool.filter (·.head? == some first)).flatMap fun line =>
      (stacks rest (pool.filter (apart line))).map (line :: ·)

def permutations : List Line := (transversals (six.map fun _ => six)).map (·.1)

/-- The Latin squares whose first row and first column are in order. -/
def reducedSquares : List (List Line) :=
  stacks six (permutations.filter fun row => row.head? != some 0 || row == six)

/-- A square has an orthogonal mate if six of its transversals are disjoint. -/
def hasMate (square : List Line) : Bool := !(stacks six ((transversals square).map (·.1))).isEmpty

theorem mem_transversals (L : Fin 6 → Fin 6 → Fin 6) (column : Fin 6 → Fin 6)
    (columns : ∀ a b, column a = column b → a = b)
    (symbols : ∀ a b, L a (column a) = L b (column b) → a = b) {rows : List (Fin 6)}
    (nodup : rows.Nodup) :
    (rows.map column, rows.map fun a => L a (column a))
      ∈ transversals (rows.map fun a => six.map (L a)) := by
  induction rows with
  | nil => simp [transversals]
  | cons a rows ih =>
    obtain ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
    refine List.mem_flatMap.2 ⟨_, ih nodup,
      List.mem_map.2 ⟨(column a, L a (column a)), List.mem_filter.2 ⟨?_, ?_⟩, rfl⟩⟩
    · have : six.zip (six.map (L a)) = six.map fun c => (c, L a c) := rfl
      exact this ▸ List.mem_map_of_mem (List.mem_finRange _)
    · simpa using ⟨fun b mem eq => fresh (columns b a eq ▸ mem),
        fun b mem eq => fresh (symbols b a eq ▸ mem)⟩

theorem apart_map {f g : Fin 6 → Fin 6} (h : ∀ a, f a ≠ g a) (l : List (Fin 6)) :
    apart (l.map f) (l.map g) := by
  induction l <;> simp [apart, *]

theorem mem_stacks (L : Fin 6 → Fin 6 → Fin 6) (begins : ∀ a, L a 0 = a)
    (differ : ∀ b a a', L a b = L a' b → a = a') {firsts : List (Fin 6)} (nodup : firsts.Nodup)
    {pool : List Line} (mem : ∀ a ∈ firsts, six.map (L a) ∈ pool) :
    (firsts.map fun a => six.map (L a)) ∈ stacks firsts pool := by
  induction firsts generalizing pool with
  | nil => simp [stacks]
  | cons a rest ih =>
    obtain ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
    refine List.mem_flatMap.2 ⟨six.map (L a), List.mem_filter.2 ⟨mem a (by simp), ?_⟩,
      List.mem_map_of_mem (ih nodup fun a' later =>
        List.mem_filter.2 ⟨mem a' (by simp [later]), ?_⟩)⟩
    · exact beq_iff_eq.2 (congrArg some (begins a))
    · exact apart_map (fun b eq => fresh (differ b a a' eq ▸ later)) six
