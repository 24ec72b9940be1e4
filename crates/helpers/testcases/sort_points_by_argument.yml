# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines
checker: checkers/sort_points_by_argument.rs

cases:
  - name: sample1
    in: |
      8
      1 0
      0 0
      -1 0
      0 1
      0 -1
      1 1
      2 2
      -10 -1
    out: |
      -10 -1
      0 -1
      1 0
      0 0
      1 1
      2 2
      0 1
      -1 0
