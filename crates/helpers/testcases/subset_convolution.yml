# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 10s
match: Lines

cases:
  - name: sample1
    in: |
      3
      1 2 3 4 5 6 7 8
      9 10 11 12 13 14 15 16
    out: |
      9 28 38 100 58 144 172 408
