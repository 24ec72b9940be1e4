# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines

cases:
  - name: sample1
    in: |
      5 12
      0 -1 0 1
      0 0 0 2
      1 -1 0 1
      1 0 0 1
      1 1 0 1
      0 1 3 4
      0 1 2 3
      1 5 1 4
      0 5 2 3
      1 8 1 4
      0 6 3 4
      1 10 1 4
    out: |
      0
      1
      1
      0
      1
      1
