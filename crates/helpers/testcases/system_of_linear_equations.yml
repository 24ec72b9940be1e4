# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines
checker: checkers/system_of_linear_equations.rs

cases:
  - name: sample1
    in: |
      2 3
      1 2 3
      4 5 6
      50 122
    out: |
      1
      998244351 26 0
      1 998244351 1
