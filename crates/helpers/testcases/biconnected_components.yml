# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines
checker: checkers/vertex_groups.rs

cases:
  - name: sample1
    in: |
      4 5
      0 3
      0 1
      3 0
      2 1
      2 3
    out: |
      1
      4 0 1 2 3
  - name: sample2
    in: |
      10 12
      0 6
      0 8
      1 2
      1 6
      2 6
      3 6
      3 9
      4 9
      4 7
      5 6
      5 9
      6 8
    out: |
      5
      3 0 6 8
      3 1 2 6
      4 3 5 6 9
      2 4 7
      2 4 9
  - name: sample3
    in: |
      5 3
      0 1
      1 0
      0 1
    out: |
      4
      2 0 1
      1 2
      1 3
      1 4
