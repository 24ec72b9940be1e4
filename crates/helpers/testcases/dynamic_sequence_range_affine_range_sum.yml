# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 10s
match: Lines

cases:
  - name: sample1
    in: |
      5 6
      1 10 100 1000 10000
      4 1 4
      0 2 100000
      1 3
      4 2 5
      2 2 5
      4 0 4
    out: |
      1110
      111000
      11011
