import Nimlock

/-! Prints what each theorem rests on. `scripts/check-proofs` compares that with `axioms.txt`. -/

#print axioms whole_planes
#print axioms block_excess
#print axioms bad_parts
#print axioms five_rings_of_15
