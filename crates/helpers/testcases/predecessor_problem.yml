# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 10s
match: Lines

cases:
  - name: sample1
    in: |
      6 9
      010101
      3 3
      4 3
      4 0
      0 4
      1 3
      2 4
      2 3
      3 3
      4 3
    out: |
      3
      3
      -1
      1
      0
      4
      1
