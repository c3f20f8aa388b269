import Nimlock.Formulas

/-! Prints `crates/verify/tests/lean-values.tsv`, which ties the Rust formulas to those proved. -/

def main : IO Unit := do
  let rings := List.range' 4 9 ++ [16, 24]
  let symbols := List.range' 2 63 ++ [100, 256]
  IO.println "rule\trings\tsymbols\twrong\tbound"
  for n in rings do
    for q in symbols do
      IO.println s!"whole-planes\t{n}\t{q}\t1\t{wholePlanes n q}"
  for n in rings do
    for q in symbols do
      IO.println s!"block-excess\t{n}\t{q}\t{n - 2}\t{blockExcess n q}"
