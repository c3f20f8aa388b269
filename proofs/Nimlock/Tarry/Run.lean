import Nimlock.Tarry.Search

/-! The one fact that is checked by running a program, and not by Lean's kernel. -/

theorem no_reduced_square_has_a_mate : reducedSquares.any hasMate = false := by native_decide

-- No proof needs this, but it is the known number.
#guard reducedSquares.length = 9408
