# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines

cases:
  - name: sample1
    in: |
      4 5
      0 0 1
      0 2 10
      2 0 100
      2 2 1000
      1 0 0 2 3
      1 0 0 3 3
      0 2 2 10000
      0 1 1 100000
      1 1 1 3 3
    out: |
      11
      1111
      111000
