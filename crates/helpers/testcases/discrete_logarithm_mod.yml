# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 10s
match: Lines

cases:
  - name: sample1
    in: |
      7
      2 1 5
      4 7 10
      8 6 10
      5 2 11
      5 9 11
      0 0 1
      0 2 4
    out: |
      0
      -1
      4
      -1
      4
      0
      -1
