# The samples are Library Checker's (Apache-2.0).
---
type: Batch
timelimit: 5s
match: Lines

cases:
  - name: sample1
    in: |
      6
      0 4 5
      2 3
      0 2 1
      2 2
      1
      2 3
    out: |
      17
      27
      7
  - name: sample2
    in: |
      1
      2 1333
    out: |
      1333
