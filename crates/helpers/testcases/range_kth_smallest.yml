# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines

cases:
  - name: sample1
    in: |
      5 3
      1 4 0 1 3
      0 5 2
      1 3 1
      3 4 0
    out: |
      1
      4
      1
