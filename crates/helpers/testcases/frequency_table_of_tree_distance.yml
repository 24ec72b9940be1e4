# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 10s
match: Lines

cases:
  - name: sample1
    in: |
      8
      0 1
      1 2
      2 3
      1 4
      4 7
      1 5
      2 6
    out: |
      7 10 9 2 0 0 0
