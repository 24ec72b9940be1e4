# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines
checker: checkers/system_of_linear_equations_mod_2.rs

cases:
  - name: sample1
    in: |
      3 3
      101
      011
      110
      011
    out: |
      1
      010
      111
  - name: sample2
    in: |
      3 3
      101
      011
      110
      111
    out: |
      -1
  - name: sample3
    in: |
      1 3
      111
      1
    out: |
      2
      100
      110
      101
