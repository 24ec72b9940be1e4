# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines
checker: checkers/find_linear_recurrence.rs

cases:
  - name: sample1
    in: |
      6
      3 4 6 10 18 34
    out: |
      2
      3 998244351
  - name: sample2
    in: |
      6
      3 4 6 10 18 36
    out: |
      4
      3 998244351 3 998244349
  - name: sample3
    in: |
      0
    out: |
      0
  - name: sample4
    in: |
      5
      0 0 0 0 1
    out: |
      5
      0 0 0 0 0
