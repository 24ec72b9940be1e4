# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines

cases:
  - name: sample1
    in: |
      3
      1 0 2
    out: |
      1 1 1
  - name: sample2
    in: |
      11
      9 3 7 1 8 12 10 20 15 18 5
    out: |
      1 3 1 3 10 6 4 8 6 8 3
