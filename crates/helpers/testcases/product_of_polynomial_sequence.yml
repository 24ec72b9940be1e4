# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 10s
match: Lines

cases:
  - name: sample1
    in: |
      3
      0 2
      1 1 2
      2 3 2 1
    out: |
      6 16 10 4
  - name: sample2
    in: |
      1
      2 3 4 5
    out: |
      3 4 5
  - name: sample3
    in: |
      0
    out: |
      1
