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
      0 2
      0 1
      3 0
      2 1
      2 3
    out: |
      1
      4 0 2 1 3
  - name: sample2
    in: |
      13 21
      4 5
      8 7
      12 3
      3 10
      1 5
      10 2
      0 0
      11 4
      2 12
      9 1
      9 0
      7 8
      7 6
      9 1
      8 2
      12 10
      11 0
      8 6
      3 2
      5 9
      4 11
    out: |
      3
      6 0 9 1 5 4 11
      4 2 10 3 12
      3 6 7 8
  - name: sample3
    in: |
      2 2
      0 1
      1 0
    out: |
      1
      2 0 1
