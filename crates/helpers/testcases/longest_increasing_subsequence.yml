# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines
checker: checkers/longest_increasing_subsequence.rs

cases:
  - name: sample1
    in: |
      5
      3 1 4 1 5
    out: |
      3
      1 2 4
  - name: sample2
    in: |
      5
      3 3 2 3 1
    out: |
      2
      2 3
