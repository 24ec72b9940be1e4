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
      0 2 4 100 101
      1 0 3
      0 1 3 102 103
      1 2 5
      0 2 5 104 105
      1 0 5
    out: |
      15
      404
      41511
      4317767
