# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines
checker: checkers/eulerian_trail_directed.rs

cases:
  - name: sample1
    in: |
      3
      4 7
      0 1
      2 0
      0 2
      3 0
      1 3
      2 3
      3 3
      4 6
      0 1
      2 0
      0 3
      1 2
      3 1
      2 3
      6 10
      0 3
      1 2
      4 0
      5 1
      4 4
      2 3
      3 1
      3 2
      1 4
      1 5
    out: |
      Yes
      2 0 1 3 0 2 3 3
      1 0 4 3 2 5 6
      No
      Yes
      1 2 3 1 5 1 4 4 0 3 2
      1 5 6 9 3 8 4 2 0 7
  - name: sample2
    in: |
      6
      10 0
      10 1
      0 1
      10 1
      4 4
      10 2
      4 4
      5 5
      10 2
      3 6
      6 3
      10 2
      3 6
      3 6
    out: |
      Yes
      0

      Yes
      0 1
      0
      Yes
      4 4
      0
      No
      Yes
      3 6 3
      0 1
      No
