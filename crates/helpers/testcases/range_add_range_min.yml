# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines

cases:
  - name: sample1
    in: |
      5 7
      1 2 3 4 5
      1 0 5
      0 0 3 3
      1 1 4
      0 1 4 -5
      1 0 3
      0 4 5 -100
      1 0 5
    out: |
      1
      4
      0
      -95
