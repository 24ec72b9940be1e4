# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines
checker: checkers/bipartitematching.rs

cases:
  - name: sample1
    in: |
      4 4 7
      1 1
      2 2
      0 0
      3 1
      1 2
      2 0
      3 2
    out: |
      3
      0 0
      1 1
      2 2
