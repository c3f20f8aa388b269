import Nimlock

/-! Prints what each theorem rests on. `scripts/check-proofs` compares that with `axioms.txt`. -/

set_option format.width 1000

#print axioms whole_planes
